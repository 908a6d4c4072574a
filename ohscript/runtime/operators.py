"""The operators that Python's own do not match. Compiled formulas call these, and nothing else."""

import math
from collections.abc import Callable
from math import trunc
from typing import Any, Protocol

EPSILON = 1e-6
WORD = 0xFFFFFFFF

# A section's name, and the offsets of an expression in its body.
Place = tuple[str, int, int]


class Watcher(Protocol):
    trace: dict[Place, float]

    def warn_at(self, place: Place, code: str, message: str) -> None: ...


def word(value: float) -> int:
    """The low 32 bits of the whole part."""
    try:
        return trunc(value) & WORD
    except (OverflowError, ValueError):
        return 0


def bit_count(bits: int) -> int:
    return bits.bit_count()


# Above 2**34 adding EPSILON changes nothing, so identical numbers need a test of their own.
def equal(a: float, b: float) -> bool:
    return b - EPSILON < a < b + EPSILON or a - b == 0


def less(a: float, b: float) -> bool:
    return a <= b - EPSILON and a - b != 0


def greater(a: float, b: float) -> bool:
    return a >= b + EPSILON and a - b != 0


def at_most(a: float, b: float) -> bool:
    return a < b + EPSILON or a - b == 0


def at_least(a: float, b: float) -> bool:
    return a > b - EPSILON or a - b == 0


def rounds_equal(a: float, b: float) -> bool:
    try:
        return trunc(a + 0.5) == trunc(b + 0.5)
    except (OverflowError, ValueError):
        return a == b


def divide(a: float, b: float, watcher: Watcher, place: Place) -> float:
    return a / b if b else _by_zero(watcher, place)


def modulo(a: int, b: int, watcher: Watcher, place: Place) -> float:
    return float(a % b) if b else _by_zero(watcher, place)


def _by_zero(watcher: Watcher, place: Place) -> float:
    watcher.warn_at(place, "division-by-zero", "division by zero: the result is taken as -1")
    return -1.0


def power(base: Any, exponent: Any) -> Any:
    """C's `pow`, which gives infinities and NaN where Python raises."""
    if hasattr(base, "case_by_case"):  # a column of `columns.py`
        return base.case_by_case(power, exponent)
    try:
        return math.pow(base, exponent)
    except (OverflowError, ValueError):
        if base < 0 and exponent % 1:
            return math.nan
        return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf


def ln(value: float) -> float:
    return math.log(value) if value > 0 else -math.inf if value == 0 else math.nan


_PREFIXES: dict[str, Callable[[float], float]] = {
    "-": lambda value: -value,
    "!": lambda value: 0.0 if value else 1.0,
    "~": lambda value: float(word(value) ^ WORD),
    "bitcount": lambda value: float(word(value).bit_count()),
    "ln": ln,
}


def prefixed(operators: tuple[str, ...], value: float) -> float:
    for operator in reversed(operators):
        value = _PREFIXES[operator](value)
    return value


def powers(operands: tuple[float, ...], prefixes: tuple[tuple[str, ...], ...]) -> float:
    value = operands[-1]
    for index in reversed(range(len(prefixes))):
        value = power(operands[index], prefixed(prefixes[index], value))
    return value


def traced(value: float, watcher: Watcher, place: Place) -> float:
    watcher.trace[place] = float(value)
    return value


CALLABLE = {
    function.__name__: function
    for function in (
        *(word, equal, less, greater, at_most, at_least, rounds_equal, divide, modulo),
        *(prefixed, power, powers, traced, bit_count),
    )
}
