// A list of replayed turns and hands beside the viewer, disagreements first.

import { inlineCards } from "./cards.js";
import { el, fill, reveal, segmented } from "./dom.js";
import { amount, capital, gain, number, rulePlace } from "./format.js";
import { createViewer, decidedAction, disagrees } from "./viewer.js";

const STREETS = ["preflop", "flop", "turn", "river"];
const DRAWN_AT_ONCE = 300;

/** `onFilter` is called when `filter()` changes; the other options are the viewer's. */
export function createHandBrowser(hands, { onFilter = () => {}, ...viewerOptions } = {}) {
  const viewer = createViewer(viewerOptions);
  const narrowed = { game: "", rule: "" };
  let kind = ""; // of list; until the user picks one, it follows what there is to show
  let shown = [];
  let drawn = 0;
  let chosen = 0;

  const list = el(".entries", {
    role: "listbox",
    tabindex: 0,
    "aria-label": "Hands",
    onkeydown: moveInList,
    onscroll: () => list.scrollTop + 2 * list.clientHeight > list.scrollHeight && drawMore(),
  });
  const search = el("input", {
    type: "search",
    placeholder: "Hand, player, rule",
    "aria-label": "Filter by hand, player, position, cards or rule",
    oninput: filtered,
  });
  const street = el(
    "select",
    { "aria-label": "Street", onchange: filtered },
    el("option", { value: "" }, "Any street"),
    STREETS.map((name) => el("option", { value: name }, capital(name))),
  );
  const kinds = { disputes: "Disagreements", hands: "Hands" };
  const tabs = segmented("List", kinds, kind, (value) => ((kind = value), refresh()));
  const ruleTag = el(".rule");
  const element = el(
    ".hand-browser",
    { onkeydown: viewer.handleKey },
    el(".hand-list.panel", tabs, el(".filters", search, street), ruleTag, list),
    el(".panel", viewer.element),
  );

  /** As `Search` of analysis/replay/search.py takes it. */
  const filter = () => ({ text: search.value, street: street.value, ...narrowed });

  function refresh() {
    drawList();
    choose(0);
  }

  function filtered() {
    refresh();
    onFilter();
  }

  /** Keeps to one `game`, or to the disagreements with the `rule` at one place. */
  function narrow(changes) {
    const { rule } = Object.assign(narrowed, changes);
    if (changes.rule) [search.value, street.value] = ["", ""];
    const clear = { "aria-label": "Show all rules", onclick: () => narrow({ rule: "" }) };
    fill(ruleTag, rule !== "" && el("button.small", clear, `Only ${rule} ✕`));
    filtered();
  }

  /** Takes the hands of a new replay. The viewer stays where it is, if that hand is among them. */
  function update(newHands) {
    const { hand: old, index } = viewer.position();
    const hand = old && newHands.find(({ id, place }) => id === old.id && place === old.place);
    hands = newHands;
    if (!hand) return refresh();
    drawList();
    const exact = shown.findIndex((entry) => entry.hand === hand && entry.index === index);
    mark(exact >= 0 ? exact : shown.findIndex((entry) => entry.hand === hand));
    viewer.show(hand, Math.min(index, hand.steps.length - 1));
  }

  function drawList() {
    const { text, ...wanted } = filter();
    const words = text.toLowerCase().split(/\s+/);
    const has = (found) => words.every((word) => found.includes(word));
    const ofGame = hands.filter((hand) => !wanted.game || hand.game === wanted.game);
    const turns = ofGame.flatMap(turnsOf).filter(({ step }) => {
      const byRule = !wanted.rule || (disagrees(step) && rulePlace(step.turn.rule) === wanted.rule);
      return byRule && (!wanted.street || step.street === wanted.street);
    });
    const ownText = ({ hand, step }) => searchText(hand, [step]);
    const size = ({ hand, step }) => step.pot / hand.table.big_blind;
    const disputes = turns.filter((turn) => disagrees(turn.step) && has(ownText(turn)));
    // A hand opens at its first turn that has all the words, or else at its first.
    const found = [...Map.groupBy(turns, ({ hand }) => hand)]
      .filter(([hand]) => has(searchText(hand, hand.steps)))
      .map(([, own]) => own.find((turn) => has(ownText(turn))) ?? own[0]);
    const lists = { disputes: disputes.sort((a, b) => size(b) - size(a)), hands: found };
    const listed = kind || (disputes.length ? "disputes" : "hands");
    for (const tab of tabs.children) {
      tab.setAttribute("aria-pressed", tab.value === listed);
      fill(tab, kinds[tab.value], " ", el("span.muted", number(lists[tab.value].length)));
    }
    const draw = listed === "hands" ? handEntry : turnEntry;
    shown = lists[listed].map((entry) => ({ ...entry, draw }));
    drawn = 0;
    fill(list, !shown.length && el("p.muted", "Nothing here."));
    drawMore();
    list.removeAttribute("aria-activedescendant");
  }

  function drawMore() {
    for (const entry of shown.slice(drawn, drawn + DRAWN_AT_ONCE)) {
      const place = drawn++;
      const option = { role: "option", id: `entry-${place}`, onclick: () => choose(place) };
      list.append(el(".entry", option, entry.draw(entry)));
    }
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
    while (place >= drawn) drawMore();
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
  return { element, viewer, update, narrow, filter };
}

function turnsOf(hand) {
  return hand.steps.flatMap((step, index) => (step.turn ? [{ hand, step, index }] : []));
}

function searchText({ id, table }, steps) {
  const turnWords = ({ actor, turn }) => {
    const { position, cards } = table.seats[actor];
    return [position, cards.join(""), rulePlace(turn.rule), turn.rule?.text];
  };
  const words = [
    id,
    table.seats.map((seat) => seat?.position && seat.name),
    steps.filter(({ turn }) => turn).map(turnWords),
  ];
  return words.flat(2).join(" ").toLowerCase();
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
        step.turn.default_bot ? ", default bot " : ", strategy ",
        el("b", decidedAction(step)),
      ),
      step.turn.after_disagreement &&
        el("span.muted.size", { title: "After a disagreement in the same hand" }, "after ≠"),
    ),
  ];
}

function handEntry(entry) {
  const { hand, step } = entry;
  const last = hand.steps.at(-1);
  const net = last.nets[step.actor];
  const count = hand.steps.filter(disagrees).length;
  return [
    heading(entry, last.board, last.pot),
    last.other_boards.map((board) =>
      el(".line", el("span.muted", "Run again"), inlineCards(board)),
    ),
    el(
      ".line",
      el("span.id", `Hand ${hand.id}`),
      count > 0 && el("span.differs", count),
      net !== null && el("span.size", { title: "Net result" }, `net ${gain(net, hand.table)}`),
    ),
  ];
}
