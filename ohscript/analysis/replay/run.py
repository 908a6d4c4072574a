"""A replay from start to end."""

from collections.abc import Generator, Iterable, Sequence

from ohscript.analysis.replay.replayer import Replayer
from ohscript.analysis.replay.report import Report, likeliest_names, make_report
from ohscript.analysis.replay.rows import ReplayOptions, Row
from ohscript.analysis.replay.tally import NO_DATE, NO_HERO, ReplayTally
from ohscript.errors import HistoryError, did_you_mean
from ohscript.files import StrPath
from ohscript.histories import Reading, Skip
from ohscript.histories.record import NOT_A_HISTORY
from ohscript.play.hand_run import HandRun
from ohscript.play.workers.blocks import THIS_PROCESS, Workers
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy


class Replay(HandRun[ReplayTally, Row | Skip]):
    """Go through `run()`, and then ask for the `report()`."""

    def __init__(
        self,
        strategy: Strategy,
        paths: Iterable[StrPath],
        setup: Setup | None = None,
        options: ReplayOptions | None = None,
        workers: Workers = THIS_PROCESS,
    ) -> None:
        self.reading, self._options = Reading(paths), options or ReplayOptions()
        replayer = Replayer((strategy,), setup or Setup(), self._options)
        tally = ReplayTally(self._options)
        super().__init__(replayer, tally, self.reading, workers, self._options.show)

    def run(self) -> Generator[Sequence[Row | Skip], None, None]:
        yield from super().run()
        self._check_something_matched()

    def report(self) -> Report:
        return make_report(
            self.study.strategies[0], self._options, self.tally, self.reading.duplicates
        )

    def _check_something_matched(self) -> None:
        tally, options = self.tally, self._options
        if tally.games_left_out and not tally.hands:
            games = (f"  {game}: {hands:,}" for game, hands in tally.games_left_out.most_common())
            undated = f" ({tally.passed_over[NO_DATE]:,} have no date)" * (
                NO_DATE in tally.passed_over
            )
            problem = f"no hand matches the filters{undated}. The hands are of these games:"
            raise HistoryError("\n".join((problem, *games)))
        if not (tally.hands or options.filters.hands or tally.skips.keys() - {NOT_A_HISTORY}):
            raise HistoryError("no hands were found")
        if missing := sorted(set(options.filters.hands) - tally.hands_found):
            raise HistoryError(f"no hand has the id {missing[0]}: `ohscript hands` lists them")
        if tally.hands_with_player:
            return
        if options.heroes.names and tally.hands:
            name = next(iter(options.heroes.names))
            problem = f"`{name}` is not dealt into any hand{did_you_mean(name, tally.names)}"
        elif tally.passed_over[NO_HERO]:
            problem = "the history does not say who hero is: give --hero NAME or --all-players"
        else:
            return
        lines = (
            f"  {name}: {hands:,} of {tally.hands:,} hands, cards known in {known:,}"
            for name, hands, known in likeliest_names(tally)
        )
        raise HistoryError("\n".join((problem, "The likeliest names:", *lines)))
