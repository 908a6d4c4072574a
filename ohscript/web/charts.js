// Small charts. Each is a table that holds its own figures, so it reads without colour too.

import { el, fill } from "./dom.js";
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

/**
 * Each point is an x and then a y for each of `series`, in rising order of x.
 * `describe(point)` is written below, for the point under the pointer or else the last.
 */
export function lineChart(points, series, describe) {
  const [first] = points;
  const last = points.at(-1);
  const values = points.flatMap((point) => point.slice(1));
  const ticks = roundTicks(Math.min(0, ...values), Math.max(0, ...values));
  const down = (y) => (100 * (ticks.at(-1) - y)) / (ticks.at(-1) - ticks[0]);
  const across = (x) => (100 * (x - first[0])) / (last[0] - first[0]);
  const lines = series.map((name, index) => {
    const path = points.map((point) => `${across(point[0])},${down(point[index + 1])}`);
    return drawn("polyline", { class: name, points: path.join(" ") });
  });
  const box = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true };
  const cursor = el(".cursor", { hidden: "" });
  const caption = el("figcaption.muted", describe(last));
  const point = (chosen) => {
    cursor.hidden = !chosen;
    cursor.style.left = `${across((chosen ?? last)[0])}%`;
    caption.textContent = describe(chosen ?? last);
  };
  const onpointermove = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    point(points.find(([x]) => across(x) >= (100 * (clientX - left)) / width));
  };
  const plot = el(
    ".plot",
    { onpointermove, onpointerleave: () => point(null) },
    ticks.map((y) =>
      el(`.tick.${y ? "" : "zero"}`, { style: { top: `${down(y)}%` } }, el("span", number(y))),
    ),
    fill(drawn("svg", box), lines),
    cursor,
  );
  return el(
    "figure.lines",
    plot,
    el(
      ".ends.muted",
      [first, last].map(([x]) => el("span", number(x, 6))),
    ),
    caption,
  );
}

/** A few round numbers, from `low` or below to `high` or above. */
export function roundTicks(low, high) {
  const rough = Math.max(high - low, 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((times) => times * power >= rough);
  const first = Math.floor(low / step);
  const length = Math.max(2, Math.ceil(high / step) - first + 1);
  return Array.from({ length }, (_, index) => (first + index) * step);
}

export function drawn(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
