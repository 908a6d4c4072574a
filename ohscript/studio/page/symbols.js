// Symbols with their values and docs; beside them, pinned expressions and `f$debug`.

import { latest } from "./api.js";
import { afterPause, errorLine, keepingFocus, kept, prose, textInput } from "./parts.js";
import { el, fill } from "./web/dom.js";
import { number } from "./web/format.js";

export function createSymbols(studio) {
  const stored = kept.get("pins");
  let pins = Array.isArray(stored) ? stored.map(String) : [];

  const search = textInput("Search symbols", {
    type: "search",
    placeholder: "Search names and docs: flush draw, prwin, stack",
    oninput: afterPause(lookUp),
  });
  const expression = textInput("Expression to pin", { placeholder: "AmountToCall / PotSize" });
  const results = el(".results", { tabindex: -1 });
  const pinned = el(".readings.pins");
  const debug = el(".readings.debug");
  const watched = el(
    "section.watches.panel",
    el("h3", "Pinned"),
    el("form.filters", { onsubmit: submit }, expression, el("button", "Pin")),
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
    const remove = ({ text }) =>
      el(
        "button.small",
        { "aria-label": `Unpin ${text}`, "data-key": text, onclick: () => toggle(text) },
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
        { "aria-label": `Pin ${text}`, "data-key": text, onclick: () => toggle(text) },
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

  function toggle(text) {
    pins = pins.includes(text) ? pins.filter((pin) => pin !== text) : [...pins, text];
    kept.set("pins", pins);
    showPins();
    watch();
  }

  function submit(event) {
    event.preventDefault();
    const text = expression.value.trim();
    if (text && !pins.includes(text)) toggle(text);
    expression.value = "";
  }

  function lookUp() {
    askSymbols({ spot: studio.spot.text, words: search.value });
  }

  function watch() {
    askWatches({ spot: studio.spot.text, pins });
  }

  return { element, update: () => (watch(), lookUp()) };
}

function reading({ text, value, error }, button = null) {
  return el(
    ".reading",
    el("code", text),
    el(`b.${value === "false" ? "muted" : ""}`, value),
    button,
    error && el("p.error", prose(error)),
  );
}
