"""The shipped strategy behind a formula. It is compared with that strategy playing alone."""

import json
from collections import Counter

import pytest

import ohscript
from ohscript.cards import parse_cards
from ohscript.game.state import GameState
from ohscript.runtime.default_bot import shipped_program
from ohscript.runtime.layers import shipped_strategies
from ohscript.runtime.range_step import RangePlayer
from tests.support import NO_DEFAULT_BOT

PARTIAL = "##f$preflop##\nWHEN hand$22 Call FORCE\n"
ACES = "6max; BTN AhAd"
TOP_SET = "AhAd on As7d2c, facing 1"


def decide(text, spot, *libraries, **given):
    return ohscript.loads(text, libraries).session().decide(spot, given)


@pytest.fixture
def behind(monkeypatch):
    def use(text):
        program = ohscript.loads(text).program
        monkeypatch.setattr("ohscript.runtime.default_bot.shipped_program", lambda _: program)

    return use


@pytest.mark.parametrize(
    ("spot", "name"),
    [
        (ACES, "six-max"),
        (TOP_SET, "six-max"),
        ("6max FL; BTN AhAd", "fixed-limit"),
        ("6max PLO; BTN AhAdKhKd", "omaha"),
        ("4max 50/100 10bb tournament; BTN AhAd", "sit-and-go"),
        ("9max 50/100 80bb tournament; BTN AhAd", "six-max"),
    ],
)
def test_the_strategy_for_the_game_plays(spot, name):
    decision, alone = decide(PARTIAL, spot), ohscript.load(name).session().decide(spot)
    assert decision.action != "fold"
    assert (decision.action, decision.amount) == (alone.action, alone.amount)
    assert (decision.rule, decision.rules) == (None, ())
    assert (decision.default_bot.strategy, decision.default_bot.rule) == (name, alone.rule)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PARTIAL, "the formula has no f$flop"),
        ("##f$flop##\n", "no rule of f$flop answers"),
        ("##f$flop##\nf$turn\n##f$turn##\nWHEN 0 Call FORCE", "no rule of f$turn answers"),
        ("custom\nflop\nwhen hand = 22 call force", "no rule of f$flop answers"),
        ("##f$flop##\nWHEN Others Check FORCE", None),
        ("##f$flop##\nWHEN f$turn Call FORCE\nWHEN Others Check FORCE", None),
        ("##f$flop##\nWHEN Others RETURN f$x FORCE\n##f$x##\nWHEN 0 Call FORCE", None),
        ("##f$flop##\nWHEN 0 Call FORCE\nWHEN Others", None),
        ("##f$flop##\n##DefaultFlop##\n0", None),
        ("##f$call##\n0", None),
        ("##f$allin##\n1", None),
    ],
)
def test_what_counts_as_left_open(text, cause):
    default_bot = decide(text, TOP_SET).default_bot
    assert (default_bot and default_bot.cause) == cause


def test_a_library_or_a_pin_keeps_it_out():
    assert decide(PARTIAL, ACES, NO_DEFAULT_BOT).action == "fold"
    assert decide(PARTIAL, ACES, **{"f$preflop": 0}).action == "fold"


def test_nothing_passes_between_it_and_the_formula(behind):
    behind(
        "##f$x##\n0\n##f$preflop##\nWHEN 1 SET user_b\n"
        "WHEN user_a OR f$x OR NOT InButton OR me_re_n Fold FORCE\nWHEN Others Call FORCE"
    )
    own = "##f$x##\n1\n##InButton##\n0\n##f$preflop##\nWHEN 1 SET user_a\nWHEN 1 SET me_inc_n"
    session = ohscript.loads(own).session()
    assert session.decide(ACES, {"f$x": 1, "InButton": 0}).action == "call"
    assert session.evaluate("user_b + f$preflop", ACES) == 0
    assert decide(PARTIAL, ACES, InButton=0).action == "fold"


def test_it_has_the_variables_of_turns_that_the_formula_played(behind):
    behind("##f$preflop##\nWHEN hand$AA SET user_a\n##f$flop##\nWHEN user_a Call FORCE")
    assert decide("##f$preflop##\nCall", TOP_SET).action == "call"


def test_its_mixed_lists_draw_apart_and_keep_their_answers(behind):
    mixed = "##listMixed##\nAA@{}\n##f$preflop##\nWHEN listMixed {} FORCE\n"
    behind(mixed.format(40, "RaiseMin") + "WHEN Others Fold FORCE")
    bot = ohscript.loads(mixed.format(50, "Call"))
    first, second = map(GameState.parse, (ACES, f"{ACES}; BTN raise 2, BB raise 8"))
    player = RangePlayer(bot.session(), first, [tuple(parse_cards("AhAd"))])
    branches = player.decide(first, player.all_hands(first))
    shares = {way.decision.action: way.holding.weights[0] for way in branches}
    assert shares == pytest.approx({"call": 0.5, "raise": 0.2, "fold": 0.3})
    raised = player.merged(way for way in branches if way.decision.action == "raise")
    assert [way.decision.action for way in player.decide(second, raised)] == ["raise"]
    sessions = [bot.session(seed) for seed in range(600)]
    played = Counter((each.decide(first).action, each.decide(second).action) for each in sessions)
    expected = {(action, action): share for action, share in shares.items()}
    assert {way: n / 600 for way, n in played.items()} == pytest.approx(expected, abs=0.06)


@pytest.mark.parametrize("name", shipped_strategies())
def test_a_shipped_strategy_is_whole_and_needs_no_earlier_hands(name):
    assert not shipped_program(name).remembers()
    session = ohscript.load(name).session(on_warning=str)
    for spot in ("6max; UTG 7h2d", "7h2d on AsKsQd", "7h2d on AsKsQd9c4c, facing 2"):
        assert session.decide(spot).default_bot is None


def test_the_commands_say_so(cli, write):
    file = write("bot.ohf", f"{PARTIAL}// spot: {ACES} => fold")
    said = "no rule: the default bot played"
    why = cli("decide", file, "--spot", ACES, "--why").out
    assert said in why and "no rule of f$preflop answers" in why and "six-max.ohf:" in why
    row = json.loads(cli("decide", file, "--spot", ACES, "--format", "json").out)
    assert (row["rule"], row["default_bot"]["strategy"]) == (None, "six-max")
    assert said in cli("test", file).out
    assert said in cli("chart", file, "--spot", ACES, "--hand", "AA").out
    assert "No rule answers for 1,320 combos" in cli("chart", file, "--spot", ACES).out
    assert said in cli("diff", file, "starter", "--hands", "5").out
