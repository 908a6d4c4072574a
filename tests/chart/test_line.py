"""Charts follow hero's earlier actions. They are held to a count with one session a combo."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

import ohscript
from ohscript import GameState
from ohscript.cards import DECK, cards_text, hand_class
from ohscript.runtime.wording import short_action

BOT = """\
##f$preflop##
WHEN issuited AND randomhand < 0.5 SET user_tricky
WHEN Raises > 0 AND (ispair OR user_tricky) Call FORCE
WHEN Raises > 0 AND hand$A RaisePot FORCE
WHEN ispair RaiseTo 4 FORCE
WHEN hand$A OR user_tricky RaiseTo 2.5 FORCE
WHEN hand$K OR isconnector Call FORCE
WHEN Others Fold FORCE
##f$flop##
WHEN HavePair AND randomround < 0.5 SET user_slow
WHEN user_slow Call FORCE
WHEN HavePair BetPot FORCE
WHEN user_tricky OR hand$Q BetHalfPot FORCE
WHEN hand$A Call FORCE
WHEN Others Fold FORCE
##f$turn##
WHEN user_slow AND randomhand < 0.5 RaiseMax FORCE
WHEN user_slow BetPot FORCE
WHEN user_tricky Call FORCE
WHEN Others Fold FORCE
"""
# Both draws are only ever compared with a half, so these four stand for all.
DRAWS = [{"randomhand": a, "randomround": b} for a, b in product((0.25, 0.75), repeat=2)]


def seeded_line(seed):
    random = Random(seed)
    cards = cards_text(random.sample(DECK, 4))
    hero, preflop = random.choice(
        [("BTN", f"BTN raise {size}, BB call") for size in (2.5, 3, 5)]
        + [("BB", "BTN raise 3, BB call"), ("BTN", "BTN call, BB raise 4, BTN call")]
    )
    size = random.choice(("40%", "pot"))
    flop = random.choice(("", f"BB bet {size}, BTN call", f"BB check, BTN bet {size}, BB call"))
    return GameState.parse(f"hu; {hero} ????; {preflop}; {cards[:6]}: {flop}; {cards[6:]}")


def counted(bot, state):
    """Combos by hand and action, or None if no hand arrives."""
    players = [(hole, draws, bot.session()) for hole in combinations(DECK, 2) for draws in DRAWS]

    def decisions(turn):
        live = [player for player in players if not {*player[0]} & {*turn.betting.board}]
        states = (GameState(turn.betting, turn.hero, hole) for hole, _, _ in live)
        return [(p, p[2].decide(own, p[1])) for p, own in zip(live, states, strict=True)]

    for turn in state.earlier_turns():
        move = state.betting.log[len(turn.betting.log)]
        alike = [(player, made) for player, made in decisions(turn) if made.action is move.kind]
        nearest = min((abs(made.chips - move.total) for _, made in alike), default=0)
        players = [player for player, made in alike if abs(made.chips - move.total) == nearest]
    found = Counter()
    for (hole, _, _), made in decisions(state):
        found[hand_class(*hole), short_action(made)] += 1 / len(DRAWS)
    return dict(found)


@pytest.mark.parametrize("seed", range(8))
def test_a_chart_equals_a_count_with_one_session_a_combo(seed):
    bot, state = ohscript.loads(BOT), seeded_line(seed)
    chart, expected = bot.chart(state), counted(bot, state)
    assert any("No hand gets here" in note for note in chart.notes) == (not expected)
    if expected:
        found = {
            (row["hand"], action): row["reach"] * share
            for row in chart.rows()
            for action, share in row["actions"].items()
        }
        assert found == pytest.approx(expected, abs=1e-4)


def test_the_nearest_size_is_chosen_from_the_whole_range():
    bot, spot = ohscript.loads(BOT), "hu; BTN; BTN raise 5, BB call; Qh7h2c"
    chart = bot.chart(spot)
    assert chart.reach == 10 * 6 + 3 * 3
    assert chart.notes == (
        "For `BTN raise 5` before the flop, the formula's nearest size is raise 4.",
    )
    assert bot.chart(spot, range="JJ, AKs").reach == 6
    assert "No hand gets here" in bot.chart(spot, range="AKs").notes[0]


def test_a_hand_that_does_not_arrive_has_no_action(cli, write):
    words = "chart", write("bot.ohf", BOT), "--spot", "hu; BTN; BTN raise 4, BB call; Qh7h2c"
    (row,) = cli(*words, "--hand", "AKo", "--format", "json").rows
    assert (row["combos"], row["reach"], row["action"], row["frequencies"]) == (12, 0, None, {})
    assert cli(*words).out.split()[:4] == ["AA", "R50", "AKs", "."]
    (row,) = cli(*words, "--hand", "AKo", "--format", "json", "--all-hands").rows
    assert (row["reach"], row["frequencies"]) == (12, {"check": 1})


def test_where_no_hand_arrives_the_action_is_named_and_all_are_charted(cli, write):
    path = write("bot.ohf", "##f$preflop##\nCall\n##f$flop##\nCheck")
    words = "chart", path, "--spot", "hu; BTN; BTN call; Qh7h2c: BTN bet 2, BB call; 3d"
    said = "none plays `BTN bet 2` on the flop"
    result = cli(*words, "--format", "json")
    assert sum(row["reach"] for row in result.rows) == 48 * 47 / 2
    assert said in result.err
    assert said in cli(*words).out


def test_a_pin_holds_at_the_earlier_turns_too(cli, write):
    path = write("bot.ohf", "##f$wide##\n0\n##f$preflop##\nWHEN f$wide OR hand$AA Call FORCE")
    words = "chart", path, "--spot", "on Qh7h2c", "--format", "json"
    assert sum(row["reach"] for row in cli(*words).rows) == 6
    assert sum(row["reach"] for row in cli(*words, "--set", "f$wide=1").rows) == 1176


WEIGHTED = """\
##listRaise##
KK, A5s@25
##listCall##
A5s@60
##listBet##
A5s@40
##f$preflop##
WHEN listRaise RaiseTo 9 FORCE
WHEN listCall Call FORCE
WHEN Others Fold FORCE
##f$flop##
WHEN listBet BetMax FORCE
WHEN listRaise BetPot FORCE
WHEN Others Check FORCE
"""


@pytest.mark.parametrize(
    ("line", "reach", "frequencies"),
    [
        ("", 4, {"raise": 0.25, "call": 0.6, "fold": 0.15}),
        # A list keeps its answer for the hand, and one first read on the flop draws anew.
        (", BTN raise 9, CO call; 2c3d9h", 4 * 0.25, {"all-in": 0.4, "raise": 0.6}),
        (", BTN call; 2c3d9h", 4 * 0.6, {"all-in": 0.4, "check": 0.6}),
    ],
)
def test_the_weights_of_heros_lists_are_followed_exactly(line, reach, frequencies):
    cell = ohscript.loads(WEIGHTED).chart(f"6max; BTN; CO raise 3{line}").cells["A5s"]
    assert (cell.reach, cell.frequencies) == (reach, frequencies)


def test_what_the_default_bot_played_is_marked_and_counted(cli, write):
    path = write("bot.ohf", "##f$preflop##\nWHEN hand$KK RaiseTo 3 FORCE\nWHEN Others Fold FORCE")
    words = "chart", path, "--spot", "hu; BTN; BTN raise 3, BB call; Qh7h2c"
    text = cli(*words).out
    assert "No rule answers for 6 combos" in text and "no rule: the default bot played" in text
    (row,) = cli(*words, "--hand", "KK", "--format", "json").rows
    assert {(play["rule"], play["default_bot"]) for play in row["plays"]} == {(None, True)}
    assert cli(*words, "--hand", "KK", "--format", "csv").out.split()[-1].endswith(",True")
    (row,) = cli("chart", path, "--spot", "hu; BTN", "--hand", "KK", "--format", "json").rows
    assert not row["plays"][0]["default_bot"]
    flops = ohscript.load(path).chart("hu; BTN; BTN raise 3, BB call; 222")
    assert flops.rows()[0]["default_bot"] == 1
    assert "No rule answers for 100.0%" in flops.summary[1]
