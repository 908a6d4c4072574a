// The source with the deciding rule lit, and below it why, or why not.

import { latest } from "./api.js";
import { createFinder } from "./finding.js";
import { errorLine, keepingFocus, prose, select, sentence, textInput } from "./parts.js";
import { reasonList } from "./reasons.js";
import { createSource } from "./source.js";
import { el, fill } from "./web/dom.js";
import { rulePlace } from "./web/format.js";

export function createDecision(studio) {
  let file = null;
  let asked = null; // the line whose rule is being asked about, and its text
  let shown = {}; // what the last drawing was of

  const source = createSource((line) => inquire(file.file, line, false));
  const finder = createFinder(studio);
  const offerToFind = () => finder.offer({ file: asked.file, line: asked.line });
  const menus = el(".menus");
  const find = textInput("Find text, or go to a line", {
    type: "search",
    placeholder: "Find, or line number",
    oninput: () => search(0),
    onkeydown: (event) => event.key === "Enter" && search(event.shiftKey ? -1 : 1),
  });
  const key = el(
    ".key",
    el("code.yes", "✓ true"),
    el("code.no", "✗ false"),
    el("span.muted", "Click any rule for why not"),
  );
  const why = el("section.why.panel", { "aria-label": "Reasons", tabindex: 0 });
  const element = el(
    ".decision",
    { onkeydown: (event) => event.key === "Escape" && asked && backToDecision() },
    el(
      "section.code.panel",
      { "aria-label": "Source" },
      el(".tools", menus, find, key),
      source.element,
    ),
    why,
  );

  const whyNot = latest("why-not", why, (answer) => {
    if (answer.error) return drawWhy(`Line ${asked.line}`, errorLine(answer.error));
    const fires = answer.cause === "fired";
    drawWhy(`Why ${rulePlace(answer.rule)} ${fires ? "fires" : "does not fire"}`, [
      el("p.summary", prose(sentence(answer.summary)), "."),
      fires ? finder.remark() : offerToFind(),
      reasonList(answer.reasons, jump),
    ]);
  });

  function search(direction) {
    find.setAttribute("aria-invalid", !source.find(find.value, direction));
  }

  function drawWhy(title, body) {
    const back = el(
      "button.small",
      { onclick: backToDecision, "data-key": "back" },
      "Back to the decision",
    );
    keepingFocus(
      why,
      () => fill(why, el(".heading", el("h3", title), asked && back), body),
      () => why,
    );
    why.scrollTop = 0;
  }

  /** False if the formula has no such file, as when `loadformula$` has switched to another. */
  function openFile(name) {
    const next = studio.formula.files.find((each) => each.file === name);
    if (next && next !== file) {
      source.setFile(next, next.file === file?.file);
      file = next;
      keepingFocus(menus, drawMenus);
    }
    markUp();
    return Boolean(next);
  }

  function drawMenus() {
    const files = studio.formula.files.map((each) => [each.file, each.file.split(/[\\/]/).at(-1)]);
    const sections = file.sections.map(({ line, name }) => [line, name]);
    fill(
      menus,
      files.length > 1 && select("File", files, file.file, openFile),
      select(
        "Go to a section",
        [["", "Go to…"], ...sections],
        "",
        (line) => line && source.goTo(Number(line)),
      ),
    );
  }

  function markUp() {
    if (!file) return;
    const inFile = (place) => place.file === file.file;
    const rules = studio.decision?.rules ?? [];
    source.setMarks({
      ...studio.decision?.marks[file.file],
      path: rules.slice(0, -1).filter(inFile),
      decider: rules.slice(-1).filter(inFile),
      warnings: [...studio.warnings, ...(studio.decision?.warnings ?? [])].filter(inFile),
    });
  }

  function jump(name, line) {
    if (openFile(name)) source.goTo(line);
  }

  function inquire(name, line, scroll = true) {
    if (!openFile(name)) return;
    if (scroll) source.goTo(line);
    if (!source.isCode(line)) return (forget(), drawDecision());
    asked = { file: name, line, text: source.textOf(line) };
    askAgain();
  }

  function askAgain() {
    const { decision, spot } = studio;
    const { file, line } = asked;
    const decider = decision?.rules.at(-1);
    whyNot.cancel();
    finder.cancel();
    if (!spot.heros_turn) {
      const idle = el("p.muted", "No rule fires until it is hero's turn.");
      drawWhy(`Line ${line}`, [idle, offerToFind()]);
    } else if (decider?.file === file && decider.line === line) {
      // The line may also hold rules that failed, but it is lit for this one.
      drawWhy(`Why ${rulePlace(decider)} decides`, [
        finder.remark(),
        reasonList(decision.reasons, jump),
      ]);
    } else {
      whyNot({ spot: spot.text, file, line });
    }
  }

  function forget() {
    whyNot.cancel();
    finder.cancel();
    asked = null;
  }

  function backToDecision() {
    forget();
    explain(true);
  }

  function explain(scroll) {
    const { decision } = studio;
    const rule = decision?.rules.at(-1) ?? decision?.reasons.findLast((each) => each.rule)?.rule;
    source.setCursor(0);
    if (rule && scroll) jump(rule.file, rule.line);
    drawDecision();
  }

  function drawDecision() {
    const { decision } = studio;
    drawWhy(
      "Why",
      decision
        ? reasonList(decision.reasons, jump)
        : el("p.muted", "There is no decision to explain."),
    );
  }

  function update() {
    const { formula, decision } = studio;
    // Old values must not land on new lines, and nothing can scroll while it is hidden.
    if (studio.deciding) return;
    if (!element.offsetParent || (shown.formula === formula && shown.decision === decision)) return;
    const place = decision && rulePlace(decision.rules.at(-1));
    const moved = place !== shown.place || shown.spot !== studio.spot;
    shown = { formula, decision, place, spot: studio.spot };
    if (!openFile(asked?.file ?? file?.file)) {
      forget();
      openFile(formula.files.at(-1)?.file);
    }
    // A save may have moved the rule that is being asked about.
    if (asked) asked.line = source.nearestLike(asked.text, asked.line);
    if (asked && source.isCode(asked.line)) {
      source.setCursor(asked.line);
      askAgain();
    } else {
      forget();
      explain(moved);
    }
  }

  // A new width wraps the lines above anew, which would push the rule out of view.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (width === innerWidth) return;
    width = innerWidth;
    const rule = asked ?? studio.decision?.rules.at(-1);
    if (element.offsetParent && rule && rule.file === file?.file) {
      source.goTo(rule.line);
    }
  });

  // A search that ended after the view was left would pull the user back to it.
  const leave = () => finder.isSearching() && askAgain();
  return { element, update, leave, inquire, forget, showWarnings: markUp, focus: source.focus };
}
