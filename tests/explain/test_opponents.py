"""Aces win 85% against one random hand and 73% against two, as any equity table has it."""

import pytest

import ohscript

BOT = "##f$preflop##\nWHEN prwin > 0.5 Call FORCE\n"


def test_with_no_formula_prwin_is_against_those_in_the_hand():
    assert ohscript.evaluate("prwin", "2max; BTN AhAd") == pytest.approx(0.85, abs=0.01)
    assert ohscript.evaluate("prwin", "3max; BTN AhAd") == pytest.approx(0.73, abs=0.01)


def test_a_formula_keeps_openholdems_extra_opponent():
    session = ohscript.loads(BOT).session()
    assert session.evaluate("prwin", "2max; BTN AhAd") == pytest.approx(0.73, abs=0.01)


def test_eval_and_why_say_against_how_many(cli, write):
    file, spot = write("bot.ohf", BOT), ("--spot", "2max; BTN AhAd")
    chance, other = cli("eval", "prwin + prtie / 2", "ispair", *spot).out.splitlines()
    assert (chance.endswith("(against 1 opponent)"), other) == (True, "ispair = 1")
    assert cli("eval", "prwin", *spot, "--format", "json").rows[0]["opponents"] == 1
    extra = "against 2 opponents, with 1 in the hand"
    assert extra in cli("eval", "prwin", "--formula", file, *spot).out
    assert extra in cli("decide", file, *spot, "--why").out
    assert "against" not in cli("decide", file, *spot, "--why", "--set", "prwin=0.6").out
