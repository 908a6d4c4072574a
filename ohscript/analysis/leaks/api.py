"""Running the search for leaks, stage by stage, here or on workers."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ohscript.analysis import patching
from ohscript.analysis.leaks import writing
from ohscript.analysis.leaks.alternatives import unseen_pot
from ohscript.analysis.leaks.confirm import (
    Confirmation,
    ConfirmedBlock,
    Evidence,
    Version,
    confirm_block,
)
from ohscript.analysis.leaks.result import LeaksResult
from ohscript.analysis.leaks.survey import Focus, Survey, SurveyBlock, survey_block
from ohscript.analysis.leaks.suspects import Trials, futures_for
from ohscript.analysis.match import MatchResult
from ohscript.analysis.match.api import play
from ohscript.analysis.match.entrants import Player, enter
from ohscript.analysis.match.plan import make_plan
from ohscript.analysis.match.play import WarmUp
from ohscript.analysis.match.tables import BlockOrder
from ohscript.analysis.progress import OnProgress, Progress, Steps, follow
from ohscript.errors import Error
from ohscript.files import StrPath
from ohscript.play.driver import TableMemory
from ohscript.play.records import note
from ohscript.play.workers.blocks import THIS_PROCESS, Workers, run_blocks
from ohscript.runtime.setup import Setup
from ohscript.symbols.context import Plugin

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from threading import Event

    from ohscript.analysis.leaks.groups import Group

Job = TypeVar("Job")
Block = TypeVar("Block", SurveyBlock, ConfirmedBlock)

# About two minutes of one core, in the units of `Walk.work`.
USUAL_WORK = 115_000_000
# Each stage's share of the work. The early look is there for a run that is stopped.
_EARLY_SEARCH, _SEARCH, _CLOSER_LOOK = 0.07, 0.31, 0.22
# Confirming goes in rounds. Each has its share, and the clearness that a suspect needs to be in it.
_EARLY_CHECK = ((0.03, -1),)
_CHECK = ((0.13, -1), (0.12, 0.3), (0.12, 1.3))
_SETTLED = 6  # standard errors, at which a suspect leaves the work to the doubtful ones
_BROAD = _EARLY_SEARCH + _SEARCH
_COMPARISON = 0.15  # on top of those
_MOST_SUSPECTS = 40
# Each stage has its own run of deals, and none has those of a match.
_DEALS_A_STAGE = 10**9
_MEMORIES = 40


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
    several = isinstance(opponents, Iterable) and not isinstance(opponents, str)
    players: list[Any] = [formula, *(opponents if several else [opponents])]  # type: ignore[misc]
    setup = Setup(seed, given, opponent_ranges=opponent_ranges or {}, plugins=plugins or {})
    result = LeaksResult(make_plan(enter(players), setup, **table))
    follow(find_leaks(result, hands, Workers(jobs, scheduler, executor), patch), progress, stop)
    return result


def find_leaks(
    result: LeaksResult,
    hands: int | None = None,
    workers: Workers = THIS_PROCESS,
    patch: StrPath | None = None,
) -> Steps:
    """Fills `result`, and yields after each block of hands. Close it to stop."""
    if hands is not None and hands < 1:
        raise Error("the number of hands must be above 0")
    if patch is not None:
        patching.check_copy_path(patch)
        patching.check_copy_folder(result.strategy, patch)
    run = _Run(result, hands, workers, 1 + _COMPARISON * (patch is not None))
    yield from run.search(_EARLY_SEARCH)
    yield from run.check(_EARLY_CHECK, caution=2.5, most=_MOST_SUSPECTS // 4)
    yield from run.search(_SEARCH)
    if focus := run.trials.focus_on(run.trials.suspects(caution=0.7, most=_MOST_SUSPECTS * 3 // 2)):
        yield from run.search(_CLOSER_LOOK, focus)
    yield from run.check(_CHECK, caution=1.5, most=_MOST_SUSPECTS)
    result.is_finished = True
    if patch is not None:
        result.write_patch(patch)
        if result.leaks:
            yield from run.compare(Path(patch).stem)


class _Run:
    def __init__(
        self, result: LeaksResult, hands: int | None, workers: Workers, whole: float
    ) -> None:
        self._result, self._hands, self._workers, self._whole = result, hands, workers, whole
        self._plan = result.plan
        self.trials = Trials(self._plan)
        self._stages = count(1)
        self._done = 0.0  # the shares of the stages that are over
        self._work = float(USUAL_WORK)  # of a whole run
        self._broad_hands = self._broad_work = 0
        self._broad_share = 0.0
        self._warm_up, self._memories = WarmUp(self._plan), list[list[TableMemory]]()

    def search(self, share: float, focus: "dict[Group, Focus] | None" = None) -> Iterator[Progress]:
        hands = round(self._hands * share / _BROAD) if self._hands and focus is None else None
        for block, done in self._stage(survey_block, Survey(self._plan, focus), share, hands):
            self.trials.add(block, focus)
            self._result.searched += block.hands
            if focus is None:
                self._broad_hands += block.hands
                self._broad_work += block.work
            yield Progress(done, f"searching: {self._result.searched:,} hands")
        if hands is not None:
            self._broad_share += share
            self._work = self._broad_work / self._broad_share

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
            for block, done in self._stage(confirm_block, job, share):
                for index, more in zip(still_open, block.evidence, strict=True):
                    evidence[index] = evidence[index].merged(more)
                hands += block.hands
                if hands > earlier_hands:
                    result.update(suspects, evidence[:], groups)
                yield Progress(done, f"confirming {len(still_open)}: {hands:,} fresh hands")
        result.update(suspects, evidence, groups)

    def compare(self, name: str) -> Iterator[Progress]:
        """As `match --compare`, whose deals the search has not seen."""
        plan, patched = self._plan, self._result.patched()
        old, *opponents = plan.entrants
        name = name if name != old.name else f"{name} (patched)"
        new = old._replace(name=name, plays=patched, remembers=bool(patched.program.remembers()))
        field = tuple(entrant + 1 for entrant in plan.lineups[0][1:])
        plan = replace(plan, entrants=(old, new, *opponents), lineups=((0, *field), (1, *field)))
        comparison = self._result.comparison = MatchResult(plan)
        # Only the hands that the patch changes are played out, so a small patch affords more.
        changed = sum(leak.share for leak in self._result.leaks)
        hands = 1 + int(self._broad_hands * 0.2 / (0.06 + min(changed, 0.4)))
        with closing(play(comparison, hands, None, self._workers)) as blocks:
            for _ in blocks:
                done = (1 + _COMPARISON * min(1, comparison.trials / hands)) / self._whole
                yield Progress(done, f"comparing the patch: {comparison.trials:,} hands")

    def _stage(
        self,
        play_block: Callable[[Job, BlockOrder], Block],
        job: Job,
        share: float,
        hands: int | None = None,
    ) -> Iterator[tuple[Block, float]]:
        """Blocks with the run's progress, for so many hands, or else for a share of the work."""
        orders, part = self._orders(next(self._stages), hands), 0.0
        with closing(run_blocks(play_block, job, orders, self._workers)) as blocks:
            for block in blocks:
                part += block.hands / hands if hands else block.work / (share * self._work)
                for message, spot in block.failures.items():
                    note(self._result.failures, message, spot)
                yield block, (self._done + share * min(1, part)) / self._whole
                if part >= 1:
                    break
        self._done += share

    def _orders(self, stage: int, hands: int | None) -> Iterator[BlockOrder]:
        size = self._plan.block_size
        wanted = _DEALS_A_STAGE if hands is None else max(1, -(-hands // self._plan.rotations))
        deals = range(stage * _DEALS_A_STAGE, stage * _DEALS_A_STAGE + wanted)
        for number, start in enumerate(range(0, wanted, size)):
            # Workers take blocks ahead, so a block's memories must follow from its number alone.
            if len(self._memories) == number < _MEMORIES:
                self._memories.append(self._warm_up.memories(10 * number))
            yield BlockOrder(
                number, deals[start : start + size], self._memories[number % _MEMORIES]
            )
