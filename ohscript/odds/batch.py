"""The values of many hands in one call."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from ohscript import native
from ohscript.cards import mask_of, parse_cards
from ohscript.errors import CardError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def pokervals(
    hands: "ArrayLike | Iterable[str]", board: str = "", *, omaha: bool = False
) -> "NDArray[np.uint32]":
    """The `pokerval` of each hand together with `board`. The higher value wins.

    A hand is text, or a mask with bit `16 * suit + rank - 2` set for each card; ranks run from 2
    to 14, and suits are hearts 0, diamonds 1, clubs 2, spades 3. An array of `uint64` masks is
    read where it lies. With the board, a hand has up to seven cards. In Omaha it has 2 to 6, of
    which exactly two play, and the board has 3 to 5.

    >>> [hex(value) for value in pokervals(["AhKh", "7c7d"], board="Qh7h2h")]
    ['0x100edc72', '0x40777c2']
    """
    if not isinstance(hands, np.ndarray) or hands.dtype.kind in "UO":
        hands = _masks(hands)
    if hands.dtype.kind not in "ui" or hands.itemsize != 8:
        raise CardError(f"an array of hands holds 64-bit masks, not {hands.dtype}")
    masks = hands.view(np.uint64) if hands.dtype.isnative else hands.astype(np.uint64)
    return native.pokervals(masks, mask_of(parse_cards(board)), omaha=omaha)


def _masks(hands: object) -> "NDArray[np.uint64]":
    if isinstance(hands, str) or not isinstance(hands, Iterable):
        raise CardError('give a list or an array of hands, such as ["AhKh", "7c7d"]')
    masks = [mask_of(parse_cards(hand)) if isinstance(hand, str) else hand for hand in hands]
    for mask in masks:
        if not isinstance(mask, int | np.integer) or not 0 <= mask < 1 << 64:
            raise CardError(f"a hand is text or a 64-bit mask, not {mask!r}")
    return np.array(masks, dtype=np.uint64)
