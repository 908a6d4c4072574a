"""Small histories that were written after real files, each with what a command must print."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "cases"
CASES = list(map(json.loads, (FOLDER / "cases.jsonl").read_text(encoding="utf-8").splitlines()))


def part_of(found, expected):
    """`found` without the keys that `expected` leaves out."""
    if isinstance(expected, dict):
        return {key: part_of(found[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and len(found) == len(expected):
        return list(map(part_of, found, expected))
    return found


@pytest.mark.parametrize("case", CASES, ids=[case["file"] for case in CASES])
def test_a_case(cli, case):
    words = [FOLDER / case["file"] if word == "{}" else word for word in case["command"]]
    status, out, _ = cli(*words)
    first = json.loads(out.splitlines()[0])
    assert (status, part_of(first, case["expected"])) == (0, case["expected"])


@pytest.mark.parametrize("name", ["mixed-formats.txt", "mixed-rooms.txt"])
def test_both_hands_of_a_mixed_file_are_read(cli, name):
    result = cli("hands", FOLDER / name, "--strict", "--format", "json")
    assert (result.status, [row["skipped"] for row in result.rows]) == (0, [None, None])
