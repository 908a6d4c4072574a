// The page of `ohscript replay --html`.

import { inlineCards } from "./cards.js";
import { barChart, legend, matrix } from "./charts.js";
import { coverage } from "./coverage.js";
import { el, themeButton } from "./dom.js";
import { capital, counted, number, percent } from "./format.js";
import { createHandBrowser } from "./hands.js";
import { longTable } from "./long-table.js";

export function main(report) {
  const browser =
    report.views.length && createHandBrowser(report.views, { most: report.disagreements });
  const sections = [
    ["overview", "Overview", overview(report)],
    browser && ["hands", "Hands", [handsIntroduction(report), browser.element]],
    report.no_rule && ["no-rule", "No rule", unanswered(report)],
    report.coverage.length && ["rules", "Rules", coverage(report.coverage)],
    remarks(report).length && ["notes", "Notes", el("ul.panel.notes", remarks(report))],
  ].filter(Boolean);
  const links = sections.map(([id, name]) => el("a", { href: `#${id}` }, name));
  document.body.append(
    el("header.top", el("span.brand", "ohscript"), el("nav", links), themeButton()),
    el(
      "main",
      el(
        "h1",
        el("bdi", report.strategy),
        el("span.muted", " on ", el("bdi", sources(report.histories))),
      ),
      sections.map(([id, name, body]) =>
        el("section", { id }, id !== "overview" && el("h2", name), body),
      ),
    ),
  );
  if (browser) {
    // Home and End are left to the page, unless the viewer has the focus.
    document.addEventListener("keydown", (event) => {
      if (event.key !== "Home" && event.key !== "End") browser.viewer.handleKey(event);
    });
  }
}

function sources(names) {
  return names.length > 3 ? `${names[0]} and ${names.length - 1} more` : names.join(", ");
}

function panel(title, ...body) {
  return el(".panel", el("h3", title), body);
}

function overview(report) {
  const { decisions, agreed } = report;
  const skipped = report.skipped.reduce((sum, line) => sum + line.hands, 0);
  const later = report.after_disagreement - report.agreed_after_disagreement;
  const tile = (name, value, note) =>
    el(".panel.tile", el("span.muted", name), el("strong", value), el("span.muted", note));
  const tiles = el(
    ".tiles",
    tile(
      "Hands",
      number(report.hands),
      skipped ? `and ${number(skipped)} skipped` : "none skipped",
    ),
    tile(
      "Agreement",
      percent(agreed, decisions),
      `${number(agreed)} of ${counted(decisions, "decision")}`,
    ),
    tile(
      "Disagreements",
      number(decisions - agreed),
      `${number(later)} after another in the same hand`,
    ),
    tile(
      "No rule answered",
      number(report.no_rule),
      `${percent(report.no_rule, decisions)} of decisions`,
    ),
  );
  if (!decisions) return tiles;
  const charts = el(
    ".charts",
    panel("Agreement by street", agreement(report.by_street, capital)),
    panel("Agreement by position", agreement(report.by_position, String)),
    panel(
      "What the strategy does instead",
      matrix(report.actions, "played ↓  strategy →", capital),
    ),
    report.style[0].player_chances > 0 && panel("Preflop style", style(report.style)),
  );
  return [tiles, charts];
}

function agreement(lines, label) {
  const rows = lines.map(({ name, decisions, agreed }) => ({
    label: label(name),
    parts: { first: agreed / decisions, second: 1 - agreed / decisions },
    value: percent(agreed, decisions),
    note: `of ${number(decisions)}`,
  }));
  return [legend({ first: "Same action", second: "Disagreement" }), barChart(rows)];
}

function style(lines) {
  const share = (line, who) => line[`${who}_took`] / (line[`${who}_chances`] || 1);
  const widest = Math.max(
    0.01,
    ...lines.flatMap((line) => [share(line, "strategy"), share(line, "player")]),
  );
  const row = (line, who, series) => ({
    label: [who === "strategy" && line.name, el("span.unseen", ` ${line.name} of the ${who}`)],
    starts: who === "strategy",
    parts: { [series]: share(line, who) / widest },
    value: percent(line[`${who}_took`], line[`${who}_chances`]),
    note: `of ${number(line[`${who}_chances`])}`,
  });
  const rows = lines.flatMap((line) => [
    row(line, "strategy", "first"),
    row(line, "player", "neutral"),
  ]);
  return [legend({ first: "Strategy", neutral: "Player" }), barChart(rows)];
}

function handsIntroduction(report) {
  const all = report.decisions - report.agreed;
  const which =
    report.disagreements < all
      ? `The ${number(report.disagreements)} largest pots of ${counted(all, "disagreement")}.`
      : `${counted(all, "disagreement")}, largest pot first.`;
  const key = (name) => el("kbd", name);
  return el(
    "p.muted",
    which,
    " Keys: ",
    key("←"),
    key("→"),
    " step, ",
    key("↑"),
    key("↓"),
    " in the list, ",
    key("D"),
    " next disagreement.",
  );
}

function unanswered(report) {
  const headings = [["Pot", "figure"], ["Cards"], ["Played"], ["Strategy"], ["Spot"], ["Hand"]];
  const table = longTable(headings, report.unanswered, (row) => [
    el("td.figure", `${number(row.pot / row.big_blind)} bb`),
    el("td.whole", inlineCards(row.cards), inlineCards(row.board)),
    el("td", row.played.action),
    el("td", row.decision.action ?? "nothing"),
    el("td.grow", el("code", row.spot)),
    el("td.muted", row.hand),
  ]);
  const text = `At ${counted(report.no_rule, "turn")} no rule answered, so the default bot played, or else the strategy checked or folded.`;
  return [el("p.muted", text, " Largest pot first."), el(".panel", table)];
}

function remarks(report) {
  return [
    ...report.skipped.map((line) =>
      el(
        "li",
        el("b", `${number(line.hands)} skipped as ${line.reason}. `),
        `The first, at ${line.first}`,
      ),
    ),
    ...report.notes.map((note) => el("li", note)),
    ...report.failures.map(({ message, first }) =>
      el("li.error", `${message} (first in the hand at ${first})`),
    ),
    ...report.warnings.map((warning) => el("li", el("pre", warning))),
  ];
}
