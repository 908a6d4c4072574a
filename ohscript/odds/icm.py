"""What tournament chips are worth in prizes."""

from collections.abc import Iterable
from math import isfinite

from ohscript.errors import LimitError, StateError
from ohscript.native.icm import MOST_PLAYERS, icm_equities


def icm(stacks: Iterable[float], prizes: Iterable[float]) -> list[float]:
    """Each player's expected prize by the independent chip model (Malmuth-Harville).

    `prizes` go from first place down, in any unit. Players without chips share the last places.

    >>> round(icm([3000, 2000, 1000], [50, 30, 20])[2], 2)
    27.5
    """
    chips, places = _amounts(stacks, "stack"), _amounts(prizes, "prize")
    if len(chips) > MOST_PLAYERS:
        raise LimitError(f"ICM takes at most {MOST_PLAYERS} players, not {len(chips)}")
    alive = [stack for stack in chips if stack]
    if not alive:
        raise StateError("ICM needs a player who has chips")
    equities = iter(icm_equities(alive, places))
    last_places = sum(places[len(alive) : len(chips)])
    return [next(equities) if stack else last_places / (len(chips) - len(alive)) for stack in chips]


def _amounts(values: Iterable[float], what: str) -> list[float]:
    try:
        amounts = [float(value) for value in values]
    except (TypeError, ValueError, OverflowError) as error:
        raise StateError(f"each {what} must be a number: {error}") from None
    if not isfinite(sum(amounts)) or min(amounts, default=0) < 0:
        raise StateError(f"each {what} must be finite and at least 0: {amounts}")
    return amounts
