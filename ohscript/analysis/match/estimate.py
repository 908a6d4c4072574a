"""A mean with its 95% interval, over independent groups of trials that may differ in size."""

import math
from typing import NamedTuple

_NORMAL = 1.959964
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
        return Estimate(
            groups + 1, n + trials, s + score, nn + trials**2, ns + trials * score, ss + score**2
        )

    @property
    def mean(self) -> float:
        return self.s / self.n if self.n else 0.0

    @property
    def half_width(self) -> float | None:
        """None until there are two groups to compare."""
        if self.groups < 2:
            return None
        mean, degrees = self.mean, self.groups - 1
        scatter = max(0.0, self.ss - 2 * mean * self.ns + mean**2 * self.nn)
        return t_quantile(degrees) * math.sqrt(scatter * self.groups / degrees) / self.n

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.half_width is not None and abs(self.mean) > self.half_width

    @property
    def trials_to_settle(self) -> int | None:
        """About how many in all would show an edge of this size, four times out of five."""
        if self.is_clear or not self.half_width or not self.mean:
            return None
        # 80% power needs (1.96 + 0.84) / 1.96 times the precision, so twice the trials.
        needed = 2 * self.n * (self.half_width / self.mean) ** 2
        return int(float(f"{needed:.2g}"))
