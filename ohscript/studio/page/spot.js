// The table, with the spot's text above it and its controls below. Each follows the other.

import { ask, latest } from "./api.js";
import { afterPause, errorLine, field, keepingFocus, select, textInput } from "./parts.js";
import { pickCards } from "./picker.js";
import { inlineCards } from "./web/cards.js";
import { el, fill } from "./web/dom.js";
import { amount, capital } from "./web/format.js";
import { drawTable } from "./web/table.js";

const LIMITS = { nl: "NL", pl: "PL", fl: "FL" };
const VARIANTS = { holdem: "hold'em", omaha: "Omaha", omaha_hilo: "Omaha hi/lo" };
const GAMES = Object.entries(VARIANTS).flatMap(([variant, name]) =>
  Object.entries(LIMITS).map(([limit, short]) => [`${limit}-${variant}`, `${short} ${name}`]),
);
const PLAYERS = [2, 3, 4, 5, 6, 7, 8, 9, 10].map((count) => [count, count]);
const NEXT_STREET = { preflop: "flop", flop: "turn", turn: "river" };

/** `onSpot(spot, text, asStep)` gets each new spot, and should have it drawn. */
export function createSpotPanel(onSpot) {
  let spot = null;
  let edits = Promise.resolve();
  let typing = false;

  const readText = afterPause(() => read({ spot: text.value }));
  const text = el("textarea", {
    id: "spot-text",
    rows: 2,
    spellcheck: false,
    placeholder: "6max 100bb; BTN AhKh; UTG raise 3, BTN call; Qh7h2c: UTG bet 4",
    oninput: readText,
    onblur: () => (typing = false),
    onkeydown: (event) => event.key === "Enter" && event.preventDefault(),
  });
  const fault = el(".fault");
  const stage = el(".stage", { onclick: clickTable });
  const setup = el(".setup");
  const line = el(".line-of-play", { role: "group", "aria-label": "The betting so far" });
  const turn = el(".turn", { role: "group", "aria-label": "Next action" });
  const element = el(
    "section.spot.panel",
    { "aria-label": "Table" },
    el(".spot-text", el("label", { for: "spot-text" }, "Spot"), text, fault),
    setup,
    stage,
    turn,
    line,
  );

  const read = latest("spot", text, (answer, asked) => {
    showFault(answer.error);
    if (answer.error) return;
    // One run of typing is one step for the Back button.
    onSpot(answer, asked.spot, !typing);
    typing = document.activeElement === text;
  });

  function showFault(message, inText = true) {
    fill(fault, message && errorLine(message));
    text.setAttribute("aria-invalid", Boolean(message) && inText);
  }

  function setText(value, error = null) {
    readText.cancel();
    read.cancel();
    text.value = value;
    showFault(error);
  }

  /** In order, so that quick clicks each build on the last. */
  function edit(kind, fields = {}) {
    edits = edits.then(async () => {
      const answer = await ask("edit", { spot: spot.text, edit: kind, ...fields });
      if (answer.error) {
        draw(spot);
        return showFault(answer.error, false);
      }
      setText(answer.text);
      onSpot(answer, answer.text, true);
    });
  }

  function pick(slot) {
    const hole = spot.table.seats[spot.hero].cards;
    const cards = { hole, board: spot.moment.board, holeSize: spot.table.hole_size };
    pickCards(cards, slot, (picked) => edit("cards", picked));
  }

  function clickTable({ target }) {
    const card = target.closest(".card:not(.back)");
    if (!card) return;
    const place = [...card.parentNode.children].indexOf(card);
    pick(card.closest(".middle") ? spot.table.hole_size + place : place);
  }

  function button(key, label, onclick, properties = {}) {
    return el("button", { "data-key": key, onclick, ...properties }, label);
  }

  function drawSetup() {
    const change = (kind) => (value) => edit(kind, { value });
    const seats = spot.positions.map((name) => [name, name]);
    const stack = textInput("Stacks, in big blinds", {
      value: spot.stack,
      "data-key": "stack",
      inputmode: "decimal",
      onchange: () => change("stack")(stack.value),
    });
    const players = (count) => change("players")(Number(count));
    const hero = spot.table.seats[spot.hero];
    fill(
      setup,
      field("Game", select("Game", GAMES, spot.game, change("game"))),
      field("Players", select("Players", PLAYERS, seats.length, players)),
      field("Hero", select("Hero's position", seats, hero.position, change("position"))),
      field("Stacks, bb", stack),
      button("cards", "Cards…", () => pick(0)),
    );
  }

  function drawTurn() {
    const { options, moment, table } = spot;
    const last = spot.log.at(-1);
    const undo = button(
      "undo",
      "Undo",
      () => edit("rewind", { place: spot.log.at(-1)?.place ?? 0 }),
      {
        disabled: last ? null : "",
      },
    );
    const heading = (words, ...buttons) => el(".heading", el("b", words), buttons, undo);
    if (spot.finished) return fill(turn, heading("The hand is over"));
    if (!options) {
      const deal = () => pick(table.hole_size + moment.board.length);
      return fill(
        turn,
        heading(`The ${moment.street} betting is over`),
        el(".acts", button("deal", `Deal the ${NEXT_STREET[moment.street]}…`, deal)),
      );
    }
    const who = table.seats[moment.actor].position;
    const heroPlays = (moment.playing >> spot.hero) & 1 && moment.stacks[spot.hero] > 0;
    const passive = options.to_call ? "call" : "check";
    const price = options.to_call ? ` ${amount(options.to_call, table)}` : "";
    fill(
      turn,
      heading(
        spot.heros_turn ? `Hero (${who}) to act` : `${who} to act`,
        !spot.heros_turn &&
          Boolean(heroPlays) &&
          button("skip", "Skip to hero", () => edit("skip"), { title: "The others check or fold" }),
      ),
      el(
        ".acts",
        button("fold", "Fold", () => edit("fold"), { disabled: options.to_call ? null : "" }),
        button("passive", capital(passive) + price, () => edit(passive)),
        options.raise && raiseControls(options, moment.bets.some(Boolean) ? "Raise to" : "Bet"),
      ),
      Object.keys(options.sizes).length > 1 &&
        el(
          ".sizes",
          Object.entries(options.sizes).map(([label, to]) =>
            button(label, [label, el("span.muted", ` ${to}`)], () => edit("raise", { to })),
          ),
        ),
    );
  }

  function raiseControls(options, verb) {
    const raise = () => edit("raise", { to: size.value });
    const size = textInput("Size, in big blinds", {
      value: options.raise,
      "data-key": "size",
      inputmode: "decimal",
      onkeydown: (event) => event.key === "Enter" && raise(),
    });
    return el(".raise", button("raise", verb, raise), size);
  }

  function drawLine() {
    const streets = Map.groupBy(spot.log, (entry) => entry.street);
    const move = ({ place, chair, action, size }) =>
      el(
        `button.${action}`,
        { title: "Go back to this turn", onclick: () => edit("rewind", { place }) },
        el("b", spot.table.seats[chair].position),
        ` ${action} ${size}`.trimEnd(),
      );
    const row = ([street, entries]) =>
      el(
        ".street",
        el("span.muted", capital(street)),
        el(
          ".moves",
          entries.map((entry) => (entry.cards ? inlineCards(entry.cards) : move(entry))),
        ),
      );
    fill(line, [...streets].map(row));
  }

  function draw(next) {
    spot = next;
    const moves = spot.log.filter((entry) => entry.action && entry.street === spot.moment.street);
    const said = Object.fromEntries(moves.map((entry) => [entry.chair, entry]));
    fill(stage, drawTable(spot.table, spot.moment, { said }));
    keepingFocus(
      element,
      () => (drawSetup(), drawTurn(), drawLine()),
      () => turn.querySelector(".acts :enabled") ?? turn.querySelector(":enabled"),
    );
  }

  return { element, draw, setText, focus: () => text.focus() };
}
