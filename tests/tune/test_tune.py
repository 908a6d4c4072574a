"""Against a player who is always all in for 10bb, pot odds give the best thresholds exactly:
9 / 20 in the big blind and 9.5 / 20 in the small blind."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from threading import Event

import numpy as np
import pytest

import ohscript
from ohscript.analysis.improvement import plan_against
from ohscript.analysis.tune.peak import fitted_peak
from ohscript.analysis.tune.scores import Scores
from ohscript.runtime.setup import Setup
from tests.browser import chromium, watched_page
from tests.leaks.push_or_fold import BEST, SHOVER, exact_rate

BOT = BEST.replace("0.475", "f$push").replace("0.45", "f$odds") + (
    "##f$push##\n0.475 // Exact.\n##f$odds##\n0.7\n##f$unused##\n-1\n"
)
ODDS = {"f$odds": (0.3, 0.8)}
COMMAND = ("tune", "bot.ohf", "shover.ohf", "--stack", 10, "--hands", 600)
VARY = ("--vary", "f$odds=0.3..0.8:0.1")


def tune(text, vary, hands=600, **options):
    return ohscript.tune(ohscript.loads(text), SHOVER, vary, hands, stack=10, **options)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.ohf").write_text(BOT)
    (tmp_path / "shover.ohf").write_text("##f$preflop##\nRaiseMax")
    return tmp_path


def test_it_finds_the_threshold_of_pot_odds_and_leaves_the_others():
    result = tune(BOT, ODDS | {"f$push": (0.3, 0.7, 0.1), "f$unused": (-1, 1, 1)}, 6000)
    odds, push, unused = result.constants
    assert odds.new == pytest.approx(9 / 20, abs=0.02)
    assert odds.plateau[0] <= 9 / 20 <= odds.plateau[1]
    gain = exact_rate(result.patched()) - exact_rate(ohscript.loads(BOT))
    assert odds.gain == result.gain == pytest.approx(gain, abs=odds.ci95)
    assert (push.new, push.gain, push.flat) == (0.475, 0, False)
    assert (unused.new, unused.flat, "flat" in unused.advice) == (-1, True, True)


def test_the_top_of_a_curve_is_placed_between_its_points():
    # A call with equity e wins 4 or loses 2, so it breaks even at 1/3, which is never tried.
    equities = np.linspace(0, 1, 3001)
    wins = np.arange(3001) * 0.618034 % 1 < equities
    line = [(Decimal(tenths) / 10,) for tenths in range(1, 8)]
    gains = np.array([np.where(wins, 4, -2) * (equities > float(at)) for (at,) in line]).T
    scores = Scores.of(plan_against(SHOVER, SHOVER, Setup(), {}), line, line[0], gains, {})
    assert fitted_peak(scores, line, 0).value == pytest.approx(1 / 3, abs=0.01)
    assert fitted_peak(scores, line[:3], 0) is None


def test_two_constants_do_not_both_mend_one_fault():
    text = BOT.replace("> f$odds", "> f$odds + f$more") + "##f$more##\n0"
    odds, more = tune(text, ["f$odds=0.3..0.8:0.05", "f$more=-0.4..0.1:0.05"], 2500).constants
    assert odds.new + more.new == pytest.approx(9 / 20, abs=0.051)


def test_a_value_that_acts_only_through_a_user_variable_is_seen():
    text = """##f$preflop##
WHEN Raises = 0 AND f$traps SET user_trap
WHEN Raises = 0 Call FORCE
WHEN user_trap AND (ispair OR hand$A OR hand$K) Call FORCE
WHEN Others Fold FORCE
##f$traps##
WHEN Others RETURN 0 FORCE"""
    (traps,) = tune(text, "f$traps=0..1:1", 1500).constants
    assert traps.new == 1


def test_a_value_that_makes_a_decision_fail_is_never_chosen():
    text = BOT.replace("> f$odds", "> f$odds + (f$odds = 0.5 AND dll$broken)")
    (odds,) = tune(text, "f$odds=0.3..0.8:0.1", plugins={"broken": lambda _: 1 / 0}).constants
    assert [point.value for point in odds.curve if point.failure] == [0.5]
    assert odds.new == 0.4


def test_workers_change_nothing():
    with ThreadPoolExecutor(1) as executor:
        ahead = tune(BOT, ODDS, 300, executor=executor, jobs=2)
    assert ahead.rows() == tune(BOT, ODDS, 300).rows() != []


def test_a_stopped_run_has_the_values_so_far():
    stop, parts = Event(), []

    def progress(done, text):
        parts.append(done)
        if done > 0.12:
            stop.set()

    result = tune(BOT, ODDS, 6000, progress=progress, stop=stop)
    assert (result.is_finished, parts == sorted(parts), parts[-1] < 0.2) == (False, True, True)
    assert result.constants[0].new < 0.6


def test_the_command_changes_only_the_number(cli, folder):
    (folder / "bot.ohf").write_bytes(saved := BOT.replace("\n", "\r\n").encode("utf-16"))
    (row,) = cli(*COMMAND, *VARY, "--patch", "new.ohf", "--format", "json").rows
    assert [row] == tune(BOT, VARY[1]).rows()
    assert {"name", "old", "new", "gain", "ci95"} <= row.keys()
    new = saved.decode("utf-16").replace("0.7", str(row["new"]))
    assert (folder / "new.ohf").read_bytes().decode("utf-16") == new != saved.decode("utf-16")
    assert (folder / "bot.ohf").read_bytes() == saved


def test_a_librarys_constant_is_overridden(folder):
    (folder / "mine.ohf").write_text("// ohscript: library bot.ohf")
    (odds,) = ohscript.tune("mine.ohf", SHOVER, VARY[1], 600, stack=10, patch="new.ohf").constants
    assert ohscript.load("new.ohf").session().evaluate("f$odds", "AhKh") == odds.new < 0.6
    assert (folder / "bot.ohf").read_text() == BOT


def test_the_page_shows_the_curve(cli, folder):
    out = cli(*COMMAND, *VARY, "--html", "tune.html").out
    with chromium() as browser, watched_page(browser, (folder / "tune.html").as_uri()) as page:
        assert page.locator("h1").inner_text() in out
        assert len(page.locator("polyline.first").get_attribute("points").split()) == 6
        assert page.locator(".mark.old").inner_text() == "old 0.7"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ((), "name 1 to 12 constants"),
        (("--vary", "f=0..1"), "single quotes"),
        (("--vary", "f$ods=0..1"), "f$odds"),
        (("--vary", "f$equity=0..1"), "bot.ohf:7: `f$equity` is more than a number"),
        (("--vary", "f$odds=0,1..0,3"), "not a range"),
        (("--vary", "f$odds=0...3"), "not a range"),
        (("--vary", "f$odds=1..0"), "lower value comes first"),
        (("--vary", "f$odds=0..1:0"), "a step is above 0"),
        ((*VARY, *VARY), "named twice"),
        ((*VARY, "--patch", "bot.ohf"), "already exists"),
    ],
)
def test_refusals(cli, folder, options, message):
    run = cli(*COMMAND, *options)
    assert (run.status, message in run.err) == (2, True)


def test_a_constant_that_is_also_set_is_refused():
    bot = ohscript.loads(BOT)
    with pytest.raises(ohscript.Error, match="also set"):
        ohscript.tune(bot, bot, ODDS, given={"f$odds": 1})


def test_a_constant_of_the_start_up_is_refused_and_not_called_flat():
    text = f"{BOT}##f$ini_function_on_startup##\nme_st_odds_f$odds"
    with pytest.raises(ohscript.Error, match="as the formula starts"):
        tune(text, ODDS)
