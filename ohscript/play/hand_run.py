"""A run over many recorded hands: in this process, or as blocks on workers.

A `Study` says what to do with each hand and what to count. Workers never change its result.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import repeat
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from ohscript.game.hand import Hand
from ohscript.histories import RawHand, Reading, Skip, fingerprint, parse_all
from ohscript.play.driver import Driver
from ohscript.play.workers.blocks import Workers, batches, run_blocks
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy

HANDS_PER_BLOCK = 200
# Doing one kind of work for this many hands is kindest to the processor's caches.
_HANDS_AT_ONCE = 64

Numbered = Sequence[tuple[int, Hand | Skip]]  # the numbers grow from hand to hand


class Tally(Protocol):
    def empty(self) -> Self:
        """One for a later block to count in."""

    def merge(self, later: Self) -> None: ...


T = TypeVar("T", bound=Tally)
Event = TypeVar("Event", covariant=True)
_T = TypeVar("_T", contravariant=True)


class Study(Protocol[_T, Event]):
    @property
    def setup(self) -> Setup: ...

    @property
    def strategies(self) -> Sequence[Strategy]: ...

    def take(self, hands: Numbered, drivers: Sequence[Driver], tally: _T) -> Sequence[Event]:
        """There is a driver for each strategy."""


class MadeUpHands(NamedTuple):
    total: int
    make: Callable[[int], Hand]  # from its number


class HandRun(Generic[T, Event]):
    def __init__(
        self,
        study: Study[T, Event],
        tally: T,
        source: Reading | MadeUpHands,
        workers: Workers,
        expressions: Iterable[str] = (),
    ) -> None:
        """`expressions` are read beside the strategies' own rules."""
        programs = [strategy.program for strategy in study.strategies]
        for program in programs:
            program.pins(study.setup.given)  # A misspelt one would fail every turn.
        # Formulas that read earlier hands cannot be split across workers.
        self.remembered = sorted(
            {n for program in programs for n in program.remembers(expressions)}
        )
        self.study, self.tally, self._source, self._workers = study, tally, source, workers
        self.progress = 0.0  # from 0 to 1

    def while_sorting(self, tell: Callable[[float], object]) -> None:
        """Histories are sorted before the first hand is run. `tell` gets the share read so far."""
        if isinstance(self._source, Reading):
            self._source.on_sorting = tell

    def run(self) -> Generator[Sequence[Event], None, None]:
        """What the study makes of the hands, in order, some hands at a time."""
        study, source, setup = self.study, self._source, self.study.setup
        if self._workers.parallel and not self.remembered:
            yield from self._in_blocks()
            return
        if isinstance(source, Reading) and self.remembered:
            setup = setup.before(source.preview())
        drivers = [Driver(setup, remembering=bool(self.remembered)) for _ in study.strategies]
        for block in batches(self._unparsed(), _HANDS_AT_ONCE):
            self.progress = self._share_given(block[-1][0])
            hands = _parsed(block, source.make if isinstance(source, MadeUpHands) else None)
            if isinstance(source, Reading):
                hands = [hand for hand in hands if source.is_new(fingerprint(hand[1]))]
            yield study.take(hands, drivers, self.tally)

    def _unparsed(self) -> Iterator[tuple[int, RawHand | None]]:
        source = self._source
        return enumerate(
            source.raw_hands() if isinstance(source, Reading) else repeat(None, source.total)
        )

    def _share_given(self, number: int) -> float:
        source = self._source
        if isinstance(source, Reading):
            return min(1, source.bytes_read / (source.total_bytes or 1))
        return (number + 1) / source.total

    def _in_blocks(self) -> Iterator[Sequence[Event]]:
        source = self._source
        reading, make = (source, None) if isinstance(source, Reading) else (None, source.make)
        sent: deque[tuple[_Block, float]] = deque()

        def blocks() -> Iterator[tuple[_Block, T]]:
            for hands in batches(self._unparsed(), HANDS_PER_BLOCK):
                sent.append((hands, self._share_given(hands[-1][0])))
                yield hands, self.tally.empty()

        job = self.study, make
        with closing(run_blocks(_take_block, job, blocks(), self._workers)) as results:
            for events, tally, fingerprints in results:
                hands, self.progress = sent.popleft()
                marks = zip(hands, fingerprints, strict=True)
                fresh = [hand for hand, mark in marks if not reading or reading.is_new(mark)]
                if len(fresh) < len(hands):
                    # A worker cannot know which hands were seen before, and has counted them.
                    events, tally, _ = _take_block(job, (fresh, self.tally.empty()))
                self.tally.merge(tally)
                yield events


_Block = list[tuple[int, RawHand | None]]  # None for a hand to make up


def _parsed(block: _Block, make: Callable[[int], Hand] | None) -> Numbered:
    numbers = [number for number, _ in block]
    items = map(make, numbers) if make else parse_all([raw for _, raw in block if raw])
    return list(zip(numbers, items, strict=True))


def _take_block(job: Any, block: tuple[_Block, Any]) -> tuple[list[Any], Any, list[int | None]]:
    (study, make), (raws, tally) = job, block
    drivers = [Driver(study.setup, remembering=False) for _ in study.strategies]
    hands, tally = _parsed(raws, make), tally.empty()  # a block may be run twice
    fingerprints = [None if make else fingerprint(item) for _, item in hands]
    return study.take(hands, drivers, tally), tally, fingerprints
