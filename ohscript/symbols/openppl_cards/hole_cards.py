"""OpenPPL: hole cards."""

from collections.abc import Callable

from ohscript.symbols.cards.shapes import (
    Shape,
    has_shape,
    highest,
    is_double_suited,
    longest_run,
    low_ranks,
    lowest,
    nth_highest,
    suit_count,
    with_low_ace,
)
from ohscript.symbols.context import Context
from ohscript.symbols.depends import HOLE
from ohscript.symbols.openppl_cards.common import (
    RANK_OR_0,
    RANK_OR_NONE,
    declare_truth,
    hole,
    truth,
)
from ohscript.symbols.registry import Unit, symbol


@symbol("BestHoleCard TopHoleCard", Unit.RANK, RANK_OR_0, HOLE)
def top_rank(spot: Context) -> int:
    """The rank of your highest hole card."""
    return highest(hole(spot).ranks)


@symbol("LowestHoleCard BottomHoleCard", Unit.RANK, RANK_OR_0, HOLE)
def bottom_rank(spot: Context) -> int:
    """The rank of your lowest hole card, with the ace high."""
    return lowest(hole(spot).ranks)


@symbol("SecondBestHoleCard", Unit.RANK, (-1, 13), HOLE)
def second_rank(spot: Context) -> int:
    """The second-highest of your different hole ranks; -1 if there is none, as with a pair."""
    return nth_highest(hole(spot).ranks, 1)


@symbol("ThirdBestHoleCard", Unit.RANK, (-1, 12), HOLE)
def third_rank(spot: Context) -> int:
    """In Omaha, the third-highest of your different hole ranks; -1 if there is none."""
    return nth_highest(hole(spot).ranks, 2)


@truth("PairInHand HavePocketPair", HOLE)
def pocket_pair(spot: Context) -> bool:
    """Two of your hole cards have the same rank."""
    return hole(spot).pairs != 0


@symbol("RankOfTopPairInHand", Unit.RANK, RANK_OR_NONE, HOLE)
def top_pocket(spot: Context) -> int:
    """The rank of your higher pocket pair; -1 if you have none."""
    return highest(hole(spot).pairs, -1)


@symbol("RankOfBottomPairInHand", Unit.RANK, RANK_OR_NONE, HOLE)
def bottom_pocket(spot: Context) -> int:
    """The rank of your lower pocket pair, or of your only one; -1 if you have none."""
    return lowest(hole(spot).pairs, -1)


@symbol("SuitsInHand", Unit.COUNT, (0, 4), HOLE)
def suits_in_hand(spot: Context) -> int:
    """How many different suits you hold. In hold'em 1 means suited."""
    return suit_count(hole(spot))


@symbol("LowCardsInHand", Unit.COUNT, (0, 4), HOLE)
def low_rank_count(spot: Context) -> int:
    """How many different ranks from ace to eight you hold."""
    return low_ranks(hole(spot).ranks).bit_count()


def _hole_test(name: str, doc: str, test: Callable[[Shape], object]) -> None:
    declare_truth(name, lambda spot: bool(test(hole(spot))), doc, HOLE)


def _three_in_span_of_four(cards: Shape) -> bool:
    ranks = with_low_ace(cards.ranks)
    return any(
        (ranks >> start & 15).bit_count() == 3 for start in range(1, 13) if ranks >> start & 1
    )


def _span(cards: Shape) -> int:
    """The fewest consecutive ranks that hold four different hole ranks; 0 without four."""
    if cards.ranks.bit_count() < 4:
        return 0
    ace_low = with_low_ace(cards.ranks) & 0x3FFF
    return min(highest(ranks) - lowest(ranks) + 1 for ranks in (cards.ranks, ace_low))


_hole_test("TwoPairInHand", "Your hole cards are two pairs.", lambda c: c.pairs.bit_count() == 2)
_hole_test(
    "TripsInHand", "Exactly three of your hole cards share a rank.", lambda c: c.trips & ~c.quads
)
_hole_test("PokerInHand", "All four of your hole cards share a rank.", lambda c: c.quads)
_hole_test("Double_Suited", "You hold two cards each of two suits.", is_double_suited)
_hole_test(
    "Omaha_Rainbow_Cards", "No two of your hole cards share a suit.", lambda c: c.suited == 1
)
_hole_test(
    "Omaha_TwoCardsWithSameSuit",
    "Your longest suit has exactly two cards.",
    lambda c: c.suited == 2,
)
_hole_test(
    "Omaha_ThreeCardsWithSameSuit",
    "Exactly three of your hole cards share a suit.",
    lambda c: c.suited == 3,
)
_hole_test(
    "Omaha_FourCardsWithSameSuit",
    "All four of your hole cards share a suit.",
    lambda c: c.suited == 4,
)
_hole_test(
    "ThreeCardStraightInHand",
    "You hold three or four ranks in a row. The ace is high and low.",
    lambda c: longest_run(c.ranks) >= 3,
)
_hole_test(
    "FourCardStraightInHand",
    "You hold four ranks in a row, such as 6789. The ace is high and low.",
    lambda c: longest_run(c.ranks) == 4,
)
_hole_test(
    "ThreeCardsWithOneGapInHand",
    "Exactly three of four ranks in a row are in your hand, the lowest among them, such as 5-78.",
    _three_in_span_of_four,
)
_hole_test(
    "FourCardsWithOneGapInHand",
    "You hold four ranks with one gap between them, such as 567-9.",
    lambda c: _span(c) == 5,
)
_hole_test(
    "FourCardsWithDoubleGapInHand",
    "You hold four ranks with two missing between them, such as 5-78-T or 56--9T.",
    lambda c: _span(c) == 6,
)
_hole_test(
    "FourCardsWithOneBottomGapInHand",
    "You hold four ranks with one gap at the bottom, such as 5-789.",
    lambda c: has_shape(c.ranks, 2, 3, 4),
)
_hole_test(
    "FourCardsWithOneMiddleGapInHand",
    "You hold four ranks with one gap in the middle, such as 56-89.",
    lambda c: has_shape(c.ranks, 1, 3, 4),
)
