"""Each player's share of the pot, for hands and ranges.

  ohscript equity AhKh QQ+
  ohscript equity AhKh "*" "*" --board Qh7h2c
  ohscript equity AsAh2s3h 15% --game plo8

`*` is a random hand. The answer is exact where that is quick, and is sampled otherwise.
"""

import argparse

from ohscript.cli.options.ranges import add_range_options, read_definitions
from ohscript.cli.output import (
    FINE,
    add_format_option,
    counted,
    show,
    show_rows,
    show_table,
    tell,
)
from ohscript.cli.progress import progress_bar
from ohscript.native.showdowns import RULES
from ohscript.odds.equity import DEFAULT_ERROR, Equity, equity
from ohscript.ranges.games import game_named

SHARES = ("equity", "win", "tie")
HI_LO_SHARES = ("equity", "scoop", "win", "tie", "low_win", "low_tie")
METHOD = ("exact", "trials", "standard_error")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("players", nargs="+", metavar="RANGE", help="2 to 10 hands or ranges")
    parser.add_argument("--game", default="holdem", help=f"{', '.join(RULES)} (default: holdem)")
    parser.add_argument("--board", default="", metavar="CARDS", help="or a range, such as K72")
    parser.add_argument("--dead", default="", metavar="CARDS", help="cards that are out of play")
    add_range_options(parser)
    method = parser.add_mutually_exclusive_group()
    method.add_argument("--exact", action="store_true", help="go through every deal, however long")
    method.add_argument("--trials", type=int, metavar="N", help="sample exactly this many deals")
    parser.add_argument(
        "--error",
        type=float,
        default=DEFAULT_ERROR,
        metavar="SHARE",
        help=f"the standard error at which sampling stops (default: {DEFAULT_ERROR})",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the sampled deals")
    add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    with progress_bar(1) as advance:
        result = equity(
            arguments.players,
            arguments.game,
            arguments.board,
            arguments.dead,
            True if arguments.exact else None if arguments.trials is None else False,
            error=arguments.error,
            trials=arguments.trials,
            seed=arguments.seed,
            dialect=arguments.dialect,
            defs=read_definitions(arguments),
            ranking=arguments.ranking,
            progress=lambda part: advance(part, ""),
        )
    for note in result.notes:
        tell(f"note: {note}")
    shares = HI_LO_SHARES if game_named(arguments.game).hi_lo else SHARES
    rows = [
        {"range": text, "dialect": result.dialects[player] or "generic"}
        | {name: getattr(result, name)[player] for name in shares}
        | {name: getattr(result, name) for name in METHOD}
        for player, text in enumerate(arguments.players)
    ]
    if arguments.format != "text":
        show_rows(arguments.format, list(rows[0]), rows)
        return FINE
    show(_heading(arguments, result))
    percents = [row | {name: f"{row[name]:.2%}" for name in shares} for row in rows]
    show_table(("range", *shares, "dialect"), percents, right=shares)
    return FINE


def _heading(arguments: argparse.Namespace, result: Equity) -> str:
    question = game_named(arguments.game).title
    question += f" on {arguments.board}" if arguments.board else ""
    question += f", with {arguments.dead} dead" if arguments.dead else ""
    if result.exact:
        return f"{question}: exact"
    deals = counted(result.trials, "deal")
    return f"{question}: sampled, {deals}, standard error {100 * result.standard_error:.2g}%"
