// A formula file with a decision's values on it. Only the lines near the screen are drawn,
// so a bot of thousands of lines costs no more than a small one.

import { prose } from "./parts.js";
import { colourLine, splitLines } from "./syntax.js";
import { el, fill, reveal } from "./web/dom.js";

const CHUNK = 50;
const LINE_HEIGHT = 21;
const MARGIN = 400;

/** `onAsk(line)` is called for a line of a function that is clicked, or reached by key. */
export function createSource(onAsk) {
  let lines = [];
  let marks = new Map();
  let cursor = 0;
  let wanted = "";
  const drawn = new Set();

  const element = el(".source", {
    role: "listbox",
    tabindex: 0,
    "aria-label": "Rules. The arrow keys ask why each did not fire",
    onclick: click,
    onkeydown: move,
  });
  const watcher = new IntersectionObserver(
    (changes) => changes.forEach((change) => change.isIntersecting && ensure(change.target)),
    { root: element, rootMargin: `${MARGIN}px` },
  );
  const isCode = (line) => Boolean(lines[line - 1]?.isCode);
  const rowOf = (line) => document.getElementById(`line-${line}`);

  function setFile(file, keepPlace) {
    const top = keepPlace ? topLine() : 1;
    lines = splitLines(file);
    marks = new Map();
    if (!keepPlace) cursor = 0;
    watcher.disconnect();
    drawn.clear();
    const chunks = Array.from({ length: Math.ceil(lines.length / CHUNK) }, (_, index) => {
      const count = Math.min(CHUNK, lines.length - index * CHUNK);
      return el(".chunk", {
        "data-first": index * CHUNK + 1,
        style: { height: `${count * LINE_HEIGHT}px` },
      });
    });
    fill(element, chunks);
    chunks.forEach((chunk) => watcher.observe(chunk));
    scrollTo(Math.min(top, lines.length), 0);
  }

  function topLine() {
    const { top } = element.getBoundingClientRect();
    const rows = [...element.querySelectorAll(".row")];
    return Number(
      rows.find((row) => row.getBoundingClientRect().bottom > top + 1)?.dataset.line ?? 1,
    );
  }

  function ensure(chunk) {
    if (!chunk?.isConnected || drawn.has(chunk)) return;
    const first = Number(chunk.dataset.first);
    const count = Math.min(CHUNK, lines.length - first + 1);
    fill(
      chunk,
      Array.from({ length: count }, (_, index) => row(first + index)),
    );
    chunk.style.removeProperty("height");
    drawn.add(chunk);
  }

  /** Draws what is on the screen again, and leaves the rest until it is scrolled to. */
  function redraw() {
    const box = element.getBoundingClientRect();
    const top = element.scrollTop;
    const places = [...drawn].map((chunk) => [chunk, chunk.getBoundingClientRect()]);
    drawn.clear();
    for (const [chunk, place] of places) {
      if (place.bottom >= box.top - MARGIN && place.top <= box.bottom + MARGIN) ensure(chunk);
      else fill(chunk).style.height = `${place.height}px`;
    }
    element.scrollTop = top;
  }

  function row(line) {
    const mark = marks.get(line) ?? {};
    const held = mark.held ?? null;
    const sign = mark.role === "decider" ? "▶\ufe0e" : held === null ? "" : held ? "✓" : "✗";
    const said = mark.role === "decider" ? "decides" : held ? "true" : "false";
    return el(
      `.row.${mark.role ?? ""}.${isCode(line) ? "askable" : ""}`,
      { id: `line-${line}`, role: "option", "data-line": line, "aria-selected": line === cursor },
      el("span.number", line),
      el(`span.sign.${held ? "held" : ""}`, sign && { role: "img", "aria-label": said }, sign),
      el(
        "span.text",
        colourLine(lines[line - 1], mark, wanted),
        mark.result && el("span.value", `= ${mark.result}`),
        mark.warnings?.map((text) => el("span.warning", "⚠\ufe0e ", prose(text))),
      ),
    );
  }

  function setMarks({
    rules = [],
    terms = [],
    values = [],
    results = [],
    path,
    decider,
    warnings,
  }) {
    marks = new Map();
    const at = (line) => marks.get(line) ?? marks.set(line, {}).get(line);
    for (const [line, held] of rules) at(line).held ||= held;
    for (const [line, text] of results) at(line).result = text;
    for (const [line, column, text] of values)
      (at(line).values ??= new Map()).set(column - 1, text);
    for (const [first, column, last, end, truth] of terms) {
      for (let line = first; line <= last; line++) {
        const span = [line === first ? column - 1 : 0, line === last ? end - 1 : Infinity, truth];
        (at(line).terms ??= []).push(span);
      }
    }
    for (const [role, list] of Object.entries({ path, decider })) {
      for (const rule of list) {
        for (let line = rule.line; line <= rule.last; line++) {
          at(line).role = line === rule.line ? role : `${role}.continued`;
        }
      }
    }
    for (const { line, message } of warnings) (at(line).warnings ??= []).push(message);
    redraw();
  }

  function drawAround(line) {
    const index = Math.floor((line - 1) / CHUNK);
    for (const near of [index - 1, index, index + 1]) ensure(element.children[near]);
    return rowOf(line);
  }

  /** `share` is how far down the box the line should stand. */
  function scrollTo(line, share) {
    const target = drawAround(line);
    if (!target) return;
    const distance = target.getBoundingClientRect().top - element.getBoundingClientRect().top;
    element.scrollTop +=
      distance - LINE_HEIGHT * Math.floor((share * element.clientHeight) / LINE_HEIGHT);
  }

  function setCursor(line) {
    rowOf(cursor)?.setAttribute("aria-selected", false);
    cursor = line;
    rowOf(line)?.setAttribute("aria-selected", true);
    element.setAttribute("aria-activedescendant", line ? `line-${line}` : "");
  }

  function goTo(line) {
    scrollTo(line, isCode(line) ? 0.55 : 0.1);
    setCursor(line);
  }

  function click({ target }) {
    const line = Number(target.closest(".row")?.dataset.line);
    if (!isCode(line) || !getSelection().isCollapsed) return;
    setCursor(line);
    onAsk(line);
  }

  function move(event) {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    let line = (cursor || topLine()) + step;
    while (step && lines[line - 1] && !isCode(line)) line += step;
    if (!isCode(line)) return;
    reveal(element, drawAround(line));
    setCursor(line);
    onAsk(line);
  }

  /** Goes to the next line that holds `text`, round the end, or to the line of that number. */
  function find(text, direction) {
    const isNumber = /^\d+$/.test(text) && lines[text - 1];
    wanted = isNumber ? "" : text.toLowerCase();
    redraw();
    if (isNumber) goTo(Number(text));
    if (!wanted) return true;
    const start = (cursor || 1) - 1 + direction;
    for (let tried = 0; tried < lines.length; tried++) {
      const index = (start + tried * (direction || 1) + 2 * lines.length) % lines.length;
      if (lines[index].text.toLowerCase().includes(wanted)) return (goTo(index + 1), true);
    }
    return false;
  }

  /** The line nearest to `line` that reads `text`; `line` itself if none does. */
  function nearestLike(text, line) {
    for (let distance = 0; distance < Math.max(line, lines.length); distance++) {
      for (const near of [line + distance, line - distance]) {
        if (lines[near - 1]?.text === text) return near;
      }
    }
    return line;
  }

  return {
    element,
    setFile,
    setMarks,
    setCursor,
    goTo,
    find,
    isCode,
    nearestLike,
    textOf: (line) => lines[line - 1].text,
    focus: () => element.focus(),
  };
}
