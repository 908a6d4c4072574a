from decimal import Decimal
from pathlib import Path

import pytest

from ohscript import Action, GameState, Play
from ohscript.authoring.spot_tests.run import spot_test_line

BOT = """
    ##f$preflop##
    WHEN hand$AA RaiseMax FORCE
    WHEN hand$KK RaiseTo 3 FORCE
    WHEN hand$QQ RaisePot FORCE
    WHEN hand$JJ Call FORCE
    WHEN Others Fold FORCE
    ##f$third##
    1 / 3
"""


def outcome(cli, write, test):
    write("bot.spots", test)
    result = cli("test", write("bot.ohf", BOT), "--format", "json")
    (row,) = result.rows
    assert (row["file"], row["line"]) == ("bot.spots", 1)
    assert result.status == (row["status"] != "passed")
    return row


@pytest.mark.parametrize(
    ("test", "opposite"),
    [
        ("7h2c => fold", "7h2c => check"),
        ("7h2c on AsKsQs => check", "7h2c on AsKsQs => call"),
        ("JhJc => Call", "JhJc => Raise"),
        ("KhKc => raise", "KhKc => all-in"),
        ("KhKc => raise 3", "KhKc => raise 6"),
        ("KhKc => raise to $6", "KhKc => raise $3"),
        ("KhKc => RaiseTo 3", "KhKc => RaiseBy 3"),
        ("AhAc => all in", "AhAc => raise 99"),
        ("AhAc => raise 100", "AhAc => nothing"),
        ("2max 9bb; BB JhJc; BTN all-in => all-in", "2max 9bb; BB JhJc; BTN all-in => raise"),
        ("6max; UTG QhQc => RaisePot", "6max; UTG QhQc => RaiseHalfPot"),
        ("6max; UTG QhQc => raise 3.5", "6max; UTG QhQc => raise 3.49"),
        ("JhJc => call or raise 3", "JhJc => fold or raise"),
        ("JhJc => not fold", "JhJc => not call or raise"),
        ("AhKh on Qh7h2c => nsuited = 4", "AhKh on Qh7h2c => nsuited = 5"),
        ("AhKh => nsuited & 3 == 2", "AhKh => nsuited & 3 == 1"),
        ("AhKh => 0 - nsuited = -2", "AhKh => 0 - nsuited = 2"),
        ("AhKh => ispair OR issuited = true", "AhKh => ispair AND issuited = true"),
        ("AhKh => f$third = 0.33 +- 0.01", "AhKh => f$third = 0.33"),
        ("AhKh => f$third >= 0.3", "AhKh => f$third <= 0.3"),
        ("AhKh => f$preflop = Fold", "AhKh => f$preflop = Call"),
    ],
)
def test_each_form_can_pass_and_fail(cli, write, test, opposite):
    assert outcome(cli, write, test)["status"] == "passed"
    assert outcome(cli, write, opposite)["status"] == "failed"


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("AhKh -> fold", "one `=>`"),
        ("AhKh => fold => call", "one `=>`"),
        ("AhKh =>", "nothing follows"),
        ("=> fold", "spot is empty"),
        ("AhAh => fold", "twice"),
        ("AhKh => foldd", "did you mean"),
        ("AhKh => raise lots", "not an action"),
        ("AhKh => 3", "not an action"),
        ("AhKh => nsuitde = 2", "nsuited"),
        ("AhKh => nsuited = ", "missing"),
        ("AhKh => ispair = 1 AND issuited = 0", "more than one `=`"),
        ("6max; BB AhKh; ... => fold", "not hero's turn"),
    ],
)
def test_a_malformed_test_is_an_error(cli, write, test, cause):
    row = outcome(cli, write, test)
    assert row["status"] == "error"
    assert cause in row["found"]


def test_tests_are_found_in_every_kind_of_comment(cli, write):
    bot = """
        // spot: AhKh => call
        ##notes##
        an open /* in notes hides nothing
        ##f$preflop##
        WHEN Others Call FORCE  // Spot: AhKh => call // a remark
        /* spot: AhKh => call
         * spot AhKh => call */
        // AhKh => call
        // a tough spot: big pot => be careful
        // AK => raise
        // spot: forgot the arrow
    """
    rows = cli("test", write("bot.ohf", bot), "--format", "json").rows
    assert [(row["line"], row["status"]) for row in rows] == [
        *((line, "passed") for line in (1, 5, 6, 7, 8)),
        (11, "error"),
    ]


def test_a_failure_names_the_test_and_the_rule(cli, write):
    write("bot.spots", "# kings\n\n// spot: KhKc => raise 4  # too much\n7h2c => fold")
    result = cli("test", write("bot.ohf", BOT))
    assert result.status == 1
    assert result.out.splitlines() == [
        "bot.spots:3: failed: KhKc",
        "  expected raise 4, got raise 3",
        "  bot.ohf:3: WHEN hand$KK RaiseTo 3 FORCE",
        "2 spot tests: 1 passed, 1 failed",
    ]


@pytest.mark.parametrize(
    ("words", "count"),
    [
        (["."], 1),
        (["bot.spots"], 1),
        (["bot.ohf", "bot.spots"], 1),
        (["bot.ohf", "more.spots"], 3),
    ],
)
def test_ways_to_name_the_files(cli, write, words, count):
    write("bot.ohf", BOT)
    write("bot.spots", "7h2c => fold")
    Path("more.spots").write_text("7h2c => fold\r\nJhJc => call", encoding="utf-16")
    result = cli("test", *words, "--format", "json")
    assert (result.status, len(result.rows)) == (0, count)


def test_no_tests_is_not_success(cli, write):
    result = cli("test", write("bot.ohf", BOT))
    assert result.status == 1
    assert "has no tests" in result.err


def test_tests_share_no_memory(cli, write):
    write("bot.spots", "AhKh => call\nQhJh => call")
    bot = "##f$preflop##\nWHEN Others SET me_inc_n\nWHEN me_re_n = 1 Call FORCE"
    assert cli("test", write("bot.ohf", bot)).status == 0


def test_a_turn_prints_as_a_test_that_passes(cli, write):
    line = spot_test_line(GameState.parse("6max 5/10; CO KhKc"), Play(Action.RAISE, Decimal(30)))
    assert line.endswith("CO KhKc => raise 3")
    assert outcome(cli, write, line)["status"] == "passed"


def test_lines_that_powershell_appended_are_read(cli, write):
    write("bot.ohf", "##f$preflop##\nCall")
    Path("bot.spots").write_bytes(b"AhKh => call\r\n" + "7h2d => fold\r\n".encode("utf-16-le"))
    rows = cli("test", "bot.ohf", "--format", "json").rows
    assert [(row["line"], row["status"]) for row in rows] == [(1, "passed"), (2, "failed")]
