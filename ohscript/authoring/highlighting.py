"""What each piece of a formula's text is, for the language server and the studio to colour."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from ohscript.authoring.formula_parts import meaning_of
from ohscript.language import Dialect, FormulaFile, Section, words
from ohscript.language.formula import COMMENT
from ohscript.language.lexer import Token, tokenize
from ohscript.runtime.program import Program

HighlightKind = Literal[
    "comment", "function header", "list header", "keyword", "operator", "number", "action",
    "hand", "function", "list", "variable", "symbol", "constant",
]  # fmt: skip

_KIND_OF_MEANING: dict[str, HighlightKind] = {
    "function": "function",
    "list": "list",
    "variable": "variable",
    "memory": "variable",
}
_UNCOLOURED = frozenset({"BAD", *words.CLOSER_OF, *words.CLOSERS})
_LINE = re.compile(r"[^\n]+")


class Highlight(NamedTuple):
    start: int
    end: int
    kind: HighlightKind


def highlights(program: Program, file: FormulaFile) -> Iterator[Highlight]:
    """In the order of the text, by offsets into the file. None overlaps another or spans lines."""
    done = 0
    for start, end, kind in sorted(_in_file(program, file)):
        if start >= done:
            done = end
            for line in _LINE.finditer(file.source.text, start, end):
                yield Highlight(*line.span(), kind)


def tokens_of(section: Section) -> Sequence[Token]:
    """A function's tokens. Unlike its tree, they miss nothing of a half-written one."""
    has_code = section.kind in ("function", "debug") and section.offset is not None
    return _tokens(section.code, section.dialect) if has_code else ()


@lru_cache(maxsize=4096)
def _tokens(code: str, dialect: Dialect) -> Sequence[Token]:
    return tokenize(code, dialect)


def _in_file(program: Program, file: FormulaFile) -> Iterator[Highlight]:
    text = file.source.text
    done = 0
    for section in file.sections:
        if section.offset is None:
            continue
        start, end = section.header
        if text[max(0, start - 2) : start] == "##":
            start, end = start - 2, end + 2 * text.startswith("##", end)
        yield from _between_sections(file, done, start)
        yield Highlight(start, end, "list header" if section.kind == "list" else "function header")
        done = section.offset + len(section.body)
        if section.kind == "text":
            yield Highlight(section.offset, done, "comment")
            continue
        yield from _comments(text, section.offset, done)
        for first, last, kind in _in_body(program, section):
            yield Highlight(section.offset + first, section.offset + last, kind)
    yield from _between_sections(file, done, len(text))


def _between_sections(file: FormulaFile, start: int, end: int) -> Iterator[Highlight]:
    """Text before the first header is skipped, so it looks like a comment."""
    if start == 0 and file.sections:
        return iter([Highlight(0, end, "comment")])
    return _comments(file.source.text, start, end)


def _comments(text: str, start: int, end: int) -> Iterator[Highlight]:
    return (Highlight(*found.span(), "comment") for found in COMMENT.finditer(text, start, end))


def _in_body(program: Program, section: Section) -> Iterator[Highlight]:
    if section.kind == "list":
        yield from (Highlight(*word.span(), "hand") for word in re.finditer(r"\S+", section.code))
    for kind, value, start, end in tokens_of(section):
        if kind == "NAME":
            yield Highlight(start, end, _kind_of_name(program, program.key_in(section, value)))
        elif kind == "NUMBER":
            yield Highlight(start, end, "number")
        elif kind in ("FIXED_ACTION", *words.SIZED_ACTIONS.values()):
            yield Highlight(start, end, "action")
        elif kind not in _UNCOLOURED:
            is_word = section.code[start:end].isalpha()
            yield Highlight(start, end, "keyword" if is_word else "operator")


def _kind_of_name(program: Program, name: str) -> HighlightKind:
    meaning = meaning_of(program, name)
    if meaning and meaning.symbol and meaning.symbol.value is not None:
        return "constant"
    if meaning and meaning.kind in _KIND_OF_MEANING:
        return _KIND_OF_MEANING[meaning.kind]
    return "function" if name.startswith("f$") else "symbol"
