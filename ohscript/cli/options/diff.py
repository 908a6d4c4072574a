"""The options that say which hands `diff` and `watch` compare on."""

import argparse

from ohscript.analysis.diff.run import Diff
from ohscript.cli.options.numbers import whole_number
from ohscript.cli.options.players import add_player_options, check_players
from ohscript.errors import Error
from ohscript.play.driver import Heroes
from ohscript.play.workers.blocks import THIS_PROCESS, Workers
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy


def add_hand_options(parser: argparse.ArgumentParser, hands: int) -> None:
    parser.add_argument(
        "histories", nargs="*", metavar="HISTORY", help="compare on these, not on dealt hands"
    )
    add = parser.add_argument_group("without a history").add_argument
    add("--hands", type=whole_number(1), metavar="N", help=f"how many to deal (default: {hands})")
    add(
        "--table",
        action="append",
        default=[],
        metavar="TEXT",
        help='as in a spot, such as "9max 40bb" or "6max PLO" (default: a mix of hold\'em tables)',
    )
    add_player_options(parser)
    parser.set_defaults(usual_hands=hands)


def new_diff(
    arguments: argparse.Namespace,
    old: Strategy,
    new: Strategy,
    setup: Setup,
    workers: Workers = THIS_PROCESS,
) -> Diff:
    if arguments.histories and (arguments.hands or arguments.table):
        raise Error("--hands and --table are for dealt hands, so they do not go with a history")
    check_players(arguments)
    return Diff(
        old,
        new,
        arguments.histories,
        setup,
        hands=arguments.hands or arguments.usual_hands,
        tables=arguments.table,
        heroes=Heroes(tuple(arguments.hero), arguments.all_players),
        workers=workers,
    )
