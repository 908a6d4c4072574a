// Rules, and under each the terms that settled it, as a tree that folds.

import { prose, sentence } from "./parts.js";
import { el } from "./web/dom.js";
import { number, rulePlace } from "./web/format.js";

const OPEN_LEVELS = 2;

/** `jump(file, line)` shows a place in the source. */
export function reasonList(reasons, jump) {
  const unlinked = new Set(reasons.filter((each) => each.unlinked).map(({ rule }) => rule.file));
  const link = (place, label) =>
    unlinked.has(place.file)
      ? el("span.muted", label)
      : el(
          "button.link",
          { title: rulePlace(place), onclick: () => jump(place.file, place.line) },
          label,
        );

  const severalFiles = new Set(reasons.flatMap(({ rule }) => rule?.file ?? [])).size > 1;

  function termList({ shown, left_out }, parent, level) {
    if (!shown.length && !left_out) return null;
    return el(
      "ul.terms",
      shown.map((term) => {
        const elsewhere = term.file !== parent.file || term.line !== parent.line;
        const row = [termText(term), elsewhere && link(term, `line ${term.line}`)];
        const inner = termList(term.because, term, level + 1);
        const open = level < OPEN_LEVELS ? "" : null;
        return el("li", inner ? el("details", { open }, el("summary", row), inner) : row);
      }),
      left_out > 0 && el("li.muted", `and ${number(left_out)} more`),
    );
  }

  return reasons.map(({ rule, notes, terms }) =>
    rule
      ? el(
          ".reason",
          link(rule, rule.line),
          el(
            "div",
            el("code.rule", rule.text),
            el(
              "span.muted.function",
              ` in ${rule.function}`,
              severalFiles && `, ${rulePlace(rule)}`,
            ),
            notes.length > 0 && el("p.muted", prose(notes.join("; "))),
            termList(terms, rule, 1),
          ),
        )
      : el("p.remark", prose(sentence(notes.join("; "))), "."),
  );
}

function termText({ text, truth, value, facts }) {
  return [
    truth === null
      ? el("code", text, " is ", el("b", value))
      : el(
          `code.${truth ? "yes" : "no"}`,
          el("span", { role: "img", "aria-label": truth }, truth ? "✓ " : "✗ "),
          text,
        ),
    facts.length > 0 && el("span.facts", facts.join(", ")),
  ];
}
