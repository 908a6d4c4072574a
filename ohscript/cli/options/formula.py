"""The options of every command that runs a formula, and what they turn into."""

import argparse
import math
import sys
from collections import Counter
from pathlib import Path

from ohscript.cli.output import tell
from ohscript.errors import Error
from ohscript.files import MEGABYTE, read_text, text_of
from ohscript.game.state import GameState
from ohscript.runtime.players import require_player
from ohscript.runtime.session import Session
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy, load, no_formula

SHOWN_WARNINGS = 2
SPOT_HELP = (
    'spot text, such as "AhKh on Qh7h2c" or "6max 100bb; BTN AhKh; UTG raise 3"; '
    "or a JSON state, its file, or - for standard input"
)


def add_formula_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("formula", metavar="FORMULA", help="a file, or a shipped strategy's name")


def add_library_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--library",
        action="append",
        default=[],
        metavar="FILE",
        help="a formula, or a folder of them, to load beneath this one; the later wins",
    )


def add_load_options(parser: argparse.ArgumentParser) -> None:
    add_library_option(parser)
    parser.add_argument(
        "--lenient",
        action="store_true",
        help="let a function that has an error read 0, and play the rest",
    )


def add_formula_options(parser: argparse.ArgumentParser) -> None:
    add_load_options(parser)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of all random draws")
    parser.add_argument("--tablemap", metavar="MAP", help="a .tm file, or a shipped map's name")
    parser.add_argument("--title", metavar="TEXT", help="the table window's title")
    parser.add_argument(
        "--flag",
        action="append",
        default=[],
        type=int,
        metavar="N",
        help="switch on the flag fN, 0 to 19",
    )
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        type=_pin,
        metavar="NAME=VALUE",
        help="pin a symbol or function, as in prwin=0.6",
    )
    parser.add_argument(
        "--stats-from",
        action="extend",
        nargs="+",
        default=[],
        metavar="HISTORY",
        help="hand histories that the pt_ statistics start from",
    )


def add_spot_option(parser: argparse.ArgumentParser, *, required: bool = True) -> None:
    parser.add_argument("--spot", required=required, help=SPOT_HELP)


def line_and_file(text: str) -> tuple[int, str]:
    file, _, line = text.rpartition(":")
    if not line.isdecimal() or len(line) > 9:
        raise argparse.ArgumentTypeError(f"write a line's number, or FILE:LINE, not {text!r}")
    return int(line), file


def _pin(text: str) -> tuple[str, float]:
    name, _, value = map(str.strip, text.partition("="))
    try:
        number = float({"true": "1", "false": "0"}.get(value.lower(), value))
    except ValueError:
        number = math.nan
    if not name or not math.isfinite(number):
        raise argparse.ArgumentTypeError(
            f"write a name and a number, as in prwin=0.6, not {text!r}"
        )
    return name, number


def load_strategy(arguments: argparse.Namespace, formula: str | None) -> Strategy:
    layers = [*arguments.library, *([] if formula is None else [formula])]
    if not layers:
        return no_formula()
    strategy = load(layers[-1], layers[:-1], lenient=arguments.lenient)
    tell_load_warnings(arguments, strategy)
    return strategy


def load_player(arguments: argparse.Namespace, formula: str) -> Strategy:
    """As `load_strategy`, for a command that needs decisions."""
    strategy = load_strategy(arguments, formula)
    require_player(strategy.program)
    return strategy


def tell_load_warnings(arguments: argparse.Namespace, strategy: Strategy) -> None:
    """A few in full, and of more only their number, unless `--lenient`."""
    # How each list was read is for `check` to say, not for every run.
    findings = [found for found in strategy.diagnostics if found.code != "range-dialect"]
    if arguments.lenient or len(findings) <= SHOWN_WARNINGS:
        for finding in findings:
            tell(finding)
    else:
        for file, count in Counter(finding.file for finding in findings).items():
            kinds = "warning or note" if count == 1 else "warnings and notes"
            tell(f"{file}: {count:,} {kinds}; `ohscript check` on that file shows them")


def read_setup(arguments: argparse.Namespace) -> Setup:
    tablemap = None
    if arguments.tablemap:
        from ohscript.tablemap import load_tablemap

        tablemap = load_tablemap(arguments.tablemap)
    setup = Setup(
        arguments.seed, dict(arguments.set), tuple(arguments.flag), arguments.title, tablemap
    )
    if arguments.stats_from:
        from ohscript.histories import read_hands
        from ohscript.symbols.statistics.tally import Statistics

        statistics = Statistics()
        for path in arguments.stats_from:
            for hand in read_hands(path, on_skip=lambda skip: tell(f"skipped: {skip}")):
                statistics.record(hand)
        setup = setup._replace(statistics=statistics)
    return setup.checked()


def setup_files(arguments: argparse.Namespace) -> list[str]:
    """What `read_setup` reads, for an output to keep clear of."""
    from ohscript.histories.sources import Sources

    return [*filter(None, [arguments.tablemap]), *Sources(arguments.stats_from).files]


def start_session(strategy: Strategy, setup: Setup) -> Session:
    return Session(strategy, setup, on_warning=tell)


def read_spot(text: str) -> GameState:
    if text == "-":
        data = sys.stdin.buffer.read(MEGABYTE + 1)
        if len(data) > MEGABYTE:
            raise Error("the spot on standard input is larger than the limit of 1 MB")
        text = text_of(data)
    elif Path(text).suffix.lower() == ".json":
        return GameState.from_json(read_text(text, MEGABYTE))
    is_json = text.lstrip("\ufeff \t\r\n").startswith("{")
    return GameState.from_json(text) if is_json else GameState.parse(text)
