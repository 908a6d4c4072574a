"""The retired mh_ symbols.

OpenHoldem no longer has them. These are our own estimates, so that old bots play.
"""

from ohscript.symbols.cards.shapes import (
    Shape,
    above,
    better_cards,
    each,
    highest,
    holds,
    open_ended_runs,
    windows,
)
from ohscript.symbols.cards.values import (
    FLUSH,
    FULL_HOUSE,
    PAIR,
    QUADS,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPS,
    TWO_PAIR,
    board_value,
    category,
    hand_value,
    slot,
)
from ohscript.symbols.context import Context
from ohscript.symbols.depends import CARDS, EXACT_CARDS
from ohscript.symbols.openppl_cards.common import board, held, hole
from ohscript.symbols.openppl_cards.flushes import NO_FLUSH_CARD
from ohscript.symbols.openppl_cards.kickers import kickers_above
from ohscript.symbols.openppl_cards.monsters import full_house_place, nut_straight_flush
from ohscript.symbols.openppl_cards.straights import better_straights, straight
from ohscript.symbols.registry import BadName, Reader, Unit, declare, family, symbol

BOARD_PLAYS, NUTS = 1, 5

_OUTDATED = {
    "mh_kickerbetter": "NumberOfBetterKickers",
    "mh_kickerrank": "MyKicker",
    "mh_3straight": "ThreeCardStraightOnBoard",
}


@family("mh_", "mh_<other>", lambda: ())
def outdated(name: str) -> None:
    """`mh_kickerbetter`, `mh_kickerrank` and `mh_3straightXY` are outdated, and refused. Their
    nearest heirs are `NumberOfBetterKickers`, `MyKicker` and `ThreeCardStraightOnBoard`."""
    heir = _OUTDATED.get(name.rstrip("01"))
    if heir:
        raise BadName(f"`{name}` is outdated: the nearest symbol today is `{heir}`")


@symbol("mh_bottomsd", Unit.TRUTH, depends=CARDS, holdem_only=True)
def bottom_straight_draw(spot: Context) -> bool:
    """Your one card in an open-ended draw is its lowest, as with T2 on 345K."""
    cards = board(spot).ranks
    runs = open_ended_runs(held(spot).ranks)
    return not straight(spot) and any(cards >> low & 0b1111 == 0b1110 for low in each(runs))


@symbol("mh_nsuitedbetter", Unit.CARDS, (0, NO_FLUSH_CARD), EXACT_CARDS, holdem_only=True)
def better_suited_cards(spot: Context) -> int:
    """Unseen cards above your best hole card in the longest suit; 13 if you hold none of it."""
    own, suit = hole(spot), held(spot).suit
    return better_cards(own, board(spot), suit) if own.suits[suit] else NO_FLUSH_CARD


def _pair_grade(spot: Context, rank: int) -> int:
    overcards = (board(spot).ranks & above(rank)).bit_count()
    if overcards:
        return 3 if overcards == 1 else 2
    own = hole(spot)
    return NUTS if own.pairs or not kickers_above(spot, highest(own.ranks ^ 1 << rank)) else 4


def _two_pair_grade(spot: Context, high: int, low: int) -> int:
    cards = board(spot)
    if holds(cards.pairs, high):
        return 2
    is_top = high >= highest(cards.ranks & ~cards.pairs)
    if holds(cards.pairs, low):
        return 3 if is_top else 2
    if not is_top:
        return 3
    return 4 if cards.ranks & above(low) & ~(1 << high) else NUTS


def _trips_grade(spot: Context, rank: int) -> int:
    own = hole(spot)
    if own.pairs:
        return NUTS if rank == highest(board(spot).ranks) else 4
    return 3 if kickers_above(spot, highest(own.ranks ^ 1 << rank)) else 4


def _grade(spot: Context, made: int) -> int:
    value, cards = hand_value(spot), board(spot)
    first = slot(value, 0)
    if made == PAIR and not cards.pairs:
        return _pair_grade(spot, first)
    if made == TWO_PAIR and value >> 4 != board_value(spot) >> 4:
        return _two_pair_grade(spot, first, slot(value, 2))
    if made == TRIPS and not cards.trips:
        return _trips_grade(spot, first)
    if made < STRAIGHT or value == board_value(spot):
        return BOARD_PLAYS
    if made == STRAIGHT:
        better = better_straights(spot) * (2 if windows(cards.ranks)[4] else 1)
    elif made == FLUSH:
        better = better_suited_cards(spot)
        better = better if cards.suited > 3 else (better + 2) // 3
    elif made == STRAIGHT_FLUSH:
        better = not nut_straight_flush(spot)
    else:
        better = full_house_place(spot) - 1
        if made == FULL_HOUSE:  # quads alone are no threat to speak of
            better = max(0, better - (cards.pairs & ~hole(spot).ranks).bit_count())
    return max(BOARD_PLAYS + 1, NUTS - better)


def _threats(cards: Shape, made: int) -> int:
    """How easily the board makes a higher category."""
    points = 0
    if made < STRAIGHT:
        fullness = windows(cards.ranks)
        points += bool(fullness[3]) + bool(fullness[4])
    if made < FLUSH:
        points += max(0, cards.suited - 2)
    if made in (STRAIGHT, FLUSH):
        points += cards.pairs.bit_count() + bool(cards.trips)
    return min(3, points)


def _strength(made: int) -> Reader:
    def read(spot: Context) -> int:
        if category(spot) != made or not spot.hole:
            return 0
        return max(BOARD_PLAYS, _grade(spot, made) - _threats(board(spot), made))

    return read


for _name, _made, _words in (
    ("onepair", PAIR, "one pair"),
    ("twopair", TWO_PAIR, "two pair"),
    ("trips", TRIPS, "three of a kind"),
    ("straight", STRAIGHT, "a straight"),
    ("flush", FLUSH, "a flush"),
    ("fullhouse", FULL_HOUSE, "a full house"),
    ("quads", QUADS, "four of a kind"),
    ("strflush", STRAIGHT_FLUSH, "a straight flush"),
):
    declare(
        f"mh_str_{_name}",
        _strength(_made),
        f"0 unless your best hand is {_words}. Then our own estimate of its strength, from 1 (the "
        "board plays) to 5 (the best, or nearly), and up to 3 less on a threatening board.",
        Unit.NUMBER,
        (0, NUTS),
        CARDS,
        holdem_only=True,
    )
