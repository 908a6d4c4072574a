"""The options of every command that deals hands to a table of players."""

import argparse
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ohscript.analysis.match.entrants import Entrant, Player, enter
from ohscript.analysis.match.plan import GAMES
from ohscript.cli.options.formula import load_strategy
from ohscript.runtime.strategy import Strategy, load

_OPTIONS = (
    "seats",
    "game",
    "limit",
    "stack",
    "blinds",
    "ante",
    "rake",
    "rake_cap",
    "session_hands",
)


def add_table_options(parser: argparse.ArgumentParser, title: str = "the table") -> None:
    add = parser.add_argument_group(title).add_argument
    add("--seats", type=int, metavar="N", help="2 to 10; the opponents repeat to fill them")
    add("--game", choices=GAMES, default="holdem")
    add("--limit", choices=("nl", "pl", "fl"), help="default: nl, and pl in Omaha")
    add(
        "--stack",
        metavar="BB",
        help="such as 100, or 20-200 for mixed depths (default: 100; sit-and-go: 75)",
    )
    add(
        "--blinds",
        type=_blinds,
        metavar="SB/BB",
        help="default: 50/100, and 10/20 at first in a sit-and-go",
    )
    add("--ante", type=float, default=0, metavar="BB")
    add("--rake", type=float, default=0, metavar="PERCENT", help="of each pot that sees a flop")
    add("--rake-cap", type=float, metavar="BB", help="the most rake in one hand")
    add(
        "--session-hands",
        type=int,
        metavar="N",
        help="players forget all every N hands (default: they know their table)",
    )


def _blinds(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d{1,9})/(\d{1,9})", text)):
        raise argparse.ArgumentTypeError(f"write whole chips, as in 50/100, not {text!r}")
    return int(found[1]), int(found[2])


def read_table(arguments: argparse.Namespace) -> dict[str, Any]:
    """As `make_plan` takes them."""
    return {name: getattr(arguments, name) for name in _OPTIONS}


def read_entrants(arguments: argparse.Namespace, players: Iterable[Player]) -> list[Entrant]:
    def loader(name: str) -> Strategy:
        # `--library` is for the user's files. It would change how a shipped opponent plays.
        return load_strategy(arguments, name) if Path(name).is_file() else load(name)

    return enter(players, loader)
