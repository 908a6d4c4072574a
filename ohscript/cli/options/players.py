"""The options that say whose turns in a history count."""

import argparse

from ohscript.errors import Error


def add_player_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("whose turns in a history").add_mutually_exclusive_group()
    group.add_argument(
        "--hero", action="append", default=[], metavar="NAME", help="default: the history's own"
    )
    group.add_argument("--all-players", action="store_true", help="everybody whose cards are known")


def check_players(arguments: argparse.Namespace) -> None:
    if arguments.hero and not arguments.histories:
        raise Error("--hero picks a player in a history, and no history is given")
