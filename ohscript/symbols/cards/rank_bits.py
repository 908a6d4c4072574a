"""Rank bits."""

from collections.abc import Callable, Sequence

from ohscript.cards import CardMask
from ohscript.symbols.cards.shapes import RANKS, Ranks, highest, lowest, shape, with_low_ace
from ohscript.symbols.cards.values import hand_value, slot
from ohscript.symbols.context import Context
from ohscript.symbols.depends import BOARD, CARDS, EXACT_CARDS, HOLE, SUITS, Depends
from ohscript.symbols.registry import Unit, declare, for_many_hands, numbered

ALL_BITS = 0x7FFF


def _all_ranks(spot: Context) -> Ranks:
    return shape(spot.hole_mask | spot.board_mask).ranks


def _longest_suit(cards: CardMask) -> Ranks:
    found = shape(cards)
    return found.suits[found.suit]


def _suited_ranks(spot: Context) -> Ranks:
    return _longest_suit(spot.hole_mask | spot.board_mask)


def _suited_hole_ranks(spot: Context) -> Ranks:
    return shape(spot.hole_mask).suits[shape(spot.hole_mask | spot.board_mask).suit]


def best_five_bits(spot: Context) -> int:
    """A bit for each slot of the hand's value: bit 0 for an empty one, bit 1 for a wheel's ace."""
    value, bits = hand_value(spot), 0
    for index in range(5):
        bits |= 1 << slot(value, index)
    return bits


def _suited_best_five_bits(spot: Context) -> int:
    suited = _suited_ranks(spot)
    return best_five_bits(spot) & with_low_ace(suited)


def _declare_bits(prefix: str, suffix: str, bits: Callable[[Context], int], cards: str) -> None:
    # Of two offsuit hole cards, the suits' order picks the "longest" suit.
    own = EXACT_CARDS if prefix else HOLE if suffix == "player" else CARDS
    depends = BOARD if suffix == "common" else own
    declare(
        f"{prefix}rankbits{suffix}",
        lambda spot: with_low_ace(bits(spot)),
        f"The ranks of {cards}, as bits: bit 2 is the deuce, and an ace sets bits 14 and 1.",
        Unit.BITS,
        (0, ALL_BITS),
        depends,
        holdem_only=suffix == "poker",
    )
    _declare_end(f"{prefix}rankhi{suffix}", highest, bits, depends, f"The highest rank of {cards}")
    _declare_end(f"{prefix}ranklo{suffix}", lowest, bits, depends, f"The lowest rank of {cards}")


def _declare_end(
    name: str,
    end: Callable[[Ranks], int],
    bits: Callable[[Context], int],
    depends: Depends,
    doc: str,
) -> None:
    declare(
        name,
        lambda spot: end(bits(spot) & RANKS),
        f"{doc}; 0 if there is no such card.",
        Unit.RANK,
        (0, 14),
        depends,
        holdem_only=name.endswith("poker"),
    )


_declare_bits("", "", _all_ranks, "your hole cards and the board")
_declare_bits("", "player", lambda spot: shape(spot.hole_mask).ranks, "your hole cards")
_declare_bits("", "common", lambda spot: shape(spot.board_mask).ranks, "the board")
_declare_bits("", "poker", best_five_bits, "your best five cards")
_declare_bits("s", "", _suited_ranks, "the longest suit in your hole cards and the board")
_declare_bits("s", "player", _suited_hole_ranks, "your hole cards in the suit of `srankbits`")
_declare_bits(
    "s", "common", lambda spot: _longest_suit(spot.board_mask), "the board's longest suit"
)
_declare_bits("s", "poker", _suited_best_five_bits, "your best five cards in the suit `tsuit`")


def _rank_bits_of_each(spot: Context, holes: Sequence[CardMask]) -> list[float]:
    held = (hole | spot.board_mask for hole in holes)
    return [with_low_ace((m | m >> 16 | m >> 32 | m >> 48) << 2 & RANKS) for m in held]


for_many_hands("rankbits", _rank_bits_of_each)


def _suit_bits(cards: CardMask, suit: int) -> int:
    return with_low_ace(shape(cards).suits[suit]) if suit < 4 else 0


@numbered("suitbitsplayer", range(10), Unit.BITS, (0, ALL_BITS), HOLE | SUITS)
def hole_suit_bits(spot: Context, suit: int) -> int:
    """The rank bits of your hole cards in one suit: 0 hearts, 1 diamonds, 2 clubs, 3 spades.
    Higher numbers give 0."""
    return _suit_bits(spot.hole_mask, suit)


@numbered("suitbitscommon", range(10), Unit.BITS, (0, ALL_BITS), BOARD)
def board_suit_bits(spot: Context, suit: int) -> int:
    """The rank bits of the board in one suit: 0 hearts, 1 diamonds, 2 clubs, 3 spades.
    Higher numbers give 0."""
    return _suit_bits(spot.board_mask, suit)
