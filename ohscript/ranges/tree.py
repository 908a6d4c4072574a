"""What range text means, whichever dialect it was written in.

Ranks here run from 0 (deuce) to 12 (ace). Patterns hold only the slots that were written: each
evaluator tops them off to the size of the hand.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from typing import NamedTuple

from ohscript.cards import ALL_RANKS, Card, CardMask

ACE = 12
ALL_SUITS = 0b1111
LITERAL = "="


class RankOrSuit(NamedTuple):
    """The rank or the suit of a slot.

    `owner` is a variable's letter, LITERAL, or empty for a wildcard. Within a pattern, one
    variable has one value and no value has two owners.
    """

    values: int
    owner: str = ""

    @property
    def is_variable(self) -> bool:
        return self.owner not in ("", LITERAL)

    @property
    def value(self) -> int:
        return self.values.bit_length() - 1


class CardChoice(NamedTuple):
    rank: RankOrSuit
    suit: RankOrSuit


class Slot(NamedTuple):
    """One card of a pattern. Slots with the same non-zero `brace` take different ranks."""

    choices: tuple[CardChoice, ...]
    brace: int = 0


Pattern = tuple[Slot, ...]

ANY_RANK = RankOrSuit(ALL_RANKS)
ANY_SUIT = RankOrSuit(ALL_SUITS)
WILD = Slot((CardChoice(ANY_RANK, ANY_SUIT),))


def literal(value: int) -> RankOrSuit:
    return RankOrSuit(1 << value, LITERAL)


def card_slot(rank: RankOrSuit, suit: RankOrSuit = ANY_SUIT) -> Slot:
    return Slot((CardChoice(rank, suit),))


def exact_slots(cards: Iterable[Card]) -> Pattern:
    return tuple(card_slot(literal(card & 15), literal(card >> 4)) for card in cards)


@cache
def cards_of(choice: CardChoice) -> CardMask:
    """The cards that a choice allows, before variables are bound."""
    suits = (suit for suit in range(4) if choice.suit.values >> suit & 1)
    return sum(choice.rank.values << 16 * suit for suit in suits)


def must_equal(first: RankOrSuit, second: RankOrSuit) -> bool | None:
    """Whether two parts of a pattern must be equal, must differ, or (None) are unrelated."""
    if not first.owner or not second.owner or first.owner == second.owner == LITERAL:
        return None
    return first.owner == second.owner


@dataclass(frozen=True, eq=False)
class Patterns:
    """Hands that match any of these patterns: one pattern, or all that a span stands for."""

    patterns: tuple[Pattern, ...]


@dataclass(frozen=True, eq=False)
class RankTest:
    """Hands whose ranks, given from high to low, pass a test."""

    passes: Callable[[Sequence[int]], bool]


@dataclass(frozen=True, eq=False)
class SuitTest:
    """Hands whose counts of cards in each of the four suits pass a test."""

    passes: Callable[[Sequence[int]], bool]


@dataclass(frozen=True, eq=False)
class Percent:
    """top(`high`) minus top(`low`), both in hundredths of a percent."""

    low: int
    high: int
    ordering: str


@dataclass(frozen=True, eq=False)
class Category:
    """Hands that hit the board in some way, such as `toppair+`."""

    name: str


class FilterStep(NamedTuple):
    """`:operand`, `!operand`, or a constraint macro. `text` is as it was written."""

    operand: "Node"
    keeps: bool
    text: str = ""


@dataclass(frozen=True, eq=False)
class Filtered:
    first: "Node"
    steps: tuple[FilterStep, ...]


@dataclass(frozen=True, eq=False)
class Union:
    """Either every term is weighted or none is."""

    terms: tuple["Node", ...]


@dataclass(frozen=True, eq=False)
class Weighted:
    inner: "Node"
    weight: float


@dataclass(frozen=True, eq=False)
class Named:
    """A definition. Its uses share this node, so that it is worked out once."""

    inner: "Node"


@dataclass(frozen=True, eq=False)
class Pieces:
    """A stud range cut by pipes: each piece with the number of cards that it covers."""

    pieces: tuple[tuple["Node", int], ...]


Node = (
    Patterns
    | RankTest
    | SuitTest
    | Percent
    | Category
    | Filtered
    | Union
    | Weighted
    | Named
    | Pieces
)

EVERYTHING = Patterns(((),))
NOTHING = Patterns(())


def both(first: Node, *others: Node) -> Node:
    return Filtered(first, tuple(FilterStep(other, keeps=True) for other in others))


def without(first: Node, other: Node) -> Node:
    return Filtered(first, (FilterStep(other, keeps=False),))


def treats_suits_alike(root: Node) -> bool:
    """Whether hold'em hands that differ only in which suits they have must get one answer."""
    pending, seen = [root], set()
    while pending:
        if (node := pending.pop()) in seen:
            continue
        seen.add(node)
        match node:
            case Patterns(patterns):
                slots = (slot for pattern in patterns for slot in pattern)
                if any(each.suit.values != ALL_SUITS for slot in slots for each in slot.choices):
                    return False
            case SuitTest(passes):
                shapes = (permutations(counts) for counts in ((2, 0, 0, 0), (1, 1, 0, 0)))
                if any(len(set(map(passes, orders))) > 1 for orders in shapes):
                    return False
            case Filtered(first, steps):
                pending += [first, *(step.operand for step in steps)]
            case Union(terms):
                pending += terms
            case Weighted(inner) | Named(inner):
                pending.append(inner)
            case Category() | Pieces():
                return False
    return True


def is_weighted(node: Node) -> bool:
    while True:
        match node:
            case Filtered(inner) | Named(inner) | Union((inner, *_)):
                node = inner
            case _:
                return isinstance(node, Weighted)
