// The page of `ohscript replay --html`.

import { inlineCards } from "./cards.js";
import { barChart, legend, matrix } from "./charts.js";
import { coverage } from "./coverage.js";
import { el, fill, themeButton } from "./dom.js";
import { capital, counted, number, percent } from "./format.js";
import { createHandBrowser } from "./hands.js";
import { longTable } from "./long-table.js";
import { disagreementsByRule, gamePicker, winnings } from "./money.js";

export function main(report) {
  const browser = report.views.length && createHandBrowser(report.views);
  const [summary, byRule] = [el("div"), el("div")];
  const showRule = (rule) => {
    if (!browser) return;
    browser.narrow({ rule });
    document.getElementById("hands").scrollIntoView();
  };
  const showGame = (name) => {
    const game = report.games.find((each) => each.name === name);
    fill(summary, overview(report, game));
    fill(byRule, game && disagreementsByRule(game, showRule));
    if (browser) browser.narrow({ game: name, rule: "" });
  };
  const first = report.games[0]?.name;
  showGame(first);
  const sections = [
    ["overview", "Overview", [el(".pickers", gamePicker(report.games, first, showGame)), summary]],
    report.decisions > report.agreed && ["by-rule", "Disagreements by rule", byRule],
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

/** There is no `game` if the player is in no hand that counts. */
function overview(report, game) {
  const part = game ?? report;
  const { decisions, agreed } = part;
  const skipped = report.skipped.reduce((sum, line) => sum + line.hands, 0);
  const later = part.after_disagreement - part.agreed_after_disagreement;
  const tile = (name, value, note) =>
    el(".panel.tile", el("span.muted", name), el("strong", value), el("span.muted", note));
  const tiles = el(
    ".tiles",
    tile(
      "Hands",
      number(part.hands),
      (part.hands < report.hands ? `of ${number(report.hands)} read, ` : "") +
        (skipped ? `and ${number(skipped)} skipped` : "none skipped"),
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
      number(part.no_rule),
      `${percent(part.no_rule, decisions)} of decisions`,
    ),
  );
  const money = game && winnings(game);
  if (!decisions) return [tiles, money];
  const charts = el(
    ".charts",
    panel("Agreement by street", agreement(part.by_street, capital)),
    panel("Agreement by position", agreement(part.by_position, String)),
    panel("What the strategy does instead", matrix(part.actions, "played ↓  strategy →", capital)),
    part.style[0].player_chances > 0 && panel("Preflop style", style(part.style)),
  );
  return [tiles, money, charts];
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
  const { views, could_show: all, hands_decided: decided } = report;
  const which =
    views.length < Math.max(all, decided)
      ? `This page holds ${number(views.length)} of ${counted(Math.max(all, decided), "hand")}, ` +
        "and its filter searches those. For others, write it again with --search TEXT, " +
        "--rule LINE or a larger --top N."
      : "Disagreements come largest pot first.";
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
