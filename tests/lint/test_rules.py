"""Each file in `cases/` marks what the linter must say: `// expect: CODE` on the line."""

import re
from pathlib import Path
from random import Random

import pytest

import ohscript
from ohscript.authoring.lint import check, lint_rules
from ohscript.authoring.lint.special_cases import SPECIAL_CASES
from ohscript.language import parse_formula
from ohscript.language.edits import Edit, edited
from ohscript.runtime.program import Program
from scripts.write_lint_rules import PAGE, with_current_table
from tests.game.random_hands import random_states

CASES = sorted(Path(__file__).with_name("cases").glob("*.ohf"))


def lint(text):
    return check(Program([parse_formula(text, "bot.ohf")]))


def expectations(text):
    """A header has its line to itself, so `expect above` marks the line before."""
    return sorted(
        (number - bool(found[1]), code)
        for number, line in enumerate(text.splitlines(), 1)
        if (found := re.search(r"expect( above)?: ([\w, -]+)", line))
        for code in found[2].strip().split(", ")
    )


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_findings_are_where_the_file_expects_them(path):
    text = path.read_text(encoding="utf-8")
    found = lint(text)
    assert sorted((d.line, d.code) for d in found) == expectations(text)
    assert all(d.help or d.code == "old-symbol" for d in found)


def test_every_rule_has_a_case():
    covered = {code for path in CASES for _, code in expectations(path.read_text(encoding="utf-8"))}
    assert covered == set(lint_rules())


def test_the_table_in_the_manual_is_current():
    page = PAGE.read_text(encoding="utf-8")
    assert page == with_current_table(page), "run python scripts/write_lint_rules.py"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("##f$flop##\nf$good\n##f$good##\nprtie + prwin > 0.5\n##f$turn##\nprlos", [4]),
        ("##f$flop##\nWHEN Others SET me_st_x_prwin", [2]),
        ("##f$flop##\nprwin\n##f$prwin_number_of_opponents##\nnopponentsplaying", []),
        ("##f$rais##\nprwin > 0.5\n##f$P##\n2", []),
        ("##f$flop##\n1\n##f$unused##\nprwin\n##f$debug##\n= prwin", []),
        ("##f$in_a_library##\nprwin", []),
    ],
)
def test_prwin_with_the_default_opponents_is_said_once_where_it_is_played(text, lines):
    assert [found.line for found in lint(text) if found.code == "prwin-opponents"] == lines


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("NOT Raises > 1 AND ispair", "NOT (Raises > 1) AND ispair"),
        ("pcbits & 4 == 4", "(pcbits & 4) == 4"),
        ("trank == pokerval >> 16 & 15", "trank == (pokerval >> 16 & 15)"),
        ("call < 40 % pot", "call < 0.4 * pot"),
        ("BotsLastAction = call", "BotsLastAction = Call"),
        (
            "WHEN ispair\n  WHEN Others Fold FORCE\nWHEN issuited Call FORCE",
            "WHEN ispair\n  WHEN Others Fold FORCE\nWHEN Others\n    WHEN issuited Call FORCE",
        ),
    ],
)
def test_a_fix_mends_its_finding(before, after):
    [finding] = lint(f"##f$a##\n{before}")
    assert (
        edited(f"##f$a##\n{before}", [Edit(finding.start, finding.end, finding.fix)])
        == f"##f$a##\n{after}"
    )
    assert lint(f"##f$a##\n{after}") == []


def test_a_special_case_is_true_only_with_its_general_symbol():
    pairs = [(special, general) for general, cases in SPECIAL_CASES.items() for special in cases]
    breach = " OR ".join(f"{special} AND NOT {general}" for special, general in pairs)
    for state in random_states(Random(1), 300):
        assert not ohscript.evaluate(breach, state), str(state)
    for spot in ("AhKh on QhJhTh", "Ah2h on Kh9h4h", "9c8c on 7c6c5c", "Ah2h on KhKd9h4h9c"):
        assert not ohscript.evaluate(breach, ohscript.GameState.parse(spot)), spot


def test_a_rule_that_is_called_dead_never_fires():
    """Random rules over few symbols: the runtime must agree with each proof."""
    chance = Random(2)
    states = list(random_states(chance, 40))

    operators = ("<", "<=", ">", ">=", "=", "!=", "~~")

    def term():
        symbol = chance.choice(("betround", "nopponentsplaying", "AmountToCall"))
        test = f"{symbol} {chance.choice(operators)} {chance.randint(0, 3)}"
        return chance.choice((test, test, f"NOT ({test})", "InButton", "NOT InButton"))

    proofs = 0
    for _ in range(40):
        rules = [
            f"WHEN {term()} {chance.choice(('AND', 'AND', 'OR'))} {term()} RETURN {line} FORCE"
            for line in range(2, 10)
        ]
        text = "\n".join(["##f$a##", *rules])
        found = lint(text)
        dead = {d.line for d in found if d.code in ("shadowed-rule", "contradiction")}
        session = ohscript.loads(text).session()
        assert not dead & {session.evaluate("f$a", state) for state in states}, text
        proofs += len(dead)
    assert proofs > 40


def test_deep_and_long_functions_are_linted():
    deep = "ispair || issuited && !(" * 199 + "Raises < 0" + ")" * 199
    long = "".join(f"WHEN PotSize > {number} Call FORCE\n" for number in range(3000, 0, -1))
    text = f"##f$a##\n{deep}\n##f$b##\n{long}WHEN PotSize > 2 Fold FORCE"
    codes = {finding.code for finding in lint(text)}
    assert codes >= {"out-of-range", "shadowed-rule"}
