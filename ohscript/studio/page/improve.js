// From a leak to a proven edit: runs leaks, exploit or a comparison, and follows it as it plays.

import { ask } from "./api.js";
import { createImproveForm } from "./improve-form.js";
import { address, clickLanded, errorLine, keepingFocus, notice, prose } from "./parts.js";
import { bandChart } from "./web/band.js";
import { el, fill, segmented } from "./web/dom.js";
import { paymentList } from "./web/exploit.js";
import { warningList } from "./web/findings.js";
import { leakCards } from "./web/leaks.js";
import { differenceByRule, standings } from "./web/match.js";

const POLL_PAUSE = 400; // milliseconds
const TOOLS = {
  leaks: {
    name: "Leaks",
    verb: "Find leaks",
    about: "Finds the rules that lose money against these opponents, and what to write instead.",
  },
  exploit: {
    name: "Exploit",
    verb: "Measure",
    about: "Measures what an opponent who knows the formula wins from it, heads-up in hold'em.",
  },
  compare: {
    name: "Compare",
    verb: "Compare",
    about: "Plays the saved file and the version that the studio started with on the same deals.",
  },
};
const STOPPED_EARLY =
  "Stopped: this is the result so far. If you stopped because it looked clear, it is less sure " +
  "than its interval says.";

export function createImprove(studio) {
  let tool = "leaks";
  let runs = {};
  let drawnFor = "";
  let choicesFor = "";
  let timer = 0;
  let turn = 0; // of the latest question about the runs; an older answer is dropped

  const form = createImproveForm();
  const tools = el("div");
  const about = el("p.muted");
  const start = el("button.primary");
  const refusal = el("div");
  const meter = el("progress", { "aria-label": "Progress" });
  const stage = el("span.muted");
  const stop = el("button", { onclick: () => follow("improve-stop") }, "Stop");
  const running = el(".running.panel", { hidden: "" }, meter, stage, stop);
  const result = el(".result-of-run");
  const element = el(
    ".improve",
    el("form.panel", { onsubmit: submit }, tools, about, form.element, start, refusal),
    el(".run", running, result),
  );

  function submit(event) {
    event.preventDefault();
    start.disabled = true;
    follow("improve-start", form.question());
  }

  async function follow(name = "improve-progress", fields = {}) {
    clearTimeout(timer);
    const thisTurn = ++turn;
    const answer = await ask(name, fields);
    await clickLanded;
    if (thisTurn !== turn) return;
    if (answer.error || name !== "improve-progress") {
      fill(refusal, answer.error && errorLine(answer.error));
    }
    runs = answer.runs ?? runs;
    draw();
    if (!running.hidden && element.offsetParent) timer = setTimeout(follow, POLL_PAUSE);
  }

  function draw() {
    const [name, going] = Object.entries(runs).find(([, run]) => run.state === "running") ?? [];
    running.hidden = !going;
    start.disabled = Boolean(going) || !choicesFor;
    if (going) {
      meter.value = going.done ?? 0;
      fill(stage, `${TOOLS[name].name}: ${going.stage ?? "starting"}`);
    }
    const { state, version, failure, result: found, trend } = runs[tool] ?? {};
    const subject = JSON.stringify([tool, studio.formula.version, state, version, failure, found]);
    // A redraw would take away text that is being selected to copy.
    const isSelecting = going && !getSelection().isCollapsed && selectionIsIn(result);
    if (subject === drawnFor || isSelecting) return;
    drawnFor = subject;
    const moved =
      `This is of version ${version}, and names its rules by their lines then. ` +
      "The buttons and the places to paste follow the file as it is now.";
    keepingFocus(result, () =>
      fill(
        result,
        !state && notice(TOOLS[tool].name, el("p.muted", `Press ${TOOLS[tool].verb} to begin.`)),
        state === "stopped" && !found && notice("Stopped before there was a result"),
        failure && notice("The run failed", errorLine(failure)),
        found && [
          el("h2.finding", el("bdi", found.verdict)),
          state === "stopped" && el("p.caution", STOPPED_EARLY),
          version !== studio.formula.version && el("p.caution", moved),
          warningList(found.warnings),
          details[tool](found, trend),
          el("p.muted", prose(found.notes.join(" "))),
        ],
      ),
    );
  }

  const details = {
    leaks: ({ leaks }) => leakCards(leaks, opener),
    exploit: (found, trend) => [
      narrowing(trend, "What the opponent wins, bb/100", "hands"),
      paymentList(found, opener),
    ],
    compare: (found, trend) => [
      found.sng
        ? narrowing(trend, "What the edit gains, ROI %", "tournaments")
        : narrowing(trend, "What the edit gains, bb/100", "hands"),
      differenceByRule(found, opener),
      standings(found),
    ],
  };

  /** A button that shows a finding's spot at the table, and its rule in the source. */
  function opener({ rule_now: place, spot }) {
    const open = async () => {
      const error = await studio.open(ask("spot", { spot }), place);
      if (error) button.replaceWith(errorLine(error));
    };
    const label = place ? "Open the rule and the spot" : "Open the spot";
    const button = el("button.small.primary", { onclick: open, "data-key": spot }, label);
    return button;
  }

  function choose(name) {
    tool = name;
    address.set({ tool });
    form.setTool(tool);
    fill(about, TOOLS[tool].about);
    fill(start, TOOLS[tool].verb);
    fill(refusal);
    draw();
  }

  async function update() {
    const names = Object.fromEntries(Object.entries(TOOLS).map(([key, { name }]) => [key, name]));
    const wanted = Object.hasOwn(TOOLS, address.get("tool")) ? address.get("tool") : tool;
    fill(tools, segmented("What to run", names, wanted, choose));
    choose(wanted);
    follow();
    // The user's choices outlive a save.
    const loaded = `${studio.formula.run} ${studio.formula.version > 0}`;
    if (choicesFor === loaded) return;
    const choices = await ask("improve-choices");
    if (choices.error) return;
    choicesFor = loaded;
    form.setChoices(choices);
    draw();
  }

  return { element, update, leave: () => clearTimeout(timer), wide: true };
}

function selectionIsIn(box) {
  return box.contains(getSelection().anchorNode);
}

function narrowing(trend, unit, trials) {
  if (!trend.length) return null;
  const label = `${unit}, with its 95% interval`;
  const fitFrom = trend.at(-1)[0] / 6;
  return el(".panel", bandChart(trend, { label, unit: label, trials, fitFrom }));
}
