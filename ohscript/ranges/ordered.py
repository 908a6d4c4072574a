"""All the combos of a stud, board or dead-card range: counted, listed and dealt.

Deals that leave the same residual, and as many live cards of each kind that it tells apart, have
the same number of endings. So billions of stud hands are counted in a few thousand steps.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import factorial, perm

import numpy as np
from numpy.typing import NDArray

from ohscript.cards import DECK_MASK, Card, CardMask, cards_in, mask_of
from ohscript.errors import RangeError
from ohscript.ranges.games import Game
from ohscript.ranges.residuals import Residual, after, any_of, card_kinds, pending, sifted, slots_in
from ohscript.ranges.space import Indices, Masks
from ohscript.ranges.tree import (
    FULL_WEIGHT,
    WILD,
    Filtered,
    Named,
    Node,
    Pattern,
    Patterns,
    Pieces,
    Union,
)

MAX_STEPS = 30_000_000
"""About half a minute. No example of the generic syntax takes a hundredth of it."""
_LISTING_ORDER = cards_in(DECK_MASK)


class _Demand:
    """A residual, with what follows from it worked out once."""

    def __init__(self, residual: Residual) -> None:
        self.residual = residual
        slots = list(slots_in(residual))
        self.kinds = card_kinds(slots)
        self.cost = 10 * len(slots)
        """About how many steps it takes to deal a card to it."""
        self.next: dict[CardMask, _Demand] = {}
        self.endings: dict[tuple[int, ...], int] = {}


class Layout:
    """A range as a residual. Streets that no pattern names are dealt last, where they are free."""

    def __init__(self, node: Node, game: Game, size: int) -> None:
        self.size = size
        self.unordered = min(game.hole, size)
        pieces = node.pieces if isinstance(node, Pieces) else ((node, size),)
        starts = [sum(width for _, width in pieces[:index]) for index in range(len(pieces))]
        named = {
            start + offset
            for start, (piece, _) in zip(starts, pieces, strict=True)
            for pattern in _patterns_in(piece)
            for offset, slot in enumerate(pattern)
            if slot != WILD
        }
        groups = [range(self.unordered), *(range(at, at + 1) for at in range(self.unordered, size))]
        self._groups = sorted(groups, key=named.isdisjoint)
        self.positions = [position for group in self._groups for position in group]
        """The positions of a combo, in the order in which they are dealt."""
        self._known: dict[tuple[Node, int], Residual] = {}
        self.residual = sifted(map(self._residual, (piece for piece, _ in pieces), starts))

    def _residual(self, node: Node, start: int) -> Residual:
        match node:
            case Patterns(patterns):
                return any_of([self._laid_out(pattern, start) for pattern in patterns])
            case Union(terms):
                return any_of([self._residual(term, start) for term in terms])
            case Filtered(first, steps):
                kept = [first, *(step.operand for step in steps if step.keeps)]
                dropped = [self._residual(step.operand, start) for step in steps if not step.keeps]
                return sifted([self._residual(part, start) for part in kept], any_of(dropped))
            case Named(inner):
                if (node, start) not in self._known:
                    self._known[node, start] = self._residual(inner, start)
                return self._known[node, start]
        raise AssertionError(f"{node} is for flop games only")

    def _laid_out(self, pattern: Pattern, start: int) -> Residual:
        slots = (WILD,) * start + pattern + (WILD,) * self.size
        return pending(tuple(tuple(slots[at] for at in group) for group in self._groups))

    def holds(self, cards: Sequence[Card]) -> bool:
        residual = self.residual
        for position in self.positions:
            residual = after(residual, cards[position])
        return residual is True


def _patterns_in(node: Node) -> Iterator[Pattern]:
    waiting, seen = [node], {node}
    while waiting:
        parts: Iterable[Node] = ()
        match waiting.pop():
            case Patterns(patterns):
                yield from patterns
            case Union(terms):
                parts = terms
            case Filtered(first, steps):
                parts = (first, *(step.operand for step in steps))
            case Named(inner):
                parts = (inner,)
        waiting += [part for part in parts if part not in seen]
        seen.update(parts)


class OrderedHands:
    def __init__(self, layout: Layout, removed: Iterable[Card]) -> None:
        self._layout = layout
        self._live = DECK_MASK & ~mask_of(removed)
        self._demands: dict[Residual, _Demand] = {}
        self._steps = 0
        self._first = self._demand(layout.residual)
        # The unordered cards are dealt in every order.
        deals = self._endings(self._first, self._live, layout.size)
        self.count = deals // factorial(layout.unordered)
        self.weight = FULL_WEIGHT * self.count

    def _demand(self, residual: Residual) -> _Demand:
        if residual not in self._demands:
            self._demands[residual] = _Demand(residual)
        return self._demands[residual]

    def _moves(self, demand: _Demand, live: CardMask) -> Iterator[tuple[CardMask, _Demand, int]]:
        """For each kind of card that can come next: the kind, the next demand, and an example."""
        for kind in demand.kinds:
            if card := (kind & live).bit_length():
                if kind not in demand.next:
                    self._steps += demand.cost
                    demand.next[kind] = self._demand(after(demand.residual, card - 1))
                if demand.next[kind].residual is not False:
                    yield kind, demand.next[kind], 1 << card - 1

    def _endings(self, demand: _Demand, live: CardMask, left: int) -> int:
        if isinstance(demand.residual, bool):
            return demand.residual * perm(live.bit_count(), left)
        key = tuple([(kind & live).bit_count() for kind in demand.kinds])
        if key not in demand.endings:
            self._steps += len(key)
            if self._steps > MAX_STEPS:
                message = f"counting this range takes more than the limit of {MAX_STEPS:,} steps"
                raise RangeError("too-many", message)
            demand.endings[key] = sum(
                (kind & live).bit_count() * self._endings(following, live ^ card, left - 1)
                for kind, following, card in self._moves(demand, live)
            )
        return demand.endings[key]

    def __iter__(self) -> Iterator[tuple[list[Card], int]]:
        return self._listed(self._first, self._live, 0, 0, [0] * self._layout.size)

    def _listed(
        self, demand: _Demand, live: CardMask, dealt: int, passed: CardMask, combo: list[Card]
    ) -> Iterator[tuple[list[Card], int]]:
        """Unordered cards come from high to low: `passed` holds those that it is too late for."""
        left = self._layout.size - dealt - 1
        position = self._layout.positions[dealt]
        is_unordered = position < self._layout.unordered
        ways = [
            (kind, following)
            for kind, following, card in self._moves(demand, live)
            if self._endings(following, live ^ card, left)
        ]
        open_cards = live & sum(kind for kind, _ in ways) & ~(passed * is_unordered)
        for card in _LISTING_ORDER:
            bit = 1 << card
            passed |= bit * is_unordered
            if open_cards & bit:
                combo[position] = card
                if not left:
                    yield combo.copy(), FULL_WEIGHT
                    continue
                following = next(following for kind, following in ways if kind & bit)
                yield from self._listed(following, live ^ bit, dealt + 1, passed, combo)

    def combos(self) -> tuple[Masks, NDArray[np.uint8]]:
        masks = np.fromiter((mask_of(cards) for cards, _ in self), np.uint64, self.count)
        return masks, np.full(self.count, FULL_WEIGHT, dtype=np.uint8)

    def deal(self, count: int, random: np.random.Generator) -> Masks:
        dealt = np.zeros(count, dtype=np.uint64)
        # Deals that have come to the same point, by an example of their live cards.
        crowds = {(self._first, self._live): [np.arange(count)]}
        for left in range(self._layout.size - 1, -1, -1):
            kinds = np.empty(count, dtype=np.uint64)
            examples: dict[tuple[object, ...], CardMask] = {}
            following_crowds: dict[tuple[_Demand, CardMask], list[Indices]] = {}
            for (demand, live), parts in crowds.items():
                moves = list(self._moves(demand, live))
                ways = [
                    (kind & live).bit_count() * self._endings(following, live ^ card, left)
                    for kind, following, card in moves
                ]
                for (kind, following, card), part in zip(
                    moves, _shared(parts, ways, random), strict=True
                ):
                    if len(part):
                        kinds[part] = kind
                        rest = live ^ card
                        key = (
                            following,
                            *((other & rest).bit_count() for other in following.kinds),
                        )
                        rest = examples.setdefault(key, rest)
                        following_crowds.setdefault((following, rest), []).append(part)
            dealt |= _random_card(kinds & np.uint64(self._live) & ~dealt, random)
            crowds = following_crowds
        return dealt


def _shared(parts: list[Indices], ways: list[int], random: np.random.Generator) -> list[Indices]:
    """The members of `parts`, shared out at random in proportion to `ways`."""
    members = random.permutation(np.concatenate(parts))
    total = sum(ways)
    ends = random.multinomial(len(members), [way / total for way in ways]).cumsum().tolist()
    return [members[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _random_card(masks: Masks, random: np.random.Generator) -> Masks:
    """One card of each mask, found by halving."""
    nth = random.integers(np.bitwise_count(masks), dtype=np.uint8)
    card = np.zeros(len(masks), dtype=np.uint8)
    for width in (32, 16, 8, 4, 2, 1):
        below = np.bitwise_count(masks >> card & np.uint64((1 << width) - 1))
        is_above = nth >= below
        nth -= below * is_above
        card += np.uint8(width) * is_above
    return np.uint64(1) << card
