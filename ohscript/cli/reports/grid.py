"""The grid of starting hands, in colour on a terminal."""

import sys
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ohscript.cli.output import console, printable, show
from ohscript.ranges.starting_hands import HAND_ROWS


class Cell(NamedTuple):
    """`text` must tell all by itself, since pipes and NO_COLOR get no colour.

    `style` is one of rich's, such as "black on green".
    """

    text: str
    style: str = ""


def show_grid(cells: Mapping[str, Cell], legend: Sequence[Cell] = ()) -> None:
    """Prints the cell of each hand, such as `AKs`, and a dot for a hand that has none."""
    rows = [[cells.get(hand, Cell(".", "dim")) for hand in row] for row in HAND_ROWS]
    width = max(3, *(len(cell.text) for row in rows for cell in row))
    for row in rows:
        _show_line([cell._replace(text=cell.text.ljust(width + 1)) for cell in row])
    if legend:
        _show_line([piece for cell in legend for piece in (cell, Cell("  "))])


def _show_line(cells: Sequence[Cell]) -> None:
    if not sys.stdout.isatty():
        show("".join(cell.text for cell in cells).rstrip())
        return
    from rich.text import Text

    line = Text.assemble(*((printable(text), style) for text, style in cells))
    console().print(line, soft_wrap=True)
