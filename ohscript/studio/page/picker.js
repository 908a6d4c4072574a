// A dialog with the deck, for hero's cards and the board. Cards can also be typed, as `Ah`.

import { buttonGrid, RANKS } from "./grid.js";
import { card } from "./web/cards.js";
import { el, fill } from "./web/dom.js";

const SUITS = "shdc";
const BOARD_SLOTS = ["Flop card 1", "Flop card 2", "Flop card 3", "Turn card", "River card"];

/** Slots count hero's cards first. `onDone` gets the `hole` and the `board` as text. */
export function pickCards({ hole, board, holeSize }, firstSlot, onDone) {
  const padded = (cards, length) => Array.from({ length }, (_, index) => cards[index] ?? null);
  const slots = [...padded(hole, holeSize), ...padded(board, 5)];
  const labels = slots.map((_, at) => BOARD_SLOTS[at - holeSize] ?? `Hero's card ${at + 1}`);
  const ends = [holeSize, holeSize + 3, holeSize + 4, holeSize + 5];
  // It closes by itself once the hand, or the street that was asked for, is complete.
  let end = ends.find((place) => place > firstSlot);
  const gap = slots.indexOf(null, holeSize);
  let chosen = gap >= 0 && gap < firstSlot ? gap : firstSlot;
  let rank = "";

  const slotButtons = slots.map((_, place) =>
    el("button.slot", { "aria-label": labels[place], onclick: () => choose(place) }),
  );
  const names = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const cards = names.map((name) =>
    el("button", { value: name, onclick: () => put(name) }, card(name)),
  );
  const done = el("button.primary", { onclick: finish }, "Done");
  const clear = () => (slots.fill(null, holeSize), choose(holeSize));
  const dialog = el(
    "dialog.picker.panel",
    { "aria-label": "Pick cards", onkeydown: type, onclose: () => dialog.remove() },
    el(
      ".slots",
      el(".group", el("span.muted", "Hero"), el("div", slotButtons.slice(0, holeSize))),
      el(".group", el("span.muted", "Board"), el("div", slotButtons.slice(holeSize))),
    ),
    buttonGrid(".deck", "The deck", cards),
    el(
      ".ending",
      el("span.muted", "Click a card, or type it: ", el("kbd", "a"), el("kbd", "h")),
      el("button", { onclick: clear }, "Clear the board"),
      el("button", { onclick: () => dialog.close() }, "Cancel"),
      done,
    ),
  );

  function picked() {
    return { hole: slots.slice(0, holeSize).join(""), board: slots.slice(holeSize).join("") };
  }

  function isComplete() {
    const count = slots.filter(Boolean).length;
    return ends.includes(count) && slots.slice(0, count).every(Boolean);
  }

  function choose(place) {
    end = ends.find((next) => next > place);
    chosen = place;
    draw();
  }

  function put(name) {
    // A card that is in use changes places, so none is ever there twice.
    const from = slots.indexOf(name);
    if (from >= 0) slots[from] = slots[chosen];
    slots[chosen++] = name;
    if (chosen >= end && isComplete()) return finish();
    if (chosen >= end) chosen = slots.indexOf(null);
    draw();
  }

  function finish() {
    dialog.close();
    onDone(picked());
  }

  function type(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const key = event.key.toUpperCase().replace(/^0$/, "T");
    if (key === "BACKSPACE" || key === "DELETE") {
      if (!slots[chosen]) chosen = Math.max(0, chosen - 1);
      slots[chosen] = null;
      draw();
    } else if (key.length === 1 && RANKS.includes(key)) {
      rank = key;
    } else if (rank && key.length === 1 && SUITS.includes(key.toLowerCase())) {
      put(rank + key.toLowerCase());
      rank = "";
      // Enter should now accept what was typed, and not pick the deck's first card.
      (done.disabled ? slotButtons[chosen] : done).focus();
    }
  }

  function draw() {
    slotButtons.forEach((button, place) => {
      fill(button, slots[place] ? card(slots[place]) : el("span.card.blank"));
      button.setAttribute("aria-pressed", place === chosen);
    });
    for (const button of cards) button.classList.toggle("used", slots.includes(button.value));
    done.disabled = !isComplete();
  }

  draw();
  document.body.append(dialog);
  dialog.showModal();
  cards[0].focus();
}
