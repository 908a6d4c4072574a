"""OpenPPL: straights."""

from ohscript.symbols.cards.shapes import (
    Windows,
    above,
    each,
    highest,
    live_windows,
    straights,
    windows,
    with_low_ace,
)
from ohscript.symbols.cards.values import STRAIGHT, category
from ohscript.symbols.context import Context, fact
from ohscript.symbols.depends import CARDS
from ohscript.symbols.openppl_cards.common import RANK_OR_NONE, board, hole, truth
from ohscript.symbols.registry import Unit, symbol


@fact
def own_straights(spot: Context) -> Windows:
    return straights(hole(spot).ranks, board(spot).ranks, spot.omaha)


@truth("HaveStraight")
def straight(spot: Context) -> bool:
    """You have a straight, even if you also have better. In hold'em the board's own counts."""
    return own_straights(spot) != 0


@symbol("HighCardOfOurStraight", Unit.RANK, RANK_OR_NONE, CARDS)
def straight_top(spot: Context) -> int:
    """The top rank of your best straight, 5 for the wheel; -1 if you have none."""
    return highest(own_straights(spot), -1)


@symbol("NumberOfPossibleBetterStraights", Unit.COUNT, (0, 3), CARDS)
def better_straights(spot: Context) -> int:
    """How many higher straights than yours the board allows; all of them if you have none."""
    return (live_windows(board(spot).ranks) & above(highest(own_straights(spot)))).bit_count()


@truth("HaveNutStraight")
def nut_straight(spot: Context) -> bool:
    """You have the highest straight that the board allows, though a flush or full house may beat
    it. In hold'em it must be your best hand, or the nut straight flush."""
    if not straight(spot):
        return False
    is_highest = spot["NumberOfPossibleBetterStraights"] == 0
    if spot.omaha:
        return is_highest
    return (is_highest and category(spot) == STRAIGHT) or bool(spot["HaveNutStraightFlush"])


@truth("HaveSecondNutStraight")
def second_nut_straight(spot: Context) -> bool:
    """You have a straight, and exactly one higher straight is possible."""
    return straight(spot) and spot["NumberOfPossibleBetterStraights"] == 1


@truth("HaveUnderStraight")
def under_straight(spot: Context) -> bool:
    """You have the low end of a straight that is not the nuts, such as 65 on 789."""
    if not straight(spot) or spot["HaveNutStraight"]:
        return False
    cards = board(spot).ranks
    own, shared = with_low_ace(hole(spot).ranks), with_low_ace(cards)
    if spot.omaha:
        return any(
            own >> top - 4 & 0b11 == 0b11 and shared >> top - 2 & 0b111 == 0b111
            for top in each(own_straights(spot))
        )
    bottom = straight_top(spot) - 4
    return (
        not windows(cards)[5] and own >> bottom & 1 == 1 and shared >> bottom + 2 & 0b111 == 0b111
    )


@truth("HaveWeakStraight")
def weak_straight(spot: Context) -> bool:
    """In Omaha, you have a straight but not the nut straight. Always false in hold'em."""
    return spot.omaha and bool(spot["HaveStraight"]) and not spot["HaveNutStraight"]
