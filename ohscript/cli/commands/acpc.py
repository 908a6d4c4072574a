"""Play at a dealer of the Annual Computer Poker Competition, the research standard.

  ohscript acpc six-max localhost 18791 --game-file holdem.nolimit.2p.reverse_blinds.game

A save to the formula takes effect at the next hand. Without --game-file the dealer is taken
to run no-limit hold'em with blinds of 50/100 and stacks of 20,000 (10,000 with six players).
Ctrl-C prints the result so far.
"""

import argparse
import sys
from contextlib import closing
from functools import cache

from ohscript.cli.options.formula import (
    add_formula_argument,
    add_formula_options,
    read_setup,
)
from ohscript.cli.options.live import playing
from ohscript.cli.options.numbers import LAST_PORT, whole_number
from ohscript.cli.output import (
    BAD_INPUT,
    FINE,
    INTERRUPTED,
    add_format_option,
    counted,
    show,
    show_json,
    tell,
)
from ohscript.errors import Error
from ohscript.game.showdown import stakes
from ohscript.histories.acpc_game import read_definition
from ohscript.hosts import acpc
from ohscript.hosts.acpc_link import DealerConnection

_USUAL_GAMES = {"nl": "nolimit", "fl": "limit"}


def configure(parser: argparse.ArgumentParser) -> None:
    add_formula_argument(parser)
    parser.add_argument("host", metavar="HOST")
    parser.add_argument("port", metavar="PORT", type=whole_number(1, LAST_PORT))
    game = parser.add_mutually_exclusive_group()
    game.add_argument("--game-file", metavar="FILE", help="the dealer's .game file")
    game.add_argument(
        "--limit",
        choices=_USUAL_GAMES,
        default="nl",
        help="of the competition's game (default: nl)",
    )
    add_formula_options(parser)
    add_format_option(parser, csv=False)


def run(arguments: argparse.Namespace) -> int:
    file = arguments.game_file
    definition = _USUAL_GAMES[arguments.limit] if file is None else read_definition(file)
    setup = read_setup(arguments)
    hands, big_blinds, status = 0, 0.0, FINE
    with (
        playing(arguments) as live,
        closing(DealerConnection(arguments.host, arguments.port)) as link,
    ):
        try:
            for hand in acpc.play(link, live, setup, definition, cache(tell)):
                won = hand.winnings.get(0, 0) - stakes(hand.betting)[0]
                hands, big_blinds = hands + 1, big_blinds + won / hand.table.big_blind
                if arguments.format == "json":
                    show_json({"hand": hand.id, "won": won})
                    sys.stdout.flush()
        except KeyboardInterrupt:
            status = INTERRUPTED
        except Error as error:
            tell(f"error: {error}")
            status = BAD_INPUT
    if hands or status == FINE:
        summary = f"{counted(hands, 'hand')}, {big_blinds:+.1f} big blinds"
        (show if arguments.format == "text" else tell)(summary)
    return status
