import random
from itertools import permutations

import pytest

import ohscript
from ohscript.histories import parse_hands
from ohscript.odds.icm import icm
from tests.support import needs_shared, shared_rows

# The dealer is all in, the small blind has folded, and hero is the big blind.
HAND = """variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [50, 100, 0]
min_bet = 100
starting_stacks = [2000, 1000, 3000]
players = ["Small", "Hero", "Dealer"]
actions = ["d dh p1 ????", "d dh p2 AhKh", "d dh p3 ????", "p3 cbr 3000", "p1 f", "p2 f"]
"""


def session(*prizes):
    sections = (f"##f$icm_prize{place}##\n{prize}\n" for place, prize in enumerate(prizes, 1))
    return ohscript.loads("".join(sections)).session()


def read(name, *prizes):
    (hand,) = parse_hands(HAND)
    (turn,) = hand.turns("Hero")
    return session(*prizes or (0.5, 0.3, 0.2)).evaluate(name, turn.state)


def every_finishing_order(stacks, prizes):
    equities = [0] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = 1
        for place, player in enumerate(order):
            chance *= stacks[player] / sum(stacks[other] for other in order[place:])
        for player, prize in zip(order, prizes, strict=False):
            equities[player] += chance * prize
    return equities


@pytest.mark.parametrize(("players", "paid"), [(1, 1), (2, 3), (5, 2), (6, 6), (7, 3)])
def test_icm_equals_going_through_every_order(players, paid):
    draw = random.Random(players)
    stacks = [draw.randint(1, 9000) for _ in range(players)]
    prizes = [draw.random() for _ in range(paid)]
    assert icm(stacks, prizes) == pytest.approx(every_finishing_order(stacks, prizes))


def test_equal_stacks_share_equally_and_empty_ones_the_last_places():
    assert icm([7] * 10, range(9, 0, -1)) == pytest.approx([4.5] * 10)
    assert icm([0, 5, 0], [50, 30, 20]) == [25, 50, 25]
    assert icm([1e-300, 1e300], [2, 1]) == [1, 2]


@pytest.mark.parametrize(
    ("stacks", "prizes"),
    [
        ([], [1]),
        ([0], [1]),
        ([-1, 2], [1]),
        ([1, float("nan")], [1]),
        (["x"], [1]),
        ([1] * 21, [1]),
    ],
)
def test_bad_stacks(stacks, prizes):
    with pytest.raises(ohscript.Error):
        icm(stacks, prizes)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("icm", 0.275),
        ("icm_fold", 0.268801),
        ("icm_callwin", 0.336034),
        ("icm_alliwinD", 0.336034),
        ("icm_alliwin9", 0.336034),
        ("icm_calllose", 0.2),
        ("icm_allilose9", 0.2),
        ("icm_calltie", 0.276846),
        ("icm_alliwinBB", -1),
        ("icm_alliloseUTG", -1),
    ],
)
def test_a_call_for_hero_s_whole_stack(name, value):
    assert read(name) == pytest.approx(value, abs=1e-6)


def test_prizes_are_shares_of_the_pool():
    assert read("icm", 1) == pytest.approx(1 / 6)
    assert read("icm", 0.4, 0.2, 0.3, 0.1) > 0
    assert read("icm", 0.5, 0, 0.5) == pytest.approx(1 / 12)
    with pytest.warns(ohscript.FormulaWarning, match="add up to 100"):
        assert read("icm", 50, 30, 20) == 0


def test_ten_players_and_nine_prizes_from_the_state():
    prizes = (0.2, 0.17, 0.15, 0.13, 0.11, 0.09, 0.07, 0.05, 0.03)
    state = ohscript.GameState.parse("10max 100bb; BTN AhKh").replace(prizes=prizes)
    assert ohscript.evaluate("icm", state) == pytest.approx(0.1)


@needs_shared
def test_icm_matches_a_part_of_the_recorded_hands():
    header, *rows = shared_rows("vectors/hands.jsonl.gz")
    columns = {name: i for i, name in enumerate(header["symbols"]) if name.startswith("icm")}
    assert len(columns) > 20
    player = session(0.5, 0.3, 0.2)
    for row in rows[::40]:
        (hand,) = parse_hands(row["phh"])
        states = {turn.action_index: turn.state for turn in hand.turns(row["hero"])}
        for decision in row["decisions"]:
            state, values = states[decision["action_index"]], decision["values"]
            expected = {name: values[i] for name, i in columns.items() if values[i] is not None}
            found = {name: player.evaluate(name, state) for name in expected}
            assert found == pytest.approx(expected, abs=1e-8), row["phh"]
