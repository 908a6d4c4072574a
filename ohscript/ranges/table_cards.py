"""Boards and dead cards that are typed as plain cards, however they are separated."""

import re

from ohscript.cards import Card, cards_text, parse_cards
from ohscript.errors import CardError, RangeError

_BETWEEN_CARDS = re.compile(r"[,;/\r\n]")
# `Q, 7, 2` as a range is every flop with a queen, a seven or a deuce.
_LOOSE_CARDS = re.compile(r"([2-9TJQKA][shdcx]?\s*,\s*){2,4}[2-9TJQKA][shdcx]?", re.IGNORECASE)
_BOARD_SIZES = (0, 3, 4, 5)


def typed_cards(text: str, kind: str) -> tuple[Card, ...] | None:
    """The cards of a "board" or of "dead" cards, or None if the text is a range of them.

    In a range a comma means or. But `Qh, 7h, 2c` and `Qh7h2c, 9d` are one board to any player,
    while `Qh7h2c, Ks9d3c` is a choice of two. What could be either is refused.
    """
    try:
        groups = [parse_cards(part) for part in _BETWEEN_CARDS.split(text) if part.strip()]
    except CardError:
        if kind == "board" and _LOOSE_CARDS.fullmatch(text.strip()):
            raise together_or_either(text, ()) from None
        return None
    cards = tuple(card for group in groups for card in group)
    sizes = [len(group) for group in groups]
    fits = kind == "dead" or len(cards) in _BOARD_SIZES
    if len(groups) <= 1:
        return cards if fits else None
    if kind == "board" and min(sizes) >= 3:
        return None
    is_card_by_card = max(sizes[1:]) == 1 and (sizes[0] == 1 or (kind == "board" and sizes[0] >= 3))
    if not is_card_by_card:
        raise together_or_either(text, cards if fits else ())
    if len(set(cards)) < len(cards):
        message = f"{cards_text([max(cards, key=cards.count)])} appears twice"
        raise RangeError("duplicate-card", message, text, 0, len(text))
    if not fits:
        message = f"a board has three to five cards, not {len(cards)}"
        raise RangeError("too-short" if len(cards) < 3 else "too-long", message, text, 0, len(text))
    return cards


def together_or_either(text: str, cards: tuple[Card, ...]) -> RangeError:
    """The error for cards with commas that can be read both ways."""
    joined = cards_text(cards) if len(set(cards)) == len(cards) else ""
    together = f"write `{joined}`" if joined else "leave the commas out"
    message = (
        f"this can mean all of these cards ({together}) "
        "or a choice between them (start with `generic=`)"
    )
    return RangeError("ambiguous", message, text, 0, len(text), joined)
