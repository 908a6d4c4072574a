import pytest

import ohscript
from ohscript import GameState, Range
from ohscript.analysis.chart import chart

BOT = """
    ##listOpen##
    common= TT+, AQs+
    ##f$preflop##
    WHEN listOpen RaiseTo 3 FORCE
    WHEN hand$AhKd RaiseMax FORCE
    WHEN hand$55 AND Random < 30 Call FORCE
    WHEN hand$44 AND randomhand < 0.75 Call FORCE
    WHEN Others Fold FORCE
    ##f$flop##
    WHEN nsuited = 4 RaisePot FORCE
"""


def cells(cli, write, spot, bot=BOT):
    result = cli("chart", write("bot.ohf", bot), "--spot", spot, "--format", "json")
    assert result.status == 0, result.err
    return {row["hand"]: row for row in result.rows}


def test_each_cell_has_its_frequencies_and_its_rule(cli, write):
    found = cells(cli, write, "6max; BTN")
    assert (len(found), sum(cell["combos"] for cell in found.values())) == (169, 1326)
    assert (found["AQs"]["action"], found["AQs"]["rule"]["line"]) == ("raise", 4)
    assert found["AQo"]["frequencies"] == {"fold": 1}
    assert found["AKo"]["frequencies"] == pytest.approx({"fold": 11 / 12, "all-in": 1 / 12}, 1e-4)
    assert sorted(found["AKo"]["plays"][1]["cards"]) == sorted("AhKd")
    assert found["55"]["frequencies"]["call"] == pytest.approx(0.3, abs=0.04)
    assert found["44"]["frequencies"]["call"] == pytest.approx(0.75, abs=0.04)
    assert {hand for hand, cell in found.items() if cell["sampled"]} == {"55", "44"}


def test_on_a_board_only_live_combos_count(cli, write):
    found = cells(cli, write, "on QhQd2h")
    assert sum(cell["combos"] for cell in found.values()) == 49 * 48 // 2
    assert (found["QQ"]["combos"], found["AKs"]["frequencies"]["raise"]) == (1, 0.25)


def test_a_draw_at_an_earlier_turn_mixes_a_later_one(cli, write):
    bot = "##f$preflop##\nWHEN randomhand < 0.5 SET user_x\n##f$flop##\nWHEN user_x Bet FORCE"
    bot += "\nWHEN Others Check FORCE"
    result = cli(
        "chart",
        write("bot.ohf", bot),
        "--spot",
        "on QhQdQc",
        "--samples",
        "4",
        "--hand",
        "AA",
        "--format",
        "json",
    )
    assert result.rows[0]["frequencies"] == {"raise": 0.5, "check": 0.5}


def test_the_range_text_means_the_same_hands(write):
    session = ohscript.load(write("bot.ohf", BOT)).session()
    parts = {part.action: part for part in chart(session, GameState.parse("6max; CO 7h2d")).parts}
    assert list(parts) == ["all-in", "raise 3", "call", "fold"]
    assert (parts["raise 3"].range, parts["raise 3"].combos) == ("TT+,AQs+", 5 * 6 + 2 * 4)
    assert list(Range(parts["all-in"].range)) == ["AhKd"]
    assert len(Range(parts["fold"].range)) == 1326 - 38 - 1
    assert Range(parts["call"].range).total_weight / 100 == pytest.approx(parts["call"].combos)


@pytest.mark.parametrize("spot", ["hu; BTN", "hu; btn xx", "2max; BTN ????", "hu; BTN 7h2d"])
def test_the_grid_needs_no_colour(cli, write, spot):
    bot = "##f$preflop##\nWHEN hand$AA Raise FORCE\nWHEN hand$AhKh Call FORCE"
    bot += "\nWHEN Others Fold FORCE"
    lines = cli("chart", write("bot.ohf", bot), "--spot", spot).out.splitlines()
    assert lines[0].split()[:6] == ["AA", "R", "AKs", "C25", "AQs", "F"]
    assert lines[15:18] == [
        "raise 2: 0.5%, 6 combos",
        "  AA",
        "      6 combos  bot.ohf:2  WHEN hand$AA Raise FORCE",
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["AhKhQdJd"], "Omaha"), (["6max; XYZ"], "not a position"), (["BTN", "--hand", "AK"], "169")],
)
def test_refusals(cli, write, words, cause):
    result = cli("chart", write("bot.ohf", BOT), "--spot", *words)
    assert result.status == 2
    assert cause in result.err
