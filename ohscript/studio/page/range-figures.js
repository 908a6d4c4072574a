// Two ranges side by side: their equity, and how each hits the board.

import { el } from "./web/dom.js";
import { capital, counted, number, percent } from "./web/format.js";

const GROUPS = { made: "Best hand", pair: "Of these", draw: "Draws" };

export function equity(answer, game) {
  const exactly = (share) => `${(100 * share).toFixed(2)}%`;
  const rows =
    game === "plo8"
      ? { scoop: "Scoops", win: "Wins high", low_win: "Wins low" }
      : { win: "Wins", tie: "Ties" };
  const [first, second] = answer.equity;
  const method = answer.exact
    ? "Exact: every deal is counted."
    : `Sampled: ${counted(answer.trials, "deal")}, standard error ${exactly(answer.standard_error)}.`;
  return [
    el(
      ".versus.shares",
      el("strong", exactly(first)),
      el("span", "Equity"),
      el("strong", exactly(second)),
    ),
    el(
      ".bar",
      el("i.first", { style: { flex: first } }),
      el("i.second", { style: { flex: second } }),
    ),
    Object.entries(rows).map(([name, label]) => versus(label, answer[name].map(exactly))),
    el("p.muted.method", method),
  ];
}

/** `sides` has each range's hits, with the same categories in the same order; or none. */
export function hitTable(sides) {
  const categories = sides.find((hits) => hits.length) ?? [];
  const figure = (hit, colour) =>
    el(
      `.hit.${colour}-hit`,
      hit && [
        el("i", { style: { width: `${100 * hit.share}%` } }),
        el("b", percent(hit.share, 1)),
        el("span", { title: "Combos" }, number(hit.combos)),
      ],
    );
  const row = ({ category }, place) => {
    const [first, second] = sides.map((hits) => hits[place]);
    if (!first?.combos && !second?.combos) return null;
    const name = el("span.category", categoryName(category));
    return el(".hit-row", figure(first, "first"), name, figure(second, "second"));
  };
  return Object.entries(GROUPS).map(([group, title]) => {
    const rows = categories.map((hit, place) => hit.group === group && row(hit, place));
    const units = el("span.muted", "share, combos");
    return rows.some(Boolean) && [el("h4", title, group === "made" && [" ", units]), rows];
  });
}

function versus(label, [first, second]) {
  return el(".versus", el("span", first), el("span.muted", label), el("span", second));
}

/** "Nut flush draw", from the keyword `nutflushdraw`. */
function categoryName(keyword) {
  if (keyword === "oesd") return "Open-ended draw";
  const leads = /(nut|top|middle|bottom|two|high|full|straight|flush|three|four|of|(?<=of)a)(?=.)/g;
  return capital(keyword.replace(leads, "$1 "));
}
