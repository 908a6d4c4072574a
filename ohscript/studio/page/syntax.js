// Colours a line of a formula, and weaves a decision's values into it.

import { el } from "./web/dom.js";

const COMMENT = /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)/g;
const WORD = /[\w$.]+/g;
const LONGEST_LINE = 4000;

/** Each line's `text`, its `code` (comments blanked), its `kind`, and whether it may hold a rule. */
export function splitLines({ text, sections }) {
  const texts = text.split("\n");
  const kinds = [];
  const codes = [];
  // No comment runs past the end of its section.
  [{ line: 0, kind: "text" }, ...sections].forEach(({ line, kind }, index) => {
    const end = (sections[index]?.line ?? texts.length + 1) - 1;
    const start = Math.max(0, line - 1);
    if (end <= start) return;
    const body = texts.slice(start, end).join("\n");
    const code = body.replace(COMMENT, (comment) => comment.replace(/[^\n]/gu, "\0"));
    code.split("\n").forEach((piece, place) => {
      codes[start + place] = piece;
      kinds[start + place] = place === 0 && line && piece.startsWith("##") ? "header" : kind;
    });
  });
  return texts.map((line, index) => ({
    text: line,
    code: codes[index],
    kind: kinds[index],
    isCode: kinds[index] === "function" && /[^\s\0]/.test(codes[index]),
  }));
}

/** Columns in `mark` count characters from 0, as the server does, and not UTF-16 units. */
export function colourLine({ text, code, kind }, words, mark, wanted) {
  const characters = Array.from(text.slice(0, LONGEST_LINE));
  const narrow = (line) => line.slice(0, LONGEST_LINE).replace(/[\u{10000}-\u{10ffff}]/gu, "?");
  const bare = narrow(code);
  const styles = characters.map((_, index) =>
    kind === "header" ? "header" : kind === "text" || bare[index] === "\0" ? "comment" : "",
  );
  const paint = (start, end, style) => {
    for (let index = start; index < Math.min(end, styles.length); index++)
      styles[index] += `.${style}`;
  };
  for (const { 0: word, index } of kind === "function" || kind === "debug"
    ? bare.matchAll(WORD)
    : []) {
    const style = styleOf(word, words);
    if (style) paint(index, index + word.length, style);
  }
  for (const [start, end, truth] of mark.terms ?? []) {
    const indent = bare.search(/[^\s\0]|$/);
    paint(
      Math.max(start, indent),
      Math.min(end, bare.replaceAll("\0", " ").trimEnd().length),
      truth ? "yes" : "no",
    );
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

function styleOf(word, { keywords, actions }) {
  if (keywords.has(word.toLowerCase())) return "keyword";
  // In lower case `call` and `bet` are amounts.
  if (actions.has(word.toLowerCase()) && word !== word.toLowerCase()) return "act";
  return /^\.?\d/.test(word) ? "literal" : "";
}
