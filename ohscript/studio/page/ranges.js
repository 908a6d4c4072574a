// Two ranges as grids, and the equity of one against the other.

import { latest } from "./api.js";
import { bands, HANDS } from "./grid.js";
import { address, afterPause, errorLine, field, prose, select, textInput } from "./parts.js";
import { el, fill } from "./web/dom.js";
import { capital, counted, number, percent } from "./web/format.js";

const GAMES = [
  ["holdem", "Hold'em"],
  ["plo4", "Omaha"],
  ["plo8", "Omaha hi/lo"],
];
const FIRST = { range: "77+, ATs+, KJs+, AQo+", against: "25%", board: "", game: "holdem" };

export function createRanges(studio) {
  const calculateSoon = afterPause(calculate);
  // The address is set at once, since `update` fills the fields from it.
  const changed = () => {
    address.set(
      Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.value])),
    );
    calculateSoon();
  };
  const sides = [side("Range", "first", changed), side("Against", "second", changed)];
  const inputs = {
    range: sides[0].input,
    against: sides[1].input,
    board: textInput("Board", { placeholder: "Qh7h2c", oninput: changed }),
    game: select("Game of the ranges", GAMES, FIRST.game, changed),
  };
  const fromTable = () => {
    const { table, hero, moment, game } = studio.spot;
    inputs.range.value = table.seats[hero].cards.join("") || "*";
    inputs.board.value = moment.board.join("");
    inputs.game.value = game.endsWith("hilo") ? "plo8" : game.endsWith("omaha") ? "plo4" : "holdem";
    changed();
  };
  const result = el(".equity", { "aria-live": "polite" });
  const hits = el(".hits");
  const lists = el("datalist", { id: "formula-lists" });
  const element = el(
    ".ranges",
    sides[0].element,
    el(
      "section.between.panel",
      el(".setup", field("Board", inputs.board), field("Game", inputs.game)),
      el("button.small", { onclick: fromTable }, "Take hero's cards and the board from the table"),
      result,
      hits,
    ),
    sides[1].element,
    lists,
  );
  const askEquity = latest("equity", result, (answer) =>
    fill(result, answer.error ? errorLine(answer.error) : equity(answer, inputs.game.value)),
  );

  /** Equity waits for both ranges, so that a slip is told once, beside its text. */
  async function calculate() {
    const common = { board: inputs.board.value, game: inputs.game.value };
    askEquity.cancel();
    const round = (calculate.round = {});
    await Promise.all(sides.map((each) => each.update(common)));
    if (round !== calculate.round) return;
    const answers = sides.map((each) => each.answer());
    if (answers.every((answer) => answer?.combos)) {
      fill(hits, hitTable(answers));
      askEquity({ ...common, ranges: sides.map((each) => each.input.value) });
    } else {
      fill(hits);
      fill(result, el("p.muted", "Equity needs a range on each side."));
    }
  }

  function update() {
    for (const [name, input] of Object.entries(inputs)) {
      if (input !== document.activeElement) input.value = address.get(name) ?? FIRST[name];
    }
    const sections = studio.formula.files.flatMap((file) => file.sections);
    const own = sections.filter((section) => section.kind === "list");
    fill(
      lists,
      own.map(({ name }) => el("option", { value: `$${name}` })),
    );
    calculate();
  }

  return { element, update, leave: askEquity.cancel, wide: true };
}

function side(label, colour, oninput) {
  let last = null;
  const input = textInput(label, {
    list: "formula-lists",
    placeholder: "QQ+, AKs   15%   $listName",
    oninput,
  });
  const about = el(".about");
  const square = el(".square");
  const element = el(
    `section.range.panel.${colour}`,
    field([el(`i.${colour}`), label], input),
    square,
    about,
  );
  const describe = latest("range", square, (answer) => {
    last = answer;
    input.setAttribute("aria-invalid", Boolean(answer.error));
    square.classList.toggle("stale", Boolean(answer.error));
    if (answer.error) return fill(about, errorLine(answer.error));
    fill(square, answer.grid ? grid(answer.grid) : el("p.muted", "Only hold'em has a grid."));
    fill(
      about,
      el(
        "p",
        el("b", counted(answer.combos, "combo")),
        `, ${percent(answer.combos, answer.possible)} of ${number(answer.possible)}`,
        el("span.muted", ` · ${answer.dialect} notation`),
      ),
      answer.notes.map((note) => el("p.muted", prose(note))),
    );
  });

  function update(common) {
    if (input.value.trim()) return describe({ ...common, range: input.value });
    describe.cancel();
    last = null;
    input.setAttribute("aria-invalid", false);
    fill(square, grid({}));
    fill(about);
  }

  return { element, input, update, answer: () => last };
}

function grid(shares) {
  const cell = (hand) => {
    const share = shares[hand] ?? 0;
    const part = share > 0 && share < 1;
    const style = part
      ? {
          "background-image": bands([
            ["tint", share],
            ["sunken", 1 - share],
          ]),
        }
      : {};
    const title = `${hand}: ${percent(share, 1)}`;
    return el(`div.${part ? "part-in" : share ? "in" : "out"}`, { title, style }, hand);
  };
  const label = `Holds ${Object.keys(shares).join(", ") || "nothing"}`;
  return el(".hand-grid", { role: "img", "aria-label": label }, HANDS.map(cell));
}

function equity(answer, game) {
  const exactly = (share) => `${(100 * share).toFixed(2)}%`;
  const rows =
    game === "plo8"
      ? { scoop: "Scoops", win: "Wins high", low_win: "Wins low" }
      : { win: "Wins", tie: "Ties" };
  const [first, second] = answer.equity;
  const method = answer.exact
    ? "Exact: every deal is counted."
    : `Sampled: ${counted(answer.trials, "deal")}, standard error ${exactly(answer.standard_error)}.`;
  return [
    el(
      ".versus.shares",
      el("strong", exactly(first)),
      el("span", "Equity"),
      el("strong", exactly(second)),
    ),
    el(
      ".bar",
      el("i.first", { style: { flex: first } }),
      el("i.second", { style: { flex: second } }),
    ),
    Object.entries(rows).map(([name, label]) => versus(label, answer[name].map(exactly))),
    el("p.muted.method", method),
  ];
}

function hitTable(answers) {
  const all = answers.flatMap((answer) => answer.hits);
  const titles = { made: "Best hand", pair: "Of these", draw: "Draws" };
  return Object.entries(titles).map(([group, title]) => {
    const categories = new Set(all.filter((hit) => hit.group === group).map((hit) => hit.category));
    const shares = (category) =>
      answers.map(({ hits }) =>
        percent(hits.find((hit) => hit.category === category)?.share ?? 0, 1),
      );
    return (
      categories.size > 0 && [
        el("h4", title),
        [...categories].map((name) => versus(categoryName(name), shares(name))),
      ]
    );
  });
}

function versus(label, [first, second]) {
  return el(".versus", el("span", first), el("span.muted", label), el("span", second));
}

/** "Nut flush draw", from the keyword `nutflushdraw`. */
function categoryName(keyword) {
  if (keyword === "oesd") return "Open-ended draw";
  const leads = /(nut|top|middle|bottom|two|high|full|straight|flush|three|four|of|(?<=of)a)(?=.)/g;
  return capital(keyword.replace(leads, "$1 "));
}
