"""OpenPPL: full houses, quads, straight flushes and the nuts."""

from itertools import combinations_with_replacement

from ohscript import native
from ohscript.cards import DECK_MASK, cards_in, rank_of
from ohscript.symbols.cards.shapes import (
    ACE,
    KING,
    Ranks,
    Shape,
    each,
    highest,
    holds,
    nth_highest,
    shape,
    straights,
    windows,
)
from ohscript.symbols.cards.standing import NO_FULL_HOUSE, standing
from ohscript.symbols.cards.values import FULL_HOUSE, QUADS, TRIPS, category, hand_value, slot
from ohscript.symbols.context import Context, fact
from ohscript.symbols.depends import BETTING, CARDS
from ohscript.symbols.openppl_cards.board_texture import unblocked_straight_flushes
from ohscript.symbols.openppl_cards.common import any_of, board, hole, truth
from ohscript.symbols.registry import Unit, symbol


def _omaha_quads(own: Shape, cards: Shape) -> Ranks:
    return own.pairs & cards.pairs | own.ranks & cards.trips


def _omaha_full_houses(own: Shape, cards: Shape) -> list[tuple[int, int]]:
    """The ranks of the three and of the two, for each that two hole cards make."""
    hits = own.ranks & cards.ranks
    ways = (
        (own.pairs & cards.ranks, cards.pairs),
        (cards.trips, own.pairs),
        (own.ranks & cards.pairs, hits),
    )
    return [(a, b) for threes, twos in ways for a in each(threes) for b in each(twos) if a != b]


@truth("HaveQuads")
def quads(spot: Context) -> bool:
    """You have four of a kind, and not all four are on the board."""
    if spot.omaha:
        return _omaha_quads(hole(spot), board(spot)) != 0
    return category(spot) == QUADS and not board(spot).quads


@truth("HaveFullHouse")
def full_house(spot: Context) -> bool:
    """You have a full house, the board's included, or `HaveQuads`. In Omaha: two hole cards make
    a full house, and quads do not count."""
    if spot.omaha:
        return bool(board(spot).pairs and _omaha_full_houses(hole(spot), board(spot)))
    return category(spot) == FULL_HOUSE or bool(spot["HaveQuads"])


@truth("HaveNutFullHouse")
def nut_full_house(spot: Context) -> bool:
    """You have a full house with top set, with top trips and the second board rank, or with the
    best pocket pair beside trips of the board's top rank."""
    if not spot["HaveFullHouse"]:
        return False
    own, cards = hole(spot), board(spot)
    top = highest(cards.ranks)
    return (
        holds(own.pairs, top)
        or (holds(own.ranks & cards.pairs, top) and holds(own.ranks, nth_highest(cards.ranks, 1)))
        or (holds(cards.trips, top) and holds(own.pairs, KING if top == ACE else ACE))
    )


@truth("HaveNutQuads")
def nut_quads(spot: Context) -> bool:
    """You have quads of the board's highest pair, or block the higher quads on a full-house
    board. If all four are on the board, the best kicker must play."""
    if category(spot) != QUADS:
        return False
    cards, value = board(spot), hand_value(spot)
    rank = slot(value, 0)
    if cards.quads:
        return slot(value, 4) == (KING if rank == ACE else ACE)
    return rank == highest(cards.pairs) or bool(cards.trips and not cards.pairs & ~hole(spot).ranks)


@fact
def _full_house_place(spot: Context) -> tuple[int, int]:
    """Hero's place among the possible full houses and quads, and how many those are."""
    if not spot.omaha:
        return native.nut_full_house(spot.hole_mask, spot.board_mask)
    if category(spot) not in (FULL_HOUSE, QUADS) or not spot.hole:
        return NO_FULL_HOUSE, 0
    own, cards = hole(spot), board(spot)

    def strength(holding: Shape) -> tuple[int, ...]:
        four = highest(_omaha_quads(holding, cards))
        if four:
            return QUADS, four
        return max(
            ((FULL_HOUSE, *ranks) for ranks in _omaha_full_houses(holding, cards)), default=()
        )

    # Suits play no part, so the first and last unseen card of each rank stand for all of them.
    unseen = cards_in(DECK_MASK & ~(spot.hole_mask | spot.board_mask))
    first = {rank_of(card): 1 << card for card in reversed(unseen)}
    last = {rank_of(card): 1 << card for card in unseen}
    holdings = (first[a] | last[b] for a, b in combinations_with_replacement(first, 2))
    ours = strength(own)
    possible = {strength(shape(two)) for two in holdings if two.bit_count() == 2} - {()} | {ours}
    return 1 + sum(other > ours for other in possible), len(possible)


@symbol("NutFullHouseOrFourOfAKind", Unit.NUMBER, (1, NO_FULL_HOUSE), CARDS)
def full_house_place(spot: Context) -> int:
    """Your place among the full houses and quads that are possible: 1 is the best. 999 if your
    hand is neither."""
    return _full_house_place(spot)[0]


@symbol("NutFullHouseOrFourOfAKind_ShankyCompatible", Unit.NUMBER, (0, 15), depends=CARDS)
def shanky_full_house_place(spot: Context) -> float:
    """`NutFullHouseOrFourOfAKind`, but 0 if your hand is neither."""
    place = spot["NutFullHouseOrFourOfAKind"]
    return 0 if place == NO_FULL_HOUSE else place


@symbol("RelativeNutFullHouseOrFourOfAKind", Unit.SHARE, depends=CARDS)
def relative_full_house(spot: Context) -> float:
    """How good your full house or quads is among those possible: near 1 for the best, near 0 for
    the worst, and 0 for other hands."""
    total = _full_house_place(spot)[1]
    if not total or not (spot["HaveFullHouse"] or spot.omaha):
        return 0
    return 1 - spot["NutFullHouseOrFourOfAKind"] / (total + 1)


def _straight_flush_top(spot: Context) -> int:
    cards = board(spot)
    if cards.suited < 3:
        return 0
    return highest(straights(hole(spot).suits[cards.suit], cards.suits[cards.suit], spot.omaha))


@truth("HaveStraightFlush")
def straight_flush(spot: Context) -> bool:
    """You have a straight flush. In hold'em the board's own counts."""
    return _straight_flush_top(spot) > 0


@symbol("HigherStraightFlushPossible", Unit.NUMBER, (-1, 1), CARDS)
def higher_straight_flush(spot: Context) -> int:
    """1 if an opponent could have a higher straight flush than yours, else 0. Without a straight
    flush it is -1, which counts as true."""
    top = _straight_flush_top(spot)
    if not top:
        return -1
    possible = unblocked_straight_flushes(spot)
    if spot.omaha:  # two hole cards must play, so two must be missing
        cards = board(spot)
        possible &= ~windows(cards.suits[cards.suit])[4]
    return highest(possible) > top


@truth("HaveNutStraightFlush")
def nut_straight_flush(spot: Context) -> bool:
    """You have a straight flush, and nobody can have a higher one."""
    return higher_straight_flush(spot) == 0


@truth("HaveNuts")
def nuts(spot: Context) -> bool:
    """No hand beats yours right now, though one may tie. Preflop that takes aces."""
    if not spot.board:
        return holds(hole(spot).pairs, ACE)
    # Somebody could always have three of a kind, so most hands need no counting.
    return category(spot) >= TRIPS and bool(spot.hole) and standing(spot)[0] == 0


@truth("NutsOnBoard")
def nuts_on_board(spot: Context) -> bool:
    """The board plays for everyone: every possible hand ties with yours."""
    return len(spot.board) == 5 and standing(spot)[0] == standing(spot)[2] == 0


@truth("HaveNothing", CARDS | BETTING)
def nothing(spot: Context) -> bool:
    """You have no pair or better of your own, no two overcards, and no draw: neither a flush or
    backdoor flush draw, nor a straight draw or gutshot."""
    return not (
        spot["HavePair"]
        or spot["Overcards"] >= 2
        or any_of(
            spot,
            "HaveOverPairOrBetter",
            "HaveFlushDraw",
            "HaveBackdoorFlushDraw",
            "HaveStraightDraw",
            "HaveInsideStraightDraw",
        )
    )
