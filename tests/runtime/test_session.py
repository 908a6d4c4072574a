import pickle

import pytest

import ohscript
from ohscript import GameState

OPEN = GameState.parse("3max; BTN AhKh")
THREE_BET = GameState.parse("3max; BTN AhKh; BTN raise 3, BB raise 9")
FLOP = GameState.parse("3max; BTN AhKh; BTN raise 3, BB raise 9, BTN call; Qh7h2c")
NEXT_HAND = GameState.parse("3max; BTN 7c2d")
EVENTS = ("startup", "connection", "handreset", "new_round", "my_turn", "heartbeat")
COUNTING = "".join(
    f"##f$ini_function_on_{event}##\nme_inc_{event.replace('_', '')}\n" for event in EVENTS
)


def counts(session, state):
    return [session.evaluate(f"me_re_{event.replace('_', '')}", state) for event in EVENTS]


def test_each_event_runs_once():
    session = ohscript.loads(COUNTING).session()
    for state in (OPEN, OPEN, THREE_BET, FLOP, FLOP, NEXT_HAND):
        session.decide(state)
    assert counts(session, NEXT_HAND) == [1, 1, 2, 3, 4, 4]


def test_unseen_earlier_turns_are_run_first():
    session = ohscript.loads(COUNTING).session()
    session.decide(FLOP)
    assert counts(session, FLOP) == [1, 1, 1, 2, 3, 3]


def test_looking_changes_nothing():
    session = ohscript.loads(COUNTING).session()
    session.decide(OPEN)
    session.evaluate("me_inc_myturn", OPEN)
    session.preview(FLOP)
    session.evaluate("me_inc_myturn", NEXT_HAND)
    session.decide(THREE_BET)
    assert counts(session, THREE_BET) == [1, 1, 1, 1, 2, 2]


def test_user_variables_last_for_the_hand():
    session = ohscript.loads(
        "##f$preflop##\nWHEN hand$AK SET user_big\n##f$flop##\nWHEN User_Big BetPot FORCE"
    ).session()
    assert session.decide(FLOP).action == "raise"
    assert session.evaluate("user_big", NEXT_HAND) == 0


def test_pins_hold_for_their_own_turn_only():
    session = ohscript.loads("##f$preflop##\nWHEN pot > 100 SET user_big\n").session()
    session.decide(THREE_BET, given={"pot": 500})
    assert session.evaluate("user_big", THREE_BET) == 1
    assert session.evaluate("pot", THREE_BET) == 25
    session = ohscript.loads("##f$preflop##\nWHEN pot > 100 SET user_big\n").session()
    session.decide(FLOP, given={"pot": 500})
    assert session.evaluate("user_big", FLOP) == 0


def test_a_misspelt_pin_is_refused():
    with pytest.raises(ohscript.Error, match="did you mean `pokerval`"):
        ohscript.evaluate("1", OPEN, given={"pokervall": 1})


def test_a_reload_starts_with_the_next_hand_and_keeps_memory():
    session = ohscript.loads(COUNTING + "##f$preflop##\nCall").session()
    assert session.decide(OPEN).action == "call"
    session.reload(ohscript.loads(COUNTING + "##f$preflop##\nFold"))
    assert session.decide(THREE_BET).action == "call"
    assert session.decide(NEXT_HAND).action == "fold"
    assert counts(session, NEXT_HAND) == [2, 1, 2, 2, 3, 3]


def test_a_failed_decision_leaves_the_session_as_it_was():
    session = ohscript.loads(COUNTING + "##f$flop##\nf$flop").session()
    session.decide(OPEN)
    with pytest.raises(ohscript.LimitError):
        session.decide(FLOP)
    assert counts(session, OPEN) == [1] * 6


def test_the_seed_fixes_random_draws():
    def draws(seed):
        session = ohscript.loads("##f$a##\n0").session(seed)
        return [
            session.evaluate(name, s) for name in ("random", "randomhand") for s in (OPEN, FLOP)
        ]

    first = draws(1)
    assert first == draws(1) != draws(2)
    assert first[0] != first[1]
    assert first[2] == first[3]


def test_a_warning_is_given_once_with_its_place():
    warnings = []
    session = ohscript.loads("##f$preflop##\n\n2 + 1 / 0").session(on_warning=warnings.append)
    session.decide(OPEN)
    session.decide(NEXT_HAND)
    assert [(found.code, found.line, found.column) for found in warnings] == [
        ("division-by-zero", 3, 9)
    ]


def test_a_strategy_travels_to_another_process():
    strategy = pickle.loads(pickle.dumps(ohscript.loads("##f$preflop##\nWHEN 1 RaiseTo 4 FORCE")))
    assert strategy.session().decide(OPEN).amount == 8
