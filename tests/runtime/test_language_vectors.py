"""The recorded cases of the formula language, from text to value and action."""

import pytest

import ohscript
from tests.support import NO_DEFAULT_BOT, needs_shared, shared_rows

ROWS = shared_rows("vectors/language.jsonl")
# Heads-up at 1/2 with stacks of 200.
ACTIONS = {"minraise": ("raise", 4), "allin": ("raise", 200), "none": (None, None)}


@needs_shared
@pytest.mark.parametrize("row", ROWS, ids=[row["name"] for row in ROWS])
def test_recorded_case(row):
    hand = row.get("hand", "AsKd")
    state = ohscript.GameState.parse(f"{hand} on {row['board']}" if "board" in row else hand)
    expected = row.get("recommended", "error" if "error" in row else row.get("value"))
    warnings = []
    if expected == "error":
        at_run_time = row.get("error") == "recursion too deep"
        with pytest.raises(ohscript.LimitError if at_run_time else ohscript.FormulaError):
            ohscript.loads(row["formula"]).session().evaluate(row["expr"], state)
        return
    session = ohscript.loads(row["formula"], [NO_DEFAULT_BOT]).session(on_warning=warnings.append)
    assert session.evaluate(row["expr"], state) == pytest.approx(expected, rel=1e-9)
    assert bool(warnings) == ("warning" in row)
    if "action" in row:
        decision = session.decide(state)
        wanted = ACTIONS.get(row["action"], (row["action"], row.get("amount")))
        assert (decision.action, decision.amount) == wanted
