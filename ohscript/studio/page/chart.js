// The 169 starting hands, coloured by what the formula does with each in this spot.

import { ask, latest } from "./api.js";
import { bands, buttonGrid, HANDS } from "./grid.js";
import { notice, prose } from "./parts.js";
import { copyButton, el, fill } from "./web/dom.js";
import { capital, number, percent, rulePlace } from "./web/format.js";

// The letters say what the colours say. Their order is that of the bands in a mixed hand.
const LETTERS = { "all-in": "A", raise: "R", call: "C", check: "X", fold: "F", nothing: "–" };

export function createChart(studio) {
  let chart = null;
  let drawnFor = "";

  const buttons = HANDS.map((hand) =>
    el(
      "button",
      {
        value: hand,
        onclick: () => open(chart?.cells[hand]?.shares[0].cards),
        onfocus: () => describe(hand),
        onmouseenter: () => describe(hand),
      },
      hand,
    ),
  );
  const parts = el(".parts");
  const detail = el(".detail");
  const body = el(
    ".chart-body",
    el(".square", buttonGrid(".hand-grid", "Starting hands", buttons)),
    el(".beside", parts, detail),
  );
  const trouble = el("div", { hidden: "" });
  const element = el("section.chart-panel.panel", body, trouble);

  const subject = () => `${studio.formula.stamp} ${studio.spot.any_cards}`;
  const askChart = latest("chart", element, (answer) => {
    drawnFor = subject();
    chart = answer.error ? null : answer;
    body.hidden = !chart;
    trouble.hidden = Boolean(chart);
    if (!chart)
      return fill(trouble, notice("No chart", el("p", prose(capital(answer.error)), ".")));
    buttons.forEach(drawCell);
    fill(parts, chart.parts.map(part));
    showHerosHand();
  });

  function drawCell(button) {
    const cell = chart.cells[button.value];
    const kinds = Object.keys(LETTERS).filter((kind) => cell?.kinds[kind]);
    const said = cell?.shares.map(({ action, share }) => `${action} ${percent(share, 1)}`);
    const mixed = kinds.length > 1;
    const mix = mixed && bands(kinds.map((kind) => [kind, cell.kinds[kind]]));
    button.className = cell ? `is-${Object.keys(cell.kinds)[0]}` : "absent";
    button.classList.toggle("mixed", mixed);
    button.setAttribute("aria-label", `${button.value}: ${said?.join(", ") ?? "on the board"}`);
    fill(
      button,
      el("span", button.value),
      el(
        "small",
        kinds.map((kind) => LETTERS[kind]),
      ),
      mixed && el("span.mix", { style: { "background-image": mix } }),
    );
  }

  function swatch(kind) {
    return el(`span.swatch.is-${kind}`, { "aria-hidden": true }, LETTERS[kind]);
  }

  function part({ kind, action, combos, share, range }) {
    return el(
      ".part",
      el(".heading", swatch(kind), el("b", capital(action)), el("b.figure", percent(share, 1))),
      el(
        ".heading.muted",
        el("span", `${number(combos, 1)} combos`),
        copyButton("Copy range", range),
      ),
      kind !== "fold" && el("code.range-text", { title: range }, range.replaceAll(",", ", ")),
    );
  }

  function describe(hand) {
    const cell = chart?.cells[hand];
    if (!cell)
      return fill(detail, el("p.muted", "Point at a hand for its rule. A click opens it."));
    const way = ({ kind, action, share, rule, default_bot, cards }) =>
      el(
        ".way",
        el(
          ".heading",
          swatch(kind),
          el(
            "button.link",
            { title: `Open ${cards}`, onclick: () => open(cards) },
            capital(action),
          ),
          el("span.figure", percent(share, 1)),
        ),
        default_bot
          ? el("span.muted", "no rule: the default bot played")
          : el("code", el("span.muted", rulePlace(rule)), " ", rule?.text),
      );
    const sampled = cell.sampled ? ", sampled: a random draw has a say" : "";
    fill(
      detail,
      el("h3", hand, el("span.muted", ` ${cell.combos} combos${sampled}`)),
      cell.shares.map(way),
    );
  }

  function showHerosHand() {
    const [one = "", other = ""] = studio.spot.table.seats[studio.spot.hero].cards;
    const suffix = one[0] === other[0] ? "" : one[1] === other[1] ? "s" : "o";
    const spellings = [one[0] + other[0] + suffix, other[0] + one[0] + suffix];
    const own = buttons.find((button) => spellings.includes(button.value));
    for (const button of buttons) button.setAttribute("aria-current", button === own);
    describe(own?.value);
  }

  function open(hole) {
    const { text, moment } = studio.spot;
    if (hole)
      studio.open(ask("edit", { spot: text, edit: "cards", hole, board: moment.board.join("") }));
  }

  function update() {
    if (drawnFor !== subject()) return askChart({ spot: studio.spot.text });
    askChart.cancel();
    if (chart) showHerosHand();
  }

  return { element, update, leave: askChart.cancel };
}
