"""Lists of weighted hands in the form that C reads, checked once."""

from array import array
from collections.abc import Iterable, Iterator
from math import comb
from typing import Any

from ohscript.cards import CardMask
from ohscript.errors import CardError, LimitError
from ohscript.native.library import check_cards, ffi, lib

MOST_HANDS = 50_000_000


def _flat(buffer: Any, code: str) -> memoryview:
    view = memoryview(buffer)
    if view.format[-1] not in "ILQ" or view.itemsize != array(code).itemsize or view.ndim != 1:
        raise TypeError(
            f"expected a flat buffer of unsigned {8 * array(code).itemsize}-bit numbers"
        )
    return view if view.c_contiguous else memoryview(array(code, view.tobytes()))


class Hands:
    """Masks of `size` cards each, with whole weights above zero. The buffers must not change."""

    __slots__ = ("_weights", "count", "masks", "size", "struct")

    def __init__(self, size: int, masks: Any, weights: Any = None) -> None:
        """`masks` is a buffer of 64-bit numbers, such as an array; `weights` one of 32-bit."""
        self.masks = _flat(masks, "Q")
        self._weights = None if weights is None else _flat(weights, "I")
        self.size, self.count = size, len(self.masks)
        if self._weights is not None and len(self._weights) != self.count:
            raise ValueError("each hand needs one weight")
        _check_count(self.count)
        self.struct = ffi.new("ohs_range *")
        self.struct.hands = ffi.from_buffer("ohs_cards[]", self.masks)
        if self._weights is not None:
            self.struct.weights = ffi.from_buffer("uint32_t[]", self._weights)
        self.struct.count, self.struct.size = self.count, size
        if not 0 <= size <= 52 or not lib.ohs_prepare_range(self.struct):
            raise CardError(f"every hand must have {size} cards and a weight above zero")
        if self.struct.heaviest == 1:
            self.struct.weights = ffi.NULL

    @classmethod
    def of(cls, size: int, weighted: Iterable[tuple[CardMask, int]]) -> "Hands":
        masks, weights = array("Q"), array("I")
        for mask, weight in weighted:
            masks.append(mask)
            weights.append(weight)
        return cls(size, masks, weights)

    @classmethod
    def completions(cls, base: CardMask, free: CardMask, size: int) -> "Hands":
        """`base` with every choice of `size` of the `free` cards."""
        return cls(base.bit_count() + size, completions(base, free, size))

    def __iter__(self) -> Iterator[tuple[CardMask, int]]:
        if self._weights is None:
            return ((mask, 1) for mask in self.masks)
        return zip(self.masks, self._weights, strict=True)

    def completed(self, free: CardMask, size: int) -> "Hands":
        """Each hand with every choice of `size` more of the `free` cards."""
        _check_count(self.count * comb(free.bit_count(), size))
        masks, weights = array("Q"), array("I")
        for mask, weight in self:
            whole = completions(mask, free, size)
            masks.frombytes(whole.cast("B"))
            weights += array("I", [weight]) * len(whole)
        return Hands(self.size + size, masks, weights)

    def halves(self) -> list["Hands"]:
        parts = slice(self.count // 2), slice(self.count // 2, None)
        weights = self._weights
        return [
            Hands(self.size, self.masks[part], None if weights is None else weights[part])
            for part in parts
        ]


def completions(base: CardMask, free: CardMask, size: int) -> memoryview:
    check_cards(base | free, 0, 52, "the deck")
    free &= ~base
    count = comb(free.bit_count(), size)
    _check_count(count)
    sets = ffi.new("ohs_cards[]", count)
    if count:
        lib.ohs_completions(base, free, size, sets)
    return memoryview(ffi.buffer(sets)).cast("Q")


def _check_count(count: int) -> None:
    if count > MOST_HANDS:
        raise LimitError(f"{count:,} hands are more than the {MOST_HANDS:,} that can be listed")
