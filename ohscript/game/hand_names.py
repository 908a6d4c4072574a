"""A made hand in words, as a dealer calls it."""

from collections.abc import Sequence

from ohscript.cards import Card
from ohscript.game.showdown import high_value, low_value
from ohscript.game.table import Variant

_RANKS = (
    *("", "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
# By the category bit of a `pokerval`. Its five ranks follow, those that count most first.
_NAMES = (
    "{first} high",
    "a pair of {firsts}",
    "two pair, {firsts} and {fourths}",
    "three of a kind, {firsts}",
    "a straight, {first} high",
    "a flush, {first} high",
    "a full house, {firsts} full of {fourths}",
    "four of a kind, {firsts}",
    "a straight flush, {first} high",
)


def hand_name(variant: Variant, hole: Sequence[Card], board: Sequence[Card]) -> str:
    value = high_value(variant, hole, board)
    first, fourth = _RANKS[value >> 16 & 15], _RANKS[value >> 4 & 15]
    firsts, fourths = (f"{rank}{'es' if rank == 'six' else 's'}" for rank in (first, fourth))
    name = _NAMES[(value >> 24).bit_length()].format(first=first, firsts=firsts, fourths=fourths)
    if variant is Variant.OMAHA_HILO and (low := low_value(hole, board)):
        ranks = (str(rank or "A") for rank in range(8, -1, -1) if (512 - low) >> rank & 1)
        name += f", with a low of {''.join(ranks)}"
    return name
