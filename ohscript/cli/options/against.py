"""`--against`, with which `diff` and `watch` end by saying whether the edit wins more."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any

from ohscript.analysis.diff.random_hands import table_of
from ohscript.analysis.match import MatchResult, api, summary
from ohscript.analysis.match.entrants import Player
from ohscript.analysis.match.plan import Plan, make_plan
from ohscript.cli.options.table import add_table_options, read_entrants, read_table
from ohscript.cli.progress import progress_bar
from ohscript.errors import Error
from ohscript.play.workers.blocks import THIS_PROCESS, Workers
from ohscript.runtime.setup import Setup

USUAL_CI, MOST_HANDS = 0.5, 100_000


def add_against_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("does the edit win more?").add_argument
    add(
        "--against",
        nargs="+",
        action="extend",
        default=[],
        metavar="PLAYER",
        help="also play both versions against these, as `match --compare` does",
    )
    add(
        "--until-ci",
        type=float,
        metavar="X",
        help=f"play until within X bb/100 (default: {USUAL_CI}, or {MOST_HANDS:,} hands)",
    )
    add_table_options(parser, "the table of --against")
    parser.set_defaults(game=None, ante=None, rake=None)


def comparison(
    arguments: argparse.Namespace, old: Player, new: Player, setup: Setup, names: Sequence[str] = ()
) -> MatchResult | None:
    """Not played yet. None without opponents. `names` replace those of the two versions."""
    table = {name: value for name, value in read_table(arguments).items() if value is not None}
    if not arguments.against:
        if stray := [*table, *["until_ci"] * (arguments.until_ci is not None)]:
            raise Error(f"--{stray[0].replace('_', '-')} needs opponents: name them with --against")
        return None
    entrants = read_entrants(arguments, [old, new, *arguments.against])
    for index, name in enumerate(names):
        entrants[index] = entrants[index]._replace(name=name)
    plan = make_plan(entrants, setup, compare=True, **_dealt_table(arguments.table) | table)
    _most_hands(arguments, plan)  # a bad --until-ci is refused before anything runs
    return MatchResult(plan)


def _dealt_table(texts: list[str]) -> dict[str, Any]:
    """The match is at the table where the decisions were compared, if one was named."""
    if len(texts) > 1:
        raise Error("--against plays at one table, so give one --table")
    if not texts:
        return {}
    table = table_of(texts[0]).betting.table
    depths = [seat.stack / table.big_blind for seat in table.seats if seat and seat.dealt]
    return {
        "seats": len(depths),
        "game": table.variant.value,
        "limit": table.limit.value,
        "stack": (min(depths), max(depths)),
        "ante": table.ante / table.big_blind,
    }


def _most_hands(arguments: argparse.Namespace, plan: Plan) -> int | None:
    hands = MOST_HANDS if arguments.until_ci is None else None
    return api.trials_wanted(plan, hands, arguments.until_ci)


def settle(
    arguments: argparse.Namespace,
    result: MatchResult,
    workers: Workers = THIS_PROCESS,
    is_stale: Callable[[], bool] = bool,
) -> None:
    """Plays the comparison, and shows its interval narrowing. It stops early if `is_stale`."""
    hands, precision = _most_hands(arguments, result.plan), arguments.until_ci or USUAL_CI
    with (
        progress_bar(hands) as advance,
        closing(api.play(result, hands, precision, workers)) as blocks,
    ):
        for _ in blocks:
            advance(result.trials, summary.so_far(result))
            if is_stale():
                return
