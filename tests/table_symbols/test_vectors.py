"""Every recorded value of every table symbol, in 1,000 hands."""

import math

import ohscript
from ohscript.histories import parse_hands
from ohscript.symbols import registry
from tests.support import needs_shared, shared_rows

PRIZES = "##f$icm_prize1##\n0.5\n##f$icm_prize2##\n0.3\n##f$icm_prize3##\n0.2\n"

pytestmark = needs_shared


def turns(rows):
    strategy = ohscript.loads(PRIZES)
    for row in rows:
        [hand] = parse_hands(row["phh"])
        states = {turn.action_index: turn.state for turn in hand.turns(row["hero"])}
        session = strategy.session(on_warning=lambda _: None)
        for decision in row["decisions"]:
            state = states[decision["action_index"]].replace(tournament=row["tournament"])
            yield session.look(state), decision["values"]


def test_every_recorded_cell_matches():
    header, *rows = shared_rows("vectors/hands.jsonl.gz")
    wrong, looks = {}, 0
    for look, values in turns(rows):
        looks += 1
        for name, expected in zip(header["symbols"], values, strict=True):
            if expected is None or look[name] == expected:
                continue
            if not math.isclose(look[name], expected, rel_tol=1e-8, abs_tol=1e-8):
                wrong.setdefault(name, f"{look[name]}, not {expected}, in {look.state}")
    assert wrong == {}
    assert looks == 3050


def test_no_recorded_value_lies_outside_its_symbols_bounds():
    header, *rows = shared_rows("vectors/hands.jsonl.gz")
    columns = zip(*(turn["values"] for row in rows for turn in row["decisions"]), strict=True)
    outside = []
    for name, column in zip(header["symbols"], columns, strict=True):
        symbol, values = registry.find(name), set(column) - {None}
        low, high = (symbol and symbol.bounds) or (-math.inf, math.inf)
        outside += [(name, value) for value in values if not low - 1e-8 <= value <= high + 1e-8][:1]
    assert outside == []
