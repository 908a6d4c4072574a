// A list of replayed turns and hands beside the viewer, disagreements first.

import { inlineCards } from "./cards.js";
import { el, fill, reveal, segmented } from "./dom.js";
import { amount, capital, rulePlace } from "./format.js";
import { createViewer, decidedAction, disagrees } from "./viewer.js";

const STREETS = ["preflop", "flop", "turn", "river"];

/** `most` cuts the list of disagreements; the other options are the viewer's. */
export function createHandBrowser(hands, { most = Infinity, ...viewerOptions } = {}) {
  const viewer = createViewer(viewerOptions);
  const listsOf = (all) => ({ disputes: disputes(all).slice(0, most), hands: all.map(firstTurn) });
  let lists = listsOf(hands);
  let kind = lists.disputes.length ? "disputes" : "hands";
  let shown = [];
  let chosen = 0;

  const list = el(".entries", {
    role: "listbox",
    tabindex: 0,
    "aria-label": "Hands",
    onkeydown: moveInList,
  });
  const search = el("input", {
    type: "search",
    placeholder: "Hand, player, rule",
    "aria-label": "Filter by hand, player, position or rule",
    oninput: refresh,
  });
  const street = el(
    "select",
    { "aria-label": "Street", onchange: refresh },
    el("option", { value: "" }, "Any street"),
    STREETS.map((name) => el("option", { value: name }, capital(name))),
  );
  const kinds = { disputes: "Disagreements", hands: "Hands" };
  const tabs = segmented("List", kinds, kind, (value) => ((kind = value), refresh()));
  const element = el(
    ".hand-browser",
    { onkeydown: viewer.handleKey },
    el(".hand-list.panel", tabs, el(".filters", search, street), list),
    el(".panel", viewer.element),
  );

  function refresh() {
    drawList();
    choose(0);
  }

  /** Takes the hands of a new replay. The viewer stays where it is, if that hand is among them. */
  function update(newHands) {
    const { hand: old, index } = viewer.position();
    const hand = old && newHands.find(({ id, place }) => id === old.id && place === old.place);
    lists = listsOf(newHands);
    if (!hand) return refresh();
    drawList();
    const exact = shown.findIndex((entry) => entry.hand === hand && entry.index === index);
    mark(exact >= 0 ? exact : shown.findIndex((entry) => entry.hand === hand));
    viewer.show(hand, Math.min(index, hand.steps.length - 1));
  }

  function drawList() {
    const words = search.value.toLowerCase().split(/\s+/);
    shown = lists[kind].filter((entry) => {
      const text = searchText(entry);
      const steps = kind === "hands" ? entry.hand.steps.filter((step) => step.turn) : [entry.step];
      const onStreet = !street.value || steps.some((step) => step.street === street.value);
      return onStreet && words.every((word) => text.includes(word));
    });
    const draw = kind === "hands" ? handEntry : turnEntry;
    const options = shown.map((entry, place) =>
      el(
        ".entry",
        { role: "option", id: `entry-${place}`, onclick: () => choose(place) },
        draw(entry),
      ),
    );
    fill(list, shown.length ? options : el("p.muted", "Nothing here."));
    list.removeAttribute("aria-activedescendant");
  }

  function choose(place) {
    if (!shown[place]) return;
    mark(place);
    viewer.show(shown[place].hand, shown[place].index);
  }

  function mark(place) {
    list.children[chosen]?.removeAttribute("aria-selected");
    chosen = place;
    if (!shown[place]) return;
    list.children[place].setAttribute("aria-selected", true);
    list.setAttribute("aria-activedescendant", `entry-${place}`);
    reveal(list, list.children[place]);
  }

  function moveInList(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      choose(chosen + step);
    }
  }

  refresh();
  // The viewer can scroll its log only once it is on the page.
  requestAnimationFrame(() => choose(chosen));
  return { element, viewer, update };
}

function disputes(hands) {
  const size = ({ hand, step }) => step.pot / hand.table.big_blind;
  return hands
    .flatMap((hand) => hand.steps.map((step, index) => ({ hand, step, index })))
    .filter(({ step }) => disagrees(step))
    .sort((one, other) => size(other) - size(one));
}

function firstTurn(hand) {
  const index = Math.max(
    0,
    hand.steps.findIndex((step) => step.turn),
  );
  return { hand, step: hand.steps[index], index };
}

function searchText({ hand, step }) {
  const seat = hand.table.seats[step.actor];
  const words = [
    hand.id,
    seat.name,
    seat.position,
    rulePlace(step.turn.rule),
    step.turn.rule?.text,
  ];
  return words.join(" ").toLowerCase();
}

function heading({ hand, step }, board, pot) {
  return el(
    ".line",
    inlineCards(hand.table.seats[step.actor].cards),
    board.length > 0 && inlineCards(board),
    el("b.size", { title: "Pot" }, amount(pot, hand.table)),
  );
}

function turnEntry(entry) {
  const { hand, step } = entry;
  const { position } = hand.table.seats[step.actor];
  return [
    heading(entry, step.board, step.pot),
    el(
      ".line",
      el(
        "span",
        `${position} played `,
        el("b", step.move.action),
        ", strategy ",
        el("b", decidedAction(step)),
      ),
      step.turn.after_disagreement &&
        el("span.muted.size", { title: "After a disagreement in the same hand" }, "after ≠"),
    ),
  ];
}

function handEntry(entry) {
  const { hand } = entry;
  const last = hand.steps.at(-1);
  const count = hand.steps.filter(disagrees).length;
  return [
    heading(entry, last.board, last.pot),
    el(".line", el("span.id", `Hand ${hand.id}`), count > 0 && el("span.differs.size", count)),
  ];
}
