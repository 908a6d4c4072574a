// One range: its text, and a grid that shows it and can be painted.

import { ask, latest } from "./api.js";
import { bands, buttonGrid, HANDS } from "./grid.js";
import { field, prose, select, sentence } from "./parts.js";
import { el, fill, segmented } from "./web/dom.js";
import { counted, number, percent } from "./web/format.js";

const BRUSHES = { "1.00": "100%", 0.75: "75%", "0.50": "50%", 0.25: "25%" };
const CONTEXT = 16; // characters shown on each side of a slip

export function createSide(label, colour, onChange) {
  let last = null;
  let common = {};
  let brush = 1;
  let strokes = Promise.resolve();
  let unanswered = 0;

  // Not an input, which would run the lines of a solver's export together.
  const input = el("textarea", {
    "aria-label": label,
    rows: 2,
    spellcheck: false,
    placeholder: "QQ+, AKs, A5s:0.5   15%   or paste from a solver",
    oninput: onChange,
  });
  const setText = (text) => ((input.value = text), onChange());
  const grid = paintableGrid(`${label}: starting hands`, () => brush, paint);
  const noGrid = el("p.muted", { hidden: "" }, "Only hold'em has a grid.");
  const square = el(".square", grid.element, noGrid);
  const brushes = segmented(`${label}: weight to paint`, BRUSHES, "1.00", (value) => {
    brush = Number(value);
  });
  const lists = el(".lists");
  const about = el(".about");
  const element = el(
    `section.range.panel.${colour}`,
    field([el(`i.${colour}`), label], input),
    el(".brushes", brushes, lists, el("button.small", { onclick: () => setText("") }, "Clear")),
    square,
    about,
  );

  const describe = latest("range", square, (answer) => {
    last = answer;
    showState(Boolean(answer.error));
    if (answer.error) return fill(about, slip(answer, setText));
    if (!unanswered) grid.show(answer.grid ?? {});
    fill(
      about,
      el(
        "p",
        el("b", counted(answer.combos, "combo")),
        `, ${percent(answer.combos, answer.possible)} of ${number(answer.possible)}`,
        el("span.muted", ` · ${answer.dialect} notation`),
      ),
      answer.notes.map((note) => el("p.muted", prose(sentence(note)))),
    );
  });

  function showState(isBad) {
    input.setAttribute("aria-invalid", isBad);
    square.classList.toggle("stale", isBad);
    square.inert = isBad;
    grid.element.hidden = brushes.hidden = common.game !== "holdem";
    noGrid.hidden = !grid.element.hidden;
  }

  /** In order, since each stroke changes the text that the last one made. */
  function paint(hands, share) {
    unanswered++;
    strokes = strokes.then(async () => {
      const answer = await ask("paint", { range: input.value, board: common.board, hands, share });
      unanswered--;
      if (answer.error) fill(about, slip(answer, setText));
      else setText(answer.text);
    });
  }

  function update(boardAndGame) {
    common = boardAndGame;
    if (input.value.trim()) return describe({ ...common, range: input.value });
    describe.cancel();
    last = null;
    showState(false);
    if (!unanswered) grid.show({});
    fill(about, common.game === "holdem" && el("p.muted", "Type a range, or drag over the grid."));
  }

  function setLists(names) {
    const choices = [["", "Your lists…"], ...names.map((name) => [`$${name}`, name])];
    const take = (text) => ((menu.value = ""), text && setText(text));
    const menu = select(`${label}: a list of the formula`, choices, "", take);
    fill(lists, names.length > 0 && menu);
  }

  return { element, input, update, setLists, answer: () => last };
}

/** A stroke that starts on a hand which already has the brush's weight rubs out. */
function paintableGrid(label, brush, onStroke) {
  let shares = {};
  let stroke = null;
  const cells = HANDS.map((hand) => el("button.out", { value: hand }, hand));
  const element = buttonGrid(".hand-grid", label, cells);

  function colour(cell) {
    const share = shares[cell.value] ?? 0;
    const isPart = share > 0 && share < 1;
    const parts = [
      ["tint", share],
      ["sunken", 1 - share],
    ];
    cell.className = isPart ? "part-in" : share ? "in" : "out";
    cell.style.backgroundImage = isPart ? bands(parts) : "";
    cell.title = `${cell.value}: ${percent(share, 1)}`;
    cell.setAttribute("aria-pressed", isPart ? "mixed" : share > 0);
  }

  function begin(cell) {
    if (!cells.includes(cell)) return;
    stroke = { hands: new Set(), share: shares[cell.value] === brush() ? 0 : brush() };
    touch(cell);
  }

  function touch(cell) {
    if (!stroke || !cells.includes(cell)) return;
    stroke.hands.add(cell.value);
    shares[cell.value] = stroke.share;
    colour(cell);
  }

  function end() {
    if (stroke) onStroke([...stroke.hands], stroke.share);
    stroke = null;
  }

  element.addEventListener("pointerdown", (event) => event.button === 0 && begin(event.target));
  element.addEventListener("pointermove", (event) =>
    touch(document.elementFromPoint(event.clientX, event.clientY)),
  );
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, end);
  // A click that no pointer made comes from the keyboard.
  element.addEventListener("click", (event) => !event.detail && (begin(event.target), end()));

  function show(next) {
    shares = { ...next };
    for (const hand of stroke?.hands ?? []) shares[hand] = stroke.share;
    cells.forEach(colour);
  }

  return { element, show };
}

/** A slip in typed text: the cause, the place, and buttons that call `onOffer` with mended text. */
export function slip({ error, around, offers = {} }, onOffer) {
  const [before, wrong, after] = around ?? [];
  return el(
    ".error.slip",
    { role: "alert" },
    el("p", prose(sentence(error))),
    around &&
      el(
        "code",
        before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before,
        el("mark", wrong),
        after.length > CONTEXT ? `${after.slice(0, CONTEXT)}…` : after,
      ),
    onOffer &&
      Object.entries(offers).map(([label, text]) =>
        el("button.small", { onclick: () => onOffer(text) }, label),
      ),
  );
}
