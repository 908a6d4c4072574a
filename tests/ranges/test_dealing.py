"""Dealt hands follow the weights of the listed ones."""

from collections import Counter
from math import sqrt

import numpy as np
import pytest

from ohscript.errors import RangeError
from ohscript.ranges.range import Range

LOW_CARDS = "".join(rank + suit for rank in "234567" for suit in "shdc")


@pytest.mark.parametrize(
    ("text", "game", "dead"),
    [
        ("AA,AKs@50,72o@5", "holdem", "As"),
        ("AAKK@100,AxAyQxQy@30", "plo4", ""),
        ("AA,KsQs|A,Kh,Js", "stud", "Ad"),
        ("AKxQx,RRR:2", "board", ""),
        ("AsK,AA", "dead", "Kh"),
        # Ranks that stand in for each other, and some that dead cards set apart.
        ("RsOh|Rd|Oc", "stud", f"AsKhQdQs{LOW_CARDS}"),
        ("RsRhOs*d", "board", f"AsKhQdQcJd{LOW_CARDS}"),
    ],
)
def test_deals_match_the_weights(text, game, dead):
    hands = Range(text, game, dead=dead)
    expected = Counter()
    for mask, weight in zip(*(values.tolist() for values in hands.combos()), strict=True):
        expected[mask] += weight / hands.total_weight * 100_000
    dealt = Counter(hands.deal(100_000, np.random.default_rng(1)).tolist())
    assert dealt.keys() == expected.keys()
    chi_squared = sum((dealt[mask] - mean) ** 2 / mean for mask, mean in expected.items())
    assert chi_squared < len(expected) + 4 * sqrt(2 * len(expected))


@pytest.mark.parametrize(("text", "game", "size"), [("*", "plo6", 6), ("**|*|*|*|*|*", "stud", 7)])
def test_huge_ranges_deal_without_being_listed(text, game, size):
    hands = Range(text, game, dead="As")
    masks = hands.deal(50_000, np.random.default_rng(2))
    assert hands.is_everything
    assert set(np.bitwise_count(masks).tolist()) == {size}
    assert not (masks >> 60).any()
    for half in (masks[:25_000], masks[25_000:]):
        assert (half & 1).mean() == pytest.approx(size / 51, abs=0.008)


def test_an_empty_range_deals_nothing():
    with pytest.raises(RangeError, match="no-deal"):
        Range("AA:KK").deal(1, np.random.default_rng(3))
