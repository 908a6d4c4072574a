// A four-colour deck. Each suit also has its sign, so colour is never the only difference.

import { el } from "./dom.js";

const SUITS = { s: ["♠", "spades"], h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"] };
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const AS_TEXT = "\ufe0e"; // or a phone draws the sign as an emoji

/** `name` is as in "Ah". Without one, the card lies face down. */
export function card(name) {
  if (!name) return el("span.card.back", { "aria-hidden": true });
  const [rank, suit] = name;
  const [sign, words] = SUITS[suit];
  return el(
    `span.card.${words}`,
    { role: "img", "aria-label": `${RANKS[rank] ?? rank} of ${words}` },
    el("span.rank", rank),
    el("span.suit", sign + AS_TEXT),
  );
}

/** Small cards for a line of text, from a list or from "AhKh". */
export function inlineCards(names) {
  const list = typeof names === "string" ? (names.match(/../g) ?? []) : names;
  return el("span.cards.inline", list.map(card));
}
