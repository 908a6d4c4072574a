import tomllib
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ohscript.histories import flat_toml

HAND = """
[12]
variant = 'NT'
trimmed = true
antes = []
stacks = [100, -2.50, 0]
players = ["Zoë, #1", '[b]']

"""


def outcome(read, text):
    try:
        return repr(read(text))
    except ValueError:
        return "refused"


def reference(text):
    return tomllib.loads(text, parse_float=Decimal)


def test_a_plain_hand_does_not_need_tomllib(monkeypatch):
    expected = repr(reference(HAND))
    monkeypatch.setattr(flat_toml, "tomllib", None)
    assert repr(flat_toml.read_toml(HAND)) == expected


@pytest.mark.parametrize(
    "text",
    ["a = 1\na = 2", "a = 'b = c'", 'a = "it\'s"', "a = 'x\\n'", "a = 01", "a = inf", "é = 1", ""],
)
def test_other_texts_read_as_in_tomllib(text):
    assert outcome(flat_toml.read_toml, text) == outcome(reference, text)


@given(
    st.integers(0, len(HAND)), st.integers(0, 3), st.text("'\"\\=[],.-#_ \n\t\x7f01ea", max_size=3)
)
def test_an_edited_hand_reads_as_in_tomllib(start, removed, added):
    text = HAND[:start] + added + HAND[start + removed :]
    assert outcome(flat_toml.read_toml, text) == outcome(reference, text)
