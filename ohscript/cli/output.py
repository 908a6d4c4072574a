"""Printing. Results go to standard output and all else to standard error.

Users' text stays text: no escape codes reach a terminal, and no formulas a spreadsheet.
"""

import argparse
import os
import re
import stat
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain, islice
from typing import TYPE_CHECKING, TextIO

from ohscript.json_value import json_value

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

FINE, FOUND_FAULTS, BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 130, 141

Row = Mapping[str, object]

_CSV_ROWS_AHEAD = 100
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def add_format_option(parser: argparse.ArgumentParser, *, csv: bool = True) -> None:
    parser.add_argument(
        "--format",
        choices=("text", "json", "csv") if csv else ("text", "json"),
        default="text",
        help="json prints one JSON object a line (default: text)",
    )


def printable(text: object) -> str:
    """`text` with its control characters written out."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], str(text))


def show(text: object = "") -> None:
    """Print a result."""
    print(printable(text))


def start_on_new_line() -> None:
    """For output that `>>` may add to a file whose last line has no line end."""
    try:
        target = os.fstat(sys.stdout.fileno())
    except OSError:
        return
    # PowerShell's `>>` reads from a pipe.
    if stat.S_ISFIFO(target.st_mode) or (stat.S_ISREG(target.st_mode) and target.st_size):
        show()


def tell(text: object) -> None:
    """Print a message that is not a result."""
    print(printable(text), file=sys.stderr)


def console(stream: TextIO | None = None) -> "Console":
    """A rich console that reads no markup in strings."""
    from rich.console import Console

    return Console(file=stream or sys.stdout, markup=False, emoji=False, highlight=False)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def cell_text(value: object) -> str:
    """A named tuple, such as a rule, is its text in a cell and an object in JSON."""
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value + 0.0:.10g}"
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, list | tuple) and not hasattr(value, "_asdict"):
        return " ".join(map(cell_text, value))
    return printable(value)


def show_json(row: Row) -> None:
    import json

    print(json.dumps(json_value(dict(row))))


def show_csv(columns: Sequence[str], rows: Iterable[Row]) -> None:
    import csv

    def inert(value: object) -> str:
        text = cell_text(value)
        is_number = isinstance(value, int | float | Decimal)
        return f"'{text}" if not is_number and text.lstrip().startswith(tuple("=+-@")) else text

    lines = ([inert(row.get(column)) for column in columns] for row in rows)
    first = [list(map(inert, columns)), *islice(lines, _CSV_ROWS_AHEAD)]
    if _may_reach_excel(is_ascii=all(map(str.isascii, chain(*first)))):
        sys.stdout.write("\ufeff")  # without this mark, Excel does not read a file as UTF-8
    csv.writer(sys.stdout, lineterminator="\n").writerows(chain(first, lines))


def _may_reach_excel(*, is_ascii: bool) -> bool:
    """A pipe mostly leads to a script, which a mark would trip. PowerShell's `>` is a pipe too."""
    if sys.stdout.isatty():
        return False
    try:
        target = os.fstat(sys.stdout.fileno())
    except OSError:
        return False
    if stat.S_ISREG(target.st_mode):
        return target.st_size == 0  # not in the middle of a file that `>>` adds to
    return os.name == "nt" or not is_ascii


def show_table(columns: Sequence[str], rows: Iterable[Row], right: Collection[str] = ()) -> None:
    """Aligned columns, wrapped on a terminal and never cut. `right` names those of numbers."""
    cells = [[cell_text(row.get(column)) for column in columns] for row in rows]
    headings = [printable(column).replace("_", " ") for column in columns]
    if sys.stdout.isatty():
        console().print(_table(headings, cells, [column in right for column in columns]))
        return
    # A list for a file may be long: through rich, `ohscript hands` takes three times as long.
    widths = [max(map(len, column)) for column in zip(headings, *cells, strict=True)]
    for line in (headings, *cells):
        padded = (
            text.rjust(width) if column in right else text.ljust(width)
            for column, width, text in zip(columns, widths, line, strict=True)
        )
        print("  ".join(padded).rstrip())


def table_lines(
    headings: Sequence[str], rows: Iterable[Sequence[str]], on_right: Sequence[bool]
) -> list[str]:
    """A table within a report, as plain lines that are as wide as they need."""
    screen = console()
    unlimited = screen.options.update(width=sys.maxsize)
    lines = screen.render_lines(_table(headings, rows, on_right), unlimited, pad=False)
    return ["".join(part.text for part in line).rstrip() for line in lines]


def _table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], on_right: Sequence[bool]
) -> "Table":
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for heading, is_right in zip(map(printable, headings), on_right, strict=True):
        table.add_column(heading, justify="right" if is_right else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(printable, row))
    return table


def show_rows(
    style: str, columns: Sequence[str], rows: Iterable[Row], right: Collection[str] = ()
) -> None:
    """Rows in the chosen `--format`. JSON and CSV stream; JSON keeps every key of a row."""
    if style == "json":
        for row in rows:
            show_json(row)
    elif style == "csv":
        show_csv(columns, rows)
    else:
        show_table(columns, rows, right)
