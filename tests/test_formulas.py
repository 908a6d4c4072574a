"""The shipped strategies pass their own spot tests, and lint clean."""

import pytest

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
