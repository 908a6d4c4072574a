from collections import Counter

import pytest

import ohscript
from ohscript import Range
from ohscript.symbols import registry

BOT = """\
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
WHEN Others Fold FORCE
"""


def cells(cli, write, spot, *options, bot=BOT):
    result = cli("chart", write("bot.ohf", bot), "--spot", spot, "--format", "json", *options)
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
    found = cells(cli, write, "on QhQd2h", "--all-hands")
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
        "--all-hands",
        "--samples",
        "4",
        "--hand",
        "AA",
        "--format",
        "json",
    )
    assert result.rows[0]["frequencies"] == {"raise": 0.5, "check": 0.5}


def test_the_range_text_means_the_same_hands():
    parts = {part.action.action: part for part in ohscript.loads(BOT).chart("6max; CO").parts}
    assert list(parts) == ["all-in", "raise 3", "call", "fold"]
    assert (parts["raise 3"].range, parts["raise 3"].combos) == ("TT+, AQs+", 5 * 6 + 2 * 4)
    assert parts["call"].range == "55:0.3, 44:0.75"
    assert list(Range(parts["all-in"].range)) == ["AhKd"]
    assert len(Range(parts["fold"].range)) == 1326 - 38 - 1
    for part in parts.values():
        assert Range(part.range).weighted_count == pytest.approx(part.combos)


def test_python_gives_the_commands_rows_and_draws_them(cli, write):
    path, spot = write("bot.ohf", BOT), "6max; CO; CO raise 3, BB call; Qh7h2c"
    chart = ohscript.load(path).chart(spot)
    assert chart.rows() == cli("chart", path, "--spot", spot, "--format", "json").rows
    by_action = cli("chart", path, "--spot", spot, "--format", "json", "--actions").rows
    assert by_action == chart.to_dict()["actions"]
    # 38 combos are opened. The queen takes three of QQ and one of AQs; AhKh has four hearts.
    assert repr(chart) == "<Chart of 34 combos: check 97.1%, raise 2.9%>"
    assert chart._repr_html_().count("<td") == 169
    assert "% pot): 2.9%" in chart._repr_html_()


def test_what_an_action_is_made_of():
    hands = "7d7c,AdAc,AsQs,Ks7s,As2s,5d5c,Qd7d,AhKh,Ah2h,9h8h,9d8d,Td9d,Td8d,Ad4d"
    chart = ohscript.loads("##f$turn##\nCheck").chart("on Qh7h2cJs", True, range=hands)
    assert chart.parts[0].makeup == {
        "made": {
            "set": 1,
            "two pair": 1,
            "overpair": 1,
            "top pair": 1,
            "middle pair": 1,
            "bottom pair": 2,
            "pocket pair": 1,
        },
        "draws": {"flush and straight draw": 2, "open-ended": 1, "gutshot": 2},
        "air": {"air": 1},
    }


@pytest.mark.parametrize(
    ("board", "hand", "name"),
    [
        *(("KhKd4c", "Ac9d", "air"), ("KhKd4c", "AcKs", "trips"), ("KhKd4c", "AcAd", "overpair")),
        *(("9h8d7c6s5h", "AcAd", "air"), ("9h8d7c6s5h", "Tc2d", "straight")),
        *(("KhKd9c9s4h", "3c3d", "air"), ("4h4d4c4s9h", "AcKd", "air")),
    ],
)
def test_what_lies_on_the_board_is_nobodys_hand(board, hand, name):
    bot = ohscript.loads("##f$flop##\nCheck\n##f$river##\nCheck")
    (part,) = bot.chart(f"on {board}", True, range=hand).parts
    assert list(part.makeup.values()) == [{name: 1}]


@pytest.mark.parametrize(
    ("spot", "needed"),
    [
        ("hu; BB; BTN raise 3, BB call; Qh7h2c: BB check, BTN bet 3", 6 / 9),
        ("hu; BB; BTN raise 3, BB call; Qh7h2c: BB bet 4, BTN raise 12", 10 / 22),
        ("hu BB=9; BB; BTN raise 3, BB call; Qh7h2c: BB check, BTN bet 50", 6 / 12),
        ("6max; BB; BTN raise 2.5", 1.5 / 4),
        ("6max; BB; BTN raise 2.5, SB call", None),
    ],
)
def test_the_share_that_continues_beside_what_a_bluff_needs(spot, needed):
    bot = "##f$preflop##\nf$flop\n##f$flop##\nWHEN hand$AA Raise FORCE\nWHEN hand$KK Call FORCE"
    bot += "\nWHEN Others Fold FORCE"
    found = ohscript.loads(bot).chart(spot, True, range="KK+:0.5, 99, 88, 66").defence
    assert (found.continues, found.needed) == pytest.approx((6 / 24, needed))


def test_nothing_is_defended_where_there_is_no_bet():
    assert ohscript.loads(BOT).chart("6max; BTN").defence is None


@pytest.mark.parametrize("spot", ["hu; BTN", "hu; btn xx", "2max; BTN ????", "hu; BTN 7h2d"])
def test_the_grid_needs_no_colour(cli, write, spot):
    bot = "##f$preflop##\nWHEN hand$AA Raise FORCE\nWHEN hand$AhKh Call FORCE"
    bot += "\nWHEN Others Fold FORCE"
    lines = cli("chart", write("bot.ohf", bot), "--spot", spot).out.splitlines()
    assert lines[0].split()[:6] == ["AA", "R", "AKs", "C25", "AQs", "F"]
    assert lines[15:18] == [
        "raise to 2: 0.5%, 6 combos",
        "  AA",
        "      6 combos  bot.ohf:2  WHEN hand$AA Raise FORCE",
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["6max; XYZ"], "not a position"),
        (["BTN", "--hand", "AK"], "169"),
        (["AhKhQdJd", "--hand", "AA"], "--range"),
        (["BTN", "--range", "AKq"], "AKq"),
        (["on AhAd2c", "--range", "AhKh"], "leaves no hand of `AhKh`"),
        *(
            ([f"hu; BB; BTN call; {board}"], board)
            for board in ("Qh7g2c", "K72r", "K***", "QhQh*", "Qh7", "K*")
        ),
        (["hu; BB; BTN call; QhQh2c"], "Qh appears twice"),
        (["hu; BB; BTN call; Qh7h2c; *"], "`*`"),
        (["hu; BB; BTN call; AhKh*; Ah"], "AhKh*"),
        (["hu; BB; BTN rase 3; K**"], "rase"),
    ],
)
def test_refusals(cli, write, words, cause):
    result = cli("chart", write("bot.ohf", BOT), "--spot", *words)
    assert result.status == 2
    assert cause in result.err


@pytest.mark.parametrize("board", ["Qh7h2c", "9h8h6h", "Qh7h2c3c", "Ah9h8h2hKs"])
def test_hands_passed_over_for_too_few_of_a_suit_read_as_they_do_alone(board):
    names = [name for name, symbol in registry.symbols().items() if symbol.least_suited]
    sizes = " + ".join(f"{2**place} * {name}" for place, name in enumerate(names))
    bot = ohscript.loads("".join(f"##f${s}##\n2 + {sizes}\n" for s in ("flop", "turn", "river")))
    hands = "AK, 75, T7, 44"
    state, session = ohscript.GameState.parse(f"2d3d on {board}"), bot.session()
    holes = (hole for hole in Range(hands) if hole[:2] not in board and hole[2:] not in board)
    alone = Counter(session.decide(state.replace(cards=hole)).chips for hole in holes)
    parts = bot.chart(state, True, range=hands).parts
    assert len(alone) > 1 and {part.action.chips: part.combos for part in parts} == alone
