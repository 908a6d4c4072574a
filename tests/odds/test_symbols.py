"""prwin and vs$, as a formula reads them."""

from itertools import combinations

import pytest

import ohscript
from ohscript import native
from ohscript.cards import DECK, hand_class, mask_of
from ohscript.odds import weighted
from ohscript.odds.equity import equity
from ohscript.odds.prwin import EXACT_FROM, against_any_cards
from ohscript.ranges.range import Range
from tests.native.plain import mask
from tests.support import ROOT, SHARED, needs_shared, shared_rows

ODDS = ("prwin", "prtie", "prlos")
TRIALS = 20_000
FOUR_ERRORS = 4 * 0.5 / TRIALS**0.5
THREE_WAY = "3max 100bb; BTN KhKd; BTN call, SB call; 2c7d9h: ; Js: ; 3s:"


def read(spot, names=ODDS, formula="", opponents=1, trials=TRIALS, **session):
    strategy = ohscript.loads(
        f"##f$prwin_number_of_opponents##\n{opponents}\n"
        f"##f$prwin_number_of_iterations##\n{trials}\n{formula}"
    )
    state = ohscript.GameState.parse(spot)
    return [strategy.session(**session).evaluate(name, state) for name in names]


def odds(players, *question):
    found = equity(players, *question, exact=True)
    return [found.win[0], found.tie[0], 1 - found.win[0] - found.tie[0]]


@pytest.mark.parametrize("board", ["", "Qh7h2c", "Qh7h2cKs", "Qh7h2cKs9d"])
@pytest.mark.parametrize(("opponents", "has_range"), EXACT_FROM)
def test_exact_follows_its_table_and_sampling_agrees(board, opponents, has_range):
    least = EXACT_FROM[opponents, has_range][max(0, len(board) // 2 - 2)]
    if least == float("inf"):
        # AKs against two random hands, by OMPEval: 0.5072 of the pot.
        win, tie, _ = read("AhKh", opponents=2)
        assert win + tie / 2 == pytest.approx(0.5072, abs=FOUR_ERRORS)
        return
    text = "QQ+@100,AK@30,77@60" if has_range else "*"
    formula = f"##listPrwinOpponents##\n{text}" * has_range
    spot = f"AhKh on {board}" if board else "AhKh"
    expected = odds(["AhKh", *[text] * opponents], "holdem", board)
    assert read(spot, ODDS, formula, opponents, least) == pytest.approx(expected, abs=1e-12)
    if least == 1:
        return
    sampled = read(spot, ODDS, formula, opponents, least - 1)
    assert sampled != pytest.approx(expected, abs=1e-12)
    assert sampled == pytest.approx(expected, abs=2 / least**0.5)
    assert sum(sampled) == pytest.approx(1)


def test_omaha_opponents_hold_four_cards():
    expected = odds(["AhKhQsJs", "*"], "plo4", "Th7h2c3d")
    assert read("AhKhQsJs on Th7h2c3d") == pytest.approx(expected, abs=FOUR_ERRORS)
    # Four hearts on the board make no flush with one in the hand.
    assert read("AhKsQsJd on 2h5h8h9h3c", ["prwin"], opponents=22)[0] < 0.01


def test_omaha_opponents_from_a_list():
    expected = odds(["AhKhQsJs", "77$ds"], "plo4", "Th7h2c")
    found = read("AhKhQsJs on Th7h2c", formula="##listPrwinOpponents##\n77$ds")
    assert found == pytest.approx(expected, abs=FOUR_ERRORS)


def test_the_seed_decides_the_sample():
    first, again, other = (read("AhKh on Qs7d2c", opponents=5, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_sample_follows_the_cards_and_not_the_hand():
    session = ohscript.loads("##f$prwin_number_of_opponents##\n3").session()
    states = (
        turn.state
        for hand in ohscript.read_hands(ROOT / "examples/session.txt")
        for turn in hand.turns()
    )
    flops = [state for state in states if state.street == "flop"]
    typed = [f"{state.cards} on {state.board}" for state in flops]
    values = [session.evaluate("prwin", state) for state in flops]
    against_any_cards.cache_clear()
    assert values == [session.evaluate("prwin", spot) for spot in typed]
    assert len(set(values)) > 5


@pytest.mark.parametrize(("hand", "opponents"), [("AhAd", 2), ("7c2d", 5), ("Js9s", 9)])
def test_preflop_a_table_gives_precise_values_whatever_the_seed(hand, opponents):
    first, other = (read(hand, opponents=opponents, trials=50, seed=seed) for seed in (1, 2))
    sampled = ohscript.equity([hand, *["*"] * opponents], trials=2_000_000, exact=False)
    assert first == other
    assert first[:2] == pytest.approx([sampled.win[0], sampled.tie[0]], abs=0.0015)


def test_each_spot_gets_its_own_value():
    session = ohscript.loads("##f$x##\n1").session()
    spots = map(ohscript.GameState.parse, ("AsKs on QsJsTs2d3c", "2c3d on AsKsQsJsTs"))
    values = [[session.evaluate(name, spot) for name in ODDS] for spot in spots]
    assert values == [[1, 0, 0], [0, 1, 0]]


@pytest.mark.parametrize("trials", ["0", "0.9", "0 - 5"])
def test_no_trials_give_zeros(trials):
    assert read("AhKh", trials=trials) == [0, 0, 0]


def test_too_many_trials_are_refused():
    with pytest.raises(ohscript.LimitError, match="100,000,000"):
        read("AhKh", opponents=3, trials="10 ** 300")


def chances(opponents, willplay, wontplay=0, topclip=0, mustplay=0):
    """By rank, from 1."""
    hands = dict(weighted.weighted_hands(opponents, willplay, wontplay, topclip, mustplay))
    by_class = {hand_class(*two): hands.get(mask_of(two), 0) for two in combinations(DECK, 2)}
    return [None] + [by_class[name] / by_class["AA"] for name in weighted.ORDER.split()]


def test_weighted_hands_fade_out():
    fading = chances(1, 20, 30)
    assert [fading[rank] for rank in (1, 20, 21, 28, 29, 169)] == [1, 1, 0.8, 0.1, 0, 0]
    assert chances(1, 20)[19:22] == [1, 0, 0]
    assert chances(1, 20, 22)[20:23] == [1, 1, 0]
    assert chances(1, 20, 30, mustplay=25)[25:27] == chances(1, 20, 30, 25)[25:27] == [1, 0.3]
    assert chances(9, 5)[18:20] == [1, 0]
    assert chances(1, 500)[169] == 1


@needs_shared
def test_the_weighted_order_is_the_recorded_one():
    _, *rows = (SHARED / "vectors/handrank169.tsv").read_text().splitlines()
    assert weighted.ORDER.split() == [row.split()[-1] for row in rows]


def test_weighted_prwin_deals_only_those_hands():
    # Ranks 1 and 2 are left: aces and kings.
    formula = "##f$prwin_willplay##\n3"
    assert read("QhQd", formula=formula) == pytest.approx(odds(["QhQd", "KK+"]))
    assert read("QhQd", formula=formula, opponents=14) == read("QhQd", opponents=14)


def test_opponents_are_dealt_one_after_another():
    # The first has aces or queens, evenly. If queens, the second has the other queens 1 time in 7.
    formula = "##listPrwinOpponents##\nAA QQ"
    win = read("KhKd on 2c7d9hJs3s", ["prwin"], formula, opponents=2)
    assert win == pytest.approx([1 / 14], abs=FOUR_ERRORS / 2)


@pytest.mark.parametrize(("text", "opponents"), [("KK", 2), ("KhKs", 1), ("", 1)])
def test_a_range_that_runs_out_warns_and_deals_any_cards(text, opponents):
    with pytest.warns(ohscript.FormulaWarning, match="too narrow"):
        found = read("KhKd", formula=f"##listPrwinOpponents##\n{text}", opponents=opponents)
    assert sum(found) == pytest.approx(1)


def test_a_range_for_each_chair():
    state = ohscript.GameState.parse(THREE_WAY)
    first, second = (chair for chair in range(3) if chair != state.hero)
    ranges = {first: Range("AA@100,QQ@25"), second: "TT@30,99@20"}
    # Hero beats a fifth of the first range, and the six tens but not the three sets of nines.
    expected = 0.2 * 180 / (180 + 60)
    found = read(THREE_WAY, ["prwin"], opponents=9, opponent_ranges=ranges)
    assert found == pytest.approx([expected], abs=FOUR_ERRORS)
    expected = odds(["KhKd", "*", "QQ"], "holdem", "2c7d9hJs3s")
    found = read(THREE_WAY, opponent_ranges={second: "QQ"})
    assert found == pytest.approx(expected, abs=FOUR_ERRORS)
    with pytest.warns(ohscript.FormulaWarning, match=f"chair {second} had no hand"):
        assert read(THREE_WAY, opponent_ranges={second: "KhKs"}) == [-second or -10] * 3
    with pytest.raises(ohscript.RangeError, match="cannot play hold'em"):
        read(THREE_WAY, opponent_ranges={second: Range("AA", "plo4")})


def test_versus_preflop():
    found = read("AsKs", ["vs$nhands", "vs$nhandshi", "vs$nhandsti", "vs$prwin", "vs$prtie"])
    assert found == pytest.approx([1225, 69, 3, 0.66219608, 0.01650049], abs=1e-8)
    assert read("AsKs", ["vs$nhandshinow", "vs$nhandslonow", "vs$prwintinow"]) == [0, 0, 0]


def test_versus_now_groups_are_the_nhands():
    found = read("7h2c on AsKdQs", ["vs$nhandshinow", "vs$nhandstinow", "vs$nhandslonow"])
    assert tuple(found) == native.nhands(mask("7h2c"), mask("AsKdQs")) == (928, 9, 144)


@pytest.mark.parametrize("board", ["", "Kh7c2d", "Kh7c2d9s3s"])
@pytest.mark.parametrize("prefix", ["vs$list7$", "vs$List7$", "vs$multiplex$f$range$"])
def test_versus_a_weighted_list(board, prefix):
    text = "QQ+@100,AK@40,77@10"
    formula = f"##list7##\n{text}\n##f$range##\n6.5"
    found = read(f"AsKs on {board}" if board else "AsKs", [prefix + name for name in ODDS], formula)
    assert found == pytest.approx(odds(["AsKs", text], "holdem", board))


def test_versus_a_list_of_board_categories():
    formula = "##listSets##\nset"
    for board, sets in (("Kh7c2d", "KK,77,22"), ("Qh8c3d", "QQ,88,33")):
        found = read(f"AsAh on {board}", ["vs$listSets$prwin"], formula)
        assert found == pytest.approx(odds(["AsAh", sets], "holdem", board)[:1])


def test_versus_reads_zero_without_hands_to_play():
    assert read("AsAh on AdAc2d", ["vs$listA$prlos"], "##listA##\nAA") == [0]
    with pytest.warns(ohscript.FormulaWarning, match="##list9##"):
        assert read("AsKs", ["vs$list9$prwin"]) == [0]
    with pytest.warns(ohscript.FormulaWarning, match="hold'em only"):
        assert read("AsKsQhJh", ["vs$prwin"]) == [0]


@needs_shared
def test_versus_matches_some_recorded_boards_and_all_preflop_hands():
    header, *rows = shared_rows("vectors/cards.jsonl.gz")
    columns = {name: i for i, name in enumerate(header["symbols"]) if name.startswith("vs$")}
    assert len(columns) == 28
    for index, row in enumerate(rows):
        if index % 40 == 0 or not row["board"]:
            spot = f"{row['hand']} on {row['board']}" if row["board"] else row["hand"]
            expected = [row["values"][column] for column in columns.values()]
            assert read(spot, columns) == pytest.approx(expected, abs=1e-8), spot
