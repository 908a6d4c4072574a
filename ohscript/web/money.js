// One game's winnings and disagreements by rule, as analysis/replay/money_report.py gives them.

import { legend, lineChart } from "./charts.js";
import { el, fill } from "./dom.js";
import { counted, number, rulePlace, signed } from "./format.js";
import { longTable } from "./long-table.js";

const interval = (ci95) => (ci95 === null ? "no interval" : `± ${number(ci95, 1)}`);
const estimate = (value, ci95) => [signed(value, 1), " ", el("span.muted", interval(ci95))];

/** A list to pick one of `games` from, unless there is only one. `onPick` gets its name. */
export function gamePicker(games, chosen, onPick) {
  if (games.length < 2) return games.map(({ name }) => el("span.muted", name));
  const options = games.map(({ name, hands }) =>
    el(
      "option",
      { value: name, selected: name === chosen ? "" : null },
      `${name} (${counted(hands, "hand")})`,
    ),
  );
  const onchange = ({ target }) => onPick(target.value);
  return el("select", { "aria-label": "Game", onchange }, options);
}

export function winnings(game) {
  const { winnings: won, graph, winnings_by_position, winnings_by_stakes } = game;
  const rate = (name, value, ci95) =>
    el("p", el("span.muted", name), el("strong", estimate(value, ci95)));
  return el(
    ".winnings",
    won &&
      el(
        ".panel",
        el("h3", game.tournament ? "Tournament chips won" : "Winnings"),
        el(
          ".rates",
          rate("bb/100", won.bb_per_100, won.ci95),
          rate("All-in adjusted", won.ev_bb_per_100, won.ev_ci95),
          el("p", el("span.muted", "Net"), el("strong", `${signed(won.net_bb, 1)} bb`)),
        ),
        legend({ first: "Net", second: "All-in adjusted (dashed)" }),
        lineChart(
          graph,
          ["first", "second"],
          ([hands, net, adjusted]) =>
            `After ${counted(hands, "hand")}: ${signed(net, 1)} bb, adjusted ${signed(adjusted, 1)} bb`,
        ),
      ),
    winnings_by_position.length > 0 &&
      el(
        ".panel",
        el("h3", "Results by position"),
        rates("Position", winnings_by_position),
        winnings_by_stakes.length > 0 && rates("Stakes", winnings_by_stakes, true),
      ),
    el("p.muted.cautions", [...game.cautions, "Intervals are 95%."].join(" ")),
  );
}

function rates(by, lines, inMoney = false) {
  const figures = ["Hands", inMoney ? "Net money" : "Net bb", "bb/100", "All-in adjusted"];
  return longTable([[by], ...figures.map((name) => [name, "figure"])], lines, (line) => [
    el("td", line.name),
    el("td.figure", number(line.hands)),
    el("td.figure", inMoney ? signed(line.net, 8).replace(/\.\d$/, "$&0") : signed(line.net_bb, 1)),
    el("td.figure", estimate(line.bb_per_100, line.ci95)),
    el("td.figure", estimate(line.ev_bb_per_100, line.ev_ci95)),
  ]);
}

/** With nothing to call a raise is a bet, but for the big blind's before the flop. */
function moveChange(...moves) {
  const word = (move) => (move === "raise" && moves.includes("check") ? "bet/raise" : move);
  return moves.map((move) => word(move) ?? "nothing").join(" → ");
}

// The columns that sort, each with the figure that it sorts by.
const SORTS = {
  Turns: (line) => line.turns,
  Hands: (line) => line.hands,
  "Net bb": (line) => line.net_bb,
  "Folding saves, bb": (line) => line.folding?.saved_bb,
  "Saves, all-in adjusted": (line) => line.folding?.ev_saved_bb,
};

/** `onPick` gets the place of the rule whose hands are wanted. */
export function disagreementsByRule(game, onPick) {
  let [column, sign] = ["Turns", -1];
  const holder = el("div");

  function sortBy(name) {
    [column, sign] = [name, name === column ? -sign : -1];
    draw();
    holder.querySelector("[aria-pressed=true]").focus();
  }

  function draw() {
    const key = (line) => sign * SORTS[column](line);
    const has = (line) => SORTS[column](line) != null;
    const sorted = game.by_rule.filter(has).sort((one, other) => key(one) - key(other));
    const sorters = Object.keys(SORTS).map((name) => [
      el(
        "button.sorts",
        { "aria-pressed": name === column, onclick: () => sortBy(name) },
        name,
        name === column && (sign < 0 ? " ▾" : " ▴"),
      ),
      "figure",
    ]);
    const lines = [...sorted, ...game.by_rule.filter((line) => !has(line))];
    fill(holder, longTable([["Rule"], ["Played → strategy"], ...sorters], lines, cells));
  }

  function cells({ rule, turns, hands, moves, net_bb, folding }) {
    const place = rulePlace(rule);
    const open = { title: "Show its hands", onclick: () => onPick(place) };
    const move = ({ played, decision, turns: count }) =>
      el("div", moveChange(played, decision), " ", el("span.muted", number(count)));
    return [
      el("td.grow", el("button.small", open, place), " ", el("code", rule?.text)),
      el("td.whole", moves.map(move)),
      el("td.figure", number(turns)),
      el("td.figure", number(hands)),
      el("td.figure", net_bb === null ? "unknown" : signed(net_bb, 1)),
      el(
        "td.figure",
        folding && [
          estimate(folding.saved_bb, folding.ci95),
          el(".muted", `in ${counted(folding.hands, "hand")}`),
        ],
      ),
      el("td.figure", folding && estimate(folding.ev_saved_bb, folding.ev_ci95)),
    ];
  }

  if (!game.by_rule.length) return el("p.muted", "There is no disagreement in this game.");
  draw();
  const { folding } = game;
  return el(
    ".panel.by-rule",
    holder,
    el(
      "p.muted",
      "Net is the result of those hands as played. Folding saves: what the player would have " +
        "kept by folding where the strategy first does; a minus is what that would have given up. " +
        "A figure smaller than its interval may be luck.",
      folding && [
        ` Over all rules, in ${counted(folding.hands, "hand")}: `,
        estimate(folding.saved_bb, folding.ci95),
        " bb.",
      ],
    ),
  );
}
