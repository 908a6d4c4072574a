import signal
import sys

import pytest

from tests.running import running
from tests.support import ROOT

BOT = """
    ##f$preflop##
    WHEN ispair Call FORCE  // spot: 7h7d => call
    WHEN Others Fold FORCE
    ##f$debug##
    = rankhiplayer * 2
"""


def test_each_save_is_linted_tested_and_compared_with_the_last_good_one(write):
    words = "--spot", "7h7d", "--hands", "40", "--format", "json"
    with running("watch", write("bot.ohf", "##f$preflop##\nWHEN"), *words) as watch:
        assert watch.row()["loaded"] is False

        write("bot.ohf", BOT)
        first = watch.row()
        assert list(first) == ["version", "loaded", "diagnostics", "tests", "spot", "changes"]
        assert [test["status"] for test in first["tests"]] == ["passed"]
        assert (first["spot"]["debug"], first["changes"]) == ({"rankhiplayer * 2": 14}, None)

        write("bot.ohf", BOT.replace("ispair", "ispear"))
        assert [found["line"] for found in watch.row()["diagnostics"]] == [2]

        write("bot.ohf", BOT.replace("ispair", "NOT Raises > 1"))
        edited = watch.row()
        assert [found["code"] for found in edited["diagnostics"]] == ["not-precedence"]
        assert [test["found"] for test in edited["tests"]] == [edited["spot"]["action"]] == ["fold"]
        assert [(group["old"], group["new"]) for group in edited["changes"]] == [("call", "fold")]

        write("bot.spots", "AhKh => fold")
        assert [test["status"] for test in watch.row()["tests"]] == ["failed", "passed"]

        if sys.platform != "win32":
            watch.process.send_signal(signal.SIGINT)
            assert watch.process.wait(60) == 130


def test_a_save_is_played_against_the_opponents(write):
    words = "--hands", "5", "--against", "always-fold", "--until-ci", "50", "--format", "json"
    with running("watch", write("bot.ohf", "##f$preflop##\nFold"), *words) as watch:
        assert watch.row()["verdict"] is None
        write("bot.ohf", "##f$preflop##\nRaise")
        verdict = watch.row()["verdict"]
        assert (verdict["name"], verdict["bb_per_100"]) == ("version 2 - version 1", 75)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--against", "sixmax"], "did you mean `six-max`"),
        (["-"], "must be files"),
        (["bot.ohf"], "bot.ohf: no hands"),
        ([ROOT / "examples/session.txt", "--hero", "Hreo"], "no turn of Hreo"),
        (["--set", "prwn=1"], "did you mean `prwin`"),
    ],
)
def test_a_slip_is_refused_before_the_first_save(cli, write, words, cause):
    outcome = cli("watch", write("bot.ohf", BOT), *words)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
