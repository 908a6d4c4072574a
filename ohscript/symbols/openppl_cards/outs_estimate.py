"""OpenPPL: estimated outs.

These are our own estimates on the scale that OpenPPL bots expect. They do not give OpenHoldem's
numbers.
"""

from ohscript.cards import mask_of
from ohscript.symbols.cards.shapes import (
    Shape,
    above,
    better_cards,
    each,
    highest,
    holds,
    shape,
    straights,
    windows,
)
from ohscript.symbols.cards.values import FLUSH, FULL_HOUSE, STRAIGHT, value_on
from ohscript.symbols.context import Context
from ohscript.symbols.depends import CARDS
from ohscript.symbols.openppl_cards.straight_draws import drawing_ranks
from ohscript.symbols.registry import Unit, symbol

MOST = 24
OUTS = (0, MOST)

# What each card to a flush is worth, by the unseen cards that beat hero's best of the suit.
_RISKY_FLUSH_WORTH = (1, 0.9, 0.75, 0.5, 0.4)
_LOW_FLUSH_WORTH = 0.2


def _board_discount(cards: Shape) -> float:
    """What a straight or flush is still worth where full houses are possible."""
    if cards.trips or cards.pairs.bit_count() > 1:
        return 0.2
    return 2 / 3 if cards.pairs else 1


def _flush_suits(own: Shape, cards: Shape, omaha: bool, short: int) -> list[int]:
    """Suits in which hero is `short` cards from a flush."""
    return [
        suit
        for suit in range(4)
        if own.suits[suit].bit_count() >= (2 if omaha else 1)
        and min(2, own.suits[suit].bit_count()) + cards.suits[suit].bit_count() == 5 - short
    ]


def _flush_outs(own: Shape, cards: Shape, omaha: bool) -> float:
    outs = 0.0
    for suit in _flush_suits(own, cards, omaha, 1):
        worth: float = 1
        if omaha or own.suits[suit].bit_count() == 1:  # a better flush is then likely
            better = better_cards(own, cards, suit)
            worth = (_RISKY_FLUSH_WORTH[better:] or (_LOW_FLUSH_WORTH,))[0]
        outs += worth * (13 - (own.suits[suit] | cards.suits[suit]).bit_count())
    return outs


def _straight_outs(own: Shape, cards: Shape, omaha: bool) -> float:
    improving, nut = drawing_ranks(own.ranks, cards.ranks, omaha)
    counted = _flush_suits(own, cards, omaha, 1)
    outs = 0.0
    for rank in each(improving):
        later = cards.ranks | 1 << rank
        board_plays = highest(windows(later)[5]) == highest(straights(own.ranks, later, omaha))
        if board_plays and not omaha:
            continue
        is_risky = not holds(nut, rank) and (omaha or windows(later)[4])
        for suit in range(4):
            if suit not in counted and not holds(own.suits[suit], rank):
                # Half an out if it brings a third card of a suit, and none if a fourth.
                clean = (1, 1, 0.5, 0, 0)[cards.suits[suit].bit_count()]
                outs += clean * (0.5 if is_risky else 1)
    return outs * (1, 1, 1, 0.5, 0)[cards.suited]


def _pair_outs(own: Shape, cards: Shape, omaha: bool) -> float:
    """Outs to a better pair, trips or a full house."""
    hits = own.ranks & cards.ranks
    if own.pairs & cards.ranks:
        return 10
    if hits & cards.pairs or hits.bit_count() > 1:
        return 4
    top = highest(cards.ranks)
    if hits:
        outs = 4 if holds(hits, top) else 3
    else:
        outs = 2 if own.pairs else 2 * min(2, (own.ranks & above(top)).bit_count())
    threats = omaha + max(0, cards.suited - 2) + bool(windows(cards.ranks)[4])
    return outs * _board_discount(cards) * 0.5**threats


def _backdoor_outs(own: Shape, cards: Shape, omaha: bool) -> float:
    suits = _flush_suits(own, cards, omaha, 2)
    return sum(
        1.5 if better_cards(own, cards, suit) == 0 else own.suits[suit].bit_count() > 1
        for suit in suits
    )


def _estimate(spot: Context, board_size: int) -> float:
    if len(spot.board) < board_size or not spot.hole:
        return 0
    board = mask_of(spot.board[:board_size])
    made = value_on(spot, board) >> 24
    own, cards, omaha = shape(spot.hole_mask), shape(board), spot.omaha
    if made >= FULL_HOUSE:
        return 0
    draws = 0.0
    if made < FLUSH:
        draws += _flush_outs(own, cards, omaha)
        draws += _backdoor_outs(own, cards, omaha) if board_size == 3 else 0
    if made < STRAIGHT:
        draws += _straight_outs(own, cards, omaha)
    pairs = _pair_outs(own, cards, omaha) if made < STRAIGHT else 0
    return round(min(MOST, draws * _board_discount(cards) + pairs), 2)


@symbol("NOutsFlop", Unit.CARDS, OUTS, CARDS)
def on_flop(spot: Context) -> float:
    """Our own estimate of your outs on the flop, as `NOuts` describes; 0 preflop."""
    return _estimate(spot, 3)


@symbol("NOutsTurn", Unit.CARDS, OUTS, CARDS)
def on_turn(spot: Context) -> float:
    """Our own estimate of your outs on the turn, as `NOuts` describes; 0 before the turn."""
    return _estimate(spot, 4)


@symbol("NOuts", Unit.CARDS, OUTS, depends=CARDS)
def now(spot: Context) -> float:
    """Our own estimate of your outs, not OpenHoldem's: flush draw 9, open-ender 8, gutshot 4, set
    10, trips or two pair 4, pair 2 to 4, each overcard 2, backdoor flush 1 to 1.5, and less on
    paired or suited boards. 0 preflop and on the river."""
    if len(spot.board) == 3:
        return spot["NOutsFlop"]
    return spot["NOutsTurn"] if len(spot.board) == 4 else 0


@symbol("mh_nouts", Unit.CARDS, OUTS, CARDS)
def for_old_bots(spot: Context) -> float:
    """Our own estimate of your outs, as `NOuts` describes. It stands in for a retired symbol, and
    does not give its numbers."""
    return _estimate(spot, len(spot.board)) if len(spot.board) in (3, 4) else 0
