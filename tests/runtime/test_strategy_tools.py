"""`check`, `explain` and `test` from Python give what their commands print."""

import pytest

import ohscript

BOT = """##f$preflop##
WHEN NOT Raises > 1 Call FORCE
WHEN hand$AA RaiseTo 2.3 FORCE  // spot: AhAd => raise 2.3
// spot: KhKd => fold
"""


@pytest.fixture
def file(write):
    return write("bot.ohf", BOT)


def test_check(cli, file):
    findings = ohscript.load(file).check()
    assert "not-precedence" in [found.code for found in findings]
    assert findings.rows() == cli("check", file, "--format", "json").rows
    assert f"{findings!r}\n" == cli("check", file).out


@pytest.mark.parametrize("spot", ["AhAd", "KhKd"])
def test_explain(cli, file, spot):
    found, words = ohscript.load(file).explain(spot), ("decide", file, "--spot", spot, "--why")
    assert found.decision.action == "raise"
    assert [found.to_dict()] == cli(*words, "--format", "json").rows
    assert f"{found!r}\n" == cli(*words).out


def test_explain_refuses_a_library():
    with pytest.raises(ohscript.Error, match="not a player"):
        ohscript.loads("##f$x##\n1").explain("AhAd")


def test_test(cli, file, write):
    more = write("more.spots", "AsAc => raise")
    results = ohscript.load(file).test(more)
    assert [outcome.status for outcome in results] == ["passed", "failed", "passed"]
    assert not results.passed
    assert results.rows() == cli("test", file, more, "--format", "json").rows
    assert f"{results!r}\n" == cli("test", file, more).out
