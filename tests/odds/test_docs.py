import doctest
import re

import pytest

from ohscript.odds import batch, equity, icm
from ohscript.odds.prwin import EXACT_FROM
from tests.support import ROOT

PAGE = ROOT / "docs" / "equity.md"


def test_the_page_s_examples_run():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted > 0 == results.failed


@pytest.mark.parametrize("module", [batch, equity, icm])
def test_the_docstrings_examples_run(module):
    results = doctest.testmod(module)
    assert results.attempted > 0 == results.failed


def test_the_page_says_when_prwin_is_exact():
    rows = re.findall(r"^\| (?:One|Two), with .*? \| (.*) \|$", PAGE.read_text("utf-8"), re.M)
    numbers = [row.replace(",", "").replace("never", "inf").split("|") for row in rows]
    assert [tuple(map(float, row)) for row in numbers] == list(EXACT_FROM.values())
