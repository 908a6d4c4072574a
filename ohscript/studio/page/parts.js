// Small things that several views use.

import { el } from "./web/dom.js";
import { capital } from "./web/format.js";

const TYPING_PAUSE = 150;
const PLAIN_START =
  /^(an?|the|this|that|there|its?|no|not|nothing|only|hero|read|percents|counting)(?= )/;

/** A message in which `backticks` mark code. */
export function prose(text) {
  const pieces = text.split("`");
  if (pieces.length % 2 === 0) return text;
  return pieces.map((piece, index) => (index % 2 ? el("code", piece) : piece));
}

/** With a capital, unless it may start with a name, such as `prwin` or a file's. */
export function sentence(text) {
  return text.replace(PLAIN_START, capital);
}

export function errorLine(text) {
  const body = text.includes("\n") ? el("pre", text) : el("p", prose(text));
  return el(".error", { role: "alert" }, body);
}

export function notice(title, ...lines) {
  return el(".notice", el("h2", title), lines);
}

/** Runs `action` once typing pauses. */
export function afterPause(action) {
  let timer = 0;
  const cancel = () => clearTimeout(timer);
  return Object.assign(() => (cancel(), (timer = setTimeout(action, TYPING_PAUSE))), { cancel });
}

export function textInput(label, properties = {}) {
  const plain = { spellcheck: false, autocomplete: "off", autocapitalize: "off" };
  return el("input", { "aria-label": label, ...plain, ...properties });
}

export function field(label, control) {
  return el("label.field", el("span", label), control);
}

/** `choices` is a list of [value, label]. */
export function select(label, choices, chosen, onChoose) {
  const element = el(
    "select",
    { "aria-label": label, "data-key": label, onchange: () => onChoose(element.value) },
    choices.map(([value, text]) => el("option", { value }, text)),
  );
  element.value = chosen;
  return element;
}

/** Redraws part of `box`, and gives the focus to the new control with the same `data-key`. */
export function keepingFocus(box, redraw, fallback = () => null) {
  const focused = box.contains(document.activeElement) ? document.activeElement : null;
  redraw();
  if (!focused || focused.isConnected) return;
  const twins = [...box.querySelectorAll("[data-key]:enabled")];
  (twins.find((twin) => twin.dataset.key === focused.dataset.key) ?? fallback())?.focus();
}

/** Settles once a click that is under way has landed. A redraw before then would swallow it. */
export let clickLanded = Promise.resolve();
addEventListener("pointerdown", ({ button, target }) => {
  // A menu that opens keeps the pointer's release to itself.
  if (button !== 0 || target.closest("select")) return;
  const landed = new AbortController();
  const { signal } = landed;
  clickLanded = new Promise((resolve) =>
    signal.addEventListener("abort", () => setTimeout(resolve)),
  );
  for (const name of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(name, () => landed.abort(), { signal });
  }
});

/** What the browser keeps between visits. It may refuse to. */
export const kept = {
  get(name) {
    try {
      return JSON.parse(localStorage.getItem(`ohscript.${name}`));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(`ohscript.${name}`, JSON.stringify(value));
    } catch {
      // Then it lasts as long as the page.
    }
  },
};

/** The address holds the spot, the view and the ranges. */
export const address = {
  get: (name) => new URLSearchParams(location.search).get(name),
  /** `asStep` makes a change that the browser's Back button takes back. */
  set(changes, asStep = false) {
    const fields = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(changes)) fields.set(name, value);
    const search = `?${fields}`.replace(/%3B|%2C|%3A|%2F|%24/g, decodeURIComponent);
    if (search !== location.search)
      history[asStep ? "pushState" : "replaceState"](null, "", search);
  },
};
