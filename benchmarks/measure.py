"""A row of the table, and the timing that the workloads share."""

from collections.abc import Callable, Sequence
from statistics import median
from time import process_time
from typing import NamedTuple

# The seconds that ohscript and its peer took for one unit of work, in each round.
Rounds = Sequence[tuple[float, float]]


class Row(NamedTuple):
    work: str
    peer: str
    rounds: Rounds
    figure: Callable[[float], str]  # seconds in words
    is_slower: bool = False  # then the ratio is how many times as long it takes

    @property
    def ratio(self) -> float:
        """The median of each round's own, since a machine's speed drifts between rounds."""
        ratio = median(theirs / ours for ours, theirs in self.rounds)
        return 1 / ratio if self.is_slower else ratio

    def cells(self) -> list[str]:
        ours, theirs = (self.figure(median(side)) for side in zip(*self.rounds, strict=True))
        return [self.work, ours, self.peer, theirs, times(self.ratio) + " as long" * self.is_slower]


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    start = process_time()
    work(*arguments)
    return process_time() - start


def times(ratio: float) -> str:
    return f"{ratio:,.{2 if ratio < 5 else 1 if ratio < 100 else 0}f}x"


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{1e6 * seconds:.0f} µs"
    return f"{1000 * seconds:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"


def hands_a_second(seconds: float) -> str:
    return f"{1 / seconds:,.0f} hands/s"
