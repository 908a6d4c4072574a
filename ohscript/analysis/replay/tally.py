"""A replay's counts. They take the same room for any number of hands, and those of blocks add."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from ohscript.analysis.replay.games import GameKind
from ohscript.analysis.replay.money import Accounts, HandResult
from ohscript.analysis.replay.rows import ReplayedHand, ReplayOptions, Row
from ohscript.game.moves import Action
from ohscript.play.records import TurnCounts
from ohscript.runtime.rules import Rule
from ohscript.symbols.statistics.style import Chances

T = TypeVar("T")
Rank = tuple[float, ...]

# Why a turn has no decision, or a hand no turns.
CARDS_UNKNOWN = "cards unknown"
NO_HERO = "no hero"
NOT_DEALT_IN = "not dealt in"
FILTERED_OUT = "filtered out"
NO_DATE = "no date"


class TurnOutcome(NamedTuple):
    """All that the report's tables need to know of a turn."""

    game: GameKind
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
        return ranked([self])


def ranked(lists: Iterable[Largest[T]]) -> Iterator[T]:
    """Their items, the highest first, and each once."""
    items = {rank: item for largest in lists for rank, item in largest._heap}
    return (items[rank] for rank in sorted(items, reverse=True))


class ReplayTally:
    def __init__(self, options: ReplayOptions, floors: Sequence[Rank] = ((), (), ())) -> None:
        self._options = options
        self.hands = self.hands_decided = self.hands_with_player = self.hands_searched = 0
        self.hands_found: set[str] = set()  # of those asked for by id
        self.turns = TurnCounts()
        # Keyed by the fields of `TurnOutcome`: a plain tuple is quicker to make and to send.
        self.outcomes: Counter[tuple[GameKind, str, str, Action, Action | None, bool, bool]]
        self.outcomes = Counter()
        self.styles: Counter[tuple[GameKind, Chances, Chances]] = Counter()  # played; decided
        self.games_left_out = Counter[GameKind]()
        self.accounts = Accounts()
        self._results: list[HandResult] | None = None  # a block's, for the run's own accounts
        self.passed_over, self.skips = Counter[str](), Counter[str]()
        self.first_skips: dict[str, str] = {}
        # In the hands that lack the player, or with `counts_names` in all.
        self.names, self.names_with_cards = Counter[str](), Counter[str]()
        self.disagreements: Largest[Row] = Largest(options.examples, floors[0])
        self.unanswered: Largest[Row] = Largest(options.examples, floors[1])
        self.shown: Largest[ReplayedHand] = Largest(options.views, floors[2])
        self.shown_by_rule: dict[tuple[GameKind, Rule | None], Largest[ReplayedHand]] = {}

    def shown_for(self, game: GameKind, rule: Rule | None) -> Largest[ReplayedHand]:
        return self.shown_by_rule.setdefault((game, rule), Largest(self._options.views_by_rule))

    def add_result(self, result: HandResult) -> None:
        if self._results is None:
            self.accounts.add(result)
        else:
            self._results.append(result)

    def empty(self) -> "ReplayTally":
        """It starts from this one's floors, and so builds no example in vain."""
        examples = self.disagreements, self.unanswered, self.shown
        block = ReplayTally(self._options, [largest.floor for largest in examples])
        block._results = []
        return block

    def merge(self, later: "ReplayTally") -> None:
        for name, value in vars(later).items():
            if isinstance(value, int):
                setattr(self, name, getattr(self, name) + value)
            elif isinstance(value, Counter | set):
                getattr(self, name).update(value)
            elif isinstance(value, Largest | TurnCounts):
                getattr(self, name).merge(value)
        self.first_skips |= later.first_skips | self.first_skips
        for (game, rule), largest in later.shown_by_rule.items():
            self.shown_for(game, rule).merge(largest)
        for result in later._results or ():
            self.add_result(result)
