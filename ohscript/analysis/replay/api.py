"""`ohscript.replay`: the command's run, from Python."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any

from ohscript.analysis.replay.filters import read_filters, words_of
from ohscript.analysis.replay.report import Report
from ohscript.analysis.replay.rows import ReplayOptions, Row
from ohscript.analysis.replay.run import Replay
from ohscript.files import StrPath
from ohscript.histories import path_list
from ohscript.json_value import json_value
from ohscript.play.driver import Heroes
from ohscript.play.workers.blocks import Workers
from ohscript.runtime.players import require_player
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy, load
from ohscript.symbols.context import Plugin
from ohscript.symbols.statistics.tally import Statistics

if TYPE_CHECKING:
    from concurrent.futures import Executor


class ReplayResult:
    def __init__(self, report: Report, turns: list[Row]) -> None:
        self._report, self._turns = report, turns

    def rows(self) -> list[dict[str, Any]]:
        """A row for each turn, as `replay --format json` prints it."""
        return [json_value(turn.fields()) for turn in self._turns]

    def to_dict(self) -> dict[str, Any]:
        """The report, as `replay --summary --format json` prints it."""
        return dict(json_value(self._report.fields()))

    def __repr__(self) -> str:
        report = self._report
        games = "".join(f"\n  {game.kind}: {game.summary}" for game in report.games)
        skipped = sum(line.hands for line in report.skipped)
        return f"<Replay of {report.strategy}: {report.hands:,} hands, {skipped:,} skipped{games}>"


def replay(
    strategy: Strategy | StrPath,
    histories: StrPath | Iterable[StrPath],
    *,
    hero: str | Iterable[str] = (),
    all_players: bool = False,
    show: str | Iterable[str] = (),
    rows: bool = True,
    seed: int = 0,
    given: Mapping[str, float] | None = None,
    statistics: Statistics | None = None,
    opponent_ranges: Mapping[int, Any] | None = None,
    plugins: Mapping[str, Plugin] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    executor: "Executor | None" = None,
    **filters: Any,
) -> ReplayResult:
    """Put each turn of the histories to a strategy, and report where it differs and who won what.

    `filters` takes `hand`, `game`, `limit`, `tournament`, `seats`, `stakes`, `since`, `until`,
    `position`, `street`, `turn` and `rule`. `rows=False` keeps no turns, and so bounds the memory.
    """
    bot = strategy if isinstance(strategy, Strategy) else load(strategy)
    require_player(bot.program)
    setup = Setup(
        seed,
        given,
        statistics=statistics,
        opponent_ranges=opponent_ranges or {},
        plugins=plugins or {},
    )
    options = ReplayOptions(
        Heroes.named(hero, all_players),
        tuple(dict.fromkeys(words_of(show))),
        read_filters(bot.program, **filters),
        rows="all" if rows else "none",
    )
    run = Replay(bot, path_list(histories), setup, options, Workers(jobs, scheduler, executor))
    turns = []
    for event in chain.from_iterable(run.run()):
        if isinstance(event, Row):
            turns.append(event)
        else:
            event.warn()
    return ReplayResult(run.report(), turns)
