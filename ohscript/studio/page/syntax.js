// Colours a line of a formula, and weaves a decision's values into it.

import { el } from "./web/dom.js";

const LONGEST_LINE = 4000;

/** Each line's `text`, the `colours` that the server found in it, and whether it may hold a rule. */
export function splitLines({ text, sections, colours }) {
  const lines = text.split("\n").map((line) => ({ text: line, colours: [], isCode: false }));
  for (const [line, column, length, style] of colours)
    lines[line - 1].colours.push([column - 1, column - 1 + length, style]);
  sections.forEach(({ line, kind }, index) => {
    if (kind !== "function") return;
    const end = (sections[index + 1]?.line ?? lines.length + 1) - 1;
    for (const each of lines.slice(line - 1, end)) each.isCode = /\S/.test(codeOf(each));
  });
  return lines;
}

/** The line with one UTF-16 unit for each character, so that the server's columns fit. */
function narrow(line) {
  return line.slice(0, LONGEST_LINE).replace(/[\u{10000}-\u{10ffff}]/gu, "?");
}

/** The line with its comments and header turned to blanks. */
function codeOf({ text, colours }) {
  const characters = narrow(text).split("");
  for (const [start, end, style] of colours)
    if (style === "comment" || style === "header") characters.fill(" ", start, end);
  return characters.join("");
}

/** Columns in `mark` count characters from 0, as the server does, and not UTF-16 units. */
export function colourLine({ text, colours }, mark, wanted) {
  const characters = Array.from(text.slice(0, LONGEST_LINE));
  const styles = characters.map(() => "");
  const paint = (start, end, style) => {
    for (let index = start; index < Math.min(end, styles.length); index++)
      styles[index] += `.${style}`;
  };
  for (const colour of colours) paint(...colour);
  const code = codeOf({ text, colours });
  for (const [start, end, truth] of mark.terms ?? []) {
    const indent = code.search(/\S|$/);
    paint(Math.max(start, indent), Math.min(end, code.trimEnd().length), truth ? "yes" : "no");
  }
  const lower = narrow(text).toLowerCase();
  for (let at = -1; wanted && (at = lower.indexOf(wanted, at + 1)) >= 0;)
    paint(at, at + wanted.length, "found");

  const pieces = [];
  for (let start = 0, end = 1; end <= characters.length; end++) {
    const value = mark.values?.get(end);
    if (styles[end] === styles[start] && !value) continue;
    const piece = characters.slice(start, end).join("");
    pieces.push(styles[start] ? el(`span.${styles[start]}`, piece) : piece);
    if (value) pieces.push(el("span.value", value));
    start = end;
  }
  return [pieces, text.length > LONGEST_LINE && el("span.muted", " … the line goes on")];
}
