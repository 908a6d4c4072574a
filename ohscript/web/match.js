// The page of `ohscript match --html`. The studio shows parts of it.

import { bandChart } from "./band.js";
import { coverage } from "./coverage.js";
import { el, fill, segmented } from "./dom.js";
import { copySpot, showResult } from "./findings.js";
import { capital, counted, number, rulePlace } from "./format.js";
import { longTable } from "./long-table.js";

const STYLE = ["VPIP", "PFR", "3-bet"];
const MEASURED_APART =
  "The difference is measured with less luck, so it need not equal the gap between the two rows.";

export function main(match) {
  const played = match.rows.filter((row) => row.positions.length);
  const rules = Object.entries(match.coverage).map(([name, counts]) =>
    el("section", el("h2", "Rules of ", el("bdi", name)), coverage(counts)),
  );
  showResult(
    match,
    el("section", standings(match)),
    differenceByRule(match),
    el("section", el("h2", "Winnings"), el(".panel", winnings(match))),
    el(
      "section",
      el("h2", "By position"),
      el("p.muted", "These have no interval, and hold much more luck than the whole."),
      el(".positions", played.map(positions)),
    ),
    rules,
  );
}

const signed = (value, digits = 1) => (value > 0 ? "+" : "") + value.toFixed(digits);
const share = (value) => (value === null ? "–" : `${(100 * value).toFixed(1)}%`);
const style = (row) => [row.vpip, row.pfr, row.three_bet].map(share);
const unitOf = (sng) => (sng ? "ROI %" : "bb/100");

function table(headings, lines) {
  const cells = (tag, [name, ...figures]) =>
    el(
      "tr",
      el(tag, el("bdi", name)),
      figures.map((figure) => el(`${tag}.figure`, figure)),
    );
  const body = lines.map((line) => cells("td", line));
  return el(".scrolls", el("table.data", el("thead", cells("th", headings)), el("tbody", body)));
}

export function standings({ rows, sng }) {
  const places = (text) => (sng ? [text] : []);
  const line = (row) => {
    const digits = row.ci95 && row.ci95 < 1 ? 2 : 1;
    const counts = [
      el(`span.${row.failed ? "error" : ""}`, number(row.failed)),
      number(row.no_rule),
    ];
    return [
      row.by_rule ? "Difference" : row.name,
      number(row.hands),
      signed(sng ? row.roi : row.bb_per_100, digits),
      row.ci95?.toFixed(digits) ?? "unknown",
      ...places(row.places?.join(" / ")),
      ...style(row),
      ...(row.by_rule ? ["", ""] : counts),
      row.verdict,
    ];
  };
  const figures = ["Hands", unitOf(sng), "± 95%", ...places("Places"), ...STYLE];
  const headings = ["Strategy", ...figures, "Failed", "No rule", "Verdict"];
  const apart = !sng && rows.at(-1).by_rule && el("p.muted", MEASURED_APART);
  return el(".panel.standings", table(headings, rows.map(line)), apart);
}

/** Nothing, unless it is a comparison. `spotButton(gain)` stands beside each example. */
export function differenceByRule({ rows, sng }, spotButton = copySpot) {
  const { by_rule: gains, differing } = rows.at(-1);
  if (!gains?.length) return null;
  const cells = (gain) => [
    el(
      "td.grow",
      el("b", el("bdi", rulePlace(gain.rule))),
      el(
        "span.muted",
        ` ${gain.street}`,
        gain.opponent !== "" && `, where ${gain.opponent} adapts`,
      ),
      gain.rule && el("div", el("code", gain.rule.text)),
      el(".muted", el("code", gain.spot), " ", spotButton(gain)),
    ),
    el("td.whole", `${gain.old} → ${gain.new}`),
    el("td.figure", number(gain.hands)),
    el("td.figure", el("b", signed(gain.gain, 2))),
    el("td.figure.muted", gain.ci95?.toFixed(2) ?? "unknown"),
  ];
  const trial = sng ? "tournament" : "hand";
  const figures = [capital(`${trial}s`), unitOf(sng), "± 95%"].map((name) => [name, "figure"]);
  return el(
    "section.difference",
    el("h2", "The difference by rule"),
    el(
      "p.muted",
      `The versions differed in ${counted(differing, trial)}. Each counts for the rule at which ` +
        "they first part, so the figures add up. One that is smaller than its interval may be luck.",
    ),
    el(".panel", longTable([["Rule, and a spot"], ["Old → new"], ...figures], gains, cells)),
  );
}

function positions(row) {
  const line = (at) => [at.position, number(at.hands), signed(at.bb_per_100), ...style(at)];
  const headings = ["Seat", "Hands", "bb/100", ...STYLE];
  return el(".panel", el("h3", el("bdi", row.name)), table(headings, row.positions.map(line)));
}

function winnings({ rows, curves, sng, comparison }) {
  const holder = el("div");
  const [unit, trials] = sng ? ["Buy-ins won", "tournaments"] : ["Big blinds won", "hands"];
  const draw = (index) => {
    const label = `${unit} by ${rows[index].name}`;
    fill(holder, bandChart([[0, 0, 0], ...curves[index]], { label, unit, trials }));
  };
  const first = String(comparison ? rows.length - 1 : 0);
  draw(first);
  const names = { ...rows.map((row) => row.name) };
  const note = "The band is the 95% interval. While it covers zero, the result may be luck.";
  return [
    el(".filters", segmented("Strategy", names, first, draw), el("span.muted", note)),
    holder,
  ];
}
