"""What a board category such as `toppair` means on one board, as tests of ranks and suits.

A hand is its best two cards in both games: Omaha must use both, and hold'em may.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import combinations

from ohscript.cards import Card
from ohscript.ranges.keywords import MADE_HANDS
from ohscript.ranges.tree import (
    ACE,
    NOTHING,
    Node,
    Patterns,
    RankTest,
    SuitTest,
    Union,
    both,
    exact_slots,
    without,
)

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)

_STRAIGHTS = [frozenset((top - step) % 13 for step in range(5)) for top in range(3, 13)]
_DRAW_RANKS = {"straightdraw": (1, 13), "gutshot": (1, 1), "oesd": (2, 2), "wrap": (3, 13)}


def _has_straight(ranks: Sequence[int]) -> bool:
    return any(straight.issubset(ranks) for straight in _STRAIGHTS)


def _made_by_ranks(ranks: Sequence[int]) -> int:
    most, second, *_ = *sorted(Counter(ranks).values(), reverse=True), 0
    if most >= 4:
        return QUADS
    if most == 3 and second >= 2:
        return FULL_HOUSE
    if _has_straight(ranks):
        return STRAIGHT
    if most == 3:
        return TRIPS
    return (most == 2) + (second == 2)


class BoardCategories:
    def __init__(self, board: tuple[Card, ...], *, omaha: bool) -> None:
        self._board = board
        self._omaha = omaha
        self._ranks = [card & 15 for card in board]
        self._by_suit = [[card & 15 for card in board if card >> 4 == suit] for suit in range(4)]
        self._one_pair_level = PAIR if len(set(self._ranks)) == len(board) else TWO_PAIR
        self._made_by_two = cache(self._made_by)
        self._outs_of_two = cache(self._outs_of)
        self._made = cache(lambda ranks: max(map(self._made_by_two, combinations(ranks, 2))))
        self.meaning = cache(self._meaning)

    def _plays(self, two: Sequence[int], board: Sequence[int]) -> list[tuple[int, ...]]:
        """The sets of ranks that two hole cards can make a hand from."""
        if self._omaha:
            return [(*two, *three) for three in combinations(board, 3)]
        return [(*two, *board)]

    def _made_by(self, two: tuple[int, int]) -> int:
        return max(map(_made_by_ranks, self._plays(two, self._ranks)))

    def _outs_of(self, two: tuple[int, int]) -> frozenset[int] | None:
        """The ranks that would give two hole cards a straight, or None if they have one."""
        if any(map(_has_straight, self._plays(two, self._ranks))):
            return None
        boards = ((rank, [*self._ranks, rank]) for rank in range(13))
        return frozenset(
            rank
            for rank, board in boards
            if any(map(_has_straight, self._plays(two, board)))
            and (self._omaha or not _has_straight(board))
        )

    def _meaning(self, name: str) -> Node:
        word = name.removesuffix("+")
        if word in MADE_HANDS:
            level = MADE_HANDS.index(word)
            return self._at_least(level) if name != word else self._exactly(level)
        if name == "set+":
            return Union((self.meaning("set"), self._at_least(STRAIGHT)))
        if name == "overpair+":
            return Union((self.meaning("overpair"), self._at_least(self._one_pair_level + 1)))
        if name == "toppair+":
            return Union((self.meaning("toppair"), self.meaning("overpair+")))
        if name.endswith("flushdraw") or name in _DRAW_RANKS:
            if len(self._board) == 5:
                return NOTHING
            if name in _DRAW_RANKS:
                return self._straight_draw(*_DRAW_RANKS[name])
            return self._flush_draw(to_nuts=name == "nutflushdraw")
        return self._paired(name)

    def _exactly(self, level: int) -> Node:
        return without(self._at_least(level), self._at_least(level + 1))

    def _at_least(self, level: int) -> Node:
        ways: list[Node] = [RankTest(lambda ranks: self._made(tuple(ranks)) >= level)]
        if level <= FLUSH:
            ways.append(self._flush())
        elif level <= STRAIGHT_FLUSH:
            ways.append(self._straight_flush())
        return Union(tuple(ways))

    def _flush(self) -> Node:
        shown = [len(ranks) for ranks in self._by_suit]
        suit = shown.index(max(shown))
        needed = 2 if self._omaha else 5 - shown[suit]
        return SuitTest(lambda counts: counts[suit] >= needed) if shown[suit] >= 3 else NOTHING

    def _straight_flush(self) -> Node:
        ways = []
        for suit, shown in enumerate(self._by_suit):
            for straight in _STRAIGHTS:
                missing = straight.difference(shown)
                if len(missing) == 2 or (len(missing) < 2 and not self._omaha):
                    ways.append(exact_slots(16 * suit + rank for rank in missing))
        return Patterns(tuple(ways))

    def _paired(self, name: str) -> Node:
        board = self._ranks
        top, bottom = max(board), min(board)
        # The level of the hand, the cards that it must hold of one rank, and the ranks that count.
        kinds: dict[str, tuple[int, int, Callable[[int], bool]]] = {
            "set": (TRIPS, 2, lambda rank: rank in board),
            "topset": (TRIPS, 2, lambda rank: rank == top),
            "trips": (TRIPS, 1, lambda rank: board.count(rank) == 2),
            "overpair": (self._one_pair_level, 2, lambda rank: rank > top),
        }
        places: dict[str, Callable[[int], bool]] = {
            "toppair": lambda rank: rank == top,
            "middlepair": lambda rank: bottom < rank < top,
            "bottompair": lambda rank: rank == bottom,
        }
        level, held, counts = kinds.get(name) or (
            self._one_pair_level,
            1,
            lambda rank: board.count(rank) == 1 and places[name](rank),
        )
        wanted = [rank for rank in range(13) if counts(rank)]
        holds = RankTest(lambda ranks: any(ranks.count(rank) >= held for rank in wanted))
        return both(holds, self._exactly(level))

    def _flush_draw(self, *, to_nuts: bool) -> Node:
        draws = []
        for suit, shown in enumerate(self._by_suit):
            # Only a hold'em hand could hold more than it needs, and then it has a flush.
            if len(shown) == 2 or (len(shown) == 3 and not self._omaha):
                draw = _suited(suit, 4 - len(shown))
                if to_nuts:
                    best = max(rank for rank in range(ACE + 1) if rank not in shown)
                    draw = both(draw, Patterns((exact_slots([16 * suit + best]),)))
                draws.append(draw)
        return without(Union(tuple(draws)), self._flush()) if draws else NOTHING

    def _straight_draw(self, fewest: int, most: int) -> Node:
        def passes(ranks: Sequence[int]) -> bool:
            outs: set[int] = set()
            for two in combinations(ranks, 2):
                found = self._outs_of_two(two)
                if found is None:
                    return False
                outs |= found
            return fewest <= len(outs) <= most

        return RankTest(passes)


def _suited(suit: int, cards: int) -> Node:
    return SuitTest(lambda counts: counts[suit] >= cards)


@lru_cache(maxsize=8)
def categories_on(board: tuple[Card, ...], *, omaha: bool) -> BoardCategories:
    return BoardCategories(board, omaha=omaha)
