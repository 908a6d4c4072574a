"""Cards, brackets and spans: the slots that a piece of a pattern stands for."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from ohscript.cards import ALL_RANKS, RANK_LETTERS, SUIT_LETTERS, Card
from ohscript.ranges.tree import (
    ACE,
    ALL_SUITS,
    ANY_RANK,
    ANY_SUIT,
    LITERAL,
    CardChoice,
    Pattern,
    RankOrSuit,
    Slot,
    card_slot,
    literal,
)

RANK = "[2-9tjqka]"
SUIT = "[shdcwxyz]"
_SUIT_NAMES = ("hearts", "diamonds", "clubs", "spades")
_CARD = re.compile(f"([^shdcwxyz])?({SUIT})?")


def _rank_part(letter: str) -> RankOrSuit:
    if letter in ("", "*"):
        return ANY_RANK
    rank = RANK_LETTERS.find(letter.upper())
    return literal(rank) if rank >= 0 else RankOrSuit(ALL_RANKS, letter)


def _suit_part(letter: str) -> RankOrSuit:
    if not letter:
        return ANY_SUIT
    suit = SUIT_LETTERS.find(letter)
    return literal(suit) if suit >= 0 else RankOrSuit(ALL_SUITS, letter)


@cache
def _slot(rank: str, suit: str) -> Slot:
    return card_slot(_rank_part(rank), _suit_part(suit))


def slots_of(word: str) -> Pattern:
    """The cards of a word of letters, `*` and the digits 2 to 9."""
    return tuple(_slot(rank, suit) for rank, suit in _CARD.findall(word.lower()) if rank or suit)


def pattern_text(pattern: Pattern) -> str:
    """The spelling of a pattern that has no brackets."""

    def letter(part: RankOrSuit, letters: str) -> str:
        return letters[part.value] if part.owner == LITERAL else part.owner

    return "".join(
        (letter(rank, RANK_LETTERS).upper() or "*") + letter(suit, SUIT_LETTERS)
        for ((rank, suit),), _ in pattern
    )


def in_plain_words(word: str) -> str:
    cards = []
    for ((rank, suit),), _ in slots_of(word)[:7]:
        name = pattern_text((card_slot(rank),))
        card = (
            f"the {name}" if rank.owner == LITERAL else "another rank" if rank.owner else "a card"
        )
        if suit.owner == LITERAL:
            card += f" of {_SUIT_NAMES[suit.value]}"
        elif suit.owner:
            card += f" of suit {suit.owner}"
        elif rank.owner == LITERAL:
            card = f"any {name}"
        cards.append(card)
    return f"{', '.join(cards[:-1])} and {cards[-1]}"


def bracket_slot(choices: Iterable[CardChoice]) -> Slot:
    """One slot for many choices. Literals that differ on one side only become one choice."""
    ranks: dict[tuple[str, RankOrSuit], int] = {}
    for rank, suit in choices:
        ranks[rank.owner, suit] = ranks.get((rank.owner, suit), 0) | rank.values
    suits: dict[tuple[RankOrSuit, str], int] = {}
    for (owner, suit), values in ranks.items():
        key = (RankOrSuit(values, owner), suit.owner)
        suits[key] = suits.get(key, 0) | suit.values
    return Slot(
        tuple(
            CardChoice(rank, RankOrSuit(values, owner)) for (rank, owner), values in suits.items()
        )
    )


def exact_card(slot: Slot) -> Card | None:
    (rank, suit), *others = slot.choices
    if others or rank.values.bit_count() > 1 or suit.values.bit_count() > 1:
        return None
    return 16 * suit.value + rank.value


def named_ranks(pattern: Pattern) -> list[int]:
    return [slot.choices[0].rank.value for slot in pattern if slot.choices[0].rank.owner == LITERAL]


@cache  # there are a few thousand slots of one card
def _slot_moved(slot: Slot, distance: int) -> Slot:
    ((rank, suit),) = slot.choices
    return card_slot(literal(rank.value + distance), suit) if rank.owner == LITERAL else slot


def _moved(pattern: Pattern, distances: Iterable[int]) -> Pattern:
    return tuple(map(_slot_moved, pattern, distances))


def upward(pattern: Pattern) -> Iterator[Pattern]:
    """`P+`: all ranks rise together until one is an ace."""
    for distance in range(ACE - max(named_ranks(pattern)) + 1):
        yield _moved(pattern, [distance] * len(pattern))


def downward(pattern: Pattern) -> Iterator[Pattern]:
    """`P-`: all ranks fall together until one is a deuce."""
    for distance in range(min(named_ranks(pattern)) + 1):
        yield _moved(pattern, [-distance] * len(pattern))


def kicker_upward(pattern: Pattern) -> Iterator[Pattern]:
    """`K9+` as most players mean it: the lower card climbs to just below the higher."""
    ranks = named_ranks(pattern)
    kicker = min(ranks)
    for distance in range(max(ranks) - kicker):
        yield _moved(pattern, [distance * (rank == kicker) for rank in ranks])


def with_higher_kickers(pattern: Pattern) -> Pattern:
    """The patterns of `kicker_upward` as one, which is quicker to match."""
    kicker, top = sorted(named_ranks(pattern))
    kickers = RankOrSuit((1 << top) - (1 << kicker), LITERAL)
    return tuple(
        card_slot(kickers if rank.value == kicker else rank, suit) for ((rank, suit),), _ in pattern
    )


def between(first: Pattern, last: Pattern, unordered: int) -> list[Pattern] | None:
    """`P-Q`, or None if the ends do not fit. The leading `unordered` cards may be rearranged."""

    def height(slot: Slot) -> tuple[bool, int, CardChoice]:
        choice = slot.choices[0]
        return choice.rank.owner != LITERAL, -choice.rank.values, choice

    def high_first(pattern: Pattern) -> Pattern:
        return (*sorted(pattern[:unordered], key=height), *pattern[unordered:])

    return _steps(first, last) or _steps(high_first(first), high_first(last))


def _steps(first: Pattern, last: Pattern) -> list[Pattern] | None:
    if len(first) != len(last):
        return None
    distances = []
    for ((start,), _), ((end,), _) in zip(first, last, strict=True):
        if start.suit != end.suit or start.rank.owner != end.rank.owner:
            return None
        distances.append(end.rank.value - start.rank.value)
    if len(set(distances) - {0}) > 1:
        return None
    length = max(map(abs, distances))
    return [
        _moved(first, [step * distance // (length or 1) for distance in distances])
        for step in range(length + 1)
    ]
