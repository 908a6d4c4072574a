"""Weights are percents: a whole combo weighs 100. Only the solver dialect has fractions of one."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import floor, fsum, gcd, log10

FULL_WEIGHT = 100
WEIGHT_DECIMALS = 12
# Whole weights must fit the 32 bits that the C core gives them.
_MOST_DIGITS = 9


def tidy_weight(weight: float) -> float:
    """Without the noise of float arithmetic, and an int if it is whole, so that it prints well."""
    weight = round(weight, WEIGHT_DECIMALS)
    return int(weight) if weight == int(weight) else weight


def weight_sum(counted_weights: Iterable[tuple[int, float]]) -> float:
    """The total weight of so many combos at each weight."""
    total = fsum(count * weight for count, weight in counted_weights)
    return tidy_weight(float(f"{total:.14g}"))


def decimal_text(number: float) -> str:
    """Without an exponent or trailing zeros."""
    return f"{Decimal(f'{number:.14g}'):f}"


def combos_text(count: float) -> str:
    """A count of combos by weight, for people: `1,326`, `49.5` or `0.004`."""
    return (
        decimal_text(float(f"{count:.2g}"))
        if count < 1
        else f"{count:,.2f}".rstrip("0").rstrip(".")
    )


def whole_weights(weights: Sequence[float]) -> list[int]:
    """Whole numbers in the same proportions, to nine digits, for dealing and exact equity."""
    if all(weight == int(weight) for weight in weights):
        return [int(weight) for weight in weights]
    scale = 10 ** floor(_MOST_DIGITS - log10(max(weights)))
    scaled = [max(1, round(weight * scale)) for weight in weights]
    divisor = gcd(*scaled)
    return [weight // divisor for weight in scaled]
