// A line inside its 95% interval. Where the interval is unknown, the whole height is hatched.

import { drawn, roundTicks } from "./charts.js";
import { el, fill } from "./dom.js";
import { number } from "./format.js";

/**
 * Each point is an x, a y and the interval's half-width, which is null if it is unknown.
 * The scale fits the points from `fitFrom` on, so that a wide start does not flatten the rest.
 */
export function bandChart(points, { label, unit, trials, fitFrom = 0 }) {
  const last = points.at(-1)[0];
  const edges = ([, y, width]) => [y - width, y + width];
  const values = points.filter(([x]) => x >= fitFrom).flatMap(edges);
  const ticks = roundTicks(Math.min(0, ...values), Math.max(0, ...values));
  const across = (x) => (100 * x) / (last || 1);
  const down = (y) => (100 * (ticks.at(-1) - y)) / (ticks.at(-1) - ticks[0]);
  const path = (line) => line.map(([x, y]) => `${across(x)},${down(y)}`).join(" ");

  const lastUnknown = points.findLastIndex(([, , width]) => width === null);
  const known = points.slice(lastUnknown + 1);
  const [lower, upper] = [0, 1].map((side) => known.map((point) => [point[0], edges(point)[side]]));
  const unknownUntil = lastUnknown < 0 ? 0 : across(known[0]?.[0] ?? last);
  const box = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
  const plot = el(
    ".plot",
    { role: "img", "aria-label": label },
    unknownUntil > 0 &&
      el(
        ".no-interval",
        { style: { width: `${unknownUntil}%` }, title: "Too few deals for an interval" },
        unknownUntil > 25 && el("span", "Too few deals for an interval"),
      ),
    ticks.map((y) =>
      el(`.tick.${y ? "" : "zero"}`, { style: { top: `${down(y)}%` } }, el("span", number(y))),
    ),
    fill(
      drawn("svg", box),
      known.length > 1 &&
        drawn("polygon", { class: "band", points: path([...upper, ...lower.reverse()]) }),
      drawn("polyline", { points: path(points) }),
    ),
  );
  const ends = el(".ends.muted", el("span", 0), el("span", `${number(last)} ${trials}`));
  return el("figure.lines.banded", el(".unit.muted", unit), plot, ends);
}
