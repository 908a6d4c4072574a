"""Runs ordinary compiled code on many cases at once.

A `Column` stands where a number would, and holds one for each case: for each hand of a range, or
each value of a random draw. Arithmetic works on the whole column. When the code must choose, as in
`prwin > 0.6`, the run goes on with the cases that agree with its first one, and the others are set
aside for a run of their own. So a formula runs once for each way through its rules, not once a
hand, and the language needs no second evaluator.
"""

import operator
from collections.abc import Callable, Hashable
from itertools import repeat
from math import trunc
from typing import Any

import numpy as np
from numpy.typing import NDArray

Axis = Hashable  # `HANDS`, or one random draw
HANDS: Axis = "hands"
Indexes = NDArray[np.intp]

_LARGEST_WHOLE = 2.0**62


class Cases:
    """Those that one run still stands for: every combination of the live indexes of each axis."""

    __slots__ = ("chance", "live", "set_aside")

    def __init__(self, live: dict[Axis, Indexes], chance: float, set_aside: list["Cases"]) -> None:
        self.live = live
        self.chance = chance  # that the random draws are among the live ones
        self.set_aside = set_aside

    def follow_first(self, axis: Axis, answers: NDArray[Any]) -> Any:
        """The first live case's answer. The cases with another answer are set aside."""
        first, live = answers[0], self.live[axis]
        agrees = answers == first
        agrees[0] = True  # even if it is NaN
        if (count := int(np.count_nonzero(agrees))) < len(live):
            kept = 1 if axis is HANDS else count / len(live)
            rest = self.chance * (1 if axis is HANDS else 1 - kept)
            self.set_aside.append(Cases(self.live | {axis: live[~agrees]}, rest, self.set_aside))
            self.live[axis], self.chance = live[agrees], self.chance * kept
        return first

    def is_below(self, axis: Axis, limit: float) -> bool:
        """For a draw from 0 to 1 that is only compared. Its axis holds the bounds known so far."""
        low, high = self.live.get(axis, (0.0, 1.0))
        if low < limit < high:
            kept = (limit - low) / (high - low)
            above = self.live | {axis: np.array([limit, high])}
            self.set_aside.append(Cases(above, self.chance * (1 - kept), self.set_aside))
            self.live[axis], self.chance = np.array([low, limit]), self.chance * kept
        return bool(low < limit)


def _arithmetic(operate: Callable[[Any, Any], Any], *, swapped: bool = False) -> Any:
    def method(self: "Column", other: Any) -> Any:
        if type(other) is Column and other.axis != self.axis:
            # A draw has the fewer values, so it is the one to go through value by value.
            pair = (self, other.one()) if self.axis is HANDS else (self.one(), other)
            return operate(*pair)
        values = other.values if type(other) is Column else other
        result = operate(values, self.values) if swapped else operate(self.values, values)
        return Column(result, self.axis, self.cases)

    return method


def _comparison(operate: Callable[[Any, Any], Any]) -> Any:
    compare = _arithmetic(operate)
    return lambda self, other: bool(compare(self, other))


class Column:
    __slots__ = ("axis", "cases", "values")

    def __init__(self, values: NDArray[Any], axis: Axis, cases: Cases) -> None:
        self.values = values  # for the whole axis; only those of live cases mean anything
        self.axis = axis
        self.cases = cases

    def _live(self) -> NDArray[Any]:
        return self.values[self.cases.live[self.axis]]

    def one(self) -> Any:
        """A plain number, for code that can use nothing else."""
        return self.cases.follow_first(self.axis, self._live()).item()

    def __bool__(self) -> bool:
        return bool(self.cases.follow_first(self.axis, self._live().astype(bool, copy=False)))

    def __float__(self) -> float:
        return float(self.one())

    def __trunc__(self) -> Any:
        if not (np.abs(self._live()) < _LARGEST_WHOLE).all():
            return trunc(self.one())
        return Column(self.values.astype(np.int64), self.axis, self.cases)

    def case_by_case(self, operate: Callable[[float, float], float], other: Any) -> "Column":
        """For a function whose numpy twin may differ in the last bit."""
        if type(other) is Column and other.axis != self.axis:
            other = other.one()
        live, values = self.cases.live[self.axis], np.zeros(len(self.values))
        others = other.values[live].tolist() if type(other) is Column else repeat(other)
        values[live] = list(map(operate, self.values[live].tolist(), others))
        return Column(values, self.axis, self.cases)

    def __neg__(self) -> "Column":
        return Column(-self.values, self.axis, self.cases)

    def bit_count(self) -> "Column":
        return Column(np.bitwise_count(self.values).astype(np.int64), self.axis, self.cases)


for _name in ("add", "sub", "mul", "truediv", "mod", "and", "or", "xor", "lshift", "rshift"):
    _operate = getattr(operator, f"__{_name}__")
    setattr(Column, f"__{_name}__", _arithmetic(_operate))
    setattr(Column, f"__r{_name}__", _arithmetic(_operate, swapped=True))
for _name in ("__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__ne__"):
    setattr(Column, _name, _comparison(getattr(operator, _name)))
