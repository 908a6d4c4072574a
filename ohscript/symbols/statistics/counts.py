"""A player's counts as one whole number, with 32 bits for each thing that is counted.

So adding a hand to a player is one addition, and a copy of a player's counts costs nothing.
"""

from collections.abc import Iterable

from ohscript.game.moves import Action

Key = tuple[str, Action]  # a situation, and what was done in it
Counts = int

_BITS = 32
_FULL, _HALF = (1 << _BITS) - 1, 1 << _BITS - 1


class Counters:
    """Gives each key that a statistic reads its place in the number."""

    def __init__(self, keys: Iterable[Key]) -> None:
        self._places = {key: _BITS * place for place, key in enumerate(sorted(set(keys)))}
        self.ones = {key: 1 << place for key, place in self._places.items()}
        # Taking a hand out again may leave a count below zero, which must not borrow from the next.
        self._halves = _HALF * sum(self.ones.values())

    def total(self, counts: Counts, keys: Iterable[Key]) -> int:
        counts += self._halves
        return sum([(counts >> self._places[key] & _FULL) - _HALF for key in keys])
