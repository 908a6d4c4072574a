// Grids thirteen wide: the deck, and the 169 starting hands.

import { el } from "./web/dom.js";

export const RANKS = "AKQJT98765432";

/** Row by row: pairs on the diagonal, suited hands above it. */
export const HANDS = [...RANKS].flatMap((row, i) =>
  [...RANKS].map((column, j) =>
    i === j ? row + row : i < j ? `${row}${column}s` : `${column}${row}o`,
  ),
);

const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

/** The whole grid is one stop for Tab, and the arrow keys move within it. */
export function buttonGrid(selector, label, buttons) {
  const rest = (chosen) =>
    buttons.forEach((button) => (button.tabIndex = button === chosen ? 0 : -1));
  const move = (event) => {
    if (!STEPS[event.key] || event.altKey) return;
    event.preventDefault();
    buttons[buttons.indexOf(event.target) + STEPS[event.key]]?.focus();
  };
  rest(buttons[0]);
  return el(
    selector,
    {
      role: "group",
      "aria-label": label,
      onkeydown: move,
      onfocusin: (event) => rest(event.target),
    },
    buttons,
  );
}

/** A background of upright bands, from a list of [CSS variable's name, share]. */
export function bands(shares) {
  let edge = 0;
  const stops = shares.map(([name, share]) => `var(--${name}) ${edge}% ${(edge += 100 * share)}%`);
  return `linear-gradient(to right, ${stops.join(", ")})`;
}
