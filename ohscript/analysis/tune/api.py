"""Running the search for the best values, round by round, here or on workers."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ohscript.analysis.improvement import plan_against
from ohscript.analysis.match.entrants import Player
from ohscript.analysis.progress import OnProgress, Progress, Steps, follow
from ohscript.analysis.stages import Stages, check_request
from ohscript.analysis.tune.constants import Values, Vary
from ohscript.analysis.tune.result import TuneResult
from ohscript.analysis.tune.scores import Scores
from ohscript.analysis.tune.search import ValueSearch
from ohscript.analysis.tune.versions import VersionTrial, trial_block
from ohscript.files import StrPath
from ohscript.play.workers.blocks import THIS_PROCESS, Workers, kept_running
from ohscript.runtime.setup import Setup
from ohscript.symbols.context import Plugin

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from threading import Event

# Shares of the work. The early check is there for a run that is stopped.
_FIRST_ROUND, _EARLY_CHECK, _LATER_ROUNDS, _CHECK = 0.07, 0.04, (0.08, 0.1, 0.13, 0.28), 0.3
_FOR_MOVES = 0.15  # of a round, where several constants vary


def tune(
    formula: Player,
    opponents: Iterable[Player] | Player,
    vary: Vary,
    hands: int | None = None,
    *,
    patch: StrPath | None = None,
    seed: int = 0,
    given: Mapping[str, float] | None = None,
    plugins: Mapping[str, Plugin] | None = None,
    opponent_ranges: Mapping[int, Any] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    executor: "Executor | None" = None,
    progress: OnProgress | None = None,
    stop: "Event | None" = None,
    **table: Any,
) -> TuneResult:
    """The best values against these opponents, for functions whose body is a number.

    `vary` is as `{"f$margin": (0, 0.3)}`, with a step as a third number if wanted; or as
    `"f$margin=0..0.3"`, or a list of those. `hands` is for the search and the curves together.
    The rest is as in `leaks`.
    """
    setup = Setup(seed, given, opponent_ranges=opponent_ranges or {}, plugins=plugins or {})
    result = TuneResult(plan_against(formula, opponents, setup, table), vary)
    follow(find_values(result, hands, Workers(jobs, scheduler, executor), patch), progress, stop)
    return result


def find_values(
    result: TuneResult,
    hands: int | None = None,
    workers: Workers = THIS_PROCESS,
    patch: StrPath | None = None,
) -> Steps:
    """Fills `result`, and yields after each block of hands. Close it to stop."""
    check_request(result, hands, patch)
    # Only a comparison lets the players' memories follow the new values.
    compares = patch is not None or bool(result.plan.adapts)
    with kept_running(workers) as workers:
        stages = Stages(result, workers, compares=compares)
        run = _TuneRun(result, stages, hands)
        yield from run.search(_FIRST_ROUND)
        yield from run.check(_EARLY_CHECK)
        for share in _LATER_ROUNDS:
            yield from run.search(share)
        yield from run.check(_CHECK)
        result.finish(patch)
        if compares and result.has_changes:
            yield from stages.compare(Path(patch or "tuned").stem, result.confirmed_on)


class _TuneRun:
    def __init__(self, result: TuneResult, stages: Stages, hands: int | None) -> None:
        self._result, self._stages, self._hands = result, stages, hands
        self._search = ValueSearch(result.varied)

    def search(self, share: float) -> Iterator[Progress]:
        search, for_moves = self._search, share * _FOR_MOVES * (len(self._result.varied) > 1)
        scores = yield from self._try(search.lines(), share - for_moves)
        moves = search.moves(scores)
        if len(moves) > 1:
            search.choose(moves, (yield from self._try([*moves, search.old], for_moves)))
        else:
            search.best = moves[0]
            self._stages.skip(for_moves)

    def check(self, share: float) -> Iterator[Progress]:
        result, earlier_hands = self._result, self._result.confirmed_on
        for scores, done in self._play(self._search.lines(is_shown=True), share):
            if scores.hands > earlier_hands:
                result.update(scores)
            yield Progress(done, f"confirming: {scores.hands:,} fresh hands")
        result.update(scores)

    def _try(self, versions: Sequence[Values], share: float) -> Generator[Progress, None, Scores]:
        before = self._result.searched
        for scores, done in self._play(versions, share):
            self._result.searched = before + scores.hands
            yield Progress(done, f"searching: {self._result.searched:,} hands")
        return scores

    def _play(self, versions: Sequence[Values], share: float) -> Iterator[tuple[Scores, float]]:
        """The scores so far, after each block."""
        plan, scores = self._result.plan, None
        hands = self._hands and max(2 * plan.rotations, round(share * self._hands))
        trial = VersionTrial(plan, self._result.varied, list(dict.fromkeys(versions)))
        for block, done in self._stages.run(trial_block, trial, share, hands):
            scores = scores.merged(block.scores) if scores else block.scores
            yield scores, done
