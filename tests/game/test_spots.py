from decimal import Decimal
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ohscript import GameState, StateError
from tests.game.random_hands import random_states

SPOTS = [
    "AhKh",
    "AhKh on Qh7h2c9d",
    "AhKhQsJs on Qh7h2c",
    "6max 100bb; BTN AhKh; UTG raise 3, BTN call; Qh7h2c: UTG bet 4",
    "9max 50/100 ante 0.1 7-handed 20bb UTG=7.5 prizes 0.5/0.3/0.2; BB AhKh; CO raise 19.9",
    "6max 50/100 bb-ante 1 100bb mtt flags 0/19; CO AhKh; UTG straddle 2, HJ dead 0.5",
    "6max FLO8 no-sb seats 2/4/5 button-seat 6 30bb out-seat 1=12; BB Ah2h3d4d; BTN raise 2",
    "3max 0.15/0.3 100bb away SB; BB AhKh; BTN raise $1",
    "4max 100bb; CO AhKh; BTN fold!",
    "4max 100bb; SB AhKh; CO fold; !",
    "3max 100bb; BTN ????; BTN call; ...",
]


@pytest.mark.parametrize("text", SPOTS)
def test_a_spot_prints_as_it_reads(text):
    assert str(GameState.parse(text)) == text


def test_the_short_form_is_a_limped_heads_up_pot():
    state = GameState.parse("AhKh on Qh7h2c")
    assert (state.hero, state.table.button, state.pot, state.to_call) == (0, 0, 4, 0)
    assert state.raise_limits == (2, 198)
    assert GameState.parse("AhKhQsJs on Qh7h2c").raise_limits == (2, 4)


def test_skipped_players_check_or_fold():
    state = GameState.parse("6max 100bb; BTN AhKh; UTG raise 3, BTN call; Qh7h2c: UTG bet 4")
    assert (state.pot, state.to_call, state.position) == (23, 8, "BTN")
    assert state.betting.playing == 0b100100


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("btn ah kh; utg raises to 3bb", "6max 100bb; BTN AhKh; UTG raise 3"),
        ("6-max, $1/$2, $200;\nBU AhKh; MP opens $6", "6max 100bb; BTN AhKh; HJ raise 3"),
        ("HU; BB AhKh; SB raise pot", "2max 100bb; BB AhKh; BTN raise 3"),
        ("HU 10bb; BB AhKh; SB shoves", "2max 10bb; BB AhKh; BTN raise 10"),
        ("HU; BB AhKh; SB minraise, hero calls; flop Qh7h2c: SB bet 50%",
         "2max 100bb; BB AhKh; BTN raise 2, BB call; Qh7h2c: BB check, BTN bet 2"),
        ("AhKh on Qh7h2c, facing 3bb",
         "2max 100bb; BTN AhKh; BTN call, BB check; Qh7h2c: BB bet 3"),
        ("3max prizes 65/35; BTN AhKh", "3max 100bb prizes 0.65/0.35; BTN AhKh"),
    ],
)  # fmt: skip
def test_spots_are_read_as_players_type_them(typed, plain):
    assert str(GameState.parse(typed)) == plain


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("AKs", "AhKh"),
        ("AhKd on Ah7c2s", "Ah appears twice"),
        ("AhKd on Qh7c", "flop is 3 cards"),
        ("AhKd on Qh7c2d3d4d5d", "no more than five"),
        ("AhKdQc", "2 cards, or 4"),
        ("11max; BTN AhKd", "2 to 10 chairs"),
        ("6max PLO; BTN AhKd", "4 hole cards"),
        ("6max 100bb 50bb; BTN AhKd", "given twice"),
        ("6max tournamnet; BTN AhKd", "did you mean `tournament`"),
        ("6max; LJ2 AhKd", "not a position"),
        ("6max; BTN AhKx", "`Kx`"),
        ("6max; BB AhKd", "everybody else has folded"),
        ("6max; BTN AhKd; UTG raise 1.5", "in `UTG raise 1.5`.*minimum is 4"),
        ("6max; BTN AhKd; UTG raise 101", "having 200"),
        ("6max PL; BTN AhKd; UTG raise 4", "maximum is 7"),
        ("6max; BTN AhKd; UTG check", "cannot check"),
        ("6max; BTN AhKd; UTG rasie 3", "did you mean `raise`"),
        ("6max; BTN AhKd; UTG raise 3 CO call", "not an amount"),
        ("6max; BTN AhKd; UTG raise 2,5", "position and an action"),
        ("6max; BTN AhKd; UTG raise $4.005", "smallest chip"),
        ("6max; BTN AhKd; UTG raise 3, BTN call", "add the next cards"),
        ("6max; BTN AhKd; UTG raise 3, BB call; Qh7h2c", "hero has folded"),
        ("6max; BTN AhKd; UTG call, CO straddle", "before anybody acts"),
    ],
)
def test_an_impossible_spot_is_refused_with_the_reason(text, cause):
    with pytest.raises(StateError, match=cause):
        GameState.parse(text)


def in_money(state):
    """All that spot text keeps. Names and the chip unit are not among it."""
    money, betting = state.table.money, state.betting
    moves = [(move.kind, move.chair, money(move.paid), move.cards) for move in betting.log]
    return state.hero, state.hole, moves, list(map(money, betting.balances)), state.raise_limits


def test_any_dealt_state_survives_spot_text():
    for state in random_states(Random(1), 150):
        assert in_money(GameState.parse(str(state))) == in_money(state), str(state)


WORDS = sorted({word for spot in SPOTS for word in spot.split()} | {";", ",", ":", "0", "all-in"})


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(SPOTS), st.lists(st.tuples(st.integers(0, 20), st.sampled_from(WORDS))))
def test_a_garbled_spot_is_refused_or_reads_back(spot, edits):
    words = spot.split()
    for place, word in edits[:2]:
        words[place % len(words)] = word
    try:
        state = GameState.parse(" ".join(words))
    except StateError:
        return
    assert in_money(GameState.parse(str(state))) == in_money(state)


def test_replace_checks_what_it_is_given():
    state = GameState.parse("AhKh on Qh7h2c")
    changed = state.replace(tournament=True, prizes=[Decimal("0.6"), 0.4], cards="2d2s")
    assert (changed.host.tournament, changed.host.prizes, changed.cards) == (
        True,
        (0.6, 0.4),
        "2d2s",
    )
    assert state == GameState.parse("AhKh on Qh7h2c")
    for fields, cause in [
        ({"turnament": True}, "did you mean `tournament`"),
        ({"flags": [20]}, "0 to 19"),
        ({"prizes": [50, 30]}, "add up to at most 1"),
        ({"cards": "Qh2d"}, "Qh appears twice"),
    ]:
        with pytest.raises(StateError, match=cause):
            state.replace(**fields)
