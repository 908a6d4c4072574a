// Small charts. Each is a table that holds its own figures, so it reads without colour too.

import { el } from "./dom.js";
import { number } from "./format.js";

/** `items` maps a series' class ("first", "second", "neutral") to its name. */
export function legend(items) {
  const keys = Object.entries(items).map(([series, name]) => el("span", el(`i.${series}`), name));
  return el(".legend", keys);
}

/** One bar. `parts` maps each series' class to its share of the full width. */
export function bar(parts) {
  const pieces = Object.entries(parts).map(
    ([series, share]) => share > 0 && el(`i.${series}`, { style: { width: `${100 * share}%` } }),
  );
  return el(".bar", { "aria-hidden": true }, pieces);
}

/** Each row has a `label`, the `parts` of its bar, a `value` and a `note`. */
export function barChart(rows) {
  const lines = rows.map(({ label, parts, value, note, starts }) =>
    el(
      `tr.${starts ? "starts" : ""}`,
      el("th", { scope: "row" }, label),
      el("td.grow", bar(parts)),
      el("td.figure", el("b", value)),
      el("td.figure.muted", note),
    ),
  );
  return el("table.chart", el("tbody", lines));
}

/** `counts[row][column]`, shaded by each cell's share of its row. The diagonal is agreement. */
export function matrix(counts, corner, label) {
  const names = Object.keys(counts);
  const lines = names.map((row) => {
    const total = Object.values(counts[row]).reduce((sum, count) => sum + count, 0);
    const cells = names.map((column) => {
      const count = counts[row][column];
      const style = { "--share": count && 0.15 + (0.85 * count) / total };
      return el(
        `td.${row === column ? "first" : "second"}`,
        { style },
        count ? number(count) : "·",
      );
    });
    return el("tr", el("th", { scope: "row" }, label(row)), cells);
  });
  const head = el(
    "tr",
    el("td.muted", corner),
    names.map((name) => el("th", { scope: "col" }, label(name))),
  );
  return el("table.matrix", el("thead", head), el("tbody", lines));
}
