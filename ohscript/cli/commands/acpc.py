"""Play at a dealer of the Annual Computer Poker Competition, the research standard.

  ohscript acpc six-max localhost 18791 --game holdem.nolimit.2p.reverse_blinds.game

A save to the formula takes effect at the next hand. Without --game the dealer is taken to run
no-limit hold'em with blinds of 50/100 and stacks of 20,000 (10,000 with six players).
"""

import argparse
import socket

from ohscript.cli.options.formula import add_formula_options, read_setup, start_session
from ohscript.cli.output import FINE, add_format_option, counted, show, show_json, tell
from ohscript.errors import Error
from ohscript.files import read_text
from ohscript.game.hand import Hand
from ohscript.game.showdown import stakes
from ohscript.tools.hosts import acpc
from ohscript.tools.reload.hot_reload import HotReload, Version

_CONNECT_SECONDS = 10
_MAX_DEFINITION = 1 << 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("formula", metavar="FORMULA", help="a file, or a shipped strategy's name")
    parser.add_argument("host", metavar="HOST")
    parser.add_argument("port", metavar="PORT", type=int)
    parser.add_argument(
        "--game",
        default="nolimit",
        metavar="FILE",
        help="the dealer's .game file, or `limit` for the competition's fixed-limit game",
    )
    add_formula_options(parser)
    add_format_option(parser, csv=False)


def run(arguments: argparse.Namespace) -> int:
    definition = arguments.game
    if definition not in ("limit", "nolimit"):
        definition = read_text(definition, _MAX_DEFINITION).lower()
    acpc.check_definition(definition)
    setup = read_setup(arguments)
    address = f"{arguments.host}:{arguments.port}"
    hands, total = 0, 0.0
    with HotReload(
        arguments.formula, arguments.library, lenient=arguments.lenient, on_change=_tell_of
    ) as live:
        session = live.follow(start_session(live.strategy, setup))
        with _connect(arguments.host, arguments.port) as link:
            try:
                for hand in acpc.play(
                    link.makefile("rb"), link.makefile("wb"), session, setup, definition, tell
                ):
                    won = _won(hand)
                    hands, total = hands + 1, total + won / hand.table.big_blind
                    if arguments.format == "json":
                        show_json({"hand": hand.id, "won": won})
            except ConnectionError as error:
                raise Error(
                    f"the dealer at {address} was lost after {counted(hands, 'hand')}: {error}"
                ) from None
    summary = f"{counted(hands, 'hand')}, {total:+.1f} big blinds"
    (show if arguments.format == "text" else tell)(summary)
    return FINE


def _connect(host: str, port: int) -> socket.socket:
    try:
        link = socket.create_connection((host, port), _CONNECT_SECONDS)
    except (OSError, OverflowError, UnicodeError) as error:
        raise Error(f"no dealer answers at {host}:{port}: {error}") from None
    # Other players may think for minutes, and our short answers should not wait to be sent.
    link.settimeout(None)
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return link


def _won(hand: Hand) -> int:
    return hand.winnings.get(0, 0) - stakes(hand.betting)[0]


def _tell_of(version: Version) -> None:
    if version.error:
        tell(f"{version.error}\nthe last good version plays on")
    else:
        tell(f"version {version.number} plays from the next hand")
