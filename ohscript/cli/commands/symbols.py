"""Look up the symbols that a formula can read.

  ohscript symbols                  all of them, by topic
  ohscript symbols AmountToCall     one by name
  ohscript symbols flush draw       those whose name or description has these words

JSON and CSV have a row for each name.
"""

import argparse
import math
import shutil
import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ohscript.cli.output import FINE, FOUND_FAULTS, Row, add_format_option, show, show_rows, tell
from ohscript.errors import did_you_mean

if TYPE_CHECKING:
    from ohscript.authoring.symbol_reference import Entry

_COLUMNS = ("name", "topic", "unit", "min", "max", "notes", "doc")
_WIDEST = 100


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="WORD", help="a name, or words to search for")
    add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    from ohscript.authoring.symbol_reference import search
    from ohscript.symbols.registry import all_names, find

    found = search(arguments.words)
    if not found:
        text = " ".join(arguments.words)
        find(text)  # a malformed member of a family raises its own, better message
        tell(f"no symbol matches `{text}`{did_you_mean(text, all_names())}")
        return FOUND_FAULTS
    if arguments.format == "text":
        _show_entries(found, by_topic=not arguments.words)
    else:
        show_rows(arguments.format, _COLUMNS, _rows(found))
    return FINE


def _show_entries(entries: Sequence["Entry"], *, by_topic: bool) -> None:
    width, topic = max(40, min(shutil.get_terminal_size().columns, _WIDEST)), ""
    for entry in entries:
        if by_topic and entry.topic != topic:
            show("\n" * bool(topic) + f"# {entry.topic}")
            topic = entry.topic
        show(", ".join(entry.labels) + (f"  ({entry.value})" if entry.value else ""))
        show(textwrap.indent(textwrap.fill(entry.doc, width - 5), "    "))


def _rows(entries: Sequence["Entry"]) -> Iterator[Row]:
    from ohscript.authoring.symbol_reference import exact

    seen: set[str] = set()
    for group in entries:
        forms = [label for label in group.labels if "<" in label or not group.names]
        for name in (*forms, *group.names):
            if name in seen:
                continue
            seen.add(name)
            # The members of a family can differ in unit and range.
            entry = group if name in forms or group.unit else exact(name) or group
            low, high = (
                end if math.isfinite(end) else None for end in entry.bounds or [math.inf] * 2
            )
            cells = (name, entry.topic, entry.unit, low, high, entry.notes, entry.doc)
            yield dict(zip(_COLUMNS, cells, strict=True))
