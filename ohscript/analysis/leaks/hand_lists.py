"""Chooses the starting hands with which an alternative gains.

One hand has too few trials to judge alone, but similar hands gain alike. So each hand's mean is
estimated from all of them, by a Gaussian process: the more trials it has, the more its own count.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ohscript.cards import RANK_LETTERS
from ohscript.odds.prwin import each_against_any_cards
from ohscript.ranges.starting_hands import HANDS, one_combo_of

Numbers = NDArray[np.float64]
Mask = NDArray[np.bool_]

# How far the hands' true means tend to differ, as a share of one trial's scatter.
_SPREAD = 0.2
# A hand is listed if its estimate is this many standard errors above zero.
_MARGIN = 0.4
_POOLED_TRIALS = 20


@cache
def _traits() -> Numbers:
    """By hand: equity against one and against four, the two ranks, a pair, suited."""
    combos = [one_combo_of(hand) for hand in HANDS]
    equities = [
        [win + tie / 2 for win, tie, _ in each_against_any_cards(combos, 0, opponents, 1, 0)]
        for opponents in (1, 4)
    ]
    ranks = [[RANK_LETTERS.index(hand[place]) for hand in HANDS] for place in (0, 1)]
    kinds = [[hand[2:] == ending for hand in HANDS] for ending in ("", "s")]
    return np.array([*equities, *ranks, *kinds], np.float64).T


@cache
def rough_lists() -> Mask:
    """Sets of hands to search by, before a list is chosen hand by hand. Each has its opposite."""
    heads_up, multiway, high, _, pair, suited = _traits().T
    places = [np.argsort(np.argsort(-equity, kind="stable")) for equity in (heads_up, multiway)]
    tops = [place < size for place in places for size in (4, 8, 15, 25, 40, 55, 75, 100, 130)]
    sets = np.array([*tops, pair > 0, suited > 0, high == high.max()])
    return np.concatenate([sets, ~sets])


@cache
def _likeness() -> Numbers:
    traits = _traits()
    strength = (traits[:, :2] - traits[:, :2].mean(0)) / traits[:, :2].std(0)
    places = np.column_stack([strength / 2, traits[:, 2:] / (5, 5, 0.7, 1.2)])
    nearness = np.exp(-0.5 * ((places[:, None] - places[None]) ** 2).sum(2))
    return np.array(1 + 0.3 * strength @ strength.T + 0.5 * nearness + 0.02 * np.eye(len(HANDS)))


def gaining_hands(hands: NDArray[np.intp], gains: Numbers) -> Mask:
    """From each trial's starting hand and gain."""
    counts = np.bincount(hands, minlength=len(HANDS))
    totals, squares = (np.bincount(hands, values, len(HANDS)) for values in (gains, gains**2))
    pooled = float(np.mean(gains**2)) + 1e-9
    scatters = (squares + _POOLED_TRIALS * pooled) / (counts + _POOLED_TRIALS)
    means, doubt = np.zeros(len(HANDS)), _SPREAD**2 * pooled * _likeness()
    # One hand at a time, since `numpy.linalg` starts threads that crawl on a busy computer.
    for hand in np.flatnonzero(counts):
        pull = doubt[hand] / (doubt[hand, hand] + scatters[hand] / counts[hand])
        means += pull * (totals[hand] / counts[hand] - means[hand])
        doubt -= np.outer(pull, doubt[hand])
    return np.asarray(means > _MARGIN * np.sqrt(np.abs(doubt.diagonal())))
