"""`ohscript.diff`: the command's run, from Python."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any

from ohscript.analysis.diff.run import HANDS, Diff, DiffReport
from ohscript.errors import Error
from ohscript.files import StrPath
from ohscript.histories import path_list
from ohscript.play.driver import Heroes
from ohscript.play.workers.blocks import Workers
from ohscript.runtime.players import require_player
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy, load
from ohscript.symbols.context import Plugin
from ohscript.symbols.statistics.tally import Statistics

if TYPE_CHECKING:
    from concurrent.futures import Executor


def diff(
    old: Strategy | StrPath,
    new: Strategy | StrPath,
    histories: StrPath | Iterable[StrPath] = (),
    hands: int | None = None,
    *,
    table: str | Iterable[str] = (),
    hero: str | Iterable[str] = (),
    all_players: bool = False,
    seed: int = 0,
    given: Mapping[str, float] | None = None,
    statistics: Statistics | None = None,
    opponent_ranges: Mapping[int, Any] | None = None,
    plugins: Mapping[str, Plugin] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    executor: "Executor | None" = None,
) -> DiffReport:
    """The decisions that an edit changes, grouped by the rule responsible.

    Without `histories` it deals `hands` hands, at each `table` such as "9max 40bb".
    """
    paths, heroes = path_list(histories), Heroes.named(hero, all_players)
    if paths and (hands is not None or table):
        raise Error("`hands` and `table` are for dealt hands, so they do not go with a history")
    if heroes.names and not paths:
        raise Error("`hero` picks a player in a history, and no history is given")
    if hands is not None and hands < 1:
        raise Error(f"`hands` is at least 1, not {hands}")
    before, after = (bot if isinstance(bot, Strategy) else load(bot) for bot in (old, new))
    require_player(before.program)
    require_player(after.program)
    run = Diff(
        before,
        after,
        paths,
        Setup(
            seed,
            given,
            statistics=statistics,
            opponent_ranges=opponent_ranges or {},
            plugins=plugins or {},
        ),
        heroes=heroes,
        hands=hands or HANDS,
        tables=[table] if isinstance(table, str) else list(table),
        workers=Workers(jobs, scheduler, executor),
    )
    for skip in chain.from_iterable(run.run()):
        skip.warn()
    return run.report()
