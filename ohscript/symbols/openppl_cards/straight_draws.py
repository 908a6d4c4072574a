"""OpenPPL: straight draws."""

from functools import lru_cache

from ohscript.symbols.cards.shapes import (
    ACE,
    WHEEL,
    Ranks,
    Shape,
    each,
    has_double_gutshot,
    has_shape,
    highest,
    holds,
    open_ended_runs,
    straights,
    window,
    windows,
)
from ohscript.symbols.context import Context
from ohscript.symbols.depends import CARDS
from ohscript.symbols.openppl_cards.common import any_of, board, held, hole, truth
from ohscript.symbols.openppl_cards.straights import straight
from ohscript.symbols.registry import Reader, Unit, declare, symbol


@lru_cache(256)
def drawing_ranks(own: Ranks, cards: Ranks, omaha: bool) -> tuple[Ranks, Ranks]:
    """The next ranks that give hero a (higher) straight, and those in a nut straight of his."""
    candidates = 0
    for top in each(windows(own | cards)[4] & windows(cards)[2]):
        candidates |= window(top)
    now = highest(straights(own, cards, omaha))
    improving = nut = 0
    for rank in each(candidates):
        later = cards | 1 << rank
        top = highest(straights(own, later, omaha))
        if top > now:
            improving |= 1 << rank
        if top and top == highest(windows(later)[3]):
            nut |= 1 << rank & window(top)
    return improving, nut


def _unseen(ranks: Ranks, own: Shape) -> int:
    """The cards left of ranks that are not on the board."""
    return sum([(ranks & ~suit).bit_count() for suit in own.suits])


def _out_ranks(spot: Context) -> tuple[Ranks, Ranks]:
    if len(spot.board) == 5:
        return 0, 0
    cards = board(spot).ranks
    improving, nut = drawing_ranks(hole(spot).ranks, cards, spot.omaha)
    return improving & ~cards, nut & ~cards


@symbol("Omaha_StraightDraw_Outs", Unit.CARDS, (0, 20), CARDS)
def outs(spot: Context) -> int:
    """Unseen cards that give you a straight, or a higher one than you have. 0 on the river."""
    return _unseen(_out_ranks(spot)[0], hole(spot))


@symbol("Omaha_NutStraightDraw_Outs", Unit.CARDS, (0, 16), CARDS)
def nut_outs(spot: Context) -> int:
    """Unseen cards that would be part of the nut straight for you. 0 on the river."""
    return _unseen(_out_ranks(spot)[1], hole(spot))


def _has_outs(spot: Context, least: int) -> bool:
    return spot["Omaha_StraightDraw_Outs"] >= least


def _wrap(least: int) -> Reader:
    return lambda spot: _has_outs(spot, least)


for _least in (10, 12, 16):
    declare(
        f"Have{_least}OutStraightDraw",
        _wrap(_least),
        f"You have an Omaha wrap with at least {_least} outs to a straight.",
        Unit.TRUTH,
        depends=CARDS,
    )


@truth("HaveOpenEndedStraightDraw")
def open_ended(spot: Context) -> bool:
    """You have no straight but four ranks in a row, from 2345 to TJQK, even if all are on the
    board. In Omaha: eight or more straight outs."""
    if spot.omaha:
        return _has_outs(spot, 8)
    return open_ended_runs(held(spot).ranks) != 0 and not straight(spot)


@symbol("NumberOfInsideStraightDraws", Unit.COUNT, (0, 2), depends=CARDS)
def gutshots(spot: Context) -> int:
    """How many ranks fill a gutshot of yours. 0 with an open-ended draw or four to a straight on
    the board, and in hold'em a draw to the low end does not count."""
    if spot.omaha:
        return 0 if spot["HaveOpenEndedStraightDraw"] else _out_ranks(spot)[0].bit_count()
    ranks = held(spot).ranks
    fullness = windows(ranks)
    one_short = fullness[4] & ~fullness[5]
    if not one_short or any_of(spot, "HaveOpenEndedStraightDraw", "OneCardStraightPossible"):
        return 0
    cards, needed = board(spot).ranks, 0
    for top in each(one_short):
        if top == ACE or (cards >> top - 3 & 0b1111).bit_count() < 3:
            needed |= window(top) & ~ranks
    return needed.bit_count()


@truth("HaveInsideStraightDraw")
def inside_draw(spot: Context) -> bool:
    """You have exactly one gutshot. In Omaha: four or more straight outs."""
    return _has_outs(spot, 4) if spot.omaha else spot["NumberOfInsideStraightDraws"] == 1


@truth("HaveDoubleGutshotDraw")
def double_gutshot(spot: Context) -> bool:
    """You have two gutshots at once. In Omaha: eight or more straight outs."""
    return _has_outs(spot, 8) if spot.omaha else spot["NumberOfInsideStraightDraws"] >= 2


@truth("HaveStraightDraw")
def draw(spot: Context) -> bool:
    """You have no straight but an open-ended draw or a double gutshot, even on the river. A single
    gutshot does not count. In Omaha: any straight out."""
    if spot.omaha:
        return _has_outs(spot, 1)
    return not straight(spot) and any_of(spot, "HaveOpenEndedStraightDraw", "HaveDoubleGutshotDraw")


def _but_not_nut(spot: Context, name: str) -> bool:
    return bool(spot[name]) and not spot["HaveNutStraightDraw"]


@truth("HaveWeakStraightDraw")
def weak_draw(spot: Context) -> bool:
    """You are one card from a straight, but too weakly for `HaveStraightDraw`. In Omaha: a
    straight draw with no nut out."""
    if spot.omaha:
        return _but_not_nut(spot, "HaveStraightDraw")
    return windows(held(spot).ranks)[4] != 0 and not (straight(spot) or spot["HaveStraightDraw"])


@truth("HaveWeakInsideStraightDraw")
def weak_inside_draw(spot: Context) -> bool:
    """You have a gutshot too weak for `HaveInsideStraightDraw`, such as one to the low end. In
    Omaha: four or more straight outs, none to the nuts."""
    if spot.omaha:
        return _but_not_nut(spot, "HaveInsideStraightDraw")
    return bool(spot["HaveWeakStraightDraw"]) and not spot["HaveInsideStraightDraw"]


@truth("HaveWeakDoubleGutshotDraw")
def weak_double_gutshot(spot: Context) -> bool:
    """You have a double gutshot too weak for `HaveDoubleGutshotDraw`. In Omaha: eight or more
    straight outs, none to the nuts."""
    if spot.omaha:
        return _but_not_nut(spot, "HaveDoubleGutshotDraw")
    ranks = held(spot).ranks
    return (has_double_gutshot(ranks) or has_shape(ranks, 1, 3, 4, 6, 7)) and not (
        straight(spot) or spot["HaveDoubleGutshotDraw"]
    )


@truth("HaveBackdoorStraightDraw")
def backdoor(spot: Context) -> bool:
    """On the flop, the turn and river together could give you a straight that uses two hole
    cards. In hold'em neither may be its lowest card, except in A-5 and T-A."""
    if len(spot.board) != 3:
        return False
    own, cards = hole(spot).ranks, board(spot).ranks
    in_hand, on_board, together = windows(own), windows(cards), windows(own | cards)
    if spot.omaha:
        return in_hand[2] & on_board[1] & together[3] & ~(on_board[2] & together[4]) != 0
    two_short = together[3] & ~together[4] & ~on_board[3]
    return holds(two_short, ACE) or any(
        top == WHEEL or not holds(own, top - 4) for top in each(two_short & in_hand[2])
    )


@truth("HaveWeakBackdoorStraightDraw")
def weak_backdoor(spot: Context) -> bool:
    """You are two cards from a straight, on any street, but not `HaveBackdoorStraightDraw`. In
    Omaha: that draw, with no nut out."""
    if spot.omaha:
        return _but_not_nut(spot, "HaveBackdoorStraightDraw")
    fullness = windows(held(spot).ranks)
    return fullness[3] != 0 and not (fullness[4] or spot["HaveBackdoorStraightDraw"])


def _nut_ranks(spot: Context) -> int:
    return drawing_ranks(hole(spot).ranks, board(spot).ranks, False)[1].bit_count()


@truth("HaveInsideNutStraightDraw")
def inside_nut_draw(spot: Context) -> bool:
    """You have no straight, but some rank would give you the nut straight. In Omaha: four or more
    straight outs, all to the nuts."""
    if spot.omaha:
        return 4 <= spot["Omaha_NutStraightDraw_Outs"] == spot["Omaha_StraightDraw_Outs"]
    return not straight(spot) and _nut_ranks(spot) >= 1


@truth("HaveUnDiscountedNutStraightDraw")
def undiscounted_nut_draw(spot: Context) -> bool:
    """Two or more ranks would give you the nut straight, whatever the suits; having it counts. In
    Omaha: two or more nut outs."""
    return spot["Omaha_NutStraightDraw_Outs"] >= 2 if spot.omaha else _nut_ranks(spot) >= 2


@truth("HaveNutStraightDraw")
def nut_draw(spot: Context) -> bool:
    """No two board cards share a suit, and you have the nut straight or two ranks that make it. In
    Omaha: any nut out."""
    if spot.omaha:
        return spot["Omaha_NutStraightDraw_Outs"] >= 1
    return board(spot).suited < 2 and any_of(
        spot, "HaveUnDiscountedNutStraightDraw", "HaveNutStraight"
    )
