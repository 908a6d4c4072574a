// The range that the formula holds in this spot and how it plays it: hold'em's 169 hands as a grid,
// and Omaha's shapes or the textures of many flops as bars.

import { ask, latest } from "./api.js";
import { bands, buttonGrid, HANDS } from "./grid.js";
import { errorLine, notice, prose, textInput } from "./parts.js";
import { copyButton, el, fill, segmented } from "./web/dom.js";
import { amount, capital, number, percent, rulePlace } from "./web/format.js";

// The letters say what the colours say.
const LETTERS = { "all-in": "A", raise: "R", call: "C", check: "X", fold: "F", nothing: "–" };
const LARGEST_BET = "#e8603c";
const SMALLEST_BET = "#f9d56b";

/** The actions by name. Each names a CSS variable of `element`: the larger a bet, the redder. */
function coloured(chart, element) {
  const { actions, chips, pot, is_opened: isOpened } = chart;
  const sizes = actions.filter(({ kind }) => kind === "raise");
  const colour = (part) => {
    if (part.kind !== "raise" || sizes.length === 1) return part.kind;
    const place = sizes.indexOf(part);
    const smallest = `${SMALLEST_BET} ${(100 * place) / (sizes.length - 1)}%`;
    const mixed = `color-mix(in oklab, ${smallest}, ${LARGEST_BET})`;
    element.style.setProperty(`--size-${place}`, mixed);
    return `size-${place}`;
  };
  const letter = ({ kind }) => (kind === "raise" && !isOpened ? "B" : LETTERS[kind]);
  const label = ({ kind, action }) => {
    if (kind !== "raise") return kind;
    const size = amount(chips[action], chart);
    if (isOpened) return `raise to ${size}`;
    return `bet ${size} (${Math.round((100 * chips[action]) / pot)}% pot)`;
  };
  const drawn = (part) => ({ colour: colour(part), letter: letter(part), label: label(part) });
  return new Map(actions.map((part) => [part.action, { ...part, ...drawn(part) }]));
}

function painted(selector, { kind, colour }, style, ...children) {
  const properties = { style: { "--fill": `var(--${colour})`, ...style } };
  return el(`${selector}.is-${kind}`, properties, children);
}

function swatch(action) {
  const element = painted("span.swatch", action, {}, action.letter);
  element.setAttribute("aria-hidden", true);
  return element;
}

function margin(ci95) {
  return ci95 ? ` ± ${percent(ci95, 1)}` : "";
}

function actionPart(action) {
  const { kind, label, combos, share, ci95, range, makeup = {} } = action;
  const group = ([name, hands]) => {
    const total = Object.values(hands).reduce((sum, count) => sum + count);
    const kinds = Object.entries(hands).map(([hand, count]) => `${hand} ${number(count, 1)}`);
    const heading = el("b", `${capital(name)} ${percent(total, combos)}`);
    const words = name in hands ? `${number(total, 1)} combos` : kinds.join(", ");
    return el("p.makeup", heading, " ", words);
  };
  const groups = Object.entries(makeup);
  // After the flop a range is written combo by combo, which is for copying and not for reading.
  const isShort = Boolean(range) && kind !== "fold" && !groups.length;
  const figure = el("b.figure", percent(share, 1));
  return el(
    ".part",
    el(".heading", swatch(action), el("b", capital(label)), figure),
    combos != null &&
      el(
        ".heading.muted",
        el("span", `${number(combos, ci95 ? 0 : 1)} combos${ci95 ? `, share${margin(ci95)}` : ""}`),
        range ? copyButton("Copy range", range) : null,
      ),
    groups.map(group),
    isShort && el("code.range-text", { title: range }, range),
  );
}

function ruleLine(rule, role = "") {
  return el("p", el("code", el("span.muted", role + rulePlace(rule)), " ", rule?.text));
}

/** Whether the default bot plays some of a cell's combos. */
function isLeftOpen(cell) {
  return Boolean(cell?.plays.some((play) => play.default_bot));
}

export function createChart(studio) {
  let cells = new Map();
  let actions = new Map();
  let drawnFor = "";
  let boards = "one";

  const buttons = HANDS.map((hand) =>
    el(
      "button",
      {
        value: hand,
        onclick: () => open(cells.get(hand)?.plays[0]),
        onfocus: () => describe(hand),
        onmouseenter: () => describe(hand),
      },
      hand,
    ),
  );
  const grid = el(".square", buttonGrid(".hand-grid", "Starting hands", buttons));
  const table = el(".share-table", { hidden: "" });
  const parts = el(".parts");
  const detail = el(".detail");
  const summary = el("p.chart-summary");
  const body = el(".chart-body", grid, table, el(".beside", parts, detail));
  const trouble = el("div", { hidden: "" });

  const choose = (value) => ((boards = value), update());
  const boardChoice = segmented("Boards", { one: "This board", all: "All flops" }, boards, choose);
  const flops = textInput("Flops", { value: "***", placeholder: "K**", onchange: update });
  const flopsField = el("label", "Flops", flops);
  const range = textInput("Only these hands", { placeholder: "any", onchange: update });
  const allHands = el("input", { type: "checkbox", onchange: update });
  const choices = el(
    ".chart-choices",
    boardChoice,
    flopsField,
    el("label", "Hands", range),
    el("label", allHands, "Also hands that do not get here"),
  );
  const element = el("section.chart-panel.panel", choices, summary, body, trouble);

  const hasFlop = () => studio.spot.moment.board.length > 0;
  const question = () => ({
    range: range.value,
    all_hands: allHands.checked,
    flops: hasFlop() && boards === "all" ? flops.value.trim() || "***" : "",
  });
  const subject = () => JSON.stringify([studio.formula.stamp, studio.spot.any_cards, question()]);

  const askChart = latest("chart", element, (chart) => {
    drawnFor = subject();
    cells = new Map(chart.hands?.map((cell) => [cell.hand, cell]));
    body.hidden = summary.hidden = Boolean(chart.error);
    trouble.hidden = !chart.error;
    if (chart.error) return fill(trouble, notice("No chart", errorLine(chart.error)));
    actions = coloured(chart, element);
    fill(summary, prose(chart.summary.join(" ")));
    const whole = Object.fromEntries(chart.actions.map(({ action, share }) => [action, share]));
    fill(parts, bar({ actions: whole }, 0.2), [...actions.values()].map(actionPart));
    grid.hidden = Boolean(chart.flops || chart.hands[0].group);
    table.hidden = !grid.hidden;
    if (chart.flops) drawTextures(chart);
    else if (grid.hidden) drawShapes(chart.hands.filter((cell) => cell.reach));
    else buttons.forEach(drawCell);
    if (!grid.hidden && chart.hands.some(isLeftOpen)) summary.append(" Its hands have a ◥ corner.");
    showHerosHand();
  });

  /** A row's actions with their shares, the most aggressive first. */
  function sharesOf(row) {
    const shares = [...actions.values()].map((action) => [action, row?.actions[action.action]]);
    return shares.filter(([, share]) => share);
  }

  function said(row) {
    const words = sharesOf(row).map(([{ label }, share]) => `${label} ${percent(share, 1)}`);
    return words.join(", ") || "does not get here";
  }

  function drawCell(button) {
    const cell = cells.get(button.value);
    const shares = sharesOf(cell);
    button.className = cell?.action ? `is-${cell.action}` : "absent";
    button.removeAttribute("style");
    if (shares.length) {
      button.classList.toggle("mixed", shares.length > 1 || cell.reach < cell.combos);
      button.style.setProperty("--fill", `var(--${shares[0][0].colour})`);
      button.style.setProperty("--bands", bands(shares.map(([one, share]) => [one.colour, share])));
      button.style.setProperty("--height", percent(cell.reach, cell.combos));
    }
    button.classList.toggle("by-default-bot", isLeftOpen(cell));
    const words = cell ? said(cell) + (isLeftOpen(cell) ? "; default bot" : "") : "on the board";
    button.setAttribute("aria-label", `${button.value}: ${words}`);
    const letters = new Set(shares.map(([action]) => action.letter));
    fill(button, el("span", button.value), letters.size > 0 && el("small", [...letters]));
  }

  /** A band with a share below `leastNumbered` has no room for its number. */
  function bar(row, leastNumbered = 0.12) {
    const band = ([action, share]) => {
      const text = share >= leastNumbered && `${action.letter} ${Math.round(100 * share)}`;
      return painted("span", action, { width: percent(share, 1) }, text);
    };
    const words = said(row) + margin(row.ci95);
    const properties = { role: "img", "aria-label": words, title: words };
    return el(".share-bar", properties, sharesOf(row).map(band));
  }

  /** `rows` are [group, name, count, row], and each group gets a heading. */
  function shareTable(unit, rows) {
    const heading = (group) => el("tr.group", el("th", group), el("th", unit));
    const line = ([group, name, count, row], index) => [
      group !== rows[index - 1]?.[0] && heading(group),
      el(
        "tr",
        el("th", name),
        el("td.count", number(count, 0)),
        el("td", bar(row)),
        el("td.muted", margin(row.ci95)),
      ),
    ];
    return el("table", el("tbody", rows.map(line)));
  }

  function drawShapes(shapes) {
    const link = ({ hand }) => {
      const show = () => describe(hand);
      return el("button.link", { onclick: show, onfocus: show, onmouseenter: show }, hand);
    };
    const rows = shapes.map((cell) => [capital(cell.group), link(cell), cell.reach, cell]);
    fill(table, shareTable("Combos", rows));
  }

  function drawTextures(chart) {
    const title = (group) => group && capital(group.replace("_", " "));
    const link = ({ group, texture }) => {
      const alike = chart.flops.filter((flop) => !group || flop[group] === texture);
      return el("button.link", { onclick: () => listFlops(texture, alike) }, texture);
    };
    const rows = chart.textures.map((row) => [title(row.group), link(row), row.weight, row]);
    fill(table, shareTable("Flops", rows));
  }

  function listFlops(texture, alike) {
    const onFlop = ({ flop }) => {
      const { text, moment } = studio.spot;
      // Hero's cards may be on that flop, and the chart does not need them.
      const board = [flop, ...moment.board.slice(3)].join("");
      const hole = herosCards().some((card) => board.includes(card)) ? "" : herosCards().join("");
      studio.open(ask("edit", { spot: text, edit: "cards", hole, board }));
    };
    const link = (row) => el("button.link", { onclick: () => onFlop(row) }, row.flop);
    const line = (row) => el("tr", el("th", link(row)), el("td", bar(row, 0.25)));
    fill(detail, el("h3", capital(texture)), el(".share-table", el("table", alike.map(line))));
  }

  function describe(hand) {
    const cell = cells.get(hand);
    if (!cell) {
      const hint = cells.size ? "Point at a hand for its rule." : "Choose a texture for its flops.";
      return fill(detail, el("p.muted", hint));
    }
    const way = (play) => {
      const action = actions.get(play.action);
      const properties = { title: `Open ${play.cards}`, onclick: () => open(play) };
      return el(
        ".way",
        el(
          ".heading",
          swatch(action),
          el("button.link", properties, capital(action.label)),
          el("span.figure", percent(play.share, 1)),
        ),
        play.chosen_by && ruleLine(play.chosen_by),
        play.default_bot
          ? el("p.muted", "No rule answers, so the default bot played.")
          : ruleLine(play.rule, play.chosen_by ? "sized by " : ""),
      );
    };
    const arriving = cell.reach < cell.combos ? `${number(cell.reach, 1)} of ` : "";
    const combos = `${arriving}${number(cell.combos, 0)} combos${arriving && " get here"}`;
    fill(
      detail,
      el("h3", hand, el("span.muted", ` ${combos}${cell.sampled ? ", sampled" : ""}`)),
      cell.plays.map(way),
    );
  }

  function herosCards() {
    return studio.spot.table.seats[studio.spot.hero].cards;
  }

  function showHerosHand() {
    const [one = "", other = ""] = herosCards();
    const suffix = one[0] === other[0] ? "" : one[1] === other[1] ? "s" : "o";
    const spellings = [one[0] + other[0] + suffix, other[0] + one[0] + suffix];
    const own = buttons.find((button) => spellings.includes(button.value));
    for (const button of buttons) button.setAttribute("aria-current", button === own);
    describe(grid.hidden ? null : own?.value);
  }

  async function open(play) {
    if (!play) return;
    const { cards: hole, action, rule } = play;
    const fields = { spot: studio.spot.text, hole, action, rule: rulePlace(rule) };
    const error = await studio.open(ask("chart-way", fields));
    if (error) detail.prepend(errorLine(error));
  }

  function update() {
    boardChoice.hidden = !hasFlop();
    flopsField.hidden = !question().flops;
    element.dataset.busy = question().flops
      ? "Playing every flop, which can take a minute…"
      : "Playing every hand…";
    if (drawnFor !== subject()) return askChart({ spot: studio.spot.text, ...question() });
    askChart.cancel();
    showHerosHand();
  }

  return { element, update, leave: askChart.cancel };
}
