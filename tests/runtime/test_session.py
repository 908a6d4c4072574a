import pickle
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import ohscript
from ohscript import GameState
from ohscript.game.spot_edits import in_hand
from tests.support import ROOT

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


def test_a_fork_goes_on_alone():
    session = ohscript.loads(COUNTING).session()
    session.decide(OPEN)
    fork = session.fork()
    fork.decide(FLOP)
    fork.observe(hand := next(ohscript.read_hands(ROOT / "examples/session.txt")))
    session.decide(NEXT_HAND)
    assert counts(fork, FLOP) == [1, 1, 1, 2, 3, 3]
    assert counts(session, NEXT_HAND) == [1, 1, 2, 2, 2, 2]
    assert (fork.statistics.players, session.statistics.players) == (sorted(hand.players), [])


def test_sessions_and_decisions_pickle():
    session = ohscript.loads(COUNTING + "##f$preflop##\nWHEN 1 RaiseTo 20 FORCE").session()
    decision = session.decide(THREE_BET)
    copy, same = pickle.loads(pickle.dumps((session, decision)))
    assert (same, same.amount, same.rule.line, same.all_in) == (decision, 40, 14, False)
    copy.decide(NEXT_HAND)
    assert counts(copy, NEXT_HAND) == [1, 1, 2, 2, 3, 3]


def test_threads_lose_no_update():
    session = ohscript.loads("##f$preflop##\nme_inc_n + dll$slow").session(
        plugins={"slow": lambda _: time.sleep(0.0005) or 0}
    )
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(session.decide, (in_hand(OPEN, str(n)) for n in range(150))))
    assert session.evaluate("me_re_n", NEXT_HAND) == 150


def test_tables_that_share_a_hand_id_draw_apart():
    bot, state = ohscript.loads("##f$a##\n0"), in_hand(OPEN, "17")
    draws = [bot.session(table=str(table)).evaluate("random", state) for table in range(4000)]
    # 1,200 are expected, and three standard deviations are 87.
    assert 1113 <= sum(draw < 0.3 for draw in draws) <= 1287


def test_a_state_goes_on_by_an_action():
    state = OPEN.after("raise", 6).after("fold").after("raise", "18")
    assert state == THREE_BET
    assert state.after("call").after("deal", "Qh7h2c").after("check") == FLOP
    assert OPEN.after("bet").pot == 7
    assert OPEN.after(ohscript.Play(ohscript.Action.RAISE, 6)) == OPEN.after("raise", 6)


@pytest.mark.parametrize(
    ("state", "move", "cause"),
    [
        (OPEN, ("check",), "cannot check"),
        (OPEN, ("raise", 3), "minimum is 4"),
        (OPEN, ("raise", "lots"), "not an amount"),
        (OPEN, ("call", 2), "only a bet or raise"),
        (OPEN, ("jump",), "not one of"),
        (THREE_BET.after("call"), ("check",), "deal the next street"),
        (THREE_BET.after("call"), ("deal", "Ah7h2c"), "Ah appears twice"),
    ],
)
def test_an_impossible_action_is_refused(state, move, cause):
    with pytest.raises(ohscript.StateError, match=cause):
        state.after(*move)
