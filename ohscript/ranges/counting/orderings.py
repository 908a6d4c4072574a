"""The order of starting hands behind `15%`. scripts/orderings/generate.py makes the tables.

A table gives every class a whole-number score, so that all machines cut at the same hand. Up to
four cards it lists them. With more it holds a model's terms, a hundredth of the size:

    score = 256 * base[ranks] + gain[ranks] * (sum over the four suits of holding[its ranks])
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ohscript.ranges.counting.classes import HandClasses, hand_classes
from ohscript.ranges.counting.space import Indices
from ohscript.ranges.games import RangeGame

TABLES = Path(__file__).parent.with_name("data")
ALL_HANDS = 10_000
"""100%, in hundredths."""
GAIN_UNIT = 256


def table_path(game: str, ordering: str) -> Path:
    return TABLES / f"{game}-{ordering}.npz"


def holdings_of(classes: HandClasses) -> NDArray[np.uint16]:
    """For each suit, the ranks that each class's example holds in it."""
    return classes.examples.astype("<u8").view("<u2").reshape(-1, 4).T


def scores_of(table: Mapping[str, NDArray[np.int16]], classes: HandClasses) -> NDArray[np.int64]:
    if "score" in table:
        return table["score"].astype(np.int64)
    base, gain, holding = (table[name].astype(np.int64) for name in ("base", "gain", "holding"))
    suited = sum(holding[ranks] for ranks in holdings_of(classes))
    scores: NDArray[np.int64] = GAIN_UNIT * base[classes.rows] + gain[classes.rows] * suited
    return scores


def best_first(game: RangeGame, ordering: str) -> Indices:
    """The classes in order. Ties go to the lower class number."""
    with np.load(table_path(game.name, ordering)) as table:
        return np.argsort(-scores_of(table, hand_classes(game.hole)), kind="stable")


@cache
def entry_points(game: RangeGame, ordering: str) -> NDArray[np.uint16]:
    """For each class, the smallest percent that holds it, in hundredths."""
    order = best_first(game, ordering)
    running = np.cumsum(hand_classes(game.hole).sizes[order], dtype=np.int64)
    points = np.empty(len(order), dtype=np.uint16)
    points[order] = -(-ALL_HANDS * running // running[-1])
    return points
