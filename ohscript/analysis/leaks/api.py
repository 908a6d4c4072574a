"""Running the search for leaks, stage by stage, here or on workers."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ohscript.analysis.improvement import plan_against
from ohscript.analysis.leaks import writing
from ohscript.analysis.leaks.alternatives import unseen_pot
from ohscript.analysis.leaks.confirm import (
    Confirmation,
    Evidence,
    Version,
    confirm_block,
    in_doubt,
)
from ohscript.analysis.leaks.result import LeaksResult
from ohscript.analysis.leaks.survey import Survey, survey_block
from ohscript.analysis.leaks.trials import Trials, futures_for
from ohscript.analysis.match.entrants import Player
from ohscript.analysis.progress import OnProgress, Progress, Steps, follow
from ohscript.analysis.stages import COMPARISON, Stages, check_request
from ohscript.files import StrPath
from ohscript.play.workers.blocks import THIS_PROCESS, Workers, kept_running
from ohscript.runtime.setup import Setup
from ohscript.symbols.context import Plugin

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from threading import Event

# Shares of the work. The first round of the search tries everything, and the early check after it
# is there for a run that is stopped.
_FIRST_ROUND, _LATER_ROUNDS = 0.08, (0.11, 0.13, 0.15)
_FIRST_HANDS = 0.13  # its share of the hands, which cost more in it
_CHANGED_HAND_WORK = 4000  # in a comparison
_FEW_HANDS = 5000  # a comparison of fewer says little
# Confirming goes in rounds too. All suspects are in the first, and then those still in doubt.
_EARLY_CHECK, _CHECK = (0.03,), (0.09, 0.07, 0.07, 0.07, 0.07, 0.07, 0.06)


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

    `hands` is roughly how many to search, and the confirming grows with it. `patch` names a new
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
        yield from run.search(_FIRST_ROUND)
        yield from run.check(_EARLY_CHECK, most=8, caution=2.5)
        for share in _LATER_ROUNDS:
            yield from run.search(share)
        yield from run.check(_CHECK, most=40, caution=1)
        result.finish(patch)
        if patch is not None and result.leaks:
            yield from stages.compare(Path(patch).stem, run.hands_to_compare())


class _Run:
    def __init__(self, result: LeaksResult, stages: Stages, hands: int | None) -> None:
        self._result, self._stages, self._hands = result, stages, hands
        self._plan = result.plan
        self.trials = Trials(self._plan)

    def search(self, share: float) -> Iterator[Progress]:
        result, rates, work = self._result, self.trials.rates(), 0
        # The work of the first round sets that of the others.
        hands = None
        if self._hands and not result.searched:
            hands = math.ceil(self._hands * _FIRST_HANDS)
        for block, done in self._stages.run(survey_block, Survey(self._plan, rates), share, hands):
            self.trials.add(block, rates)
            result.searched, work = result.searched + block.hands, work + block.work
            yield Progress(done, f"searching: {result.searched:,} hands")
        if hands:
            self._stages.work = work / share

    def check(self, rounds: Sequence[float], most: int, caution: float) -> Iterator[Progress]:
        result, groups = self._result, set(self.trials.turns)
        suspects, program = self.trials.suspects(caution, most), result.strategy.program
        number, versions = next(writing.free_numbers(program)), []
        for suspect in suspects:
            edits = writing.edits_for(
                program, [writing.change_for(program, suspect, groups, number)]
            )
            versions.append(Version(tuple(edits), suspect.group, futures_for(suspect)))
        evidence = [Evidence(unseen_pot(self._plan, each.alternative)) for each in suspects]
        hands, work, earlier_hands = 0, 0, result.confirmed_on
        for number, share in enumerate(rounds):
            dealing = (work - sum(each.work for each in evidence)) / max(1, hands)
            work_left = self._stages.work * sum(rounds[number:])
            if not (doubtful := in_doubt(evidence, dealing, work_left)):
                self._stages.skip(share)
                continue
            job = Confirmation(self._plan, [versions[index] for index in doubtful])
            for block, done in self._stages.run(confirm_block, job, share):
                for index, more in zip(doubtful, block.evidence, strict=True):
                    evidence[index] = evidence[index].merged(more)
                hands, work = hands + block.hands, work + block.work
                if hands > earlier_hands:
                    result.update(suspects, evidence[:], groups)
                yield Progress(done, f"confirming {len(doubtful)}: {hands:,} fresh hands")
        result.update(suspects, evidence, groups)

    def hands_to_compare(self) -> int:
        """Only the hands that the patch changes are played out, so a small patch affords more."""
        changed = sum(leak.share for leak in self._result.leaks)
        hands = self._stages.work * COMPARISON / _CHANGED_HAND_WORK / (0.06 + min(changed, 0.4))
        return max(int(hands), min(self._result.searched, _FEW_HANDS))
