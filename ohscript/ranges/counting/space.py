"""Every hold'em or Omaha hand, as a cell in a table of bits.

Sort a hand from high to low, and by suit within a rank. Its ranks then name a row and its suits a
column. What a pattern asks of ranks is independent of what it asks of suits, so it selects a few
rectangles of rows by columns, and no hand is ever looked at alone. The 20 million six-card hands
are 18,564 rows by 4,096 columns, or 9.5 MB. Cells that are not sorted so, or that hold one card
twice, are no hands: `HandSpace.hands` marks those that are.
"""

from collections.abc import Iterable
from functools import cache, cached_property
from itertools import combinations_with_replacement, product

import numpy as np
from numpy.typing import NDArray

from ohscript.cards import Card

Table = NDArray[np.uint8]
"""A row of bytes for each row; the lowest bit comes first."""
Masks = NDArray[np.uint64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


def packed(flags: Flags) -> Table:
    return np.packbits(flags, axis=-1, bitorder="little")


class Axis:
    """The rows or the columns. A set of them is an int with a bit for each."""

    def __init__(self, tuples: Iterable[tuple[int, ...]]) -> None:
        self.tuples = list(tuples)
        self.values = np.array(self.tuples, dtype=np.uint8)
        self.all = (1 << len(self.tuples)) - 1
        self.among = cache(self._among)
        self.equal = cache(self._equal)

    def __len__(self) -> int:
        return len(self.tuples)

    def _among(self, position: int, values: int) -> int:
        return self._set_of(values >> self.values[:, position].astype(np.int32) & 1 == 1)

    def _equal(self, first: int, second: int) -> int:
        return self._set_of(self.values[:, first] == self.values[:, second])

    def _set_of(self, flags: Flags) -> int:
        return int.from_bytes(packed(flags).tobytes(), "little")

    def bytes_of(self, members: int) -> Table:
        return np.frombuffer(members.to_bytes((len(self) + 7) // 8, "little"), dtype=np.uint8)

    def indices_of(self, members: int) -> Indices:
        return np.flatnonzero(np.unpackbits(self.bytes_of(members), bitorder="little").view(bool))


class HandSpace:
    def __init__(self, size: int) -> None:
        self.size = size
        self.rows = Axis(combinations_with_replacement(range(12, -1, -1), size))
        self.columns = Axis(product(range(4), repeat=size))
        ranks, suits = self.rows.values, self.columns.values
        neighbours = 1 << np.arange(size - 1)
        # A row's shape has a bit for each card whose rank is that of the next card.
        self.shapes: Indices = (ranks[:, :-1] == ranks[:, 1:]) @ neighbours
        rising = (suits[:, :-1] < suits[:, 1:]) @ neighbours
        self.columns_of_shape: Flags = np.arange(1 << size - 1)[:, None] & ~rising == 0

    @cached_property
    def hands(self) -> Table:
        return packed(self.columns_of_shape)[self.shapes]

    def hands_without(self, removed: Iterable[Card]) -> Table:
        gone = np.zeros(13, dtype=np.uint8)  # for each rank, a bit for each suit
        for card in removed:
            gone[card & 15] |= 1 << (card >> 4)
        table = self.hands.copy()
        if gone.any():
            for ranks, columns in zip(self.rows.values.T, self._columns_without, strict=True):
                table &= columns[gone[ranks]]
        return table

    @cached_property
    def _columns_without(self) -> Table:
        """By position and set of suits: the columns whose card there has another suit."""
        suits = self.columns.values.T[:, None, :]
        return packed(np.arange(16)[:, None] >> suits & 1 == 0)

    @cached_property
    def suit_counts(self) -> list[list[int]]:
        """For each column, the cards in each suit."""
        return [[suits.count(suit) for suit in range(4)] for suits in self.columns.tuples]

    @cached_property
    def _row_numbers(self) -> dict[tuple[int, ...], int]:
        return {ranks: row for row, ranks in enumerate(self.rows.tuples)}

    def empty(self) -> Table:
        return np.zeros((len(self.rows), len(self.columns) // 8), dtype=np.uint8)

    def cell_of(self, cards: Iterable[Card]) -> tuple[int, int]:
        hand = sorted(cards, key=lambda card: (-(card & 15), card))
        column = 0
        for card in hand:
            column = 4 * column + (card >> 4)
        return self._row_numbers[tuple(card & 15 for card in hand)], column

    def cards_at(self, rows: Indices, columns: Indices) -> NDArray[np.uint8]:
        """A line of cards for each cell."""
        cards = self.rows.values.take(rows, axis=0)
        cards += (self.columns.values << 4).take(columns, axis=0)
        return cards

    def masks_at(self, rows: Indices, columns: Indices) -> Masks:
        masks = np.zeros(len(rows), dtype=np.uint64)
        for cards in self.cards_at(rows, columns).T:
            masks |= np.uint64(1) << cards
        return masks


@cache
def hand_space(size: int) -> HandSpace:
    return HandSpace(size)
