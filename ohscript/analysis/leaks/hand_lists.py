"""Chooses the starting hands with which an alternative gains.

One hand has too few trials to judge alone, but similar hands gain alike. So each hand's mean is
estimated from all of them, by a Gaussian process: the more trials it has, the more its own count.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ohscript.cards import RANK_LETTERS
from ohscript.odds.prwin import against_any_cards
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
        [win + tie / 2 for win, tie, _ in against_any_cards(combos, 0, opponents, 1, 0)]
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
    """From each trial's starting hand and gain. A hand that had no trial is not listed."""
    counts = np.bincount(hands, minlength=len(HANDS))
    seen, pooled = counts > 0, float(np.mean(gains**2)) + 1e-9
    trials = counts[seen]
    means = np.bincount(hands, gains, len(HANDS))[seen] / trials
    squares = np.bincount(hands, gains**2, len(HANDS))[seen]
    noise = (squares + _POOLED_TRIALS * pooled) / (trials + _POOLED_TRIALS) / trials
    prior = _SPREAD**2 * pooled * _likeness()[np.ix_(seen, seen)]
    weights = np.linalg.solve(prior + np.diag(noise), prior).T
    errors = np.sqrt(np.maximum(0, np.diag(prior - weights @ prior)))
    listed = np.zeros(len(HANDS), bool)
    listed[seen] = weights @ means > _MARGIN * errors
    return listed
