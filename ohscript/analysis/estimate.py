"""A mean with its 95% interval, over independent groups of trials that may differ in size.

Poker results are mostly small, with a rare pot that outweighs them all. A sample that has not met
one yet looks far more certain than it is. So the scatter is taken as if the sample also held one
win and one loss of the largest size that can happen. That covers a pot too rare to have come up,
and costs little once the sample is large.
"""

import math
from operator import add
from typing import NamedTuple

from ohscript.game.table import new_tuple

_NORMAL = 1.959964
_UNSEEN_POTS = 2
# Student's t at 97.5%, where the series below is not yet accurate.
_FEW_DEGREES = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}


def t_quantile(degrees: int) -> float:
    z = _NORMAL
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return _FEW_DEGREES.get(degrees) or z + sum(t / degrees**n for n, t in enumerate(terms, 1))


class Estimate(NamedTuple):
    """Sums over groups, each with a total score `s` from `n` trials."""

    groups: int = 0
    n: float = 0
    s: float = 0
    nn: float = 0
    ns: float = 0
    ss: float = 0

    def plus(self, score: float, trials: int) -> "Estimate":
        groups, n, s, nn, ns, ss = self
        nn, ns, ss = nn + trials * trials, ns + trials * score, ss + score * score
        return new_tuple(Estimate, (groups + 1, n + trials, s + score, nn, ns, ss))

    @property
    def mean(self) -> float:
        return self.s / self.n if self.n else 0.0

    def merged(self, other: "Estimate") -> "Estimate":
        return Estimate._make(map(add, self, other))

    def half_width(self, largest: float) -> float | None:
        """`largest` is the most that one trial can score either way. None below two groups."""
        if self.groups < 2:
            return None
        squares = self._squares + _UNSEEN_POTS * largest**2
        return t_quantile(self.groups - 1) * math.sqrt(squares) / self.n

    @property
    def _squares(self) -> float:
        scatter = max(0.0, self.ss - 2 * self.mean * self.ns + self.mean**2 * self.nn)
        return scatter * self.groups / (self.groups - 1)

    def is_clear(self, largest: float) -> bool:
        """Whether the interval leaves out zero."""
        width = self.half_width(largest)
        return width is not None and abs(self.mean) > width

    def trials_to_settle(self, largest: float) -> int | None:
        """About how many in all would show an edge of this size, four times out of five."""
        if self.is_clear(largest) or not self.half_width(largest) or abs(self.mean) < 1e-12:
            return None
        # 80% power needs (1.96 + 0.84) / 1.96 times the precision, so twice the trials.
        scale = 2 * (t_quantile(self.groups - 1) / self.mean) ** 2
        usual, unseen = scale * self._squares / self.n, scale * _UNSEEN_POTS * largest**2
        return int(float(f"{usual / 2 + math.sqrt(usual**2 / 4 + unseen):.2g}"))
