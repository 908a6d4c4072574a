"""List the hands of poker histories, or convert them.

A history is a file, a folder, a zip or tar archive, or - for standard input. Its content tells the
format: the text of most poker rooms, PokerNow, PHH, Open Hand History or an ACPC log. Each row has
hero's net result, and that result with the luck of all-ins taken out. A hand that formulas cannot
be run on is listed too, with the reason.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice

from ohscript.cli.output import (
    BAD_INPUT,
    FINE,
    FOUND_FAULTS,
    add_format_option,
    counted,
    show,
    show_rows,
    show_table,
    tell,
)
from ohscript.errors import Error
from ohscript.files import output_file
from ohscript.game.hand import Hand
from ohscript.histories import Reading, Skip, hand_row, ohh_text, phh_text
from ohscript.histories.record import NOT_A_HISTORY

_FACTS = ("id", "variant", "limit", "players", "hero", "hero_cards", "board")
_NUMBERS = ("big_blind", "hero_decisions", "total_pot", "hero_net", "hero_ev_net")
_PLAYABLE = "playable"
_TABLE_ROWS = 5000  # a table is aligned as a whole, so a long one comes in parts


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("histories", nargs="+", metavar="HISTORY")
    parser.add_argument("--to", choices=("phh", "ohh"), help="write the hands in this format")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="where --to writes (default: the screen)"
    )
    parser.add_argument(
        "--strict", action="store_true", help="exit with 1 if a hand or a file is skipped"
    )
    add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.output and not arguments.to:
        raise Error("--output needs --to phh or --to ohh")
    if arguments.to and arguments.format != "text":
        raise Error("--to converts and --format lists: give one of them")
    reading = Reading(arguments.histories, by_clock=False)
    tally = Counter[str]()
    hands = _reported(reading, tally)
    if arguments.to:
        _convert(hands, arguments.to, arguments.output, reading.sources.files)
    else:
        _list(hands, arguments.format)
    files_skipped = tally.pop(NOT_A_HISTORY, 0)
    total = tally.pop(_PLAYABLE, 0) + tally.total()
    skips = ", ".join(f"{count:,} {kind}" for kind, count in tally.items())
    repeats = f"; {reading.duplicates:,} more seen twice" if reading.duplicates else ""
    tell(counted(total, "hand") + (f"; skipped: {skips}" if skips else "") + repeats)
    if arguments.strict and total and (tally or files_skipped):
        return FOUND_FAULTS
    return FINE if total else BAD_INPUT


def _reported(reading: Reading, tally: Counter[str]) -> Iterator[Hand | Skip]:
    """The hands, each skip told and counted by its kind on the way."""
    for item in reading:
        if isinstance(item, Skip):
            tell(item)
        tally[_PLAYABLE if isinstance(item, Hand) else item.kind] += 1
        if isinstance(item, Hand) or item.record:
            yield item


def _list(hands: Iterable[Hand | Skip], style: str) -> None:
    rows, columns = map(hand_row, hands), (*_FACTS, *_NUMBERS, "skipped")
    if style != "text":
        show_rows(style, (*columns, "reason", "file", "line"), rows)
        return
    while part := list(islice(rows, _TABLE_ROWS)):
        for row in part:
            if isinstance(ev_net := row["hero_ev_net"], Decimal):
                row["hero_ev_net"] = round(ev_net, 2)
            elif row["hero_decisions"] and not row["skipped"]:
                row["hero_net"] = row["hero_ev_net"] = "unknown"
        show_table(columns, part, right=("players", *_NUMBERS))
        if len(part) == _TABLE_ROWS:
            show()


def _convert(
    hands: Iterable[Hand | Skip], form: str, output: str | None, inputs: list[str]
) -> None:
    texts = _as_phh(iter(hands), output) if form == "phh" else map(ohh_text, hands)
    with output_file(output, inputs) as file:
        # Both formats are UTF-8, whatever the console's code page.
        written = sum((file or sys.stdout.buffer).write(text.encode()) for text in texts)
        if file and not written:
            raise Error(f"there is no hand to convert, so {output} was not written")


def _as_phh(hands: Iterator[Hand | Skip], output: str | None) -> Iterator[str]:
    """A table for each hand, as PHHS has it. A `.phh` file holds just one hand, without a table."""
    if output and output.lower().endswith(".phh"):
        first = list(islice(hands, 2))
        if len(first) > 1:
            raise Error(f"a .phh file holds one hand: name it {output}s to write several")
        return map(phh_text, first)
    return (phh_text(hand, number) for number, hand in enumerate(hands, 1))
