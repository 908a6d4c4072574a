"""Places the top of a noisy curve from all of its points, not just from the highest one.

A step from one value to the next changes some hands. What those hands gain falls steadily, from a
profit below the best value to a loss above it. So a straight line is fitted to it, and the top is
where that crosses zero.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ohscript.analysis.tune.constants import Values
from ohscript.analysis.tune.scores import Scores

_LEAST_STEPS = 4  # that change a hand; with fewer, the curve is a staircase


class Peak(NamedTuple):
    value: float
    error: float  # a standard error


def fitted_peak(scores: Scores, line: Sequence[Values], index: int) -> Peak | None:
    """Along constant `index`. None if the curve does not rise and then fall."""
    steps = [
        (float(low[index] + high[index]) / 2, *scores.sums(high, low))
        for low, high in pairwise(line)
        if not scores.are_alike(low, high)
    ]
    if len(steps) < _LEAST_STEPS:
        return None
    places, totals, squares, deals = np.array(steps).T
    centre = np.average(places, weights=deals)
    slope = (totals * (places - centre)).sum() / (deals * (places - centre) ** 2).sum()
    if slope >= 0:
        return None
    height, error = totals.sum() / deals.sum(), squares.sum() ** 0.5 / deals.sum()
    return Peak(float(centre - height / slope), float(error / -slope))
