import json
import pickle
import subprocess
import sys
from datetime import datetime
from random import Random

import jsonschema
import numpy as np
import pytest

from ohscript import GameState, StateError
from ohscript.game import state_shape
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
        ({"version": 2, "straddles": []}, "version 2"),
        ({"big_blind": "1,5"}, "`big_blind` must be an amount, such as"),
        ({"raise_caps": [3, -1]}, r"`raise_caps\[1\]` must be two whole numbers"),
        ({"seats": [{"stack": 1}]}, "`seats` must be a list of 2 to 10 chairs"),
        ({"seats": [{"stack": 1}, 5]}, r"`seats\[1\]` must be an object"),
        ({"seats": [{"stack": 1}, {}]}, r"`stack` is missing from `seats\[1\]`"),
        ({"seats": [None, {"stak": 1}]}, r"`seats\[1\]` has no field `stak`; did you mean `stack`"),
        ({"seats": [None, {"stack": 1, "name": 5}]}, r"`seats\[1\].name` must be text"),
        ({"log": [{"chair": 2, "action": "bet"}]}, r"log\[0\].*raise, ante.*not `bet`"),
        ({"log": [{"chair": 2, "action": "ante"}]}, r"log\[0\]: `amount` is missing"),
        ({"log": [*WRITTEN["log"][:2], {"chair": 2, "action": "raise"}]}, "`to` is missing"),
        ({"log": [{"chair": 2, "amount": 1}]}, r"log\[0\]: `action` is missing"),
        ({"ante": "\ud800"}, "half a character"),
        ({"host": {"buyin": "ten"}}, "`buyin` must be a number"),
        ({"host": {"buyin": float("inf")}}, "`buyin` cannot be inf"),
        ({"host": {"flags": [1.5]}}, r"`flags`\[0\] must be a whole number"),
        ({"host": {"nchairs": 0}}, "2 to 10 chairs"),
        ({"host": {"time": "noon"}}, "`time` cannot be 'noon'"),
    ],
)
def test_a_bad_state_names_the_field(change, cause):
    with pytest.raises(StateError, match=cause):
        GameState.from_json(json.dumps(WRITTEN | change))


@pytest.mark.parametrize("text", ["", "[1]", "{", "[" * 100_000], ids=len)
def test_what_is_no_state_is_refused(text):
    with pytest.raises(StateError, match="JSON"):
        GameState.from_json(text)


def test_the_published_schema_has_the_fields_of_the_types():
    def outline(schema):
        """Without the details that one msgspec writes differently from the next."""
        parts = (schema, *schema["$defs"].values())
        return {
            p["title"]: [[*p.get(k, ())] for k in ("properties", "required", "enum")] for p in parts
        }

    assert outline(SCHEMA.schema) == outline(state_shape.schema()), "run write_state_schema.py"


def test_numbers_and_times_open_as_other_programs_write_them():
    host = {"tournament": 1, "nchairs": 6.0, "flags": [3.0, True], "time": "2026-01-02T03:04"}
    state = GameState.from_json(json.dumps(WRITTEN | {"button": 2.0, "host": host}))
    assert state == GameState.from_json(WRITTEN | {"small_blind": np.float64(0.5)}).replace(
        nchairs=np.int64(6), flags=range(1, 4, 2), time=datetime(2026, 1, 2, 3, 4)
    )
    assert state.host.flags == (1, 3)


def test_spot_text_does_not_wait_for_msgspec():
    program = (
        "import sys; from ohscript.cli import main; main(['decide', 'starter', '--spot', 'AhKh']);"
        "print('msgspec' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).endswith("False\n")
