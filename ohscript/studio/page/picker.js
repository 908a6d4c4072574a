// A dialog with the deck, for hero's cards and the board. Cards can also be typed, as `ah kd`.

import { buttonGrid, RANKS } from "./grid.js";
import { card } from "./web/cards.js";
import { el, fill } from "./web/dom.js";

const SUITS = "shdc";
const SEPARATORS = [" ", ","];
const LAST_KEY_PAUSE = 900;
const BOARD_SLOTS = ["Flop card 1", "Flop card 2", "Flop card 3", "Turn card", "River card"];

/** Slots count hero's cards first. `onDone` gets the `hole` and the `board` as text. */
export function pickCards({ hole, board, holeSize }, firstSlot, onDone) {
  const padded = (cards, length) => Array.from({ length }, (_, index) => cards[index] ?? null);
  const slots = [...padded(hole, holeSize), ...padded(board, 5)];
  const labels = slots.map((_, at) => BOARD_SLOTS[at - holeSize] ?? `Hero's card ${at + 1}`);
  const ends = [holeSize, holeSize + 3, holeSize + 4, holeSize + 5];
  // It closes by itself once the hand, or the street that was asked for, is complete.
  const endOf = (place) => ends.find((next) => next > place);
  let end = endOf(firstSlot);
  const gap = slots.indexOf(null, holeSize);
  let chosen = gap >= 0 && gap < firstSlot ? gap : firstSlot;
  let rank = "";
  let timer = 0;
  const stayOpen = () => clearTimeout(timer);
  let isTyping = false;
  const vacated = new Set(); // slots whose cards were picked for other slots

  const slotButtons = slots.map((_, place) =>
    el("button.slot", { "aria-label": labels[place], onclick: () => choose(place) }),
  );
  const names = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const cards = names.map((name) =>
    el("button", { value: name, onclick: () => put(name) }, card(name)),
  );
  const remark = el("p.remark", { role: "status" });
  const done = el("button.primary", { onclick: finish }, "Done");
  const clear = () => {
    slots.fill(null, holeSize);
    for (const place of vacated) if (place >= holeSize) vacated.delete(place);
    fill(remark);
    choose(vacated.size ? Math.min(...vacated) : holeSize);
  };
  const dialog = el(
    "dialog.picker.panel",
    {
      "aria-label": "Pick cards",
      onkeydown: type,
      onpointerdown: stayOpen,
      onclose: () => (stayOpen(), dialog.remove()),
    },
    el(
      ".slots",
      holeSize > 0 &&
        el(".group", el("span.muted", "Hero"), el("div", slotButtons.slice(0, holeSize))),
      el(".group", el("span.muted", "Board"), el("div", slotButtons.slice(holeSize))),
    ),
    buttonGrid(".deck", "The deck", cards),
    remark,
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
    return !vacated.size && ends.includes(count) && slots.slice(0, count).every(Boolean);
  }

  function choose(place) {
    end = endOf(place);
    chosen = place;
    draw();
  }

  function put(name, isTyped = false) {
    const from = slots.indexOf(name);
    if (from >= 0 && endOf(from) === endOf(chosen)) {
      slots[from] = slots[chosen]; // the order within a hand or a flop does not matter
    } else if (from >= 0) {
      slots[from] = null;
      vacated.add(from);
      fill(remark, `${labels[from]} was ${name}. Pick another card for it, or cancel.`);
    }
    const wasVacated = vacated.delete(chosen);
    slots[chosen++] = name;
    if (wasVacated && !vacated.size) fill(remark);
    if (chosen >= end || (wasVacated && isComplete())) {
      if (isComplete() && !isTyped) return finish();
      if (isComplete()) finishSoon();
      chosen = isComplete() ? Math.min(chosen, slots.length - 1) : slots.indexOf(null);
      end = endOf(chosen);
    }
    draw();
  }

  /** More cards may follow, as in `ah kd qh7h2c`, and their keys must not reach the page. */
  function finishSoon() {
    timer = setTimeout(finish, LAST_KEY_PAUSE);
  }

  function finish() {
    stayOpen();
    dialog.close();
    onDone(picked());
  }

  function type(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const key = event.key.toUpperCase().replace(/^0$/, "T");
    if (!SEPARATORS.includes(key)) stayOpen();
    if (isTyping && key === " ") {
      event.preventDefault(); // it parts two cards, and must not press the button in focus
    } else if (key === "BACKSPACE" || key === "DELETE") {
      if (!slots[chosen]) chosen = Math.max(0, chosen - 1);
      slots[chosen] = null;
      vacated.delete(chosen);
      draw();
    } else if (key.length === 1 && RANKS.includes(key)) {
      rank = key;
      isTyping = true;
    } else if (rank && key.length === 1 && SUITS.includes(key.toLowerCase())) {
      event.preventDefault();
      put(rank + key.toLowerCase(), true);
      rank = "";
      // Enter should now accept what was typed, and not pick the deck's first card.
      (done.disabled ? slotButtons[chosen] : done).focus();
    } else if (key === "TAB" || key.startsWith("ARROW")) {
      isTyping = false;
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
