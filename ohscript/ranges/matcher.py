"""Whether one hold'em or Omaha hand is in a range, without looking at any other hand."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from ohscript.cards import SUIT_MASKS, Card, mask_of
from ohscript.ranges.categories import categories_on
from ohscript.ranges.games import RangeGame
from ohscript.ranges.tree import (
    LITERAL,
    WILD,
    CardChoice,
    Category,
    Filtered,
    Named,
    Node,
    Pattern,
    Patterns,
    Percent,
    RankTest,
    SuitTest,
    Union,
    Weighted,
    cards_of,
    must_equal,
)
from ohscript.ranges.weights import FULL_WEIGHT


class TestedHand:
    __slots__ = ("board", "cards", "mask", "named", "rank_mask")

    def __init__(self, cards: Sequence[Card], board: tuple[Card, ...]) -> None:
        self.cards = cards
        self.board = board
        self.named: dict[Node, float] = {}
        self.mask = mask = mask_of(cards)
        self.rank_mask = (mask | mask >> 16 | mask >> 32 | mask >> 48) & 0xFFFF

    def ranks(self) -> list[int]:
        return sorted([card & 15 for card in self.cards], reverse=True)

    def suit_counts(self) -> list[int]:
        return [(self.mask & suit).bit_count() for suit in SUIT_MASKS]


Test = Callable[[TestedHand], float]
"""The hand's weight, or 0 if it is not in the range."""

Placed = tuple[tuple[CardChoice, int, Card], ...]


def _agrees(choice: CardChoice, brace: int, card: Card, placed: Placed) -> bool:
    for earlier, its_brace, its_card in placed:
        same_rank, same_suit = (card ^ its_card) & 15 == 0, card ^ its_card < 16
        if (
            (same_rank and brace and brace == its_brace)
            or must_equal(choice.rank, earlier.rank) not in (None, same_rank)
            or must_equal(choice.suit, earlier.suit) not in (None, same_suit)
        ):
            return False
    return True


class _PatternTest:
    """Tries the hand's cards in each slot in turn, the choosiest slot first."""

    def __init__(self, pattern: Pattern) -> None:
        self.slots = sorted(
            (
                ([(choice, cards_of(choice)) for choice in slot.choices], slot.brace)
                for slot in pattern
                if slot != WILD
            ),
            key=lambda slot: sum(cards.bit_count() for _, cards in slot[0]),
        )
        self.is_tied = any(
            brace or choice.rank.is_variable or choice.suit.is_variable
            for choices, brace in self.slots
            for choice, _ in choices
        )
        self.needed_ranks = 0
        for slot in pattern:
            rank = slot.choices[0].rank
            if len(slot.choices) == 1 and rank.owner == LITERAL and rank.values.bit_count() == 1:
                self.needed_ranks |= rank.values

    def fits(self, unused: int, index: int = 0, placed: Placed = ()) -> bool:
        if index == len(self.slots):
            return True
        choices, brace = self.slots[index]
        for choice, cards in choices:
            candidates = unused & cards
            while candidates:
                card = candidates.bit_length() - 1
                candidates ^= 1 << card
                if self.is_tied and not _agrees(choice, brace, card, placed):
                    continue
                if self.fits(unused ^ 1 << card, index + 1, (*placed, (choice, brace, card))):
                    return True
        return False


class Matcher:
    """Compiles a tree to closures. Board categories are compiled when a board is known."""

    def __init__(self, node: Node, game: RangeGame, named: dict[Node, Test] | None = None) -> None:
        """Matchers of one game that are given the same `named` compile each saved range once."""
        self._game = game
        self._named = {} if named is None else named
        self._test = self._compile(node)

    def weight_of(self, cards: Sequence[Card], board: tuple[Card, ...] = ()) -> float:
        return self._test(TestedHand(cards, board))

    def _compile(self, node: Node) -> Test:
        match node:
            case Patterns(patterns):
                return _any_pattern(patterns)
            case RankTest(passes):
                return lambda hand: FULL_WEIGHT * passes(hand.ranks())
            case SuitTest(passes):
                return lambda hand: FULL_WEIGHT * passes(hand.suit_counts())
            case Percent():
                return self._percent(node)
            case Category(name):
                return self._category(name)
            case Filtered():
                return self._filtered(node)
            case Union():
                return self._union(node)
            case Weighted(inner, weight):
                test = self._compile(inner)
                return lambda hand: test(hand) and weight
            case Named():
                if node not in self._named:
                    self._named[node] = _once_a_hand(node, self._compile(node.inner))
                return self._named[node]
        raise AssertionError(f"{node} has no place in a flop game")

    def _union(self, node: Union) -> Test:
        plain = [term for term in node.terms if isinstance(term, Patterns)]
        tests = [_any_pattern([pattern for term in plain for pattern in term.patterns])]
        tests += [self._compile(term) for term in node.terms if not isinstance(term, Patterns)]

        def largest(hand: TestedHand) -> float:
            best: float = 0
            for test in tests:
                best = max(best, test(hand))
                if best == FULL_WEIGHT:
                    break
            return best

        return largest

    def _filtered(self, node: Filtered) -> Test:
        first = self._compile(node.first)
        steps = [(self._compile(step.operand), step.keeps) for step in node.steps]

        def filtered(hand: TestedHand) -> float:
            weight = first(hand)
            if weight:
                for test, keeps in steps:
                    if bool(test(hand)) != keeps:
                        return 0
            return weight

        return filtered

    def _percent(self, node: Percent) -> Test:
        # Only percents need numpy.
        from ohscript.ranges.counting.classes import hand_classes
        from ohscript.ranges.counting.orderings import entry_points

        points, classes = entry_points(self._game, node.ordering), hand_classes(self._game.hole)
        return lambda hand: (
            FULL_WEIGHT * (node.low < int(points[classes.class_of(hand.cards)]) <= node.high)
        )

    def _category(self, name: str) -> Test:
        omaha = self._game.family == "omaha"

        @lru_cache(maxsize=1)
        def test_on(board: tuple[Card, ...]) -> Test:
            return self._compile(categories_on(board, omaha=omaha).meaning(name))

        return lambda hand: test_on(hand.board)(hand)


def _any_pattern(patterns: Sequence[Pattern]) -> Test:
    # By the ranks that they name, which rule out most patterns at a glance.
    groups: dict[int, list[_PatternTest]] = {}
    for test in map(_PatternTest, patterns):
        groups.setdefault(test.needed_ranks, []).append(test)

    def any_pattern(hand: TestedHand) -> int:
        absent = ~hand.rank_mask
        for needed, tests in groups.items():
            if not needed & absent:
                for test in tests:
                    if test.fits(hand.mask):
                        return FULL_WEIGHT
        return 0

    return any_pattern


def _once_a_hand(node: Node, test: Test) -> Test:
    def remembered(hand: TestedHand) -> float:
        if node not in hand.named:
            hand.named[node] = test(hand)
        return hand.named[node]

    return remembered
