// Symbols with their values and docs; beside them, pinned expressions and `f$debug`.

import { ask, latest } from "./api.js";
import { afterPause, errorLine, keepingFocus, kept, prose, textInput } from "./parts.js";
import { el, fill } from "./web/dom.js";
import { number } from "./web/format.js";

export function createSymbols(studio) {
  let pins = [];
  let changes = Promise.resolve();
  const otherTabs = new BroadcastChannel("pins");
  otherTabs.onmessage = () => element.offsetParent && watch();

  const search = textInput("Search symbols", {
    type: "search",
    placeholder: "Search: equity, pot odds, flush draw, prwin",
    oninput: afterPause(lookUp),
  });
  const expression = textInput("Expression to pin", { placeholder: "AmountToCall / PotSize" });
  const results = el(".results", { tabindex: -1 });
  const pinned = el(".readings.pins");
  const refusal = el("div");
  const debug = el(".readings.debug");
  const watched = el(
    "section.watches.panel",
    el("h3", "Pinned"),
    el("form.filters", { onsubmit: submit }, expression, el("button", "Pin")),
    refusal,
    pinned,
    el("h3", "f$debug"),
    debug,
  );
  const element = el(".symbols", el("section.lookup.panel", search, results), watched);

  const askSymbols = latest("symbols", results, (answer, { words }) => {
    if (answer.error) return fill(results, errorLine(answer.error));
    const empty = words.trim()
      ? "No symbol matches."
      : "The decision read no symbol. Search for one.";
    keepingFocus(results, () =>
      fill(
        results,
        !answer.entries.length
          ? el("p.muted", empty)
          : !words.trim() && el("p.muted", "What this decision read:"),
        answer.entries.map(entry),
        answer.more > 0 &&
          el("p.muted", `${number(answer.more)} more: search to narrow them down.`),
      ),
    );
    showPins();
  });
  const askWatches = latest("watches", watched, (answer) => {
    if (answer.error) return (fill(pinned, errorLine(answer.error)), fill(debug));
    pins = answer.pins.map(({ text }) => text);
    showPins();
    const remove = ({ text }) =>
      el(
        "button.small",
        { "aria-label": `Unpin ${text}`, "data-key": text, onclick: () => setPin(text, false) },
        "×",
      );
    const rows = answer.pins.map((pin) => reading(pin, remove(pin)));
    const hint = (text) => el("p.muted", prose(text));
    keepingFocus(
      pinned,
      () =>
        fill(pinned, rows.length ? rows : hint("A pinned expression follows every spot and save.")),
      () => expression,
    );
    const lines = answer.debug.map((watch) => reading(watch));
    fill(
      debug,
      lines.length ? lines : hint("Lines such as `= prwin` under `##f$debug##` show here."),
    );
  });

  function entry({ labels, doc, about, values, more }) {
    const pin = ({ text }) =>
      el(
        "button.small.pin",
        {
          "aria-label": `Pin ${text}`,
          "data-key": text,
          onclick: () => setPin(text, !pins.includes(text)),
        },
        "Pin",
      );
    return el(
      ".symbol",
      el(
        ".readings",
        values.length
          ? values.map((value) => reading(value, pin(value)))
          : el("code", labels.join(" ")),
        more > 0 && el("p.muted", `and ${number(more)} more`),
      ),
      el(".doc", el("p", prose(doc)), el("p.muted", about)),
    );
  }

  function showPins() {
    for (const button of results.querySelectorAll(".pin")) {
      button.setAttribute("aria-pressed", pins.includes(button.dataset.key));
    }
  }

  /** The server keeps the pins and takes one change at a time, so no tab undoes another's. */
  function setPin(text, pinned) {
    changes = changes.then(async () => {
      const { error } = await ask("pin", { text, pinned });
      fill(refusal, error && errorLine(error));
      otherTabs.postMessage("changed");
      if (studio.spot) watch();
    });
  }

  function submit(event) {
    event.preventDefault();
    const text = expression.value.trim();
    if (text) setPin(text, true);
    expression.value = "";
  }

  function lookUp() {
    askSymbols({ spot: studio.spot.text, words: search.value });
  }

  function watch() {
    askWatches({ spot: studio.spot.text });
  }

  // Pins that only this browser has are handed to the server, so that none is lost.
  for (const text of [kept.get("pins") ?? []].flat()) setPin(String(text), true);
  kept.set("pins", null);

  return { element, update: () => (fill(refusal), watch(), lookUp()) };
}

function reading({ text, value, stands_for, warning, error }, button = null) {
  return el(
    ".reading",
    el("code", text, stands_for ? el("span.muted", ` → ${stands_for}`) : null),
    el(`b.${value === "false" ? "muted" : ""}`, value),
    button,
    error && el("p.error", prose(error)),
    warning ? el("p.caution", prose(warning)) : null,
  );
}
