import csv
from collections import Counter
from itertools import combinations

import pytest

import ohscript
from ohscript.analysis.chart.textures import flops_in, textures_of
from ohscript.cards import DECK, cards_text, parse_cards, rank_of
from ohscript.game.spot_edits import with_any_flop

BOT = """\
##f$preflop##
WHEN ispair OR (hand$A AND issuited) RaiseTo 3 FORCE
WHEN Others Fold FORCE
##f$flop##
WHEN nsuited >= 4 BetPot FORCE
WHEN HavePair BetHalfPot FORCE
WHEN Others Fold FORCE
##f$turn##
WHEN nsuited >= 4 BetPot FORCE
WHEN Others Fold FORCE
"""
LINE = "hu; BTN; BTN raise 3, BB call"


def test_all_flops_are_1755_that_stand_for_22100():
    flops, weights = flops_in("***", (), None), Counter()
    for cards, weight in flops:
        weights.update(dict.fromkeys(textures_of(cards).values(), weight))
    assert len(flops) == 1755
    assert (weights["unpaired"], weights["paired"], weights["trips"]) == (286 * 64, 156 * 24, 52)
    assert (weights["monotone"], weights["rainbow"]) == (4 * 286, 4 * 13**3)
    # Ten straights have ten sets of three ranks each, and neighbours share four of those.
    assert weights["connected"] == (10 * 10 - 9 * 4) * 64
    assert weights["A high"] == 22100 - 48 * 47 * 46 / 6


@pytest.mark.parametrize(
    ("rest", "hands"),
    [("", ""), ("", "AhQh, 99, 8d8c"), (": BB check, BTN bet 3, BB call; 9h", "")],
)
def test_the_shares_are_those_of_every_flop_charted_by_itself(rest, hands):
    bot, taken = ohscript.loads(BOT), Counter()
    flops = [flop for flop in combinations(DECK, 3) if sorted(map(rank_of, flop)) == [9, 9, 14]]
    flops = [cards_text(flop) for flop in flops if not (rest and "9h" in cards_text(flop))]
    for flop in flops:
        for part in bot.chart(f"{LINE}; {flop}{rest}", range=hands).parts:
            taken[part.action.action] += part.combos
    whole = bot.chart(f"{LINE}; A99{rest}", range=hands).textures[0]
    assert (whole["weight"], whole["reach"]) == pytest.approx(
        (len(flops), taken.total() / len(flops))
    )
    shares = {action: combos / taken.total() for action, combos in taken.items()}
    assert whole["actions"] == pytest.approx(shares, abs=1e-5)


def test_a_row_a_flop_whatever_the_workers(cli, write):
    path = write("bot.ohf", BOT)
    words = "chart", path, "--spot", f"{LINE}; KQ*"
    chart = ohscript.load(path).chart(words[-1])
    assert cli(*words, "--format", "json", "--jobs", 2).rows == chart.rows()
    rows = list(csv.DictReader(cli(*words, "--format", "csv").out.splitlines()))
    assert sum(float(row["weight"]) for row in rows) == 16 * 44 + 2 * 24
    for row in rows:
        assert sum(float(row[a]) for a in ("raise 6", "raise 3", "check")) == pytest.approx(1, 1e-4)
    assert cli(*words).out.splitlines()[1].split()[:3] == ["all", "flops", "752"]
    assert "two-tone" in chart._repr_html_()


def test_a_line_that_no_hand_takes_on_any_flop():
    chart = ohscript.loads(BOT).chart("hu; BTN; BTN call; AAA")
    assert "none plays `BTN call` before the flop" in chart.notes[0]
    assert chart.rows()[0]["reach"] == 1176


@pytest.mark.parametrize(
    ("spot", "flops"),
    [
        *(("on K**", "K**"), ("AhKh on ***, facing 3", "***"), ("BB; BTN call; flop K**:", "K**")),
        ("hu; BTN 2h3h; BTN call; K72:xyz: BB bet 1, BTN call; 4h", "K72:xyz"),
        ("hu; BB; BTN: raise pot, BB call; AK2: BB check, BTN bet 3", "AK2"),
        ("6max; BB; preflop: UTG+1 call; AK2,Q** : BB: checks", "AK2,Q**"),
        *(("6max; BTN; UTG raise 3", ""), ("hu; BB; BTN call; qh, 7h, 2c: BB check; *", "")),
        *(("hu; BB; BTN raise 3; ...", ""), ("AhKh on Qh7h2c", ""), ("6max; BTN;", "")),
    ],
)
def test_where_spot_text_has_a_range_of_flops(spot, flops):
    text, found = with_any_flop(spot)
    assert found == flops
    if flops:
        before, _, after = spot.partition(flops)
        assert (text[: len(before)], text[len(before) + 6 :]) == (before, after)
        stand_in = parse_cards(text[len(before) :][:6])
        assert not any(cards_text([card]) in spot for card in stand_in)
