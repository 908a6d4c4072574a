import math

import pytest

import ohscript
from benchmarks.intervals import EDITS
from ohscript.analysis import estimate
from ohscript.analysis.estimate import Estimate, t_quantile
from tests.match.players import formula

JUNK = EDITS["junk into QQ+ and AK"]


def test_the_exact_value_of_junk_pushes_is_the_published_one():
    assert JUNK.exact_gain() == pytest.approx(-0.07, abs=0.005)


@pytest.mark.parametrize("stop", [{"hands": 1000}, {"until_ci": 20}], ids=str)
def test_an_edit_whose_value_lies_in_rare_all_ins_is_covered(stop):
    assert JUNK.covered(30, **stop) >= 28


def test_that_takes_the_allowance_for_pots_not_met_yet(monkeypatch):
    monkeypatch.setattr(estimate, "_UNSEEN_POTS", 0)
    assert JUNK.covered(30, hands=1000) < 28


def test_between_equals_the_interval_covers_zero_and_is_not_much_too_wide():
    mixer = formula("WHEN random < 0.5 Fold FORCE\nWHEN Others RaiseMax FORCE")
    matches = (ohscript.match([mixer, mixer], 120, stack=3, seed=seed) for seed in range(100))
    rows = [result.standings[0] for result in matches]
    # A true 95% interval covers 95 times in 100, and one half as wide 67 times.
    assert sum(abs(row.bb_per_100) <= row.ci95 for row in rows) >= 90
    assert sum(abs(row.bb_per_100) <= row.ci95 / 2 for row in rows) <= 85


@pytest.mark.parametrize("degrees", [1, 2, 3, 4, 5, 6, 9, 30, 200])
def test_students_t_leaves_two_and_a_half_percent_above_it(degrees):
    """By summing the density from 0."""
    steps, top = 20_000, t_quantile(degrees)
    scale = math.exp(math.lgamma((degrees + 1) / 2) - math.lgamma(degrees / 2))
    points = ((n + 0.5) * top / steps for n in range(steps))
    area = sum((1 + t * t / degrees) ** (-(degrees + 1) / 2) for t in points) * top / steps
    assert area * scale / math.sqrt(degrees * math.pi) == pytest.approx(0.475, abs=1e-4)


def test_an_estimate_worked_by_hand():
    estimate = Estimate().plus(2, 2).plus(6, 2).plus(-2, 2)
    assert estimate.mean == 1
    assert estimate.half_width(0) == pytest.approx(4.303 * 2 / math.sqrt(3), abs=1e-3)
    assert estimate.trials_to_settle(0) == 300
    # The groups' squares about the mean are 32, which is 48 with Bessel's correction.
    assert estimate.half_width(5) == pytest.approx(4.303 * math.sqrt(48 + 2 * 25) / 6, abs=1e-3)
