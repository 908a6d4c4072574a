// Two ranges as grids to paint, a board, and the equity of one range against the other.

import { latest } from "./api.js";
import { address, afterPause, field, select, textInput } from "./parts.js";
import { pickCards } from "./picker.js";
import { equity, hitTable } from "./range-figures.js";
import { createSide, slip } from "./range-side.js";
import { inlineCards } from "./web/cards.js";
import { el, fill } from "./web/dom.js";
import { counted } from "./web/format.js";

const GAMES = [
  ["holdem", "Hold'em"],
  ["plo4", "Omaha"],
  ["plo8", "Omaha hi/lo"],
];
const FIRST = { range: "77+, ATs+, KJs+, AQo+", against: "25%", board: "", game: "holdem" };

export function createRanges(studio) {
  let board = { cards: [] };
  let round = null;

  const calculateSoon = afterPause(calculate);
  // The address is set at once, since `update` fills the fields from it.
  const changed = () => {
    address.set(
      Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.value])),
    );
    calculateSoon();
  };
  const sides = [createSide("Range", "first", changed), createSide("Against", "second", changed)];
  const inputs = {
    range: sides[0].input,
    against: sides[1].input,
    board: textInput("Board", { placeholder: "Qh7h2c", oninput: changed }),
    game: select("Game of the ranges", GAMES, FIRST.game, changed),
  };
  const setBoard = (text) => ((inputs.board.value = text), changed());
  const pickBoard = () =>
    pickCards({ hole: [], board: board.cards ?? [], holeSize: 0 }, 0, (picked) =>
      setBoard(picked.board),
    );
  const fromTable = () => {
    const { table, hero, moment, game } = studio.spot;
    inputs.range.value = table.seats[hero].cards.join("") || "*";
    inputs.game.value = game.endsWith("hilo") ? "plo8" : game.endsWith("omaha") ? "plo4" : "holdem";
    setBoard(moment.board.join(""));
  };
  const boardAsRead = el(".board-as-read");
  const result = el(".equity", { "aria-live": "polite" });
  const hits = el(".hits");
  const element = el(
    ".ranges",
    sides[0].element,
    el(
      "section.between.panel",
      el(
        ".board-choice",
        el(
          ".setup",
          field("Board", inputs.board),
          el("button", { onclick: pickBoard }, "Pick…"),
          field("Game", inputs.game),
        ),
        boardAsRead,
        el(
          "button.small",
          { onclick: fromTable },
          "Take hero's cards and the board from the table",
        ),
      ),
      result,
      hits,
    ),
    sides[1].element,
  );
  const askEquity = latest("equity", result, (answer) =>
    fill(result, answer.error ? slip(answer) : equity(answer, inputs.game.value)),
  );
  const readBoard = latest("board", boardAsRead, (answer) => {
    board = answer;
    inputs.board.setAttribute("aria-invalid", Boolean(answer.error));
    fill(boardAsRead, answer.error ? slip(answer, setBoard) : boardLine(answer));
  });

  /** Equity waits for the board and both ranges, so that a slip is told once, beside its text. */
  async function calculate() {
    const thisRound = (round = {});
    const game = inputs.game.value;
    askEquity.cancel();
    await readBoard({ board: inputs.board.value });
    if (thisRound !== round) return;
    const common = { board: board.error ? "" : inputs.board.value, game };
    await Promise.all(sides.map((side) => side.update(common)));
    if (thisRound !== round) return;
    const answers = sides.map((side) => side.answer());
    fill(hits, hitTable(answers.map((answer) => answer?.hits ?? [])));
    if (!board.error && answers.every((answer) => answer?.combos)) {
      askEquity({ ...common, ranges: sides.map((side) => side.input.value) });
    } else {
      const needed = board.error ? "a board that can be read" : "a range on each side";
      fill(result, el("p.muted", `Equity needs ${needed}.`));
    }
  }

  function update() {
    for (const [name, input] of Object.entries(inputs)) {
      input.value = address.get(name) ?? FIRST[name];
    }
    const sections = studio.formula.files.flatMap((file) => file.sections);
    const lists = sections.filter((section) => section.kind === "list").map(({ name }) => name);
    for (const side of sides) side.setLists(lists);
    calculate();
  }

  return { element, update, leave: askEquity.cancel, wide: true };
}

function boardLine({ cards, choices }) {
  if (choices === null) return cards.length > 0 && inlineCards(cards);
  return el(
    "p.caution",
    `This is not one board: equity is over the ${counted(choices, "board")} that fit.`,
  );
}
