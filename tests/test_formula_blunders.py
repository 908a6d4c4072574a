"""`find` looks for blunders in the shipped strategies.

A search that comes back empty proves little alone, so each is also run on a copy of the strategy
with that blunder planted, and must catch it.
"""

from pathlib import Path
from typing import NamedTuple

import pytest

import ohscript
from benchmarks.other_strategies import push_or_fold_loss

FORMULAS = Path(__file__).parents[1] / "formulas"
TRIES = 800

DEEP_CALL = "AmountToCall >= 50 AND AmountToCall > 0.45 * PotSize"
# An eighth of all holdings are ahead.
BEHIND = "betround > preflop AND nhandshi > 0.12 * nhands"
NOBODY_IS_SHORT = "StackSize > 5 AND MaxStacksizeOfActiveOpponents > 5"


class Blunder(NamedTuple):
    where: str
    action: str
    rule: str  # commits it
    streets: tuple[str, ...] = ("flop", "turn", "river")


FOLDS_THE_NUTS = Blunder(
    "HaveNuts AND betround > preflop", "fold", "WHEN AmountToCall > 0 Fold FORCE"
)
CALLS_OFF = Blunder(
    f"{DEEP_CALL} AND {BEHIND} AND NOuts < 8",
    "call or raise or all-in",
    "WHEN Others Call FORCE",
)
CALLS_OFF_EARLY = CALLS_OFF._replace(
    where=f"{DEEP_CALL} AND IsPreflop AND handrank169 > 20", streets=("preflop",)
)
OMAHA_CALLS_OFF = CALLS_OFF._replace(
    where=f"{DEEP_CALL} AND {BEHIND} AND Omaha_StraightDraw_Outs < 8 AND NOT HaveFlushDraw"
)
OMAHA_CALLS_OFF_EARLY = CALLS_OFF_EARLY._replace(
    where=f"{DEEP_CALL} AND IsPreflop AND (TripsInHand OR (NOT PairInHand AND SuitsInHand = 4))"
)
SLOW_PLAYS = Blunder(
    f"HaveNuts AND nhandslo > 0 AND betround > preflop AND nbetsround < 4 AND {NOBODY_IS_SHORT}",
    "check or call",
    "WHEN HaveNuts Call FORCE",
)
OPEN_LIMPS = Blunder(
    f"IsPreflop AND Raises = 0 AND Calls = 0 AND {NOBODY_IS_SHORT}",
    "call",
    "WHEN hand$A Call FORCE",
    ("preflop",),
)

HOLDEM_BLUNDERS = {"nuts": FOLDS_THE_NUTS, "postflop": CALLS_OFF, "preflop": CALLS_OFF_EARLY}
TABLES = {"six-max": "NL", "starter": "NL", "sit-and-go": "NL 75bb prizes 50/30/20"}
SEARCHES = [
    *(
        pytest.param(name, table, blunder, id=f"{name}-{kind}")
        for name, table in {**TABLES, "fixed-limit": "NL"}.items()
        for kind, blunder in HOLDEM_BLUNDERS.items()
    ),
    pytest.param("fixed-limit", "FL", FOLDS_THE_NUTS, id="limit-nuts"),
    pytest.param("fixed-limit", "FL", SLOW_PLAYS, id="limit-slow-play"),
    pytest.param("fixed-limit", "FL", OPEN_LIMPS, id="limit-limp"),
    pytest.param("omaha", "PLO", FOLDS_THE_NUTS, id="omaha-nuts"),
    pytest.param("omaha", "PLO 200bb", OMAHA_CALLS_OFF, id="omaha-postflop"),
    pytest.param("omaha", "PLO 200bb", OMAHA_CALLS_OFF_EARLY, id="omaha-preflop"),
]


def search(text, table, blunder):
    strategy = ohscript.loads(text)
    return ohscript.find(
        strategy, where=blunder.where, action=blunder.action, table=table, tries=TRIES
    )


@pytest.mark.parametrize(("name", "table", "blunder"), SEARCHES)
def test_the_blunder_is_found_only_when_planted(name, table, blunder):
    text = (FORMULAS / f"{name}.ohf").read_text(encoding="utf-8")
    result = search(text, table, blunder)
    assert (result.spots, result.failures) == ((), ())

    for street in blunder.streets:
        rules = f"{blunder.rule}\nWHEN Others RETURN f$shipped{street} FORCE"
        text = text.replace(f"##f${street}##", f"##f${street}##\n{rules}\n##f$shipped{street}##")
    assert search(text, table, blunder)


def test_the_short_stack_play_is_close_to_perfect():
    """The stacks are the ends of the lists' spans, where they fit worst."""
    strategy = ohscript.load("sit-and-go")
    losses = [push_or_fold_loss(strategy, stack) for stack in (1.7, 2.7, 3.5, 4.5, 5.5, 7, 8.6)]
    assert 0 <= min(losses) <= max(losses) < 1
    always_all_in = ohscript.loads("##f$preflop##\nWHEN Others RaiseMax FORCE")
    assert push_or_fold_loss(always_all_in, 10) > 10
