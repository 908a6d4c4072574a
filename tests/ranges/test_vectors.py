"""The recorded range cases, through `Range` and through list sections."""

import pytest

from ohscript.cards import mask_of, parse_cards
from ohscript.errors import RangeError
from ohscript.ranges.lists import load_lists
from ohscript.ranges.range import Range
from tests.support import needs_shared, shared_rows

pytestmark = needs_shared

ROWS = shared_rows("vectors/ranges.jsonl")


def name_of(row):
    return f"{row['game']}-{row['dialect']}-{row['range']}"


def range_of(row, text, dialect):
    table = {key: row[key] for key in ("board", "dead", "defs") if key in row}
    return Range(text, game=row["game"], dialect=dialect, **table)


def weighted(hands):
    if not hands.game.has_flop:
        return hands.weights()
    masks, weights = hands.combos()
    order = masks.argsort()
    return masks[order].tobytes(), weights[order].tobytes()


@pytest.mark.parametrize("row", ROWS, ids=name_of)
def test_range(row):
    if "error" in row:
        with pytest.raises(RangeError) as caught:
            range_of(row, row["range"], row["dialect"])
        assert caught.value.kind == row["error"]
        assert caught.value.text == row["range"]
        assert 0 <= caught.value.position < len(row["range"])
        return
    hands = range_of(row, row["range"], row["dialect"])
    found = {
        "count": len(hands),
        "weight": hands.total_weight,
        "empty": hands.empty_reason,
        "reads_as": hands.dialect,
    }
    for key in found.keys() & row.keys():
        assert found[key] == row[key], key
    if "same_as" in row:
        assert weighted(hands) == weighted(range_of(row, row["same_as"], "generic"))


@pytest.mark.parametrize("row", [row for row in ROWS if row["dialect"] == "list"], ids=name_of)
def test_list(row):
    lists, findings = load_lists({"listRow": row["range"]})
    assert not [finding for finding in findings if finding.severity == "error"]
    combos = dict(lists["listRow"].combos(row["game"]))
    assert len(combos) == row["count"]
    everything = Range("*" if row["game"] == "holdem" else "KK,AsKs", row["game"])
    for hole in map(parse_cards, everything):
        assert lists["listRow"].holds(hole) == (mask_of(hole) in combos)
