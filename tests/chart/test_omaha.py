from math import comb

import pytest

import ohscript
from ohscript import Range

BOT = """\
##f$preflop##
WHEN hand$AA RaiseTo 3 FORCE
WHEN hand$KK RaiseTo 2 FORCE
WHEN Others Fold FORCE
##f$flop##
WHEN pokerval >= threeofakind BetPot FORCE
WHEN Others Check FORCE
"""
ALL = comb(52, 4)
WITH_TWO_ACES = 6 * comb(48, 2) + 4 * 48 + 1


def test_a_sample_lies_within_its_error_of_the_count():
    bot = ohscript.loads(BOT)
    chart = bot.chart("6max plo; BTN")
    assert chart.parts[0].share == pytest.approx(WITH_TWO_ACES / ALL, abs=2 * chart.parts[0].ci95)
    assert chart.parts[0].ci95 == pytest.approx(1.96 * (0.0257 * 0.9743 / 10_000) ** 0.5, 0.1)
    counts = {"double-suited": 6 * 78**2, "rainbow": 13**4, "unpaired": comb(13, 4) * 256}
    for shape, count in (counts | {"rundown": 10 * 256, "two pairs": 78 * 36}).items():
        assert chart.cells[shape].combos == pytest.approx(count, abs=4 * (count * 27) ** 0.5)
    assert chart.cells["AA"].frequencies == {"raise": 1}
    assert chart.rows() == bot.chart("6max plo; BTN").rows()
    assert chart.rows() != bot.chart("6max plo; BTN", seed=1).rows()


def test_a_small_range_is_counted_whole(cli, write):
    spot = "6max plo; BTN; BTN raise 3, BB call; Jh9h2c"
    words = "chart", write("bot.ohf", BOT), "--spot", spot, "--range", "AA:ds"
    rows = {row["hand"]: row for row in cli(*words, "--format", "json").rows}
    whole = Range("AA:ds", "plo4", "Jh9h2c")
    for group in ("made hands", "draws"):
        assert sum(row["reach"] for row in rows.values() if row["group"] == group) == whole.count
    assert rows["overpair"]["reach"] == whole.hitting("overpair")[0]
    assert (rows["set"]["reach"], rows["set"]["frequencies"]) == (3 * 3, {"raise": 1})
    assert not any(row["sampled"] or row["ci95"] for row in rows.values())
    assert "overpair" in cli(*words).out


def test_a_size_that_only_other_hands_use_still_counts_as_nearer():
    chart = ohscript.loads(BOT).chart("6max plo; BTN; BTN raise 3, BB call; Jh9h2c", range="KKQQ")
    assert "none plays `BTN raise 3`" in chart.notes[0]


def test_many_flops_have_their_error():
    chart = ohscript.loads(BOT).chart("6max plo; BTN; BTN call, BB check; 772", True)
    whole = chart.textures[0]
    # Trips or better takes a seven, or two deuces.
    neither = (comb(44, 4) + 3 * comb(44, 3)) / comb(49, 4)
    assert 0 < whole["ci95"] < 0.06
    assert whole["frequencies"]["check"] == pytest.approx(neither, abs=2 * whole["ci95"])


def test_a_shapes_interval_covers_its_split_between_sizes():
    bot = ohscript.loads("##f$preflop##\nWHEN hand$K RaisePot FORCE\nWHEN Others RaiseMin FORCE")
    for row in bot.chart("6max plo; BTN").rows():
        sampled = row["reach"] / 270_725 * 10_000
        share = min(row["actions"].values())
        assert row["ci95"] >= 0.9 * 1.96 * (share * (1 - share) / (sampled + 4)) ** 0.5
