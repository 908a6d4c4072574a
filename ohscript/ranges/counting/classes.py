"""Hands that are equal up to renaming suits, numbered: 169 classes of two cards, 16,432 of four.

Classes are numbered row by row. Which columns of a row are alike depends only on the row's shape.
"""

from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np

from ohscript.cards import Card
from ohscript.ranges.counting.space import Flags, Indices, Masks, Table, hand_space, packed


class HandClasses:
    def __init__(self, size: int) -> None:
        self.space = space = hand_space(size)
        self.place_in_row = np.zeros(space.columns_of_shape.shape, dtype=np.uint16)
        """By shape and column: the class, counted from the first of the row."""
        examples, sizes = [], []
        for shape, is_hand in enumerate(space.columns_of_shape):
            columns = np.flatnonzero(is_hand)
            _, first, self.place_in_row[shape, columns], counts = np.unique(
                self._suitless(shape, columns),
                return_index=True,
                return_inverse=True,
                return_counts=True,
            )
            examples.append(columns[first])
            sizes.append(counts)
        per_row = np.array([len(counts) for counts in sizes])[space.shapes]
        self.first_of_row: Indices = np.cumsum(per_row) - per_row
        self.rows: Indices = np.repeat(np.arange(len(space.rows)), per_row)
        self.columns: Indices = np.concatenate([examples[shape] for shape in space.shapes])
        """With `rows`, the cell of one hand of each class."""
        self.sizes: Indices = np.concatenate([sizes[shape] for shape in space.shapes])

    def __len__(self) -> int:
        return len(self.sizes)

    def _suitless(self, shape: int, columns: Indices) -> Indices:
        """A number for each column that tells which ranks share a suit, but not which suit."""
        suits = self.space.columns.values[columns]
        holdings = np.zeros((len(columns), 4), dtype=np.intp)
        rank_bit = 1
        for position in range(self.space.size):
            holdings[np.arange(len(columns)), suits[:, position]] |= rank_bit
            rank_bit <<= not shape >> position & 1
        return np.sort(holdings, axis=1) @ 64 ** np.arange(4)

    @cached_property
    def examples(self) -> Masks:
        return self.space.masks_at(self.rows, self.columns)

    def class_of(self, cards: Iterable[Card]) -> int:
        row, column = self.space.cell_of(cards)
        return int(self.first_of_row[row] + self.place_in_row[self.space.shapes[row], column])

    def table_of(self, chosen: Flags) -> Table:
        """The hands of the chosen classes."""
        table = self.space.empty()
        for shape, places in enumerate(self.place_in_row):
            if self.space.columns_of_shape[shape].any():
                rows = np.flatnonzero(self.space.shapes == shape)
                by_place = chosen[self.first_of_row[rows, None] + np.arange(int(places.max()) + 1)]
                table[rows] = packed(by_place.take(places, axis=1))
        return table


@cache
def hand_classes(size: int) -> HandClasses:
    return HandClasses(size)
