"""Count, draw and list a range of hands, and show how it hits a board.

  ohscript range "QQ+,AJs+,KQ"
  ohscript range "15%" --board Ks7s2d
  ohscript range "AA:ds" --game plo4 --list

Put the range in quotes; most shells need single quotes around a $ or a !.
"""

import argparse
from typing import TYPE_CHECKING

from ohscript.cards import cards_text
from ohscript.cli.options.ranges import add_range_options, read_definitions
from ohscript.cli.output import (
    FINE,
    Row,
    add_format_option,
    counted,
    show,
    show_rows,
    show_table,
    tell,
)
from ohscript.cli.reports.grid import Cell, show_grid
from ohscript.errors import Error, RangeError
from ohscript.files import MEGABYTE, read_text
from ohscript.ranges.games import GAMES
from ohscript.ranges.weights import combos_text, decimal_text

if TYPE_CHECKING:
    from ohscript.ranges.range import Range

COLUMNS = (
    *("range", "game", "board", "dead", "dialect"),
    *("count", "possible", "share", "weight", "empty", "shortest"),
)
WHOLE, PART = "black on green", "black on yellow"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="RANGE")
    parser.add_argument("--file", metavar="FILE", help="read the range from a file")
    parser.add_argument("--game", default="holdem", help=f"{', '.join(GAMES)} (default: holdem)")
    parser.add_argument("--board", default="", metavar="CARDS", help="three to five cards")
    parser.add_argument("--dead", default="", metavar="CARDS", help="cards that are out of play")
    parser.add_argument("--list", action="store_true", help="list the hands, up to 50,000")
    parser.add_argument("--stream", action="store_true", help="list the hands, however many")
    add_range_options(parser)
    add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    from ohscript.ranges.range import Range

    if bool(arguments.words) == bool(arguments.file):
        raise Error('give one range, as in `ohscript range "QQ+,AKs"`, or one --file')
    hands = Range(
        read_text(arguments.file, MEGABYTE) if arguments.file else " ".join(arguments.words),
        arguments.game,
        arguments.board,
        arguments.dead,
        arguments.dialect,
        defs=read_definitions(arguments),
        ranking=arguments.ranking,
    )
    for note in hands.notes:
        tell(f"note: {note}")
    if arguments.list or arguments.stream:
        _list_hands(hands, arguments.format, streamed=arguments.stream)
    elif arguments.format == "text":
        _describe(hands)
    else:
        show_rows(arguments.format, COLUMNS, [_summary(hands)])
    return FINE


def _list_hands(hands: "Range", style: str, *, streamed: bool) -> None:
    try:
        weighted = hands.items() if streamed else hands.weights().items()
    except RangeError as error:
        raise RangeError(error.kind, f"{error.message}; add --stream") from None
    tell(_headline(hands))
    if not hands.count:
        tell(hands.explain_empty())
    if style != "text":
        rows = ({"hand": hand, "weight": weight} for hand, weight in weighted)
        show_rows(style, ("hand", "weight"), rows)
    elif _is_weighted(hands):
        for hand, weight in weighted:
            print(f"{hand}@{decimal_text(weight)}")
    else:
        for hand, _ in weighted:
            print(hand)


def _is_weighted(hands: "Range") -> bool:
    return hands.total_weight != 100 * hands.count


def _percent(share: float) -> str:
    if 0 < share < 0.0001:
        return "under 0.01%"
    return "over 99.99%" if 0.9999 < share < 1 else f"{share:.2%}"


def _headline(hands: "Range") -> str:
    live = " live" if hands.board or hands.dead else ""
    share = _percent(hands.weighted_count / (hands.possible or 1))
    return (
        f"{combos_text(hands.weighted_count)} combo{'s' * (hands.weighted_count != 1)}, "
        f"{share} of {hands.possible:,}{live} "
        f"({hands.game.title}, {hands.dialect} dialect)"
    )


def _summary(hands: "Range") -> Row:
    from ohscript.ranges.shortest import shortest_text
    from ohscript.ranges.summary import board_hits, class_shares

    is_holdem = hands.game.family == "holdem"
    has_hits = hands.board and hands.game.has_flop
    return {
        "range": hands.text,
        "game": hands.game.name,
        "board": cards_text(hands.board),
        "dead": cards_text(hands.dead),
        "dialect": hands.dialect,
        "count": hands.count,
        "possible": hands.possible,
        "share": hands.count / (hands.possible or 1),
        "weight": hands.total_weight,
        "empty": hands.empty_reason,
        "shortest": shortest_text(hands) if is_holdem else None,
        "notes": hands.notes,
        "grid": class_shares(hands) if is_holdem else None,
        "hits": [hit._asdict() for hit in board_hits(hands)] if has_hits else None,
    }


def _describe(hands: "Range") -> None:
    show(_headline(hands))
    if not hands.count:
        show(hands.explain_empty())
        return
    if _is_weighted(hands):
        show(f"that is by weight; {counted(hands.count, 'combo')} with any weight")
    if hands.game.family == "holdem":
        _show_starting_hands(hands)
    if hands.board and hands.game.has_flop:
        _show_hits(hands)


def _show_starting_hands(hands: "Range") -> None:
    from ohscript.ranges.shortest import shortest_text
    from ohscript.ranges.summary import class_shares

    show(f"shortest: {shortest_text(hands)}\n")
    shares = class_shares(hands)
    cells = {
        name: Cell(name, WHOLE) if share == 1 else Cell(f"{name}~", PART)
        for name, share in shares.items()
    }
    is_partial = min(shares.values()) < 1
    show_grid(cells, [Cell("~ only some combos, or at a lower weight", PART)] * is_partial)


def _show_hits(hands: "Range") -> None:
    from ohscript.ranges.summary import board_hits

    heading = f"on {cards_text(hands.board)}"
    groups = {"made": "best hand", "pair": "of these", "draw": "draws"}
    rows: list[Row] = []
    for hit in board_hits(hands):
        if hit.combos:
            figures = {"combos": combos_text(hit.combos), "share": _percent(hit.share)}
            rows.append({heading: groups.pop(hit.group, ""), "category": hit.category, **figures})
    show()
    show_table((heading, "category", "combos", "share"), rows, right=("combos", "share"))
