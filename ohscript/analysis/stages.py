"""A search for a better formula, as stages that each have their own deals and share of the work.

A stage ends on a count of work or of hands, never on the clock, so its result is the same with any
workers. No stage sees another's deals or those of a match, so a later one can judge an earlier one.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import count
from typing import Protocol, TypeVar

from ohscript.analysis import patching
from ohscript.analysis.improvement import Improvement
from ohscript.analysis.match import MatchResult
from ohscript.analysis.match.api import play
from ohscript.analysis.match.play import WarmUp
from ohscript.analysis.match.tables import BlockOrder
from ohscript.analysis.progress import Progress
from ohscript.errors import Error
from ohscript.files import StrPath
from ohscript.play.driver import TableMemory
from ohscript.play.records import note
from ohscript.play.workers.blocks import Workers, run_blocks

# About two minutes of one core, in the units of `Walk.work`.
USUAL_WORK = 100_000_000
# The share of the work for comparing the changed formula with the original, on top of the rest.
COMPARISON = 0.15
_DEALS_A_STAGE = 10**9
_MEMORIES = 40


class PlayedBlock(Protocol):
    @property
    def hands(self) -> int: ...

    @property
    def work(self) -> int: ...

    @property
    def failures(self) -> dict[str, str]: ...


Job = TypeVar("Job")
Block = TypeVar("Block", bound=PlayedBlock)


def check_request(result: Improvement, hands: int | None, patch: StrPath | None) -> None:
    """Before the run, so that a bad name is not found out after it."""
    if patch is not None:
        patching.check_copy(result.strategy, patch)
    if hands is not None and hands < 1:
        raise Error("the number of hands must be above 0")


class Stages:
    def __init__(self, result: Improvement, workers: Workers, *, compares: bool) -> None:
        self._result, self._plan, self._workers = result, result.plan, workers
        self.work = float(USUAL_WORK)  # of a whole run
        self._whole = 1 + COMPARISON * compares
        self._done = 0.0  # the shares of the stages that are over
        self._numbers = count(1)
        self._warm_up, self._memories = WarmUp(self._plan), list[list[TableMemory]]()

    def run(
        self,
        play_block: Callable[[Job, BlockOrder], Block],
        job: Job,
        share: float,
        hands: int | None = None,
    ) -> Iterator[tuple[Block, float]]:
        """Blocks with the run's progress, for so many hands, or else for a share of the work."""
        orders, part = self._orders(next(self._numbers), hands), 0.0
        with closing(run_blocks(play_block, job, orders, self._workers)) as blocks:
            for block in blocks:
                part += block.hands / hands if hands else block.work / (share * self.work)
                for message, spot in block.failures.items():
                    note(self._result.failures, message, spot)
                yield block, (self._done + share * min(1, part)) / self._whole
                if part >= 1:
                    break
        self._done += share

    def skip(self, share: float) -> None:
        self._done += share

    def compare(self, name: str, hands: int) -> Iterator[Progress]:
        """Plays the changed formula against the original, as `match --compare` does."""
        plan, patched = self._plan, self._result.patched()
        old, *opponents = plan.entrants
        name = name if name != old.name else f"{name} (patched)"
        new = old._replace(name=name, plays=patched, remembers=bool(patched.program.remembers()))
        field = tuple(entrant + 1 for entrant in plan.lineups[0][1:])
        plan = replace(plan, entrants=(old, new, *opponents), lineups=((0, *field), (1, *field)))
        comparison = self._result.comparison = MatchResult(plan)
        with closing(play(comparison, hands, None, self._workers)) as blocks:
            for _ in blocks:
                done = (1 + COMPARISON * min(1, comparison.trials / hands)) / self._whole
                yield Progress(done, f"comparing the two versions: {comparison.trials:,} hands")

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
