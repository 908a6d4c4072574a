"""The public bots: each loads, or fails where it is at fault."""

import csv
import re

import pytest

import ohscript
from tests.support import OPENHOLDEM, SHARED, needs_openholdem, needs_shared


def listed_files():
    if not SHARED.is_dir():
        return []
    with (SHARED / "vectors/bot-loading.tsv").open(encoding="utf-8") as file:
        return [
            pytest.param(OPENHOLDEM / row["path"], row["ours"], id=row["path"].rpartition("/")[2])
            for row in csv.DictReader(file, delimiter="\t")
        ]


@needs_shared
@needs_openholdem
@pytest.mark.parametrize(("path", "verdict"), listed_files())
def test_a_file_loads_or_fails_at_its_first_fault(path, verdict):
    if verdict == "yes" or "2012" in verdict:
        codes = [found.code for found in ohscript.load(path).diagnostics]
        assert codes.count("old-dialect") <= 1
        assert "bare-hand" not in codes
        return
    with pytest.raises(ohscript.FormulaError) as raised:
        ohscript.load(path)
    lines = [found.line for found in raised.value.diagnostics if found.severity == "error"]
    if place := re.search(r"\(line (\d+)\)", verdict):
        assert int(place[1]) in lines
    if "no section" not in verdict:
        assert ohscript.load(path, lenient=True).diagnostics


TEXT = (
    "// Zoë’s “bot”\n##f$a##\nWHEN\tlistx\u00a0RETURN 7 FORCE // é\n"
    "##listx##\nAKs\u00a0QQ\n##f$b##\n1 +"
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_files_as_people_save_them(tmp_path, encoding, line_end):
    path = tmp_path / "mon bot é.ohf"
    path.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    strategy = ohscript.load(path, lenient=True)
    assert strategy.session().evaluate("f$a", ohscript.GameState.parse("AhKh")) == 7
    assert [(found.line, found.column) for found in strategy.diagnostics] == [(7, 3)]
