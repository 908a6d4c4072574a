"""The options that say which hands `diff` and `watch` compare on."""

import argparse

from ohscript.errors import Error
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy
from ohscript.tools.diff.run import Diff
from ohscript.tools.workers.blocks import THIS_PROCESS, Workers


def add_hand_options(parser: argparse.ArgumentParser, hands: int) -> None:
    parser.add_argument(
        "histories", nargs="*", metavar="HISTORY", help="compare on these, not on dealt hands"
    )
    add = parser.add_argument_group("without a history").add_argument
    add("--hands", type=positive, metavar="N", help=f"how many to deal (default: {hands})")
    add(
        "--table",
        action="append",
        default=[],
        metavar="TEXT",
        help='as in a spot, such as "9max 40bb" or "6max PLO" (default: a mix of hold\'em tables)',
    )
    add = parser.add_argument_group("with a history").add_mutually_exclusive_group().add_argument
    add("--hero", action="append", default=[], metavar="NAME", help="default: the history's own")
    add("--all-players", action="store_true", help="everybody whose cards are known")
    parser.set_defaults(usual_hands=hands)


def positive(text: str) -> int:
    if not text.isdecimal() or len(text) > 12 or not int(text):
        raise argparse.ArgumentTypeError(f"write a whole number above 0, not {text!r}")
    return int(text)


def new_diff(
    arguments: argparse.Namespace,
    old: Strategy,
    new: Strategy,
    setup: Setup,
    workers: Workers = THIS_PROCESS,
) -> Diff:
    if arguments.histories and (arguments.hands or arguments.table):
        raise Error("--hands and --table are for dealt hands, so they do not go with a history")
    if arguments.hero and not arguments.histories:
        raise Error("--hero picks a player in a history, and no history is given")
    return Diff(
        old,
        new,
        arguments.histories,
        setup,
        hands=arguments.hands or arguments.usual_hands,
        tables=arguments.table,
        players=None if arguments.all_players else arguments.hero,
        workers=workers,
    )
