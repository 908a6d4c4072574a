"""The C extension, the path that it runs on, and the checks that all wrappers share."""

import os

from ohscript._core import ffi, lib  # type: ignore[import-not-found, import-untyped, unused-ignore]
from ohscript.cards import DECK_MASK, CardMask, cards_in, cards_text
from ohscript.errors import CardError

__all__ = [
    "check_cards",
    "check_disjoint",
    "check_hole_and_board",
    "ffi",
    "lib",
    "path",
    "path_name",
]

_PORTABLE: int = lib.OHS_PORTABLE
_DEFAULT: int = (
    lib.ohs_best_path() if os.environ.get("OHSCRIPT_PORTABLE", "") in ("", "0") else _PORTABLE
)
_NOT_CARDS = ~DECK_MASK


def path(portable: bool) -> int:
    return _PORTABLE if portable else _DEFAULT


def path_name() -> str:
    """The code that does the work on this machine: `avx2` or `portable`."""
    return "portable" if _DEFAULT == _PORTABLE else "avx2"


def check_cards(cards: CardMask, least: int, most: int, what: str) -> None:
    if cards & _NOT_CARDS:
        raise CardError(f"{cards:#x} is not a set of cards")
    if not least <= cards.bit_count() <= most:
        wanted = most if least == most else f"{least} to {most}"
        raise CardError(f"{what} takes {wanted} cards, not {cards.bit_count()}")


def check_hole_and_board(hole: CardMask, board: CardMask, *, omaha: bool = False) -> None:
    """Up to two hole cards and five on the board; in Omaha up to six, on none or three to five."""
    is_sound = not (hole & board or (hole | board) & _NOT_CARDS)
    if is_sound and not omaha and hole.bit_count() <= 2 and board.bit_count() <= 5:
        return
    check_cards(hole, 2 if omaha and hole else 0, 6 if omaha else 2, "a hand")
    check_cards(board, 3 if omaha and board else 0, 5, "a board")
    check_disjoint(hole, board)


def check_disjoint(first: CardMask, second: CardMask) -> None:
    if first & second:
        raise CardError(f"{cards_text(cards_in(first & second)[:1])} appears twice")
