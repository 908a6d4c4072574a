import json
import pickle
from datetime import datetime
from random import Random

import jsonschema
import pytest

from ohscript import GameState, StateError
from tests.game.random_hands import random_states
from tests.game.test_spots import SPOTS
from tests.support import ROOT

SCHEMA = jsonschema.Draft202012Validator(
    json.loads((ROOT / "ohscript/game/state.schema.json").read_text())
)
# Version 1 as a host program would write it. This must keep opening.
WRITTEN = {
    "version": 1,
    "small_blind": 0.5,
    "big_blind": "1.00",
    "seats": [{"name": "Hero", "stack": 100}, None, {"stack": 42.5}],
    "button": 2,
    "hero": 0,
    "cards": "AhKh",
    "log": [
        {"chair": 2, "action": "small_blind", "amount": 0.5},
        {"chair": 0, "action": "big_blind", "amount": 1},
        {"chair": 2, "action": "raise", "to": 2.2},
        {"chair": 0, "action": "call"},
        {"board": "Qh7h2c"},
    ],
    "host": {"tournament": True},
}


def test_states_round_trip_and_fit_the_schema():
    typed = [GameState.parse(spot) for spot in SPOTS]
    hosted = typed[0].replace(title="Tisch ü", time=datetime(2026, 1, 2, 3, 4), colourcodes=[1, 2])
    for state in (*typed, hosted, *random_states(Random(2), 8)):
        SCHEMA.validate(json.loads(state.to_json()))
        assert GameState.from_json(state.to_json()) == state == pickle.loads(pickle.dumps(state))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_written_state_opens(encoding):
    SCHEMA.validate(WRITTEN)
    state = GameState.from_json(json.dumps(WRITTEN).encode(encoding))
    assert state == GameState.from_json(WRITTEN)
    assert (str(state.pot), state.street, state.is_heros_turn) == ("4.40", "flop", True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version 2"),
        ({"bigblind": 1}, "did you mean `big_blind`"),
        ({"hero": 1}, "chair 1"),
        ({"hero": True}, "`hero` must be a whole number"),
        ({"cards": "AhQh"}, "Qh appears twice"),
        ({"big_blind": "NaN"}, "big_blind"),
        ({"big_blind": "1e999999"}, "big_blind"),
        ({"unit": 0}, "`unit`"),
        ({"limit": "no"}, "nl, pl, fl"),
        ({"seats": [{"stack": -1}, {"stack": 1}]}, r"seats\[0\]"),
        ({"log": [*WRITTEN["log"][:2], {"chair": 0, "action": "fold"}]}, r"log\[2\].*out of turn"),
        ({"log": [*WRITTEN["log"][:2], {"chair": 2, "action": "raise", "amount": 3}]}, "`to`"),
        ({"log": [*WRITTEN["log"][:2], {"chair": 2, "action": "fold", "to": 3}]}, "nothing in"),
        ({"to_act": 1}, "cannot act"),
    ],
)
def test_a_bad_state_names_the_field(change, cause):
    with pytest.raises(StateError, match=cause):
        GameState.from_json(json.dumps(WRITTEN | change))


@pytest.mark.parametrize("text", ["", "[1]", "{", "[" * 100_000], ids=len)
def test_what_is_no_state_is_refused(text):
    with pytest.raises(StateError, match="JSON"):
        GameState.from_json(text)
