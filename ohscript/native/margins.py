"""Hold'em, range against range: every holding's edge over every other on one board."""

import numpy as np
from numpy.typing import NDArray

from ohscript.cards import DECK, Card, CardMask
from ohscript.native.library import check_cards, ffi, lib, path
from ohscript.native.versus import preflop_table

# The order of every array by holding, which is that of `list_holdings` in C.
HOLDINGS: tuple[tuple[Card, Card], ...] = tuple(
    (high, low) for place, high in enumerate(DECK) for low in DECK[:place]
)


class Margins:
    """A margin is the chance to win less the chance to lose, over all runouts. It takes 3.5 MB."""

    def __init__(self, board: CardMask, *, portable: bool = False) -> None:
        check_cards(board, 3 if board else 0, 5, "a board")
        self._margins = ffi.from_buffer("int16_t[]", np.empty(len(HOLDINGS) ** 2, np.int16))
        table = ffi.NULL if board else preflop_table()
        self._certain: int = lib.ohs_margins(path(portable), table, board, self._margins)

    def against(self, weights: NDArray[np.float64]) -> NDArray[np.float64]:
        """Each holding's margins against those that it leaves free, summed by their weights."""
        source = weights.astype(np.float32).reshape(len(HOLDINGS))
        sums = np.empty_like(source)
        lib.ohs_weigh_margins(
            self._margins, ffi.from_buffer("float[]", source), ffi.from_buffer("float[]", sums)
        )
        return sums.astype(np.float64) / self._certain
