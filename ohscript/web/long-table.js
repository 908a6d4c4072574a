// A table that shows its first rows, and more on request.

import { el } from "./dom.js";
import { number } from "./format.js";

const FIRST_ROWS = 12;
const MORE_ROWS = 200;

/** A heading is its text and its class. `cells(item)` gives a row's cells. */
export function longTable(headings, items, cells) {
  const body = el("tbody");
  const add = (count) => {
    const start = body.children.length;
    body.append(...items.slice(start, start + count).map((item) => el("tr", cells(item))));
    const left = items.length - body.children.length;
    more.hidden = !left;
    more.textContent = `Show ${left > MORE_ROWS ? `${MORE_ROWS} more of` : "the other"} ${number(left)}`;
  };
  const more = el("button.more", { onclick: () => add(MORE_ROWS) });
  add(FIRST_ROWS);
  const head = el(
    "tr",
    headings.map(([name, kind = ""]) => el(`th.${kind}`, { scope: "col" }, name)),
  );
  return [el(".scrolls", el("table.data", el("thead", head), body)), more];
}
