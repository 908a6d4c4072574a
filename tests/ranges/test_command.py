import doctest
import re
import sys

import pytest

from tests.support import ROOT


def test_summary_and_grid(cli):
    status, out, err = cli("range", "QQ+,AKs,AQo@50")
    lines = out.splitlines()
    assert status == 0
    assert lines[0] == "28 combos, 2.11% of 1,326 (hold'em, common dialect)"
    assert "shortest: QQ+,AKs,AQo@50" in lines
    grid = [line.split() for line in lines if len(line.split()) == 13]
    assert len(grid) == 13
    assert [row[:3] for row in grid[:3]] == [
        ["AA", "AKs", "."],
        [".", "KK", "."],
        ["AQo~", ".", "QQ"],
    ]
    assert "because of `AKs`" in err
    assert "\x1b" not in out


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_terminal_gets_colour_unless_it_asks_for_none(cli, monkeypatch, no_colour):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_colour)
    assert ("\x1b[30;42mAA" in cli("range", "AA").out) == (not no_colour)


def test_how_it_hits_a_board(cli):
    (row,) = cli("range", "KK,AK@50,AsQs", "--board", "Ks7s2d", "--format", "json").rows
    hits = {hit["category"]: hit for hit in row["hits"]}
    assert (row["count"], row["possible"], row["weight"]) == (16, 1176, 1000)
    assert [hits[name]["combos"] for name in ("set", "toppair", "nutflushdraw")] == [3, 6, 1]
    assert hits["toppair"]["share"] == 0.6
    assert sum(hit["combos"] for hit in row["hits"] if hit["group"] == "made") == 10
    assert "toppair" in cli("range", "AK", "--board", "Ks7s2d").out


def test_listing(cli):
    assert cli("range", "AA", "--dead", "As", "--list").out.split() == ["AhAd", "AhAc", "AdAc"]
    assert cli("range", "AsKs@5", "--list").out == "AsKs@5\n"
    assert cli("range", "AsKs@5", "--list", "--format", "csv").out == "hand,weight\nAsKs,5\n"


def test_a_long_list_must_be_streamed(cli):
    status, out, err = cli("range", "*", "--game", "stud", "--list")
    assert (status, out) == (2, "")
    assert "too-many" in err
    assert "--stream" in err
    assert len(set(cli("range", "*", "--game", "stud", "--stream").out.split())) == 66_300


def test_an_empty_range_gives_its_reason(cli):
    status, out, _ = cli("range", "AA!A")
    assert status == 0
    assert "(exclusion): `!A` removes every live hand" in out


def test_bad_text_is_shown_in_place(cli):
    status, out, err = cli("range", "QQ+,A10s")
    assert (status, out) == (2, "")
    assert err.splitlines() == [
        "range:1:5: error[syntax]: a ten is written `T`",
        "    1 | QQ+,A10s",
        "      |     ^^^^",
        "  help: write `ATs`",
    ]


def test_names_from_a_formula_and_the_command_line(cli, tmp_path):
    bot = tmp_path / "bot.ohf"
    bot.write_text("##listOpen##\nAA KK // QQ\nAKs\n")
    words = ["$listOpen!$kings", "--formula", bot, "--define", "kings=KK", "--format", "json"]
    assert cli("range", *words).rows[0]["shortest"] == "AA,AKs"


def test_a_range_from_a_file(cli, tmp_path):
    file = tmp_path / "open.txt"
    file.write_text("QQ+\r\nAKs\r\n", encoding="utf-16")
    assert cli("range", "--file", file).out.startswith("22 combos")


def test_the_manual_is_true(cli):
    page = ROOT / "docs" / "ranges.md"
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8") == (0, 5)
    shown = re.findall(r'\$ ohscript range "(.*)"\n((?:[^`\n].*\n)+)', page.read_text("utf-8"))
    assert len(shown) == 2
    for text, output in shown:
        outcome = cli("range", text)
        assert output in outcome.out + outcome.err
