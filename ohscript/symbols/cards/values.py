"""Hand values and hand tests."""

from collections.abc import Sequence

from ohscript import native
from ohscript.cards import CardMask, mask_of, rank_of, suit_of
from ohscript.symbols.cards.shapes import better_cards, highest, lowest, shape, windows
from ohscript.symbols.context import Context, fact
from ohscript.symbols.depends import BOARD, CARDS, HOLE
from ohscript.symbols.registry import Reader, Unit, constant, declare, for_many_hands, symbol

# A hand value's top byte. High card has no bit.
HIGH_CARD = 0
PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = (
    1 << bit for bit in range(8)
)
ROYAL_FLUSH = 0x800EDCBA
ACES = 0x010EE000


def value_on(spot: Context, board: CardMask) -> int:
    if spot.omaha:
        return native.omaha_pokerval(spot.hole_mask, board)
    return native.pokerval(spot.hole_mask | board)


@fact
def hand_value(spot: Context) -> int:
    return value_on(spot, spot.board_mask)


def category(spot: Context) -> int:
    return hand_value(spot) >> 24


def slot(value: int, index: int) -> int:
    """The rank of one of a hand value's five cards, from 0; the ace of a wheel is 1."""
    return value >> 16 - 4 * index & 15


declare(
    "pokerval",
    hand_value,
    "The value of your best five cards: a higher number wins. Compare it with `onepair`, `flush` "
    "and the like. In Omaha exactly two hole cards play.",
    Unit.POKERVAL,
    (0, ROYAL_FLUSH),
    CARDS,
)


def _hand_values(spot: Context, holes: Sequence[CardMask]) -> Sequence[float]:
    if spot.omaha and not spot.board:
        return [native.omaha_pokerval(hole, 0) for hole in holes]
    values: list[float] = native.pokervals(holes, spot.board_mask, omaha=spot.omaha).tolist()
    return values


for_many_hands("pokerval", _hand_values)


@symbol("pokervalplayer", Unit.POKERVAL, (0, ACES), HOLE, holdem_only=True)
def hole_value(spot: Context) -> int:
    """The `pokerval` of your two hole cards alone."""
    return native.pokerval(spot.hole_mask)


@symbol("pokervalcommon", Unit.POKERVAL, (0, ROYAL_FLUSH), BOARD)
def board_value(spot: Context) -> int:
    """The `pokerval` of the board alone."""
    return native.pokerval(spot.board_mask)


@symbol("pcbits", Unit.BITS, (0, 31), CARDS, holdem_only=True)
def own_card_bits(spot: Context) -> int:
    """Which of your best five cards are hole cards: bit 4 is the first card of `pokerval`, bit 0
    the last. Both kickers beside three of a kind set bit 1."""
    return native.pcbits(spot.hole_mask, spot.board_mask)


@symbol("npcbits", Unit.CARDS, (0, 2), CARDS, holdem_only=True)
def own_card_count(spot: Context) -> int:
    """How many of your hole cards play: the number of bits in `pcbits`."""
    return own_card_bits(spot).bit_count()


def _is_category(wanted: int) -> Reader:
    return lambda spot: hand_value(spot) >> 24 == wanted


for _name, _category, _words in (
    ("hicard", HIGH_CARD, "a high card"),
    ("onepair", PAIR, "one pair"),
    ("twopair", TWO_PAIR, "two pair"),
    ("threeofakind", TRIPS, "three of a kind"),
    ("straight", STRAIGHT, "a straight"),
    ("flush", FLUSH, "a flush"),
    ("fullhouse", FULL_HOUSE, "a full house"),
    ("fourofakind", QUADS, "four of a kind"),
    ("straightflush", STRAIGHT_FLUSH, "a straight flush"),
):
    declare(
        f"is{_name}",
        _is_category(_category),
        f"Your best hand is exactly {_words}, even if the board makes it.",
        Unit.TRUTH,
        depends=CARDS,
    )
    constant(
        _name,
        _category << 24 or 1,
        f"Where the hand values for {_words} begin: `pokerval >= {_name}` means that or better.",
        Unit.POKERVAL,
    )

constant("royalflush", ROYAL_FLUSH, "The `pokerval` of a royal flush.", Unit.POKERVAL)


@symbol("isroyalflush", Unit.TRUTH, depends=CARDS)
def is_royal_flush(spot: Context) -> bool:
    """Your best hand is a royal flush. `isstraightflush` is then true too."""
    return hand_value(spot) == ROYAL_FLUSH


def _previous_board(spot: Context) -> CardMask:
    return mask_of(spot.board[:-1]) if len(spot.board) > 3 else 0


@symbol("ishandup", Unit.TRUTH, depends=CARDS)
def hand_improved(spot: Context) -> bool:
    """This street lifted your hand to a higher category, such as from one pair to two."""
    return category(spot) > value_on(spot, _previous_board(spot)) >> 24


@symbol("ishandupcommon", Unit.TRUTH, depends=BOARD)
def board_improved(spot: Context) -> bool:
    """This street lifted the board alone to a higher category. A paired flop counts."""
    return board_value(spot) >> 24 > native.pokerval(_previous_board(spot)) >> 24


def _pair_rank(spot: Context) -> int:
    return slot(hand_value(spot), 0) if category(spot) == PAIR else -1


@symbol("ishipair", Unit.TRUTH, depends=CARDS)
def is_high_pair(spot: Context) -> bool:
    """You have exactly one pair, and no board card is higher. A pair on the board counts."""
    return _pair_rank(spot) >= highest(shape(spot.board_mask).ranks)


@symbol("ismidpair", Unit.TRUTH, depends=CARDS)
def is_middle_pair(spot: Context) -> bool:
    """You have exactly one pair, between the highest and the lowest board card."""
    board = shape(spot.board_mask).ranks
    return lowest(board) < _pair_rank(spot) < highest(board)


@symbol("islopair", Unit.TRUTH, depends=CARDS)
def is_low_pair(spot: Context) -> bool:
    """You have exactly one pair, and no board card is lower."""
    return 0 < _pair_rank(spot) <= lowest(shape(spot.board_mask).ranks)


@symbol("ishistraight", Unit.TRUTH, depends=CARDS)
def is_highest_straight(spot: Context) -> bool:
    """Your best hand is a straight, and the board allows no higher one."""
    best_possible = highest(windows(shape(spot.board_mask).ranks)[3])
    return category(spot) == STRAIGHT and slot(hand_value(spot), 0) == best_possible


@symbol("ishiflush", Unit.TRUTH, depends=CARDS)
def is_highest_flush(spot: Context) -> bool:
    """Your best hand is a flush, with the highest card of the suit that is not on the board."""
    board = shape(spot.board_mask)
    return category(spot) == FLUSH and not better_cards(shape(spot.hole_mask), board, board.suit)


@symbol("ispair", Unit.TRUTH, depends=HOLE, holdem_only=True)
def is_pocket_pair(spot: Context) -> bool:
    """Your hole cards are a pair."""
    return shape(spot.hole_mask).pairs != 0


@symbol("issuited", Unit.TRUTH, depends=HOLE, holdem_only=True)
def is_suited(spot: Context) -> bool:
    """Your hole cards share a suit."""
    return bool(spot.hole) and suit_of(spot.hole[0]) == suit_of(spot.hole[1])


@symbol("isconnector", Unit.TRUTH, depends=HOLE, holdem_only=True)
def is_connector(spot: Context) -> bool:
    """Your hole cards are one rank apart. The ace is high, so A2 is not a connector."""
    return bool(spot.hole) and abs(rank_of(spot.hole[0]) - rank_of(spot.hole[1])) == 1


@symbol("isomaha", Unit.TRUTH)
def is_omaha(spot: Context) -> bool:
    """The game is Omaha: four hole cards, of which exactly two play."""
    return spot.omaha
