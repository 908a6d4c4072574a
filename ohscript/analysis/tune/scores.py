"""What versions gained on the same deals, kept so that any two can be compared."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ohscript.analysis.estimate import Estimate
from ohscript.analysis.match.plan import Plan
from ohscript.analysis.tune.constants import Values

# A spot for each version and message of a failed decision.
Errors = dict[tuple[Values, str], str]

_NOTHING = 1e-9


class Gain(NamedTuple):
    """In bb/100."""

    mean: float = 0.0
    ci95: float = 0.0

    def is_above_zero(self, intervals: float = 1) -> bool:
        return self.mean > intervals * self.ci95


@dataclass(frozen=True)
class Scores:
    """Sums over deals, in big blinds."""

    versions: Sequence[Values]
    old: Values  # the original, which is one of them
    rotations: int
    largest: float  # what one hand can win
    deals: int
    totals: NDArray[np.float64]  # by version
    squares: NDArray[np.float64]  # of the difference, by pair of versions
    differing: NDArray[np.int64]  # deals with a difference, by pair of versions
    errors: Errors

    @classmethod
    def of(
        cls,
        plan: Plan,
        versions: Sequence[Values],
        old: Values,
        gains: NDArray[np.float64],
        errors: Errors,
    ) -> "Scores":
        """`gains` has a row for each deal."""
        squares = np.array([((gains - column[:, None]) ** 2).sum(0) for column in gains.T])
        differing = np.array([(abs(gains - own[:, None]) > _NOTHING).sum(0) for own in gains.T])
        sums = gains.sum(0), squares, differing
        largest = plan.largest_stake / plan.table.big_blind
        return cls(versions, old, plan.rotations, largest, len(gains), *sums, errors)

    @property
    def hands(self) -> int:
        return self.deals * self.rotations

    @cached_property
    def failed(self) -> dict[Values, str]:
        """The versions with a failure that the original does not have."""
        return {
            version: f"{message}, as in `{spot}`"
            for (version, message), spot in sorted(self.errors.items())
            if (self.old, message) not in self.errors
        }

    def merged(self, later: "Scores") -> "Scores":
        return replace(
            self,
            deals=self.deals + later.deals,
            totals=self.totals + later.totals,
            squares=self.squares + later.squares,
            differing=self.differing + later.differing,
            errors=later.errors | self.errors,
        )

    def sums(self, version: Values, over: Values) -> tuple[float, float, int]:
        """Of one version's gain over another, of its square, and of deals that differ."""
        one, other = self.versions.index(version), self.versions.index(over)
        total = float(self.totals[one] - self.totals[other])
        return total, float(self.squares[one, other]), int(self.differing[one, other])

    def are_alike(self, one: Values, other: Values) -> bool:
        """Whether they won the same in every deal."""
        return not self.sums(one, other)[2]

    def gain(self, version: Values, over: Values) -> Gain:
        if version == over:
            return Gain()
        (total, squares, _), size = self.sums(version, over), self.rotations
        estimate = Estimate(self.deals, self.hands, total, self.hands * size, total * size, squares)
        width = estimate.half_width(self.largest)
        return Gain(100 * estimate.mean, math.inf if width is None else 100 * width)

    def ranked(self, versions: Sequence[Values]) -> list[Values]:
        """Those that never failed, the best first."""
        sound = [version for version in versions if version not in self.failed]
        return sorted(sound, key=lambda version: -self.totals[self.versions.index(version)])
