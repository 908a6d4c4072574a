"""What a range still asks of the cards to come, once some have been dealt.

Stud hands, boards and dead cards are too many for a table, so they are worked out a card at a
time. A residual is True, False, a partly filled pattern, or a combination of those. Dealing a card
binds variables by narrowing the slots that are left, so equal demands make equal residuals.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ohscript.cards import DECK_MASK, Card, CardMask
from ohscript.ranges.tree import LITERAL, WILD, CardChoice, RankOrSuit, Slot, cards_of, must_equal

Groups = tuple[tuple[Slot, ...], ...]
"""The unfilled slots of a pattern. The next card may fill any slot of the first group."""


class AnyOf(NamedTuple):
    parts: frozenset["Residual"]


class Sifted(NamedTuple):
    """All of `kept` and not `dropped`."""

    kept: frozenset["Residual"]
    dropped: "Residual"


Residual = bool | AnyOf | Sifted | Groups


def any_of(parts: Iterable[Residual]) -> Residual:
    found: set[Residual] = set()
    for part in parts:
        if part is True:
            return True
        if isinstance(part, AnyOf):
            found |= part.parts
        elif part is not False:
            found.add(part)
    return AnyOf(frozenset(found)) if len(found) > 1 else found.pop() if found else False


def sifted(kept: Iterable[Residual], dropped: Residual = False) -> Residual:
    needed = frozenset(kept) - {True}
    if dropped is True or False in needed:
        return False
    if dropped is False and len(needed) <= 1:
        return next(iter(needed), True)
    return Sifted(needed, dropped)


def _is_tied(owners: list[str]) -> bool:
    """Whether the slots with these owners can still restrict each other."""
    return len(owners) > 1 and any(owner != LITERAL for owner in owners)


def pending(groups: Groups) -> Residual:
    """A partly filled pattern in its plainest form, without ties that bind nothing any more."""
    slots = [slot for group in groups for slot in group]
    choices = [choice for slot in slots for choice in slot.choices]
    ranks_tied = _is_tied([choice.rank.owner for choice in choices if choice.rank.owner])
    suits_tied = _is_tied([choice.suit.owner for choice in choices if choice.suit.owner])
    braces = [slot.brace for slot in slots]

    def plain(slot: Slot) -> Slot:
        loose = [
            CardChoice(
                rank if ranks_tied else RankOrSuit(rank.values),
                suit if suits_tied else RankOrSuit(suit.values),
            )
            for rank, suit in slot.choices
        ]
        return Slot(tuple(loose), slot.brace if braces.count(slot.brace) > 1 else 0)

    groups = tuple(tuple(sorted(map(plain, group))) for group in groups if group)
    return all(slot == WILD for group in groups for slot in group) or groups


def _narrowed(part: RankOrSuit, taken: RankOrSuit, bit: int) -> RankOrSuit:
    """`part`, once another part of its pattern has taken the value `bit`."""
    equal = must_equal(part, taken)
    if equal is None:
        return part
    return RankOrSuit(part.values & bit) if equal else RankOrSuit(part.values & ~bit, part.owner)


def _filled(groups: Groups, taken: CardChoice, brace: int, card: Card) -> Residual:
    rank_bit, suit_bit = 1 << (card & 15), 1 << (card >> 4)
    narrowed = []
    for group in groups:
        slots = []
        for slot in group:
            choices = []
            for choice in slot.choices:
                rank = _narrowed(choice.rank, taken.rank, rank_bit)
                if brace and brace == slot.brace:
                    rank = RankOrSuit(rank.values & ~rank_bit, rank.owner)
                suit = _narrowed(choice.suit, taken.suit, suit_bit)
                if rank.values and suit.values:
                    choices.append(CardChoice(rank, suit))
            if not choices:
                return False
            slots.append(Slot(tuple(choices), slot.brace))
        narrowed.append(tuple(slots))
    return pending(tuple(narrowed))


@lru_cache(maxsize=1 << 15)
def _pattern_after(groups: Groups, card: Card) -> Residual:
    first, *later = groups
    return any_of(
        _filled((first[:index] + first[index + 1 :], *later), choice, slot.brace, card)
        for index, slot in enumerate(first)
        if slot not in first[:index]
        for choice in slot.choices
        if cards_of(choice) >> card & 1
    )


def after(residual: Residual, card: Card) -> Residual:
    if isinstance(residual, bool):
        return residual
    if isinstance(residual, AnyOf):
        return any_of([after(part, card) for part in residual.parts])
    if isinstance(residual, Sifted):
        return sifted([after(part, card) for part in residual.kept], after(residual.dropped, card))
    return _pattern_after(residual, card)


def slots_in(residual: Residual) -> Iterator[Slot]:
    waiting = [residual]
    while waiting:
        part = waiting.pop()
        if isinstance(part, AnyOf):
            waiting += part.parts
        elif isinstance(part, Sifted):
            waiting += (*part.kept, part.dropped)
        elif not isinstance(part, bool):
            yield from (slot for group in part for slot in group)


def _apart(part: RankOrSuit, *, tied: bool) -> list[RankOrSuit]:
    if not tied:
        return [part]
    return [RankOrSuit(1 << value) for value in range(13) if part.values >> value & 1]


def card_kinds(slots: Iterable[Slot]) -> list[CardMask]:
    """The deck, split into sets of cards that none of the slots tells apart."""
    splits = {
        cards_of(CardChoice(rank, suit))
        for slot in set(slots)
        for choice in slot.choices
        for rank in _apart(choice.rank, tied=bool(choice.rank.owner or slot.brace))
        for suit in _apart(choice.suit, tied=bool(choice.suit.owner))
    }
    kinds = [DECK_MASK]
    for split in splits:
        kinds = [piece for kind in kinds for piece in (kind & split, kind & ~split) if piece]
    return sorted(kinds)
