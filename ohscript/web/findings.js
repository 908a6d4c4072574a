// What the results of match, leaks, tune and exploit have in common.

import { copyButton, el, themeButton } from "./dom.js";

/** The button beside a finding's spot. The studio has one of its own, which opens the spot. */
export const copySpot = ({ spot }) => copyButton("Copy spot", spot);

/** Fills the page: what every result opens with, and then its own `parts`. */
export function showResult({ verdict, notes, patch = [], warnings = [] }, ...parts) {
  document.body.append(
    el("header.top", el("span.brand", "ohscript"), el("nav"), themeButton()),
    el(
      "main",
      el("h1", el("bdi", verdict)),
      el("p.muted", notes.join(" ")),
      patch.length > 0 && el("p", patch.join(" ")),
      warningList(warnings),
      ...parts,
    ),
  );
}

export function warningList(warnings) {
  const lines = warnings.map((text) => el("pre", text));
  return lines.length > 0 && el("section.panel.faults", el("h3", "Faults in play"), lines);
}
