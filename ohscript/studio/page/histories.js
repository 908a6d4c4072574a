// The histories that the studio was started with: the viewer and the money of the replay report.

import { ask, latest } from "./api.js";
import { errorLine, notice, prose } from "./parts.js";
import { el, fill } from "./web/dom.js";
import { counted, number, percent } from "./web/format.js";
import { createHandBrowser } from "./web/hands.js";
import { disagreementsByRule, gamePicker, winnings } from "./web/money.js";

const TYPING_PAUSE = 400; // milliseconds

export function createHistories(studio) {
  let drawnFor = "";
  let hero = "";
  let report = null;
  let gameName = "";
  let moneyDrawn = "";
  let timer = 0;

  const browser = createHandBrowser([], { extras, onFilter });
  const pickers = el(".pickers");
  const summary = el("p.totals");
  const message = el("div", notice("Replaying your hands…"));
  const money = el("div");
  const toMoney = el(
    "button.small",
    { hidden: "", onclick: () => money.scrollIntoView() },
    "Winnings and rules ↓",
  );
  const heading = el(".heading", pickers, summary, toMoney);
  const element = el(".histories", heading, message, browser.element, money);
  browser.element.hidden = true;

  const question = latest("hands", element, (answer) => {
    drawnFor = studio.formula.stamp;
    report = answer.views ? answer : null;
    browser.element.hidden = !answer.hands_decided;
    fill(message, !answer.hands_decided && el(".panel", nothing(answer)));
    browser.update(answer.views ?? []);
    const games = answer.games ?? [];
    const lost = !games.some(({ name }) => name === gameName);
    if (lost && games.length) pickGame(games[0].name);
    else draw();
  });

  function replay() {
    clearTimeout(timer);
    timer = 0;
    question({ hero, ...browser.filter() });
  }

  /** The page holds only some of a long history, so the studio searches the rest. */
  function onFilter() {
    clearTimeout(timer);
    if (report?.hands_decided > report?.views.length) timer = setTimeout(replay, TYPING_PAUSE);
  }

  function pickGame(name) {
    gameName = name;
    draw();
    // With one game there is nothing to leave out, and no need to ask again.
    const game = report.games.length > 1 ? name : "";
    if (game !== browser.filter().game) browser.narrow({ game, rule: "" });
  }

  function pickHero({ target }) {
    [hero, gameName] = [target.value, ""];
    browser.narrow({ game: "", rule: "" });
    replay();
  }

  function showRule(rule) {
    browser.narrow({ rule });
    browser.element.scrollIntoView({ block: "nearest" });
  }

  function draw() {
    const game = report?.games.find(({ name }) => name === gameName);
    fill(summary, report && totals(report, game));
    toMoney.hidden = !game;
    // A search changes neither, and drawing them again would undo the user's sorting.
    const now = JSON.stringify([hero, report?.names, game]);
    if (now === moneyDrawn) return;
    moneyDrawn = now;
    fill(pickers, report && [heroPicker(), gamePicker(report.games, gameName, pickGame)]);
    fill(
      money,
      game && [
        winnings(game),
        el("h3", "Disagreements by rule"),
        disagreementsByRule(game, showRule),
      ],
    );
  }

  function heroPicker() {
    const options = report.names.map(([name, hands]) =>
      el(
        "option",
        { value: name, selected: name === hero ? "" : null },
        `${name} (${counted(hands, "hand")})`,
      ),
    );
    const usual = el("option", { value: "" }, report.usual_hero || "As the history says");
    return el("label", "Hero ", el("select", { onchange: pickHero }, usual, options));
  }

  function extras(turn) {
    const open = async ({ target }) => {
      const error = await studio.open(ask("spot", { spot: turn.spot }));
      if (error) target.replaceWith(errorLine(error));
    };
    return [el("button.small.primary", { onclick: open }, "Open at the table")];
  }

  function nothing({ error, views, games }) {
    if (error) return notice("The hands cannot be replayed", errorLine(error));
    if (views && !games.length) return notice("Who is hero?", el("p", "Pick a player above."));
    if (views)
      return notice(
        "No turn to show",
        el("p", "No hand has a turn at which the player's cards are known."),
      );
    return notice(
      "No hands are loaded",
      el("p", "Name your history files or folders after the formula:"),
      el("pre", `ohscript studio ${studio.formula.name} HandHistory`),
    );
  }

  const update = () => drawnFor !== studio.formula.stamp && replay();
  const leave = () => {
    clearTimeout(timer);
    // An answer that was still due is asked for again on coming back.
    if (timer || element.getAttribute("aria-busy") === "true") drawnFor = "";
    question.cancel();
  };
  return { element, update, leave, wide: true };
}

function totals({ could_show, views, notes }, game) {
  if (!game) return null;
  const { hands, decisions, agreed } = game;
  const cut =
    could_show > views.length &&
    `${number(views.length)} of ${counted(could_show, "hand")} are listed, the largest disagreements first; the filter searches all`;
  return [
    el("b", counted(hands, "hand")),
    `, ${counted(decisions, "decision")}: the strategy agrees in ${percent(agreed, decisions)}`,
    ` and differs in ${number(decisions - agreed)}.`,
    [cut, ...notes].filter(Boolean).map((note) => el("span.muted", " ", prose(note), ".")),
  ];
}
