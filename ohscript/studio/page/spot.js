// The table, with the spot's text above it and its controls below. Each follows the other.

import { ask, latest } from "./api.js";
import { afterPause, clickLanded, errorLine, keepingFocus, textInput } from "./parts.js";
import { pickCards } from "./picker.js";
import { createSetup } from "./setup.js";
import { inlineCards } from "./web/cards.js";
import { el, fill } from "./web/dom.js";
import { amount, capital } from "./web/format.js";
import { drawTable } from "./web/table.js";

const LOST = "Some of the betting cannot happen at this table. The browser's Back restores it.";
const NEXT_STREET = { preflop: "flop", flop: "turn", turn: "river" };

/** `onSpot(spot, text, asStep)` gets each new spot, and should have it drawn. */
export function createSpotPanel(onSpot) {
  let spot = null;
  let edits = Promise.resolve();
  let waiting = 0; // edits that are not yet answered
  let unread = false; // whether the text has changed since it was last read
  let trying = null; // a run of changes to one of the table's settings, and the spot before it

  const readText = afterPause(() => read({ spot: text.value }));
  const text = el("textarea", {
    id: "spot-text",
    rows: 2,
    spellcheck: false,
    placeholder: "6max 100bb; BTN AhKh; UTG raise 3, BTN call; Qh7h2c: UTG bet 4",
    oninput: () => ((unread = true), readText()),
    onkeydown: (event) => event.key === "Enter" && event.preventDefault(),
  });
  const fault = el(".fault");
  const stage = el(".stage", { onclick: clickTable });
  const setup = createSetup(edit, () => pick(0));
  const line = el(".line-of-play", { role: "group", "aria-label": "The betting so far" });
  const turn = el(".turn", { role: "group", "aria-label": "Next action" });
  const element = el(
    "section.spot.panel",
    { "aria-label": "Table" },
    el(".spot-text", el("label", { for: "spot-text" }, "Spot"), text, fault),
    setup.element,
    stage,
    turn,
    line,
  );

  const read = latest("spot", text, (answer, asked) => {
    unread = asked.spot !== text.value;
    showFault(answer.error);
    // Each spot that was on the table is a step for the Back button.
    if (!answer.error) onSpot(answer, asked.spot, answer.text !== spot?.text);
  });

  function showFault(message, inText = true) {
    fill(fault, message && errorLine(message));
    text.setAttribute("aria-invalid", Boolean(message) && inText);
  }

  function setText(value) {
    readText.cancel();
    read.cancel();
    unread = false;
    text.value = value;
    showFault(null);
  }

  /** In order, so that quick clicks each build on the last. */
  function edit(kind, fields = {}) {
    waiting++;
    edits = edits.then(async () => {
      if (unread) await (readText.cancel(), read({ spot: text.value }));
      // Arrowing through a menu passes games that cannot keep the hand, so each starts afresh.
      const from = trying?.kind === kind && trying.to === spot ? trying.from : spot;
      const answer = await ask("edit", { spot: from.text, edit: kind, ...fields });
      await clickLanded;
      waiting--;
      if (answer.error) {
        draw(spot);
        return showFault(answer.error, false);
      }
      trying = "value" in fields ? { kind, from, to: answer } : null;
      setText(answer.text);
      if (answer.lost) fill(fault, el("p.caution", LOST));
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
        spot.could_bet && button("opponent", `Let ${spot.could_bet} bet…`, () => edit("opponent")),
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
            button(label, [label, " ", el("span.muted", inUnit(to))], () => edit("raise", { to })),
          ),
        ),
    );
  }

  function raiseControls(options, verb) {
    const raise = () => edit("raise", { to: size.value });
    const size = textInput("Size, in big blinds", {
      value: inUnit(options.raise),
      title: "Big blinds, 50% of the pot, pot, or $5",
      "data-key": "size",
      onfocus: () => size.select(),
      onkeydown: (event) => event.key === "Enter" && raise(),
    });
    return el(".raise", button("raise", verb, raise), size);
  }

  function drawLine() {
    const posts = spot.posts.map((post) => ({ ...post, street: "preflop" }));
    const streets = Map.groupBy([...posts, ...spot.log], (entry) => entry.street);
    const move = ({ place, chair, action, chips, all_in }) =>
      el(
        `button.${action}.${all_in ? "all-in" : ""}`,
        { title: "Go back to this turn", onclick: () => edit("rewind", { place: place ?? 0 }) },
        el("b", spot.table.seats[chair].position),
        ` ${action}${chips ? ` ${amount(chips, spot.table)}` : ""}${all_in ? ", all in" : ""}`,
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
    line.scrollTop = line.scrollHeight;
  }

  function draw(next) {
    spot = next;
    const { table, moment, log, posts, antes } = spot;
    const moves = log.filter((entry) => entry.action && entry.street === moment.street);
    const shown = moment.board.length ? moves : [...posts, ...moves];
    const said = Object.fromEntries(shown.map((entry) => [entry.chair, entry]));
    const inPot = antes > 0 && el("b", ` · antes of ${amount(antes, table)} in the pot`);
    fill(stage, drawTable(table, moment, { said }), el("p.stakes.muted", table.game, inPot));
    if (!waiting) setup.draw(spot);
    keepingFocus(
      element,
      () => (drawTurn(), drawLine()),
      () => turn.querySelector(".acts :enabled") ?? turn.querySelector(":enabled"),
    );
  }

  return { element, draw, setText, showFault, text: () => text.value, focus: () => text.focus() };
}

/** An amount as spot text writes it is big blinds, unless it has a currency sign. */
function inUnit(text) {
  return text.startsWith("$") ? text : `${text} bb`;
}
