import signal
import sys

from tests.running import running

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


def test_a_misspelt_file_is_refused_at_once(cli, write):
    assert "did you mean `bot.ohf`" in cli("watch", write("bot.ohf", BOT).upper()[1:]).err
    assert cli("watch", "bot.ohf", "absent.txt").status == 2
