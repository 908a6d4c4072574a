"""Writes docs/symbols.md from the symbols' declarations. Run it after changing one."""

import re
from itertools import groupby
from pathlib import Path

from ohscript.authoring.symbol_reference import entries

_INTRODUCTION = """\
# Symbols

Every name that a formula can read. `ohscript symbols WORD` searches this list.
`python scripts/write_symbol_reference.py` writes this page from the symbols' declarations.

- Built-in symbols are in lower case, and their amounts are **money**. OpenPPL symbols start with a
  capital, their amounts are mostly **big blinds**, and a formula may redefine them.
- A number on the end of a name is a chair (0 to 9) or a street (1 preflop to 4 river), unless the
  entry says otherwise. `balance0..9` stands for `balance0` to `balance9`.
- *Sampled* symbols depend on the seed. Those that *remember* depend on the session's earlier
  hands. In Omaha, a *hold'em only* symbol warns and reads 0.
- An *ohscript only* symbol is our own: a formula that reads it does not load in OpenHoldem.
- "The host" is whatever supplies the game state: spot text, a hand history, JSON, or a program
  that calls `state.replace(title="…", flags=[3])`.
"""


def markdown() -> str:
    topics = [(topic, list(group)) for topic, group in groupby(entries(), lambda e: e.topic)]
    lines = [_INTRODUCTION, "## Topics", ""]
    for topic, _ in topics:
        anchor = re.sub(r"[^\w -]", "", topic.lower()).replace(" ", "-")
        lines.append(f"- [{topic}](#{anchor})")
    for topic, group in topics:
        lines += ["", f"## {topic}", "", "| Symbol | Meaning | Value |", "|---|---|---|"]
        for entry in group:
            cells = (" ".join(f"`{label}`" for label in entry.labels), entry.doc, entry.value)
            row = " | ".join(cell.replace("|", r"\|") for cell in cells)
            lines.append(f"| {row} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    page = Path(__file__).parent.parent / "docs" / "symbols.md"
    page.write_text(markdown(), encoding="utf-8", newline="\n")
