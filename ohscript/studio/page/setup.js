// The table's settings. The controls outlive each spot, so a redraw takes no key or click away.

import { field, select, textInput } from "./parts.js";
import { el, fill } from "./web/dom.js";

const LIMITS = { nl: "NL", pl: "PL", fl: "FL" };
const VARIANTS = { holdem: "hold'em", omaha: "Omaha", omaha_hilo: "Omaha hi/lo" };
export const GAMES = Object.entries(VARIANTS).flatMap(([variant, name]) =>
  Object.entries(LIMITS).map(([limit, short]) => [`${limit}-${variant}`, `${short} ${name}`]),
);
export const PLAYERS = [2, 3, 4, 5, 6, 7, 8, 9, 10].map((count) => [count, count]);

export function createSetup(edit, onCards) {
  const change = (kind) => (value) => edit(kind, { value });
  const game = select("Game", GAMES, "", change("game"));
  const players = select("Players", PLAYERS, "", (count) => change("players")(Number(count)));
  const position = select("Hero's position", [], "", change("position"));
  const stack = textInput("Stacks, in big blinds", {
    title: "A player who has a different stack keeps it",
    inputmode: "decimal",
    onchange: () => change("stack")(stack.value),
  });
  const element = el(
    ".setup",
    field("Game", game),
    field("Players", players),
    field("Hero", position),
    field("Stacks, bb", stack),
    el("button", { onclick: onCards }, "Cards…"),
  );

  function draw(spot) {
    if (`${[...position.options].map(({ value }) => value)}` !== `${spot.positions}`) {
      fill(
        position,
        spot.positions.map((name) => el("option", name)),
      );
    }
    game.value = spot.game;
    players.value = spot.positions.length;
    position.value = spot.table.seats[spot.hero].position;
    stack.value = spot.stack;
  }

  return { element, draw };
}
