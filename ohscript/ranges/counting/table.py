"""All the hands of a hold'em or Omaha range, worked out on the table of `space`."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from ohscript.cards import Card
from ohscript.errors import RangeError
from ohscript.ranges.categories import categories_on
from ohscript.ranges.counting.classes import hand_classes
from ohscript.ranges.counting.orderings import ALL_HANDS, entry_points
from ohscript.ranges.counting.space import (
    Axis,
    HandSpace,
    Indices,
    Masks,
    Table,
    hand_space,
    packed,
)
from ohscript.ranges.games import RangeGame
from ohscript.ranges.tree import (
    WILD,
    CardChoice,
    Category,
    Filtered,
    Named,
    Node,
    Pattern,
    Patterns,
    Percent,
    RankTest,
    SuitTest,
    Union,
    Weighted,
    is_weighted,
    must_equal,
)
from ohscript.ranges.weights import FULL_WEIGHT, tidy_weight, weight_sum, whole_weights

MAX_PLACINGS = 1_000_000
"""Of one pattern's slots and choices. Only six brackets, each full of variables, come near it."""
# Of a table. A stream takes few, so that its first hands come at once.
BYTES_AT_ONCE, BYTES_STREAMED = 1 << 15, 1 << 8

_BYTE_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
_NTH_SET_BIT = np.argsort(1 - _BYTE_BITS, axis=1, kind="stable")

Weights = NDArray[np.uint8 | np.float64]
"""Bytes, unless some weight has a fraction."""
Placed = tuple[tuple[int, CardChoice, int], ...]


def _related(axis: Axis, members: int, first: int, second: int, equal: bool | None) -> int:
    if equal is None:
        return members
    alike = members & axis.equal(first, second)
    return alike if equal else members ^ alike


class _Rectangles:
    """Collects the cells that patterns match: one rectangle for each way to place their slots."""

    def __init__(self, space: HandSpace, patterns: Iterable[Pattern]) -> None:
        self._space = space
        self._columns_by_rows: dict[int, int] = {}
        for pattern in patterns:
            self._placings = 0
            slots = tuple(slot for slot in pattern if slot != WILD)
            self._place(slots, 0, space.rows.all, space.columns.all, ())

    def _place(self, slots: Pattern, at: int, rows: int, columns: int, placed: Placed) -> None:
        if not slots:
            self._columns_by_rows[rows] = self._columns_by_rows.get(rows, 0) | columns
            return
        self._placings += 1
        if self._placings > MAX_PLACINGS:
            raise RangeError("too-many", "a pattern's brackets make more than a million patterns")
        ranks, suits = self._space.rows, self._space.columns
        if at + len(slots) < self._space.size:
            self._place(slots, at + 1, rows, columns, placed)
        for index, slot in enumerate(slots):
            if slot in slots[:index]:
                continue
            for choice in slot.choices:
                fit_rows = rows & ranks.among(at, choice.rank.values)
                if not fit_rows:
                    continue
                fit_columns = columns & suits.among(at, choice.suit.values)
                for position, earlier, brace in placed:
                    equal = must_equal(choice.rank, earlier.rank)
                    fit_rows = _related(ranks, fit_rows, position, at, equal)
                    if brace and brace == slot.brace:
                        fit_rows = _related(ranks, fit_rows, position, at, False)
                    equal = must_equal(choice.suit, earlier.suit)
                    fit_columns = _related(suits, fit_columns, position, at, equal)
                if fit_rows and fit_columns:
                    others = slots[:index] + slots[index + 1 :]
                    so_far = (*placed, (at, choice, slot.brace))
                    self._place(others, at + 1, fit_rows, fit_columns, so_far)

    def table(self) -> Table:
        rows_by_columns: dict[int, int] = {}
        for rows, columns in self._columns_by_rows.items():
            rows_by_columns[columns] = rows_by_columns.get(columns, 0) | rows
        table = self._space.empty()
        for columns, rows in rows_by_columns.items():
            table[self._space.rows.indices_of(rows)] |= self._space.columns.bytes_of(columns)
        return table


class Tables:
    """Works out nodes. The tables that it returns may be shared, and may mark cells of no hand."""

    def __init__(self, game: RangeGame, board: tuple[Card, ...]) -> None:
        self.space = hand_space(game.hole)
        self._game = game
        self._board = board
        self._kept = lru_cache(maxsize=32)(self._of)
        self._by_weight = lru_cache(maxsize=32)(_terms_by_weight)

    def of(self, node: Node, weight: float = FULL_WEIGHT) -> Table:
        """The hands of those terms of `node` that have this weight; unweighted is full weight."""
        # These nodes are shared by all their uses.
        if isinstance(node, Named | RankTest | SuitTest):
            return self._kept(node, weight)
        return self._of(node, weight)

    def _of(self, node: Node, weight: float) -> Table:
        space = self.space
        match node:
            case Patterns(patterns):
                return _Rectangles(space, patterns).table()
            case RankTest(passes):
                rows = np.array([255 * passes(ranks) for ranks in space.rows.tuples], np.uint8)
                return np.broadcast_to(rows[:, None], space.hands.shape)
            case SuitTest(passes):
                columns = packed(np.array([passes(counts) for counts in space.suit_counts]))
                return np.broadcast_to(columns, space.hands.shape)
            case Percent(low, high, ordering):
                if low == 0 and high == ALL_HANDS:
                    return space.hands
                points = entry_points(self._game, ordering)
                return hand_classes(space.size).table_of((low < points) & (points <= high))
            case Category(name):
                omaha = self._game.family == "omaha"
                return self.of(categories_on(self._board, omaha=omaha).meaning(name))
            case Filtered(first, steps):
                table = self.of(first, weight)
                for operand, keeps, _ in steps:
                    if table.any():
                        table = table & (self.of(operand) if keeps else ~self.of(operand))
                return table
            case Union():
                terms = self._by_weight(node)
                return self._union([*terms.get(weight, ()), *terms.get(None, ())], weight)
            case Weighted(inner, its_weight):
                return self.of(inner) if its_weight == weight else space.empty()
            case Named(inner):
                return self.of(inner, weight)
        raise AssertionError(f"{node} has no place in a flop game")

    def _union(self, terms: Iterable[Node], weight: float) -> Table:
        patterns: list[Pattern] = []
        table = self.space.empty()
        for term in terms:
            term_weight = weight
            if isinstance(term, Weighted):
                term, term_weight = term.inner, FULL_WEIGHT
            if isinstance(term, Patterns):
                patterns += term.patterns
            else:
                table |= self.of(term, term_weight)
        return table | _Rectangles(self.space, patterns).table() if patterns else table


def _terms_by_weight(union: Union) -> dict[float | None, list[Node]]:
    """A solver's export can have a weight for each hand. None is for terms without their own."""
    found: dict[float | None, list[Node]] = {}
    for term in union.terms:
        found.setdefault(term.weight if isinstance(term, Weighted) else None, []).append(term)
    return found


class TableHands:
    """The live hands of a range, kept as the bytes of its table that are not zero."""

    def __init__(
        self, tables: Tables, node: Node, weights: Iterable[float], removed: Iterable[Card]
    ) -> None:
        self._space = tables.space
        unclaimed = tables.space.hands_without(removed)
        places, marks = [], []
        # The distinct weights, heaviest first. Each has its own stretch of `_places`.
        self._levels = sorted(weights, reverse=True) if is_weighted(node) else [FULL_WEIGHT]
        for weight in self._levels:
            table = tables.of(node, weight) & unclaimed if weight else tables.space.empty()
            unclaimed ^= table
            places.append(np.flatnonzero(table != 0))
            marks.append(table.take(places[-1]))
        self._places = np.concatenate(places)
        self._marks = np.concatenate(marks)
        self._level_sizes = [len(stretch) for stretch in places]
        self._counts = np.bitwise_count(self._marks)
        self.count = int(self._counts.sum(dtype=np.int64))

    @cached_property
    def _weights(self) -> Weights:
        are_whole = all(isinstance(weight, int) for weight in self._levels)
        levels = np.array(self._levels, np.uint8 if are_whole else np.float64)
        return np.repeat(levels, self._level_sizes)

    @cached_property
    def _whole_weights(self) -> NDArray[np.uint32]:
        return np.repeat(np.array(whole_weights(self._levels), np.uint32), self._level_sizes)

    @cached_property
    def _running_weight(self) -> NDArray[np.int64]:
        return np.cumsum(self._counts * self._whole_weights.astype(np.int64))

    @cached_property
    def weight(self) -> float:
        return self._weight_of(self._counts)

    def _weight_of(self, counts: NDArray[np.uint8]) -> float:
        stretches = np.split(counts, np.cumsum(self._level_sizes)[:-1])
        totals = (int(stretch.sum(dtype=np.int64)) for stretch in stretches)
        return weight_sum(zip(totals, self._levels, strict=True))

    def _cells(self, picks: Indices, bits: Indices) -> tuple[Indices, Indices]:
        return np.divmod(8 * self._places[picks] + bits, len(self._space.columns))

    def _batches(self, size: int) -> Iterator[tuple[Indices, Indices, Weights]]:
        for start in range(0, len(self._marks), size):
            bits = np.unpackbits(self._marks[start : start + size], bitorder="little")
            cells = np.flatnonzero(bits.view(bool))
            picks = start + (cells >> 3)
            yield *self._cells(picks, cells & 7), self._weights[picks]

    def __iter__(self) -> Iterator[tuple[list[Card], float]]:
        for rows, columns, weights in self._batches(BYTES_STREAMED):
            hands = self._space.cards_at(rows, columns)
            yield from zip(hands.tolist(), map(tidy_weight, weights.tolist()), strict=True)

    def combos(self) -> tuple[Masks, Weights]:
        masks = np.empty(self.count, dtype=np.uint64)
        filled = 0
        for rows, columns, _ in self._batches(BYTES_AT_ONCE):
            masks[filled : filled + len(rows)] = self._space.masks_at(rows, columns)
            filled += len(rows)
        return masks, np.repeat(self._weights, self._counts)

    def deal(self, count: int, random: np.random.Generator) -> Masks:
        # Sorted, the look-ups run through memory in order.
        targets = np.sort(random.integers(self._running_weight[-1], size=count))
        picks = np.searchsorted(self._running_weight, targets, side="right")
        nth = (self._running_weight[picks] - 1 - targets) // self._whole_weights[picks]
        masks = self._space.masks_at(*self._cells(picks, _NTH_SET_BIT[self._marks[picks], nth]))
        random.shuffle(masks)
        return masks

    def within(self, table: Table) -> tuple[int, float]:
        """How many of the hands `table` marks, and their total weight."""
        counts = np.bitwise_count(self._marks & table.ravel()[self._places])
        return int(counts.sum(dtype=np.int64)), self._weight_of(counts)
