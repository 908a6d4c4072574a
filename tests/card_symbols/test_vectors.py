"""Every recorded value of the card symbols."""

import math

import pytest

import ohscript
from ohscript.symbols import registry
from tests.card_symbols.looks import ONE_OPPONENT, quiet_session, state_of
from tests.support import SHARED, needs_shared, shared_rows

pytestmark = needs_shared

# A formula that names it changes two other symbols, so it is read from a formula of its own.
WIDENING = "HaveBestKickerOrBetter"


@pytest.mark.parametrize("file", ["cards", "cards-omaha", "openppl-cards", "openppl-cards-omaha"])
def test_every_cell(file):
    header, *rows = shared_rows(f"vectors/{file}.jsonl.gz")
    names = header["symbols"]
    narrow, wide = quiet_session(), quiet_session(f"{ONE_OPPONENT}##f$test##\n{WIDENING}\n")
    wrong = []
    for row in rows:
        state = state_of(row["hand"], row["board"])
        look = narrow.look(state)
        for name, expected in zip(names, row["values"], strict=True):
            if expected is None:
                continue
            found = (wide.look(state) if name == WIDENING else look)[name]
            if found != expected and (
                (expected % 1 == 0 and expected > 1)
                or not math.isclose(found, expected, rel_tol=1e-8, abs_tol=1e-8)
            ):
                wrong.append((name, row["hand"], row["board"], expected, found))
    assert len(rows) >= 1500
    assert wrong[:20] == []

    for name, column in zip(names, zip(*(row["values"] for row in rows), strict=True), strict=True):
        symbol, recorded = registry.find(name), set(column) - {None}
        if symbol and symbol.bounds:
            assert symbol.bounds[0] <= min(recorded) <= max(recorded) <= symbol.bounds[1], name

    state = state_of("AsKd")
    constants = header.get("constants", {})
    assert {name: ohscript.evaluate(name, state) for name in constants} == constants


def table(file):
    lines = (SHARED / "vectors" / file).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines[1:]]


def test_every_public_card_name_exists():
    topics = ("board", "handstrength", "draws", "omaha")
    rows = table("openppl-names.tsv")
    names = {name for name, topic, shown, _ in rows if topic in topics and shown == "public"}
    assert len(names) > 290
    assert names - registry.symbols().keys() == set()


@pytest.mark.parametrize("opponents", range(1, 11))
def test_handrank_orders(opponents):
    session = quiet_session(f"##f$prwin_number_of_opponents##\n{opponents}\n")
    for row in table("handrank169.tsv"):
        hand = row[min(9, opponents)]
        state = state_of(f"{hand[0]}s{hand[1]}{'s' if hand.endswith('s') else 'h'}")
        assert session.look(state)["handrank169"] == int(row[0]), hand
