"""The list of symbols: that it is whole, and the ways to look into it."""

import csv
import io

import pytest

import ohscript
from ohscript.authoring.symbol_reference import entries
from ohscript.game.state import GameState
from ohscript.symbols import registry
from scripts.write_symbol_reference import markdown
from tests.support import ROOT, SHARED, needs_shared

# What the listed samples of open families refer to.
FORMULA = "##listX##\nAA\n##listXYZ##\nAA\n##list1##\nAA\n##f$range##\n1\n"


def listed(file):
    with (SHARED / "vectors" / file).open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


@needs_shared
def test_every_documented_name_resolves():
    names = [row["name"] for row in listed("symbol-names.tsv")]
    names += [row["name"] for row in listed("openppl-names.tsv") if row["visibility"] == "public"]
    session = ohscript.loads(FORMULA).session(on_warning=lambda _: None)
    state, failed = GameState.parse("AhKh on Qs7d2c3c4d"), []
    for name in names:
        try:
            session.evaluate(name, state)
        except ohscript.Error:
            failed.append(name)
    assert failed == []


def test_the_reference_page_is_current():
    page = (ROOT / "docs" / "symbols.md").read_text(encoding="utf-8")
    is_current = page == markdown()
    assert is_current, "run `python scripts/write_symbol_reference.py`"


def test_every_name_is_in_one_entry_with_a_description():
    found = entries()
    assert sorted(name for entry in found for name in entry.names) == sorted(registry.all_names())
    assert [entry.labels for entry in found if not entry.doc.endswith(".")] == []


def test_an_exact_name_comes_first_with_its_unit(cli):
    assert cli("symbols", "call").out.startswith("call  (money)\n    What a call costs")
    assert cli("symbols", "Call").out.startswith("Call, Play  (action")
    assert cli("symbols", "dealposition").out.startswith("dealposition  (position, 1 to 10)")


@pytest.mark.parametrize(
    ("word", "first"),
    [
        ("amounttocall", "AmountToCall"),
        ("pt_vpip_raischair", "pt_vpip0..9"),
        ("balance3", "balance0..9"),
        ("Allin", "Allin,"),
        ("hand$AQ", "hand$AQ"),
        ("me_st", "me_st_<name>_<value>"),
        ("fast-fold GAME", "isrush"),
    ],
)
def test_search(cli, word, first):
    assert cli("symbols", word).out.split()[0] == first


def test_a_miss_suggests_a_name(cli):
    status, out, err = cli("symbols", "HaveTopPiar")
    assert (status, out) == (1, "")
    assert "did you mean `HaveTopPair`" in err
    assert "not among the symbols that `hi_` keeps" in cli("symbols", "hi_pot1").err


def test_json_and_csv_have_a_row_for_each_name(cli):
    rows = {row["name"]: row for row in cli("symbols", "--format", "json").rows}
    assert rows.keys() >= set(registry.all_names())
    assert (rows["hi_balance1"]["unit"], rows["hi_isflush4"]["max"]) == ("money", 1)
    assert (rows["pt_vpip9"]["min"], rows["pt_vpip9"]["notes"]) == (-1, ["remembers"])
    table = csv.DictReader(io.StringIO(cli("symbols", "balance_rank", "--format", "csv").out))
    assert [row["name"] for row in table] == [f"balance_rank{rank}" for rank in range(10)]
