"""Hand values, and the card features that need many of them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ohscript.cards import DECK_MASK, CardMask
from ohscript.errors import CardError
from ohscript.native.library import check_cards, check_hole_and_board, ffi, lib, path

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def pokerval(cards: CardMask) -> int:
    """OpenHoldem's value of 0 to 7 cards: a category bit and five rank nibbles. Higher wins."""
    check_cards(cards, 0, 7, "a hand with its board")
    value: int = lib.ohs_pokerval(cards)
    return value


def omaha_pokerval(hole: CardMask, board: CardMask) -> int:
    """The best value of two hole cards and three of the board; preflop, of two hole cards.

    Without hole cards it is the value of the board.
    """
    check_hole_and_board(hole, board, omaha=True)
    value: int = lib.ohs_omaha_pokerval(hole, board) if hole else lib.ohs_pokerval(board)
    return value


def pokervals(
    hands: "NDArray[np.uint64] | Sequence[CardMask]",
    board: CardMask = 0,
    *,
    omaha: bool = False,
    portable: bool = False,
) -> "NDArray[np.uint32]":
    """The value of each mask of an array together with `board`, which Omaha cannot do without."""
    import numpy as np

    check_cards(board, 3 if omaha else 0, 5, "a board")
    hands = np.asarray(hands, dtype=np.uint64, order="C")
    values = np.empty(hands.shape, dtype=np.uint32)
    source, target = ffi.from_buffer("ohs_cards[]", hands), ffi.from_buffer("uint32_t[]", values)
    if not lib.ohs_pokervals(path(portable), omaha, source, hands.size, board, target):
        least, most = (2, 6) if omaha else (0, 7 - board.bit_count())
        sizes = np.bitwise_count(hands)
        is_stray = hands & ~np.uint64(DECK_MASK & ~board) != 0
        first = int(np.argmax(is_stray | (sizes < least) | (sizes > most)))
        raise CardError(
            f"hand {first} ({int(hands.flat[first]):#x}) is not {least} to {most} cards"
            + (" that are not on the board" if board else "")
        )
    return values


def nhands(
    hole: CardMask, board: CardMask, *, omaha: bool = False, portable: bool = False
) -> tuple[int, int, int]:
    """How many unseen two-card holdings now beat hero, tie with him and lose to him."""
    check_hole_and_board(hole, board, omaha=omaha)
    found = lib.ohs_nhands(path(portable), omaha and hole != 0, hole, board)
    return found.higher, found.equal, found.lower


def nut_full_house(hole: CardMask, board: CardMask) -> tuple[int, int]:
    """Hero's place among the possible full houses and quads, and their number; else (999, 0)."""
    check_hole_and_board(hole, board)
    found = lib.ohs_nut_full_house(path(False), hole, board)
    return found.place or 999, found.total


def nouts(hole: CardMask, board: CardMask) -> int:
    """Unseen cards that raise hero's category, and above the board's."""
    check_hole_and_board(hole, board)
    count: int = lib.ohs_nouts(path(False), hole, board)
    return count


def ncardsbetter(hole: CardMask, board: CardMask) -> int:
    """Unseen cards that beat hero with the board alone."""
    check_hole_and_board(hole, board)
    count: int = lib.ohs_ncardsbetter(path(False), hole, board)
    return count


def pcbits(hole: CardMask, board: CardMask) -> int:
    """Which of the five slots of `pokerval` hero's cards fill: bit 4 is the first."""
    check_hole_and_board(hole, board)
    bits: int = lib.ohs_pcbits(hole, board)
    return bits
