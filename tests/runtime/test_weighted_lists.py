"""Weights in hero's lists. The expected shares are the weights themselves."""

from collections import Counter

import pytest

import ohscript
from ohscript.cards import parse_cards
from ohscript.game.state import GameState
from ohscript.runtime.range_step import RangePlayer

OPENED = "6max; BTN Ah5h; CO raise 2.5"
RERAISED = f"{OPENED}, BTN raise 9, CO raise 20"


def mixing(raises, calls):
    return ohscript.loads(
        f"##listRaise##\nQQ+, A5s@{raises}\n##listCall##\nJJ, A5s@{calls}\n##f$preflop##\n"
        "WHEN listRaise RaiseMin FORCE\nWHEN listCall Call FORCE\nWHEN Others Fold FORCE"
    )


def range_shares(strategy, spot):
    state, shares = GameState.parse(spot), Counter()
    player = RangePlayer(strategy.session(), state, [tuple(parse_cards("Ah5h"))])
    for decision, holding, _ in player.decide(state, player.all_hands(state)):
        shares[decision.action] += holding.weights[0]
    return dict(shares)


@pytest.mark.parametrize(
    ("raises", "calls", "shares"),
    [
        (25, 60, {"raise": 0.25, "call": 0.6, "fold": 0.15}),
        (30, 70, {"raise": 0.3, "call": 0.7}),
        (70, 60, {"raise": 0.7, "call": 0.3}),
        (12.5, 33.25, {"raise": 0.125, "call": 0.3325, "fold": 0.5425}),
    ],
)
def test_lists_take_successive_parts_of_one_draw(raises, calls, shares):
    bot, state = mixing(raises, calls), GameState.parse(OPENED)
    assert range_shares(bot, OPENED) == pytest.approx(shares)
    played = Counter(bot.session(seed).decide(state).action for seed in range(1500))
    assert {action: n / 1500 for action, n in played.items()} == pytest.approx(shares, abs=0.04)


def test_a_part_wraps_round():
    bot = ohscript.loads(
        "##listA##\nA5s@70\n##listB##\nA5s@60\n##f$preflop##\n"
        "WHEN listA AND listB Call FORCE\nWHEN Others Fold FORCE"
    )
    assert range_shares(bot, OPENED) == pytest.approx({"call": 0.3, "fold": 0.7})


def test_a_list_keeps_its_answer_for_the_hand():
    bot = mixing(25, 60)
    for seed in range(40):
        session = bot.session(seed)
        assert session.decide(OPENED).action == session.decide(RERAISED).action
    assert range_shares(bot, RERAISED) == pytest.approx({"raise": 0.25, "call": 0.6, "fold": 0.15})


def test_a_hand_at_full_weight_draws_nothing():
    bot = mixing(25, 60)
    assert not bot.session().trace(GameState.parse("6max; BTN JhJd")).frame.passing
    assert bot.session().trace(GameState.parse(OPENED)).frame.passing


def test_why_shows_the_draw(cli, tmp_path):
    file = tmp_path / "mixed.ohf"
    file.write_text(mixing(25, 75).program.files[-1].source.text)
    shown = [
        cli("decide", file, "--spot", OPENED, "--why", "--seed", str(seed)).out for seed in range(8)
    ]
    assert all("A5s is on the list at" in text and "and the draw " in text for text in shown)
    assert any("is in its part, 25 to 100" in text for text in shown if text.startswith("call"))
    assert "an earlier turn drew" in cli("decide", file, "--spot", RERAISED, "--why").out
