// Steps through one hand of table_view.py, with what the strategy made of each turn.

import { inlineCards } from "./cards.js";
import { copyButton, el, fill, reveal, segmented } from "./dom.js";
import { amount, capital, gain, moveText, number, rulePlace } from "./format.js";
import { drawTable } from "./table.js";

const POSTS = {
  ante: "Ante",
  table_ante: "Ante for all",
  dead: "Dead money",
  small_blind: "Small blind",
  big_blind: "Big blind",
  straddle: "Straddle",
  extra_blind: "Posts",
};

export const disagrees = (step) => Boolean(step.turn && !step.turn.agrees && !step.turn.error);

/** The first raise of a round is a bet. */
export function decidedAction({ turn, bets }) {
  return turn.action === "raise" && !bets.some(Boolean) ? "bet" : (turn.action ?? "nothing");
}

/** `extras(turn)` may give more buttons for a turn. */
export function createViewer({ extras = () => [] } = {}) {
  let hand = null;
  let index = 0;
  let bottom = 0;
  let inMoney = false;

  const title = el(".title");
  const stage = el(".stage");
  const log = el(".log", { role: "group", "aria-label": "Actions" });
  const verdict = el(".verdict", { "aria-live": "polite" });
  const counter = el("span.counter");
  const control = (label, text, target) =>
    el("button", { title: label, "aria-label": label, onclick: () => go(target()) }, text);
  const nextDispute = () => {
    const all = hand.steps.flatMap((step, place) => (disagrees(step) ? [place] : []));
    return all.find((place) => place > index) ?? all[0] ?? index;
  };
  const moves = {
    Home: () => 0,
    ArrowLeft: () => index - 1,
    ArrowRight: () => index + 1,
    End: () => hand.steps.length - 1,
    d: nextDispute,
  };
  const dispute = control("Next disagreement (D)", "Next disagreement", moves.d);
  const units = segmented("Amounts", { bb: "bb", money: "money" }, "bb", (unit) => {
    inMoney = unit === "money";
    drawLog();
    go(index);
  });
  const element = el(
    ".viewer",
    { onkeydown: handleKey },
    el(".viewer-head", title, units),
    stage,
    log,
    el(
      ".controls",
      control("First step (Home)", "«", moves.Home),
      control("Step back (Left arrow)", "‹ Back", moves.ArrowLeft),
      counter,
      control("Step on (Right arrow)", "Next ›", moves.ArrowRight),
      control("Result (End)", "»", moves.End),
      dispute,
    ),
    verdict,
  );

  function handleKey(event) {
    const move = moves[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const typing = event.target.closest("input, select, textarea");
    if (!hand || !move || typing || event.defaultPrevented) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(move());
  }

  function show(newHand, step = 0) {
    hand = newHand;
    const heroes = hand.table.seats.flatMap((seat, chair) => (seat?.hero ? [chair] : []));
    bottom =
      heroes.length === 1 ? heroes[0] : hand.steps[step].move ? hand.steps[step].actor : bottom;
    const place = hand.place.split(/[\\/]/).at(-1);
    fill(title, el("b", `Hand ${hand.id}`), el("span.muted", `${hand.table.game} · ${place}`));
    dispute.disabled = !hand.steps.some(disagrees);
    drawLog();
    go(step);
  }

  function drawLog() {
    const entries = hand.steps.map((step, place) => {
      const newStreet = step.street !== hand.steps[place - 1]?.street;
      const dealt = step.board.slice(hand.steps[place - 1]?.board.length ?? 0);
      const mark = !step.turn ? "" : disagrees(step) ? "differs" : step.turn.error ? "" : "same";
      return [
        newStreet && el("h4", step.won ? "Board" : capital(step.street), inlineCards(dealt)),
        el(
          `button.${mark}`,
          { tabindex: -1, onclick: () => go(place) },
          step.move
            ? [
                el("b", hand.table.seats[step.actor].position),
                moveText(step.move, hand.table, inMoney),
              ]
            : el("b", "Result"),
        ),
      ];
    });
    fill(log, el("h4", "Posts"), postLines(), entries);
  }

  /** Antes that all pay alike take one line. */
  function postLines() {
    const { posts, table } = hand;
    const line = (who, { kind, chips }) =>
      el(".post", el("b", who), `${POSTS[kind]} ${amount(chips, table, inMoney)}`);
    const antes = posts.filter(({ kind }) => kind === "ante");
    const dealt = table.seats.filter((seat) => seat?.position).length;
    const alike = antes.length === dealt && antes.every(({ chips }) => chips === antes[0].chips);
    const payer = (seat) => (seat ? seat.position || seat.name : "Room");
    return [
      alike && line("All", antes[0]),
      posts
        .filter(({ kind }) => !alike || kind !== "ante")
        .map((post) => line(payer(table.seats[post.chair]), post)),
    ];
  }

  function go(wanted) {
    index = Math.max(0, Math.min(hand.steps.length - 1, wanted));
    const step = hand.steps[index];
    const said = {};
    for (const earlier of step.won ? [] : hand.steps.slice(0, index)) {
      if (earlier.street === step.street) said[earlier.actor] = earlier.move;
    }
    fill(stage, drawTable(hand.table, step, { inMoney, bottom, said }));
    fill(verdict, step.won ? resultPanel(step) : turnPanel(step));
    counter.textContent = `${index + 1} of ${hand.steps.length}`;
    const buttons = log.querySelectorAll("button");
    buttons.forEach((button, place) => button.setAttribute("aria-current", place === index));
    reveal(log, buttons[index]);
  }

  function nameAt(chair) {
    const seat = hand.table.seats[chair];
    return el("bdi", seat.name || seat.position);
  }

  function resultPanel(step) {
    const money = (chips) => amount(chips, hand.table, inMoney);
    const players = hand.table.seats.map((seat, chair) => {
      const [net, won, deal] = [step.nets[chair], step.won[chair], step.cash_outs?.[chair] ?? 0];
      if (!seat || !(net || seat.hero || (step.playing >> chair) & 1)) return null;
      const takings = [
        won - deal >= 1 && `wins ${money(won - deal)}`,
        deal > 0 && `cashes out for ${money(deal)}`,
        deal < 0 && `pays ${money(-deal)} for insurance`,
      ];
      return el(
        "tr",
        el("th", { scope: "row" }, nameAt(chair)),
        el(
          "td",
          step.hand_names[chair].map((name) => el("div", capital(name))),
        ),
        el("td", takings.filter(Boolean).join(", ")),
        el("td.figure", el("b", net === null ? "unknown" : gain(net, hand.table, inMoney))),
      );
    });
    const pots = step.pots?.length > 1 ? step.pots : [];
    const potLine = ({ amount: chips, chairs }, place) =>
      el(
        "p.muted",
        `${place ? "Side" : "Main"} pot ${money(chips)}: `,
        chairs.map((chair, index) => [index > 0 && ", ", nameAt(chair)]),
      );
    return [
      el("table.result", el("tbody", players)),
      !step.pots && el("p.muted", "The history does not give the result."),
      step.other_boards.map((board) => el("p.muted", "Run again: ", inlineCards(board))),
      pots.map(potLine),
      step.rake > 0 && el("p.muted", `Rake ${money(step.rake)}`),
    ];
  }

  function turnPanel(step) {
    const { turn, move } = step;
    const side = (who, what) =>
      el(".side", el("span.muted", who), el("strong", moveText(what, hand.table, inMoney)));
    const played = side([nameAt(step.actor), " played"], move);
    if (!turn) return el(".sides", played, el("span.muted", "This turn was not replayed."));
    if (turn.error)
      return [el(".sides", played), el("p.error", `The formula failed: ${turn.error}`)];
    const allIn = turn.chips >= step.bets[step.actor] + step.stacks[step.actor];
    const decided = { chips: turn.chips, action: decidedAction(step), all_in: allIn };
    return [
      el(
        ".sides",
        played,
        side(turn.default_bot ? "The default bot" : "The strategy", decided),
        turn.agrees ? el("span.tag.same", "Same action") : el("span.tag.differs", "Disagreement"),
        turn.after_disagreement &&
          el(
            "span.tag",
            { title: "The strategy would not have come to this turn" },
            "After a disagreement",
          ),
      ),
      el(
        "dl",
        el("dt", "Rule"),
        el(
          "dd",
          turn.rule
            ? [el("span.muted", rulePlace(turn.rule)), el("code", turn.rule.text)]
            : (turn.default_bot ?? "No rule answered"),
        ),
        turn.notes.length > 0 && [el("dt", "Notes"), el("dd", turn.notes.join("; "))],
        turn.symbols.length > 0 && [el("dt", "Values"), el("dd", turn.symbols.map(symbolValue))],
        el("dt", "Spot"),
        el("dd", el("code", turn.spot), copyButton("Copy as a test", turn.test), extras(turn)),
      ),
    ];
  }

  return { element, show, handleKey, position: () => ({ hand, index }) };
}

function symbolValue([text, value]) {
  return el("code", `${text} = `, el("b", value === null ? "?" : number(value, 4)));
}
