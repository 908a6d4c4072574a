"""The formulas, ranges and table maps of ../shared/cases, through the command line."""

import pytest

from tests.support import SHARED, needs_shared, shared_rows

ROWS = [
    row
    for row in shared_rows("cases/public/cases.jsonl")
    if row["command"][0] in ("decide", "range", "tablemap")
]


@needs_shared
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_case(cli, row):
    file = SHARED / "cases" / "public" / row["file"]
    outcome = cli(*(file if word == "{}" else word for word in row["command"]))
    assert outcome.status == 0, outcome.err
    found = outcome.rows[0]
    assert {name: found[name] for name in row["expected"]} == pytest.approx(row["expected"])
