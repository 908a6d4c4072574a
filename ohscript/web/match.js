// The page of `ohscript match --html`.

import { coverage } from "./coverage.js";
import { el, fill, segmented, themeButton } from "./dom.js";
import { number } from "./format.js";

const WIDTH = 1000;
const HEIGHT = 340;
const MARGIN = { left: 72, right: 16, top: 12, bottom: 42 };

export function main(match) {
  const played = match.rows.filter((row) => row.positions.length);
  const rules = Object.entries(match.coverage).map(([name, counts]) =>
    el("section", el("h2", "Rules of ", el("bdi", name)), coverage(counts)),
  );
  document.body.append(
    el("header.top", el("span.brand", "ohscript"), el("nav"), themeButton()),
    el(
      "main",
      el("h1", el("bdi", match.verdict)),
      el("p.muted", match.notes.join(" ")),
      el("section", el(".panel.scrolls", standings(match))),
      el("section", el("h2", "Winnings"), el(".panel", winnings(match))),
      el("section", el("h2", "By position"), el(".positions", played.map(positions))),
      rules,
    ),
  );
}

const signed = (value) => (value > 0 ? "+" : "") + value.toFixed(1);
const share = (value) => (value === null ? "–" : `${(100 * value).toFixed(1)}%`);
const style = (row) => [row.vpip, row.pfr, row.three_bet].map(share);
const STYLE = ["VPIP", "PFR", "3-bet"];

function table(headings, lines) {
  const cells = (tag, [name, ...figures]) =>
    el("tr", el(tag, el("bdi", name)), figures.map((figure) => el(`${tag}.figure`, figure)));
  const body = lines.map((line) => cells("td", line));
  return el("table.data", el("thead", cells("th", headings)), el("tbody", body));
}

function standings({ rows, sng }) {
  const places = (text) => (sng ? [text] : []);
  return table(
    ["Strategy", sng ? "ROI %" : "bb/100", "± 95%", ...places("Places"), ...STYLE, "Verdict"],
    rows.map((row) => [
      row.name,
      signed(sng ? row.roi : row.bb_per_100),
      row.ci95?.toFixed(1) ?? "–",
      ...places(row.places?.join(" / ")),
      ...style(row),
      row.verdict,
    ]),
  );
}

function positions(row) {
  const line = (at) => [at.position, number(at.hands), signed(at.bb_per_100), ...style(at)];
  const headings = ["Seat", "Hands", "bb/100", ...STYLE];
  return el(".panel", el("h3", el("bdi", row.name)), table(headings, row.positions.map(line)));
}

function winnings({ rows, curves, sng, comparison }) {
  const holder = el("div");
  const draw = (index) => fill(holder, chart(curves[index], rows[index].name, sng));
  const first = String(comparison ? rows.length - 1 : 0);
  draw(first);
  const names = { ...rows.map((row) => row.name) };
  const note = "The band is the 95% interval. While it covers zero, the result may be luck.";
  return [el(".filters", segmented("Strategy", names, first, draw), el("span.muted", note)), holder];
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}

/** Round numbers between two bounds. */
function ticks(low, high) {
  const rough = (high - low) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const values = [];
  for (let n = Math.ceil(low / step); n * step <= high; n++) values.push(n * step || 0);
  return values;
}

/** `curve` has points of trials, winnings and the interval's half-width. */
function chart(curve, name, sng) {
  const points = [[0, 0, 0], ...curve];
  const upper = points.map(([n, won, width]) => [n, won + (width ?? 0)]);
  const lower = points.map(([n, won, width]) => [n, won - (width ?? 0)]);
  const low = Math.min(-1, ...lower.map(([, won]) => won));
  const high = Math.max(1, ...upper.map(([, won]) => won));
  const trials = Math.max(1, points.at(-1)[0]);
  const [right, bottom] = [WIDTH - MARGIN.right, HEIGHT - MARGIN.bottom];
  const x = (n) => MARGIN.left + (n / trials) * (right - MARGIN.left);
  const y = (won) => bottom - ((won - low) / (high - low)) * (bottom - MARGIN.top);
  const path = (line) => line.map(([n, won]) => `${x(n)},${y(won)}`).join(" ");
  const text = (words, left, top, anchor, more = {}) =>
    svg("text", { x: left, y: top, "text-anchor": anchor, ...more }, words);
  const level = (won) => [
    svg("line", { x1: MARGIN.left, x2: right, y1: y(won), y2: y(won), class: won ? "grid" : "zero" }),
    text(number(won), MARGIN.left - 8, y(won) + 4, "end"),
  ];
  const unit = sng ? "Buy-ins won" : "Big blinds won";
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, class: "winnings", role: "img", "aria-label": `${unit} by ${name}` },
    ticks(low, high).map(level),
    ticks(0, trials).map((n) => text(number(n), x(n), bottom + 18, "middle")),
    svg("polygon", { points: path([...upper, ...lower.reverse()]), class: "band" }),
    svg("polyline", { points: path(points), class: "won" }),
    text(sng ? "Tournaments" : "Hands", (MARGIN.left + right) / 2, HEIGHT - 4, "middle"),
    text(unit, -bottom / 2, 12, "middle", { transform: "rotate(-90)" }),
  );
}
