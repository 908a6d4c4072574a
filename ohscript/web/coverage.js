// How often each rule was reached and fired.

import { bar } from "./charts.js";
import { el, fill, segmented } from "./dom.js";
import { number, rulePlace } from "./format.js";
import { longTable } from "./long-table.js";

/** Each rule is as `coverage_fields` of analysis/coverage.py gives it. */
export function coverage(rules) {
  const kinds = {
    all: ["All", () => true],
    fired: ["Fired", (rule) => rule.fired > 0],
    idle: ["Never fired", (rule) => !rule.fired],
    unreached: ["Never reached", (rule) => !rule.reached],
  };
  let kind = "all";
  const holder = el("div");
  const search = el("input", {
    type: "search",
    placeholder: "Function or text",
    "aria-label": "Filter rules",
    oninput: refresh,
  });
  const labels = Object.entries(kinds).map(([key, [name, test]]) => [
    key,
    `${name} (${number(rules.filter(test).length)})`,
  ]);
  const tabs = segmented(
    "Rules",
    Object.fromEntries(labels),
    kind,
    (value) => ((kind = value), refresh()),
  );

  function refresh() {
    const wanted = search.value.toLowerCase();
    const matches = (rule) =>
      `${rulePlace(rule)} ${rule.function} ${rule.text}`.toLowerCase().includes(wanted);
    const listed = rules.filter((rule) => kinds[kind][1](rule) && matches(rule));
    const headings = [
      ["Line"],
      ["Function"],
      ["Rule"],
      ["Reached", "figure"],
      ["Fired", "figure"],
      ["When reached"],
    ];
    fill(holder, longTable(headings, listed, ruleCells));
  }

  refresh();
  return [
    el(
      "p.muted",
      "A rule is reached when no earlier one has answered, and fires when its condition then holds.",
    ),
    el(".panel", el(".filters", tabs, search), holder),
  ];
}

function ruleCells(rule) {
  const idle = el("span.tag", rule.reached ? "never fired" : "never reached");
  return [
    el("td.muted.whole", rulePlace(rule)),
    el("td", el("code", rule.function)),
    el("td.grow", el("code", rule.text)),
    el("td.figure", number(rule.reached)),
    el("td.figure", number(rule.fired)),
    el("td.share", rule.fired ? bar({ first: rule.fired / rule.reached }) : idle),
  ];
}
