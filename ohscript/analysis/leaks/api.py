"""Running the search for leaks, stage by stage, here or on workers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ohscript.analysis import patching
from ohscript.analysis.improvement import plan_against
from ohscript.analysis.leaks import writing
from ohscript.analysis.leaks.alternatives import unseen_pot
from ohscript.analysis.leaks.confirm import (
    Confirmation,
    Evidence,
    Version,
    confirm_block,
)
from ohscript.analysis.leaks.result import LeaksResult
from ohscript.analysis.leaks.survey import Focus, Survey, survey_block
from ohscript.analysis.leaks.suspects import Trials, futures_for
from ohscript.analysis.match.entrants import Player
from ohscript.analysis.progress import OnProgress, Progress, Steps, follow
from ohscript.analysis.stages import Stages, check_request
from ohscript.files import StrPath
from ohscript.play.workers.blocks import THIS_PROCESS, Workers, kept_running
from ohscript.runtime.setup import Setup
from ohscript.symbols.context import Plugin

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from threading import Event

    from ohscript.analysis.leaks.groups import Group

# Each stage's share of the work. The early look is there for a run that is stopped.
_EARLY_SEARCH, _SEARCH, _CLOSER_LOOK = 0.07, 0.31, 0.22
# Confirming goes in rounds. Each has its share, and the clearness that a suspect needs to be in it.
_EARLY_CHECK = ((0.03, -1),)
_CHECK = ((0.13, -1), (0.12, 0.3), (0.12, 1.3))
_SETTLED = 6  # standard errors, at which a suspect leaves the work to the doubtful ones
_BROAD = _EARLY_SEARCH + _SEARCH
_MOST_SUSPECTS = 40


def leaks(
    formula: Player,
    opponents: Iterable[Player] | Player,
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
) -> LeaksResult:
    """The changes to a formula's rules that gain against these opponents, the largest first.

    `hands` is the size of the broad search, and the later stages grow with it. `patch` names a new
    file for a copy with the changes, which is then compared with the original. `progress` is told
    the part that is done, and a few words. Setting `stop` gives the result so far. The rest is as
    in `match`, for cash games.
    """
    setup = Setup(seed, given, opponent_ranges=opponent_ranges or {}, plugins=plugins or {})
    result = LeaksResult(plan_against(formula, opponents, setup, table))
    follow(find_leaks(result, hands, Workers(jobs, scheduler, executor), patch), progress, stop)
    return result


def find_leaks(
    result: LeaksResult,
    hands: int | None = None,
    workers: Workers = THIS_PROCESS,
    patch: StrPath | None = None,
) -> Steps:
    """Fills `result`, and yields after each block of hands. Close it to stop."""
    check_request(result, hands, patch)
    with kept_running(workers) as workers:
        stages = Stages(result, workers, compares=patch is not None)
        run = _Run(result, stages, hands)
        yield from run.search(_EARLY_SEARCH)
        yield from run.check(_EARLY_CHECK, caution=2.5, most=_MOST_SUSPECTS // 4)
        yield from run.search(_SEARCH)
        suspects = run.trials.suspects(caution=0.7, most=_MOST_SUSPECTS * 3 // 2)
        if focus := run.trials.focus_on(suspects):
            yield from run.search(_CLOSER_LOOK, focus)
        yield from run.check(_CHECK, caution=1.5, most=_MOST_SUSPECTS)
        result.finish(patch)
        if patch is not None and result.leaks:
            yield from stages.compare(Path(patch).stem, run.hands_to_compare())


class _Run:
    def __init__(self, result: LeaksResult, stages: Stages, hands: int | None) -> None:
        self._result, self._stages, self._hands = result, stages, hands
        self._plan = result.plan
        self.trials = Trials(self._plan)
        self._broad_hands = self._broad_work = 0
        self._broad_share = 0.0

    def search(self, share: float, focus: "dict[Group, Focus] | None" = None) -> Iterator[Progress]:
        hands = round(self._hands * share / _BROAD) if self._hands and focus is None else None
        for block, done in self._stages.run(survey_block, Survey(self._plan, focus), share, hands):
            self.trials.add(block, focus)
            self._result.searched += block.hands
            if focus is None:
                self._broad_hands += block.hands
                self._broad_work += block.work
            yield Progress(done, f"searching: {self._result.searched:,} hands")
        if hands is not None:
            self._broad_share += share
            self._stages.work = self._broad_work / self._broad_share

    def check(
        self, rounds: Sequence[tuple[float, float]], caution: float, most: int
    ) -> Iterator[Progress]:
        result, groups = self._result, set(self.trials.turns)
        suspects, strategy = self.trials.suspects(caution, most), result.strategy
        number, versions = next(writing.free_numbers(strategy.program)), []
        for suspect in suspects:
            change = writing.change_for(strategy.program, suspect, groups, number)
            changed = patching.patched(strategy, writing.edits_for(strategy.program, [change]))
            futures = futures_for(suspect.group.street, suspect.frequency)
            versions.append(Version(changed, suspect.group, futures))
        evidence = [Evidence(unseen_pot(self._plan, each.alternative)) for each in suspects]
        hands, earlier_hands, still_open = 0, result.confirmed_on, list(range(len(suspects)))
        for share, least in rounds:
            still_open = [n for n in still_open if least < evidence[n].clearness < _SETTLED]
            if not still_open:
                break
            job = Confirmation(self._plan, [versions[index] for index in still_open])
            for block, done in self._stages.run(confirm_block, job, share):
                for index, more in zip(still_open, block.evidence, strict=True):
                    evidence[index] = evidence[index].merged(more)
                hands += block.hands
                if hands > earlier_hands:
                    result.update(suspects, evidence[:], groups)
                yield Progress(done, f"confirming {len(still_open)}: {hands:,} fresh hands")
        result.update(suspects, evidence, groups)

    def hands_to_compare(self) -> int:
        """Only the hands that the patch changes are played out, so a small patch affords more."""
        changed = sum(leak.share for leak in self._result.leaks)
        return 1 + int(self._broad_hands * 0.2 / (0.06 + min(changed, 0.4)))
