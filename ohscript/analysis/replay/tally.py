"""A replay's counts. They take the same room for any number of hands, and those of blocks add."""

import heapq
from collections import Counter
from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar

from ohscript.analysis.replay.rows import Options, Row
from ohscript.errors import Diagnostic
from ohscript.game.moves import Action
from ohscript.runtime.rules import Firing
from ohscript.web.table_view import View

T = TypeVar("T")
Rank = tuple[float, ...]

MOST_MESSAGES = 100

# Why a turn has no decision, or a hand no turns.
CARDS_UNKNOWN = "cards unknown"
FAILED = "failed"
NO_HERO = "no hero"
NOT_DEALT_IN = "not dealt in"


class Outcome(NamedTuple):
    """All that the report's tables need to know of a turn."""

    street: str
    position: str
    played: Action
    decided: Action | None
    by_rule: bool
    after_disagreement: bool


class Largest(Generic[T]):
    """The few items of highest rank. No two have the same."""

    def __init__(self, limit: int, floor: Rank = ()) -> None:
        self.limit = limit
        self.floor = floor if limit else (float("inf"),)  # what an item must beat to be kept
        self._heap: list[tuple[Rank, T]] = []

    def add(self, rank: Rank, item: T) -> None:
        if rank > self.floor:
            heapq.heappush(self._heap, (rank, item))
            if len(self._heap) > self.limit:
                heapq.heappop(self._heap)
            if len(self._heap) == self.limit:
                self.floor = self._heap[0][0]

    def merge(self, other: "Largest[T]") -> None:
        for rank, item in other._heap:
            self.add(rank, item)

    def __iter__(self) -> Iterator[T]:
        return (item for _, item in sorted(self._heap, reverse=True))


class Tally:
    def __init__(self, options: Options, floors: tuple[Rank, ...] = ((), (), ())) -> None:
        """A block starts from the `floors` of the run so far, and builds no example in vain."""
        self.hands = self.hands_decided = self.hands_with_player = self.hands_backwards = 0
        self.hands_found: set[str] = set()  # of those asked for by id
        # Keyed by the fields of `Outcome`: a plain tuple is quicker to make and to send.
        self.outcomes: Counter[tuple[str, str, Action, Action | None, bool, bool]] = Counter()
        self.style: Counter[tuple[str, str, bool]] = Counter()  # whose, statistic, taken or not
        self.firings: Counter[Firing] = Counter()
        self.passed_over: Counter[str] = Counter()
        self.skips: Counter[str] = Counter()
        self.first_skips: dict[str, str] = {}
        self.names: Counter[str] = Counter()  # in the hands that lack the player
        self.names_with_cards: Counter[str] = Counter()
        self.failures: dict[str, str] = {}  # each message, and where it first came up
        self.warnings: dict[Diagnostic, str] = {}
        self.disagreements: Largest[Row] = Largest(options.examples, floors[0])
        self.unanswered: Largest[Row] = Largest(options.examples, floors[1])
        self.views: Largest[View] = Largest(options.views, floors[2])

    @property
    def floors(self) -> tuple[Rank, ...]:
        return self.disagreements.floor, self.unanswered.floor, self.views.floor

    def merge(self, later: "Tally") -> None:
        self.hands += later.hands
        self.hands_decided += later.hands_decided
        self.hands_with_player += later.hands_with_player
        self.hands_found |= later.hands_found
        self.outcomes.update(later.outcomes)
        self.style.update(later.style)
        self.firings.update(later.firings)
        self.passed_over.update(later.passed_over)
        self.skips.update(later.skips)
        self.names.update(later.names)
        self.names_with_cards.update(later.names_with_cards)
        self.disagreements.merge(later.disagreements)
        self.unanswered.merge(later.unanswered)
        self.views.merge(later.views)
        for kind, place in later.first_skips.items():
            note(self.first_skips, kind, place)
        for message, place in later.failures.items():
            note(self.failures, message, place)
        for warning, place in later.warnings.items():
            note(self.warnings, warning, place)


def note(firsts: dict[T, str], what: T, where: str) -> None:
    if len(firsts) < MOST_MESSAGES:
        firsts.setdefault(what, where)
