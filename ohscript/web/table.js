// Draws a poker table, from the data of table_view.py.

import { card } from "./cards.js";
import { el } from "./dom.js";
import { amount, moveText } from "./format.js";

// Half-axes of the rings on which things lie, in percent of the drawing.
const SEAT_RING = [41, 35.5];
const BET_RING = [25.5, 13.8];
const CENTRE = [50, 52];
const BUTTON_GAP = 9.8;
const CROWD = 28; // more hole cards than this are drawn smaller

/**
 * `moment.move` is shown as what the actor does; `moment.won` ends the hand and turns cards up.
 * Options: `inMoney`; `bottom`, the chair drawn nearest; `said`, each chair's last move.
 */
export function drawTable(table, moment, options = {}) {
  const { inMoney = false, said = {} } = options;
  const bottom =
    options.bottom ??
    Math.max(
      0,
      table.seats.findIndex((seat) => seat?.hero),
    );
  const money = (chips) => amount(chips, table, inMoney);
  const direction = (chair) => towards((chair - bottom) / table.seats.length);

  const parts = table.seats.map((seat, chair) => {
    const place = at(direction(chair), SEAT_RING);
    if (!seat) return el(".seat.empty", place, el(".plate", "empty"));
    const playing = (moment.playing >> chair) & 1;
    const acting = chair === moment.actor;
    const move = acting ? moment.move : said[chair];
    const won = moment.won?.[chair];
    const chips = won || moment.bets[chair];
    const isAllIn = playing && !moment.stacks[chair] && !moment.won;
    return [
      el(
        `.seat.${playing ? "" : "out"}.${acting ? "acting" : ""}.${won ? "winner" : ""}`,
        place,
        el(".cards", holeCards(table, seat, playing, moment)),
        el(
          ".plate",
          el(
            ".who",
            seat.position && el("b", seat.position),
            el("bdi", { title: seat.name }, seat.name),
          ),
          isAllIn ? el(".stack.all-in", "all in") : el(".stack", money(moment.stacks[chair])),
        ),
        move && el(`.said.${move.action}`, acting ? moveText(move, table, inMoney) : move.action),
      ),
      chips > 0 && el(`.stake.${won ? "won" : ""}`, betPlace(direction(chair)), money(chips)),
    ];
  });

  const boards = [moment.board, ...(moment.other_boards ?? [])].map((board) =>
    el(
      ".cards",
      [0, 1, 2, 3, 4].map((index) => (board[index] ? card(board[index]) : el("span.card.slot"))),
    ),
  );
  return el(
    `.poker-table.${table.seats.length * table.hole_size > CROWD ? "crowded" : ""}`,
    el(".felt"),
    el(
      ".middle",
      { style: { "--boards": boards.length } },
      boards,
      el(".pot", "Pot ", el("b", money(moment.pot))),
    ),
    parts,
    el(".dealer", { ...buttonPlace(direction(table.button)), title: "Dealer button" }, "D"),
  );
}

function holeCards(table, seat, playing, moment) {
  const faceUp = seat.cards.length && (seat.hero || moment.won);
  if (faceUp) return seat.cards.map(card);
  return playing ? Array.from({ length: table.hole_size }, () => card(null)) : [];
}

/** Clockwise from the bottom, on a ring that is squarer than an ellipse, as a table is. */
function towards(share) {
  const angle = 2 * Math.PI * share;
  const square = (value) => Math.sign(value) * Math.abs(value) ** 0.82;
  return [square(-Math.sin(angle)), square(Math.cos(angle))];
}

function at([x, y], [width, height], shift = 0) {
  return {
    style: { left: `${CENTRE[0] + x * width + shift}%`, top: `${CENTRE[1] + y * height}%` },
  };
}

/** A seat's cards lie above it, so the nearer seats' bets keep further from them. */
function betPlace([x, y]) {
  return at([x, y], [BET_RING[0], y > 0 ? BET_RING[1] : BET_RING[1] + 7.7]);
}

function buttonPlace(direction) {
  return at(direction, SEAT_RING, direction[0] > 0.01 ? -BUTTON_GAP : BUTTON_GAP);
}
