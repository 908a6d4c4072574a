from collections import Counter
from decimal import Decimal

import pytest

import ohscript
from ohscript.runtime.rules import count_rules


def decide(text, spot):
    return ohscript.loads(text).session().decide(ohscript.GameState.parse(spot))


@pytest.mark.parametrize(
    ("action", "spot", "expected"),
    [
        ("RaisePot", "3max FL; BTN AhKh", "raise to 4"),
        ("RaiseMax", "3max FL; BTN AhKh", "raise to 4"),
        ("RaiseMax", "3max PL; BTN AhKh", "raise to 7"),
        ("RaiseTo 50", "3max PL; BTN AhKh", "raise to 7"),
        ("RaisePot", "2max 10bb; BB AhKh; BTN all-in", "call"),
        ("RaiseTo 1", "2max; BTN AhKh; BTN raise 3, BB raise 10", "raise to 34"),
        ("RaiseTo 2.25", "3max; BTN AhKh", "raise to 4.5"),
        ("RaiseTo 2.25", "3max tournament; BTN AhKh", "raise to 4"),
        ("RaiseTo 2.02", "3max; BTN AhKh", "raise to 4"),
        ("RaiseTo 2.33", "3max 100/200; BTN AhKh", "raise to 470"),
        ("RaiseTo 3.25", "3max 0.05/0.10; BTN AhKh", "raise to 0.35"),
        ("RaiseBy 50%", "3max; BB AhKh; BTN raise 3", "raise to 12"),
        ("RETURN ln 0 * -1", "3max; BTN AhKh", "raise to 200"),
        ("RETURN None", "3max; BB AhKh; BTN call", "check"),
        ("Beep", "3max; BB AhKh; BTN call", "nothing"),
    ],
)
def test_an_openppl_action_becomes_a_legal_one(action, spot, expected):
    assert str(decide(f"##f$preflop##\nWHEN Others {action} FORCE", spot)) == expected


def test_oh_script_has_no_back_ups():
    text = "##f$raise##\n1\n##f$call##\n0"
    assert decide(text, "2max; BB AhKh; BTN raise 3").amount == Decimal(10)
    assert decide(text, "2max; BB AhKh; BTN all-in").action == "fold"


def test_a_back_up_is_put_in_words():
    decision = decide("##f$preflop##\nWHEN 1 RaisePot FORCE", "2max; BB AhKh; BTN all-in")
    assert decision.adjustments == ("hero cannot raise: calling takes the whole stack",)
    assert (decision.all_in, decision.rule.line) == (True, 2)


LAYERED = """##f$preflop##
WHEN hand$AA RaiseTo f$size FORCE
WHEN hand$KK RETURN f$size FORCE
WHEN hand$A RETURN f$aces FORCE
WHEN hand$Q RETURN f$$XXx FORCE
##f$aces##
WHEN hand$K Call FORCE
##f$size##
3
##f$QJs##
WHEN Others Raise FORCE
##DefaultPreflop##
WHEN hand$7 Fold FORCE
"""


@pytest.mark.parametrize(
    ("cards", "lines"),
    [
        ("AhAd", [2]),
        ("KhKd", [3]),
        ("AhKd", [4, 7]),
        ("QhJh", [5, 11]),
        ("7h2d", [13]),
        ("3h2d", []),
    ],
)
def test_a_decision_knows_its_rule(cards, lines):
    decision = decide(LAYERED, cards)
    assert [rule.line for rule in decision.rules] == lines
    assert (decision.rule and decision.rule.line) == (lines[-1] if lines else None)


@pytest.mark.parametrize(("cards", "line"), [("AhAd", 2), ("KhKd", 3), ("2h2d", 5), ("7h2d", None)])
def test_in_oh_script_the_rule_is_the_true_alternative(cards, line):
    rule = decide("##f$raise##\n[$AA]\n|| [$KK]\n##f$call##\nispair", cards).rule
    assert (rule and rule.line) == line


def test_a_function_that_only_names_another_is_no_answer():
    text = "##f$preflop##\nf$plan\n##f$plan##\nWHEN ispair Call FORCE"
    assert (decide(text, "AhAd").rule.line, decide(text, "AhKd").rule) == (4, None)


def test_rules_are_counted_as_reached_and_fired():
    strategy = ohscript.loads(
        """##f$preflop##
        WHEN hand$AA Raise FORCE
        WHEN hand$K
            WHEN issuited SET user_suited
            WHEN hand$Q Call FORCE
        WHEN Others
            WHEN ispair Call FORCE
        """
    )
    firings = Counter()
    for cards in ("AhAd", "KhQh", "Kh2h", "KhKd", "7h2d"):
        decision = strategy.session().decide(ohscript.GameState.parse(cards))
        firings.update(decision.turn.trail)
    counts = count_rules(strategy.program.definitions["f$preflop"], firings)
    assert [(count.rule.line, count.reached, count.fired) for count in counts] == [
        (2, 5, 1), (3, 4, 3), (4, 3, 2), (5, 3, 1), (6, 3, 3), (7, 3, 1),
    ]  # fmt: skip
