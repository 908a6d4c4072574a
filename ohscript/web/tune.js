// The page of `ohscript tune --html`.

import { lineChart } from "./charts.js";
import { el } from "./dom.js";
import { showResult } from "./findings.js";
import { number, signed } from "./format.js";

export function main(result) {
  showResult(result, result.constants.map(card));
}

const exact = (value) => number(value, 12);
const gainText = ({ gain, ci95 }) => `${signed(gain)} ± ${number(ci95)} bb/100`;

function card(constant) {
  const { name, old, curve } = constant;
  const change =
    constant.new === old
      ? ` stays at ${exact(old)}`
      : ` from ${exact(old)} to ${exact(constant.new)}: ${gainText(constant)}`;
  const points = curve.map(({ value, gain, ci95 }) => [value, gain, gain - ci95, gain + ci95]);
  const describe = ([value]) =>
    `At ${exact(value)}: ${gainText(curve.find((point) => point.value === value))}. ` +
    "The dashed lines are the 95% interval.";
  const chart = lineChart(points, ["first", "second", "second"], describe);
  chart.querySelector(".plot").append(...marks(constant));
  return el(
    "section.constant",
    el("h2", el("bdi", name), change),
    el(
      ".panel",
      el("p", constant.advice),
      chart,
      el("details", el("summary", "The figures"), figures(constant)),
    ),
  );
}

/** A labelled line at the old value, and at the new one if it differs. */
function marks({ old, new: chosen, curve }) {
  const [low, high] = [curve[0].value, curve.at(-1).value];
  return [...new Set([old, chosen])].map((value) => {
    const style = { left: `${(100 * (value - low)) / (high - low)}%` };
    const label = el("span", `${value === old ? "old" : "new"} ${exact(value)}`);
    return el(value === old ? ".mark.old" : ".mark.new", { style }, label);
  });
}

function figures({ old, new: chosen, curve }) {
  const line = ({ value, gain, ci95, failure }) => {
    const mark = value === old ? "old" : value === chosen ? "new" : "";
    const cells = [exact(value), signed(gain), number(ci95)].map((text) => el("td.figure", text));
    return el("tr", cells, el("td", el("bdi", failure ? `A decision fails: ${failure}` : mark)));
  };
  const headings = ["Value", "Gain", "± 95%", ""].map((text) => el("th.figure", text));
  return el("table.data", el("thead", el("tr", headings)), el("tbody", curve.map(line)));
}
