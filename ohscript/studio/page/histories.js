// The histories that the studio was started with, in the viewer of the replay report.

import { ask, latest } from "./api.js";
import { errorLine, notice, prose } from "./parts.js";
import { el, fill } from "./web/dom.js";
import { counted, number, percent } from "./web/format.js";
import { createHandBrowser } from "./web/hands.js";

export function createHistories(studio) {
  let drawnFor = "";
  let browser = null;

  const summary = el("p.totals");
  const body = el("div", notice("Replaying your hands…"));
  const element = el(".histories", summary, body);

  const replay = latest("hands", element, (answer) => {
    drawnFor = studio.formula.stamp;
    fill(summary, answer.views && totals(answer));
    if (answer.views?.length && browser) return browser.update(answer.views);
    browser = answer.views?.length ? createHandBrowser(answer.views, { extras }) : null;
    fill(body, browser?.element ?? el(".panel", nothing(answer)));
  });

  function extras(turn) {
    const open = async ({ target }) => {
      const error = await studio.open(ask("spot", { spot: turn.spot }));
      if (error) target.replaceWith(errorLine(error));
    };
    return [el("button.small.primary", { onclick: open }, "Open at the table")];
  }

  function nothing({ error, views }) {
    if (error) return notice("The hands cannot be replayed", errorLine(error));
    if (views)
      return notice(
        "No turn to show",
        el("p", "No hand has a turn at which the player's cards are known."),
      );
    return notice(
      "No hands are loaded",
      el("p", "Name your history files or folders after the formula:"),
      el("pre", `ohscript studio ${studio.formula.name} HandHistory`),
    );
  }

  const update = () => drawnFor !== studio.formula.stamp && replay();
  return { element, update, leave: replay.cancel, wide: true };
}

function totals({ hands, hands_decided, decisions, agreed, views, notes }) {
  const cut =
    hands_decided > views.length &&
    `${number(views.length)} hands are listed, the largest disagreements first`;
  return [
    el("b", counted(hands, "hand")),
    `, ${counted(decisions, "decision")}: the strategy agrees in ${percent(agreed, decisions)}`,
    ` and differs in ${number(decisions - agreed)}.`,
    [cut, ...notes].filter(Boolean).map((note) => el("span.muted", " ", prose(note), ".")),
  ];
}
