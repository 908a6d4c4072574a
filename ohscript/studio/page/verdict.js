// The decision in the current spot, which stands above every view of that spot.

import { latest } from "./api.js";
import { errorLine, keepingFocus, prose } from "./parts.js";
import { copyButton, el, fill } from "./web/dom.js";
import { moveText, rulePlace } from "./web/format.js";

export function createVerdict(studio, onDecision) {
  const element = el("section.outcome.panel", { "aria-label": "Decision", "aria-live": "polite" });
  const decide = latest("decision", element, (decision) => {
    studio.deciding = null;
    studio.decision = decision.error || !studio.spot.heros_turn ? null : decision;
    keepingFocus(element, () => fill(element, content(decision)));
    onDecision();
  });

  function content(decision) {
    if (decision.error) return [el("strong.action", "No decision"), errorLine(decision.error)];

    if (!studio.spot.heros_turn) {
      const next = studio.spot.finished ? "Undo an action" : "Play on at the table";
      return [el("strong.action", "Not hero's turn"), el("p.muted", `${next} to see a decision.`)];
    }
    const rule = decision.rules.at(-1);
    const open = () => studio.showLine(rule.file, rule.line);
    const notes = [...decision.notes, ...decision.warnings.map((warning) => warning.message)];
    return [
      el(`strong.action.is-${decision.kind}`, moveText(decision.move, decision)),
      el(
        ".grounds",
        rule
          ? el(
              "p.decider",
              el("button.link", { onclick: open, "data-key": "rule" }, rulePlace(rule)),
              el("code", { title: rule.text }, rule.text),
            )
          : el("p", decision.default_bot ?? "No rule answered."),
        notes.length > 0 && el("p.muted.notes", prose(notes.join("; "))),
      ),
      copyButton("Copy as a test", decision.test),
    ];
  }

  function update() {
    studio.deciding = decide({ spot: studio.spot.text });
  }

  return { element, update };
}
