"""OpenPPL: flushes and flush draws."""

from ohscript.symbols.cards.shapes import Shape, better_cards
from ohscript.symbols.context import Context, fact
from ohscript.symbols.depends import BETTING, CARDS
from ohscript.symbols.openppl_cards.board_texture import ends_in_suit
from ohscript.symbols.openppl_cards.common import (
    GRADES,
    any_of,
    board,
    declare_truth,
    flop,
    held,
    hole,
    truth,
)
from ohscript.symbols.registry import Reader, Unit, declare, zero_unless_suited

NO_FLUSH_CARD = 13
# The most unseen higher cards at which a one-card draw is worth playing, by opponents.
_GOOD_ONE_CARD_DRAW = ((1, 4), (2, 2), (3, 1))


def omaha_grades(own: Shape, cards: Shape, on_board: int) -> list[int]:
    """Better unseen cards, for each suit that hero holds twice and the board `on_board` times.

    Three stands for three or more.
    """
    return [
        better_cards(own, cards, suit)
        for suit in range(4)
        if own.suits[suit].bit_count() >= 2 and min(3, cards.suits[suit].bit_count()) == on_board
    ]


@fact
def _omaha_draws(spot: Context) -> list[int]:
    return omaha_grades(hole(spot), board(spot), 2)


def _omaha_flush(spot: Context) -> list[int]:
    return omaha_grades(hole(spot), board(spot), 3)


def _omaha_backdoors(spot: Context) -> list[int]:
    return omaha_grades(hole(spot), board(spot), 1) if len(spot.board) == 3 else []


@fact
def _better_cards(spot: Context) -> int:
    if spot.omaha:
        grades = _omaha_flush(spot) or _omaha_draws(spot) or _omaha_backdoors(spot)
        return min(grades, default=NO_FLUSH_CARD)
    own, cards = hole(spot), held(spot)
    if cards.suited < (3 if len(spot.board) == 3 else 4) or not own.suits[cards.suit]:
        return NO_FLUSH_CARD
    return better_cards(own, board(spot), cards.suit)


declare(
    "NumberOfUnknownSuitedOvercards",
    _better_cards,
    "Unseen cards above your best hole card in the suit of your flush or draw (on the flop, "
    "backdoor draws too): 0 means the nut card. 13 if you hold no such card.",
    Unit.CARDS,
    (0, NO_FLUSH_CARD),
    CARDS,
)


@truth("HaveNutFlushCard")
def nut_flush_card(spot: Context) -> bool:
    """You hold the best card of the suit of your flush, flush draw or backdoor draw."""
    return _better_cards(spot) == 0


@truth("HaveFlush")
def flush(spot: Context) -> bool:
    """You have a flush, even if you also have better. In hold'em the board's own counts."""
    return bool(_omaha_flush(spot)) if spot.omaha else held(spot).suited >= 5


def _is_nut_straight_flush(spot: Context) -> bool:
    """In hold'em it stands in for the nut flush and its draw."""
    return not spot.omaha and bool(spot["HaveNutStraightFlush"])


@truth("HaveNutFlush")
def nut_flush(spot: Context) -> bool:
    """You have a flush with the best card of its suit, or in hold'em the nut straight flush."""
    return (flush(spot) and _better_cards(spot) == 0) or _is_nut_straight_flush(spot)


@truth("HaveRunnerRunnerFlushAtRiver")
def runner_runner_flush(spot: Context) -> bool:
    """You have a flush that needed both the turn and the river, on a flop not of one suit."""
    if spot.omaha:
        return flush(spot) and board(spot).suited == 3 and ends_in_suit(spot, board(spot).suit)
    cards = held(spot)
    return cards.suited == 5 and ends_in_suit(spot, cards.suit) and flop(spot).suited < 3


@truth("HaveFlushDrawContributingTwoCards")
def two_card_draw(spot: Context) -> bool:
    """Two hole cards and exactly two board cards share a suit, even on the river. In hold'em no
    other suit may be on the board three times."""
    if spot.omaha:
        return bool(_omaha_draws(spot))
    return held(spot).suited == 4 and board(spot).suited <= 2


@truth("HaveGoodFlushDrawContributingOnlyOneCard", CARDS | BETTING)
def good_one_card_draw(spot: Context) -> bool:
    """You have a flush draw on a three-flush board, with a card that at most four unseen ones
    beat against one opponent, two against two, or one against three. Never in Omaha."""
    if spot.omaha or held(spot).suited != 4 or board(spot).suited != 3:
        return False
    opponents, better = spot["nopponentsplaying"], _better_cards(spot)
    return any(opponents <= most and better <= limit for most, limit in _GOOD_ONE_CARD_DRAW)


@truth("HaveNutFlushDraw")
def nut_draw(spot: Context) -> bool:
    """You have a flush draw with the best card of its suit. In hold'em the nut flush counts."""
    if spot.omaha:
        return 0 in _omaha_draws(spot)
    return (held(spot).suited >= 4 and _better_cards(spot) == 0) or _is_nut_straight_flush(spot)


@truth("HaveFlushDraw", CARDS | BETTING)
def draw(spot: Context) -> bool:
    """You have a flush draw with both hole cards, a good one with one card, or the nut draw. It
    stays true on the river."""
    return any_of(
        spot,
        "HaveFlushDrawContributingTwoCards",
        "HaveGoodFlushDrawContributingOnlyOneCard",
        "HaveNutFlushDraw",
    )


@truth("HaveTwoFlushDraw")
def two_draws(spot: Context) -> bool:
    """In Omaha, you have flush draws in two suits."""
    return len(_omaha_draws(spot)) == 2


@truth("HaveWeakFlushDraw", CARDS | BETTING)
def weak_draw(spot: Context) -> bool:
    """You have four of a suit, but too weak for `HaveFlushDraw`. In Omaha: a flush draw that is
    not to the nuts."""
    if spot.omaha:
        return bool(spot["HaveFlushDraw"]) and not spot["HaveNutFlushDraw"]
    return held(spot).suited == 4 and not spot["HaveFlushDraw"]


zero_unless_suited(4, "HaveFlushDraw", "HaveNutFlushDraw", "HaveWeakFlushDraw")
zero_unless_suited(5, "HaveFlush", "HaveNutFlush")


@truth("HaveWeakFlush")
def weak_flush(spot: Context) -> bool:
    """In Omaha, you have a flush but not the nut flush. Always false in hold'em."""
    return spot.omaha and bool(spot["HaveFlush"]) and not spot["HaveNutFlush"]


@truth("HaveBackdoorFlushDrawContributingTwoCards")
def two_card_backdoor(spot: Context) -> bool:
    """On the flop, two hole cards share their suit with a board card. In hold'em real draws and
    flushes count too."""
    if spot.omaha:
        return bool(_omaha_backdoors(spot))
    own = hole(spot)
    return len(spot.board) == 3 and own.suited == 2 and board(spot).suits[own.suit] != 0


@truth("HaveBackdoorFlushDraw")
def backdoor(spot: Context) -> bool:
    """On the flop you have three of a suit, with two hole cards or, in hold'em, with one of the
    suit's two best."""
    return two_card_backdoor(spot) or (
        not spot.omaha and len(spot.board) == 3 and _better_cards(spot) <= 1
    )


def _graded_flush(better: int) -> Reader:
    return lambda spot: _better_cards(spot) == better and flush(spot)


def _graded_draw(better: int) -> Reader:
    def read(spot: Context) -> bool:
        grades = _omaha_draws(spot) if spot.omaha else [_better_cards(spot)]
        return better in grades and bool(spot["HaveFlushDraw"])

    return read


def _graded_backdoor(better: int) -> Reader:
    def read(spot: Context) -> bool:
        if spot.omaha:
            return better in _omaha_backdoors(spot)
        return len(spot.board) == 3 and _better_cards(spot) == better

    return read


for _better, (_grade, _words) in enumerate(GRADES):
    _card = f"the {_words} card of its suit that is not on the board"
    if _better:
        declare_truth(
            f"Have{_grade}NutFlush", _graded_flush(_better), f"You have a flush with {_card}."
        )
        declare(
            f"Have{_grade}NutFlushDraw",
            _graded_draw(_better),
            f"`HaveFlushDraw`, with {_card}.",
            Unit.TRUTH,
            depends=CARDS | BETTING,
        )
    if _better < 3:
        declare_truth(
            f"HaveBackdoor{_grade}NutFlushDraw",
            _graded_backdoor(_better),
            f"On the flop you have a backdoor flush draw with {_card}. In hold'em real draws and "
            "flushes count too.",
        )
