// Numbers, amounts and actions in a player's words.

export function number(value, digits = 2) {
  return value.toLocaleString("en-US", { maximumFractionDigits: digits });
}

export function signed(value, digits = 2) {
  return value.toLocaleString("en-US", {
    maximumFractionDigits: digits,
    signDisplay: "exceptZero",
  });
}

export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function percent(part, whole) {
  return whole ? `${((100 * part) / whole).toFixed(1)}%` : "–";
}

export function capital(word) {
  return word[0].toUpperCase() + word.slice(1);
}

/** Chips at a table, in big blinds or as money. */
export function amount(chips, table, inMoney = false) {
  if (!inMoney) return `${number(chips / table.big_blind)} bb`;
  return number(chips * table.unit, 8).replace(/\.\d$/, "$&0");
}

/** As `amount`, with a plus on a gain. */
export function gain(chips, table, inMoney = false) {
  return (chips > 0 ? "+" : "") + amount(chips, table, inMoney);
}

/** "Raise to 3 bb". `move` has an `action`, and may have `chips` and `all_in`. */
export function moveText(move, table, inMoney = false) {
  const verb = move.action === "raise" ? "Raise to" : capital(move.action ?? "nothing");
  const size = move.chips ? ` ${amount(move.chips, table, inMoney)}` : "";
  return verb + size + (move.all_in ? ", all in" : "");
}

export function rulePlace(rule) {
  return rule ? `${rule.file.split(/[\\/]/).at(-1)}:${rule.line}` : "no rule";
}
