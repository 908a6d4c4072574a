"""The shipped strategies pass their own spot tests, lint clean, and play sound ranges."""

import pytest

import ohscript
from ohscript.runtime.layers import shipped_strategies

NAMES = list(shipped_strategies())


@pytest.mark.parametrize("name", NAMES)
def test_its_spot_tests_pass(cli, name):
    outcome = cli("test", name, "--format", "json")
    assert outcome.status == 0, outcome.out
    assert len(outcome.rows) >= 5


@pytest.mark.parametrize("name", NAMES)
def test_it_lints_clean(cli, name):
    outcome = cli("check", name, "--format", "json")
    assert (outcome.status, outcome.rows) == (0, [])


@pytest.mark.parametrize("hand", ["Ah8d", "9h8d", "QhQd"])
@pytest.mark.parametrize("board", ["Ks8c2d", "Ks8c2d; 3h", "Ks8c2d; 3h; 6s"])
@pytest.mark.parametrize("name", ["six-max", "starter"])
def test_it_does_not_call_a_deep_shove_without_top_pair(name, board, hand):
    spot = f"6max; BTN {hand}; BTN raise 2.5, BB call; {board}: BB all-in"
    assert ohscript.load(name).session().decide(spot).action == "fold"


@pytest.mark.parametrize("name", ["six-max", "starter"])
def test_it_does_not_call_a_shove_with_a_pair_on_four_hearts_in_a_row(name):
    spot = "6max; BTN AdAc; BTN raise 2.5, BB call; Jh9h8h; Th; 2c: BB all-in"
    assert ohscript.load(name).session().decide(spot).action == "fold"


def test_six_max_leaves_the_button_no_profit_from_raising_any_two_cards():
    """The raise risks 2.5 big blinds to win 1.5."""
    strategy = ohscript.load("six-max")
    everybody_folds = 1
    for blind in ("SB", "BB"):
        rows = strategy.chart(f"6max; {blind}; BTN raise 2.5").rows()
        everybody_folds *= (
            sum(row["reach"] * row["frequencies"].get("fold", 0) for row in rows) / 1326
        )
    assert 0.3 < everybody_folds < 2.5 / (2.5 + 1.5)
