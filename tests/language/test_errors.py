import random

import pytest

from ohscript.language import parse_expression, parse_formula, reader
from ohscript.language.lexer import tokenize
from ohscript.language.parser import parse_tokens
from ohscript.language.recovery import MAX_FAULTS, recover
from tests.language.shapes import findings


# `^` in the text stands just before the place of the one error.
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a && ^&& b", "a value is missing between `&&` and `&&`"),
        ("^|| a", "remove `||`"),
        ("a ^*", "missing after `*`"),
        ("a ^b", "an operator is missing between `a` and `b`"),
        ("a ^ADN b", "did you mean `AND`"),
        ("a ^<> b", "write `!=`"),
        ("a ^=> b", "write `>=`"),
        ("^(a + b", "never closed"),
        ("(a + b)^)", "closes no bracket"),
        ("(a + b^]", "does not match the `(` in column 1"),
        ("[(a + b^] * 2", "closes with `)`"),
        ("[a + b^) * 2]", "closes with `]`"),
        ("a ^? b", "has no `:`"),
        ("a ^: b", "has no `?`"),
        ("a ? (b ^: c", "still open"),
        ("^1.2.3", "not a number"),
        ("^12abc", "not a number"),
        ("^0X1F", "lower case"),
        ("^1e999", "too large"),
        ("a > ^20bb", "no unit"),
        ("1^,5", "decimal point"),
        ("3 ^– 2", "plain `-`"),
        ("a ^\u200b+ b", "invisible character (U+200B)"),
        ("1 ^/* open", "never closed"),
        ("board$AT ^SUITED", "write `board$ATSuited`"),
        ("^hand", "followed by `=` and cards"),
        ("a ^WHEN b Call FORCE", "follows an expression"),
        ("^WEHN a Call FORCE WHEN b Fold FORCE", "did you mean `WHEN`"),
        ("^WEHN a Call FORCE", "did you mean `WHEN`"),
        ("WHEN a Call FORCE ^WEHN b Fold FORCE", "did you mean `WHEN`"),
        ("^WHEN WHEN a Call FORCE", "a condition is missing"),
        ("WHEN a ^call FORCE", "write `Call`"),
        ("WHEN a ^RAISETO 3 FORCE", "write `RaiseTo`"),
        ("WHEN a ^Flod FORCE", "did you mean `Fold`"),
        ("WHEN a ^RETRUN b FORCE", "did you mean `RETURN`"),
        ("WHEN a ^user_x", "write `SET user_x`"),
        ("WHEN a ^FORCE", "an action is missing"),
        ("WHEN ^Call FORCE", "a condition is missing"),
        ("WHEN a ^Call", "FORCE is missing"),
        ("WHEN a Call ^FOCRE", "FORCE must follow"),
        ("WHEN a RaiseTo 3 ^FOCRE", "FORCE must follow"),
        ("WHEN a Raise ^3 FORCE", "RaiseTo 3"),
        ("WHEN a RaiseTo 50^% FORCE", "RaiseBy 50%"),
        ("WHEN a RaiseTo ^-3 FORCE", "must start with"),
        ("WHEN a Call FORCE ^DELAY 2", "Shanky"),
        ("WHEN a SET ^flag", "user_flag"),
        ("WHEN a SET ^userchair", "cannot be set"),
        ("WHEN a SET user_x ^FORCE", "SET takes no FORCE"),
        ("WHEN (a ^Call FORCE", "still open at `Call`"),
        ("^ ", "empty"),
    ],
)
def test_an_error_has_its_place_and_the_authors_words(text, words):
    [found] = parse_expression(text.replace("^", "")).diagnostics
    assert words in f"{found.message} {found.help}"
    assert (found.severity, found.column) == ("error", text.index("^") + 1)


def test_one_run_finds_every_error_and_marks_only_those_sections():
    text = (
        "##f$a##\n|| a\n|| [b && && c]\n|| d e\n"
        "##f$fine##\n1\n"
        "##f$b##\nWHEN a call FORCE\nWHEN b Fold\nWHEN c Call FORCE\n"
        "##stuff##\n"
        "##f$Flop##\n"
        "##f$c## // remark\n"
    )
    assert [found.line for found in findings(text)] == [2, 3, 4, 8, 9, 11, 12, 13]
    sections = parse_formula(text).sections
    assert [section.name for section in sections if not section.broken] == ["f$fine"]
    assert sections[0].reads == ("a", "b", "c", "d", "e")


def test_a_flood_of_errors_is_cut_short():
    found = parse_expression("a b\n" * 1000).diagnostics
    assert len(found) == MAX_FAULTS + 1
    assert "more errors" in found[-1].message


def test_a_formula_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(reader, "MAX_FILE_SIZE", 1 << 20)
    [found] = parse_formula("##f$a##\n" + " " * (1 << 20)).diagnostics
    assert "limit of 1 MB" in found.message


VOCABULARY = (
    "a a a 1 1 -1 + && || ** ! - % = ( ( ) ) [ ] ? : WHEN WHEN Call FORCE FORCE RETURN SET user_x "
    "RaiseBy RaiseTo raise delay hand in AK , call"
)


@pytest.mark.parametrize("dialect", ["current", "shanky"])
def test_recovery_agrees_with_the_grammar(dialect):
    chance = random.Random(1)
    rejected = 0
    for _ in range(4000):
        pieces = chance.choices(VOCABULARY.split(), k=chance.randint(1, 9))
        code = " ".join(["WHEN a"] * chance.randint(0, 1) + pieces)
        tokens = tokenize(code, dialect)
        mended, faults = recover(code, tokens)
        assert parse_tokens(mended) is not None, code
        if parse_tokens(tokens) is None:
            rejected += 1
            assert faults, code
        else:
            assert all(f.code == "bad-set" or "size" in f.message for f in faults), code
    assert 2000 < rejected < 4000
