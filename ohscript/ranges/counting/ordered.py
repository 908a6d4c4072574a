"""All the combos of a stud, board or dead-card range: counted, listed and dealt.

Deals that leave the same residual, and as many live cards of each kind that it tells apart, have
the same number of endings. So do deals that differ only by swapping two ranks which the residual
treats alike, and one of them stands in for the others. So billions of stud hands are counted in a
few thousand steps.
"""

from collections.abc import Iterable, Iterator
from math import factorial, inf, perm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ohscript.cards import DECK_MASK, Card, CardMask, cards_in, mask_of
from ohscript.errors import RangeError
from ohscript.ranges.counting.layout import OrderedLayout
from ohscript.ranges.counting.residuals import Residual, after, card_kinds, slots_in
from ohscript.ranges.counting.space import Indices, Masks
from ohscript.ranges.weights import FULL_WEIGHT

MAX_STEPS = 3_000_000
"""A few seconds. The slots that the range starts with each allow `STEPS_A_SLOT` more."""
STEPS_A_SLOT = 4_000

_DEUCES = 0x0001_0001_0001_0001
_LISTING_ORDER = cards_in(DECK_MASK)


def _top_rank(kind: CardMask) -> int:
    return kind.bit_length() - 1 & 15


class _Demand:
    """A residual, with what follows from it worked out once."""

    def __init__(self, residual: Residual) -> None:
        self.residual = residual
        slots = list(slots_in(residual))
        self.slot_count = len(slots)
        self.kinds = card_kinds(slots)
        self.next: dict[CardMask, _Demand] = {}
        self.endings: dict[tuple[int, ...], int] = {}
        by_rank: dict[int, list[CardMask]] = {}
        for kind in self.kinds:
            if not kind & ~(_DEUCES << _top_rank(kind)):
                by_rank.setdefault(_top_rank(kind), []).append(kind)
        allowed = {choice.rank.values for slot in slots for choice in slot.choices}
        # A rank's role is the sets of ranks that it is in.
        self._roles = [
            (tuple([ranks for ranks in allowed if ranks >> rank & 1]), kinds)
            for rank, kinds in sorted(by_rank.items(), reverse=True)
        ]

    def counts(self, live: CardMask) -> tuple[int, ...]:
        return tuple([(kind & live).bit_count() for kind in self.kinds])

    def stand_ins(self, live: CardMask) -> dict[CardMask, CardMask]:
        """For each kind within one rank, its twin in the top rank of equal role and counts."""
        twins: dict[CardMask, CardMask] = {}
        first: dict[object, list[CardMask]] = {}
        for role, kinds in self._roles:
            likeness = role, *[(kind & live).bit_count() for kind in kinds]
            twins.update(zip(kinds, first.setdefault(likeness, kinds), strict=True))
        return twins


class _Move(NamedTuple):
    """A kind of card that can come next."""

    kind: CardMask
    stand_in: CardMask
    ways: int
    """To finish the deal, starting with any live card of the kind."""


class OrderedHands:
    def __init__(self, layout: OrderedLayout, removed: Iterable[Card]) -> None:
        self._layout = layout
        self._live = DECK_MASK & ~mask_of(removed)
        self._demands: dict[Residual, _Demand] = {}
        self._first = self._demand(layout.residual)
        self._steps_left: float = MAX_STEPS + STEPS_A_SLOT * self._first.slot_count
        # The unordered cards are dealt in every order.
        deals = self._endings(self._first, self._live, layout.size)
        self.count = deals // factorial(layout.unordered)
        self.weight = FULL_WEIGHT * self.count
        # What can be counted can be listed, however long the list.
        self._steps_left = inf

    def _demand(self, residual: Residual) -> _Demand:
        if residual not in self._demands:
            self._demands[residual] = _Demand(residual)
        return self._demands[residual]

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            message = (
                f"counting this range takes more than the limit of {MAX_STEPS:,} steps; "
                "use fewer variables, brackets or cards"
            )
            raise RangeError("too-many", message)

    def _after(self, demand: _Demand, live: CardMask, kind: CardMask) -> tuple[_Demand, CardMask]:
        """The demand and the live cards once some card of a kind is dealt."""
        card = (kind & live).bit_length() - 1
        if kind not in demand.next:
            self._spend(5 * self._layout.unordered * demand.slot_count)
            demand.next[kind] = self._demand(after(demand.residual, card))
        return demand.next[kind], live ^ 1 << card

    def _moves(self, demand: _Demand, live: CardMask, left: int) -> list[_Move]:
        stand_ins = demand.stand_ins(live)
        endings: dict[CardMask, int] = {}
        moves = []
        for kind in demand.kinds:
            if cards := (kind & live).bit_count():
                stand_in = stand_ins.get(kind, kind)
                if stand_in not in endings:
                    endings[stand_in] = self._endings(
                        *self._after(demand, live, stand_in), left - 1
                    )
                if endings[stand_in]:
                    moves.append(_Move(kind, stand_in, cards * endings[stand_in]))
        return moves

    def _endings(self, demand: _Demand, live: CardMask, left: int) -> int:
        if isinstance(demand.residual, bool):
            return demand.residual * perm(live.bit_count(), left)
        key = demand.counts(live)
        if key not in demand.endings:
            self._spend(4 * len(key))
            demand.endings[key] = sum([move.ways for move in self._moves(demand, live, left)])
        return demand.endings[key]

    def __iter__(self) -> Iterator[tuple[list[Card], int]]:
        return self._listed(self._first, self._live, 0, 0, [0] * self._layout.size)

    def _listed(
        self, demand: _Demand, live: CardMask, dealt: int, passed: CardMask, combo: list[Card]
    ) -> Iterator[tuple[list[Card], int]]:
        """Unordered cards come from high to low: `passed` holds those that it is too late for."""
        left = self._layout.size - dealt
        position = self._layout.positions[dealt]
        is_unordered = position < self._layout.unordered
        kinds = [move.kind for move in self._moves(demand, live, left)]
        open_cards = live & sum(kinds) & ~(passed * is_unordered)
        for card in _LISTING_ORDER:
            bit = 1 << card
            passed |= bit * is_unordered
            if open_cards & bit:
                combo[position] = card
                if left == 1:
                    yield combo.copy(), FULL_WEIGHT
                    continue
                following, _ = self._after(demand, live, next(kind for kind in kinds if kind & bit))
                yield from self._listed(following, live ^ bit, dealt + 1, passed, combo)

    def combos(self) -> tuple[Masks, NDArray[np.uint8]]:
        masks = np.fromiter((mask_of(cards) for cards, _ in self), np.uint64, self.count)
        return masks, np.full(self.count, FULL_WEIGHT, dtype=np.uint8)

    def deal(self, count: int, random: np.random.Generator) -> Masks:
        dealt = np.zeros(count, dtype=np.uint64)
        for kinds in self._deal_kinds(count, random):
            dealt |= _random_card(kinds & np.uint64(self._live) & ~dealt, random)
        return dealt

    def _deal_kinds(self, count: int, random: np.random.Generator) -> Masks:
        """For each card of a combo, a row with its kind in each deal."""
        size = self._layout.size
        kinds = np.empty((size, count), dtype=np.uint64)
        swaps = np.zeros((size, 2, count), dtype=np.uint8)
        # Deals that have come to the same point, each point with an example of its live cards.
        crowds = {(self._first, self._first.counts(self._live)): (self._live, [np.arange(count)])}
        for step in range(size):
            earlier, crowds = crowds, {}
            for (demand, _), (live, parts) in earlier.items():
                moves = self._moves(demand, live, size - step)
                for (kind, stand_in, _), part in _shared(parts, moves, random):
                    kinds[step, part] = kind
                    if stand_in != kind:
                        swaps[step][:, part] = [[_top_rank(kind)], [_top_rank(stand_in)]]
                    following, rest = self._after(demand, live, stand_in)
                    point = following, following.counts(rest)
                    crowds.setdefault(point, (rest, []))[1].append(part)
        # Each deal went on as if it had got the stand-in, so its later cards swap the two ranks.
        for step in reversed(range(size)):
            if swaps[step].any():
                _swap_ranks(kinds[step + 1 :], *swaps[step])
        return kinds


def _swap_ranks(masks: Masks, first: NDArray[np.uint8], second: NDArray[np.uint8]) -> None:
    differing = (masks >> first ^ masks >> second) & np.uint64(_DEUCES)
    masks ^= differing << first ^ differing << second


def _shared(
    parts: list[Indices], moves: list[_Move], random: np.random.Generator
) -> Iterator[tuple[_Move, Indices]]:
    """The members of `parts`, shared out at random in proportion to the ways of the moves."""
    members = random.permutation(np.concatenate(parts))
    total = sum(move.ways for move in moves)
    sizes = random.multinomial(len(members), [move.ways / total for move in moves])
    for move, size in zip(moves, sizes.tolist(), strict=True):
        if size:
            yield move, members[:size]
            members = members[size:]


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
