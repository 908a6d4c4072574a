// What the results of match, leaks and exploit have in common.

import { copyButton, el } from "./dom.js";

/** The button beside a finding's spot. The studio has one of its own, which opens the spot. */
export const copySpot = ({ spot }) => copyButton("Copy spot", spot);

export function warningList(warnings) {
  const lines = warnings.map((text) => el("pre", text));
  return lines.length > 0 && el("section.panel.faults", el("h3", "Faults in play"), lines);
}
