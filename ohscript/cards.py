"""Cards as small integers, and sets of cards as bit masks.

A card is the number of its bit: 16 * suit + rank - 2, so one shift yields a suit's ranks.
Ranks run from 2 to 14 and suits are numbered as in OpenHoldem. The C core uses the same layout.
"""

import re
from collections.abc import Iterable

from ohscript.errors import CardError

Card = int
CardMask = int

RANK_LETTERS = "23456789TJQKA"
SUIT_LETTERS = "hdcs"
HEARTS, DIAMONDS, CLUBS, SPADES = range(4)
ALL_RANKS = 0x1FFF

DECK: tuple[Card, ...] = tuple(16 * suit + rank for suit in range(4) for rank in range(13))
DECK_MASK: CardMask = sum(1 << card for card in DECK)
SUIT_MASKS: tuple[CardMask, ...] = tuple(ALL_RANKS << 16 * suit for suit in range(4))

_NAMES = {card: RANK_LETTERS[card & 15] + SUIT_LETTERS[card >> 4] for card in DECK}
_BY_NAME = {name.lower(): card for card, name in _NAMES.items()}
_SPELLINGS = str.maketrans("♥♦♣♠♡♢♧♤", "hdcshdcs", "\ufe0f")
_CARD_WORD = re.compile(r"(?:10|[^\s,])[^\s,]?")


def make_card(rank: int, suit: int) -> Card:
    return 16 * suit + rank - 2


def rank_of(card: Card) -> int:
    return (card & 15) + 2


def suit_of(card: Card) -> int:
    return card >> 4


def card_name(card: Card) -> str:
    return _NAMES[card]


def cards_text(cards: Iterable[Card]) -> str:
    return "".join([_NAMES[card] for card in cards])


def mask_of(cards: Iterable[Card]) -> CardMask:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def cards_in(mask: CardMask) -> list[Card]:
    """The cards of a mask, highest rank first."""
    return sorted((card for card in DECK if mask >> card & 1), key=rank_of, reverse=True)


def parse_cards(text: str) -> tuple[Card, ...]:
    """Cards in written order, from `AhKd`, `ah kd` or `10♥, K♠`."""
    cards: list[Card] = []
    for word in _CARD_WORD.findall(text if text.isascii() else text.translate(_SPELLINGS)):
        card = _BY_NAME.get(word.lower().replace("10", "t"))
        if card is None:
            raise CardError(
                f"`{word}` in `{text[:40]}` is not a card: write a rank (AKQJT98765432) "
                "and a suit (shdc), such as Ah"
            )
        if card in cards:
            raise CardError(f"{_NAMES[card]} appears twice in `{text[:40]}`")
        cards.append(card)
    return tuple(cards)


def hand_class(first: Card, second: Card) -> str:
    """Which of the 169 starting hands two cards are: `AA`, `AKs` or `AKo`."""
    low, high = sorted((first & 15, second & 15))
    ranks = RANK_LETTERS[high] + RANK_LETTERS[low]
    if high == low:
        return ranks
    return ranks + ("s" if first >> 4 == second >> 4 else "o")
