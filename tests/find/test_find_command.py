import shlex

import pytest

import ohscript
from ohscript.analysis.find.search import SpotSearch

BOT = """##f$preflop##
WHEN hand$AA AND Raises = 3 RaiseMax FORCE
WHEN pt_vpip_raischair > 0.6 AND Random < 50 Call FORCE
WHEN Raises < 0 Call FORCE
WHEN Others RaiseBy 2 FORCE
##f$spare##
WHEN ispair RETURN 1 FORCE
"""


@pytest.fixture
def bot(write):
    return write("bot.ohf", BOT)


def test_rows_equal_the_librarys_and_decide_confirms_them(cli, bot):
    rows = cli("find", bot, "--seed", 5, "--tries", 600, "--format", "json").rows
    assert rows == ohscript.find(bot, seed=5, tries=600).rows()
    assert [row["rule"]["line"] for row in rows] == [2, 3, 5]
    for row in rows:
        pins = [f"--set={name}={value}" for name, value in row["given"].items()]
        options = ("--spot", row["spot"], "--seed", 5, "--format", "json", *pins)
        (decision,) = cli("decide", bot, *options).rows
        assert all(decision[key] == row[key] for key in ("action", "amount", "rule"))


def test_the_report_says_what_is_needed_and_what_was_not_reached(cli, bot):
    out = cli("find", bot, "--tries", 600).out
    assert "needs what a spot cannot say: --set pt_vpip_raischair=" in out
    assert "not reached: bot.ohf:4" in out and "`Raises < 0` can never hold" in out
    assert "nothing that plays calls f$spare" in out
    assert "3 of 5 rules reached, and 2 can never fire" in out


def test_its_spot_tests_pass_until_the_formula_changes(cli, bot, write):
    tests = write("found.spots", cli("find", bot, "--tries", 600, "--as-tests").out)
    assert cli("test", bot, tests).status == 0
    assert cli("test", write("new.ohf", BOT.replace("RaiseMax", "Fold")), tests).status == 1


def test_finding_nothing_is_status_1(cli, bot):
    assert cli("find", bot, "--line", 4, "--tries", 50).status == 1


def test_ctrl_c_gives_the_result_so_far(cli, bot, monkeypatch):
    run = SpotSearch.run

    def interrupted(search):
        yield next(run(search))
        raise KeyboardInterrupt

    monkeypatch.setattr(SpotSearch, "run", interrupted)
    result = cli("find", bot)
    assert result.status == 130
    assert "bot.ohf:5: WHEN Others" in result.out and "not reached: bot.ohf:4" in result.out


@pytest.mark.parametrize(
    "options, message",
    [
        ("--line 99", "no rule on line 99; the nearest is on line 7"),
        ("--line other.ohf:2", "`other.ohf` is not one of this formula's files"),
        ("--where HaveNutz", "`HaveNutz`"),
        ("--where 'pot >'", "the condition `pot >` is faulty"),
        ("--where ''", "``"),
        ("--action flod", "`flod` is not an action"),
        ("--action 'pot > 1'", "`pot > 1` is not an action"),
        ("--table 12max", "not 12"),
        ("--table '2max 0.4bb'", "nobody has a turn"),
        ("--set potty=1", "`potty` is not defined"),
        ("--as-tests --format csv", "takes no --format"),
    ],
)
def test_bad_input_is_named(cli, bot, options, message):
    result = cli("find", bot, *shlex.split(options))
    assert (result.status, result.out) == (2, "")
    assert message in result.err
