"""Semantic tokens: all the colouring that an editor needs, with no grammar of its own."""

import re
from collections.abc import Iterator

from lsprotocol import types

from ohscript.authoring.formula_parts import meaning_of
from ohscript.language import Section, words
from ohscript.language.formula import COMMENT
from ohscript.lsp.document import Document, tokens_of
from ohscript.runtime.program import Program

TOKEN_TYPES = (
    *("comment", "keyword", "operator", "number", "string"),
    *("function", "type", "variable", "property", "enumMember", "macro"),
)
LEGEND = types.SemanticTokensLegend(token_types=list(TOKEN_TYPES), token_modifiers=[])

Stretch = tuple[int, int, str]

_OF_MEANINGS = {
    "list": "type",
    "variable": "variable",
    "memory": "variable",
    "function": "function",
}
_UNCOLOURED = frozenset({"BAD", *words.CLOSER_OF, *words.CLOSERS})


def semantic_tokens(document: Document) -> types.SemanticTokens:
    data: list[int] = []
    last = types.Position(0, 0)
    done = 0
    text = document.source.text
    for start, end, kind in sorted(_stretches(document)):
        if start < done:
            continue
        done = end
        # A token may not span lines.
        for line in re.finditer(r"[^\n]+", text[start:end]):
            span = document.range(start + line.start(), start + line.end())
            first, length = span.start, span.end.character - span.start.character
            shift = first.character - (last.character if first.line == last.line else 0)
            data += (first.line - last.line, shift, length, TOKEN_TYPES.index(kind), 0)
            last = first
    return types.SemanticTokens(data)


def _stretches(document: Document) -> Iterator[Stretch]:
    text = document.source.text
    done = 0
    for section in document.file.sections:
        if section.offset is None:
            continue
        start, end = section.header
        if text[max(0, start - 2) : start] == "##":
            start, end = start - 2, end + 2 * text.startswith("##", end)
        yield from _comments(text, done, start)
        yield start, end, "type" if section.kind == "list" else "function"
        done = section.offset + len(section.body)
        if section.kind == "text":
            yield section.offset, done, "comment"
            continue
        yield from _comments(text, section.offset, done)
        for first, last, kind in _in_body(document.program, section):
            yield section.offset + first, section.offset + last, kind
    yield from _comments(text, done, len(text))


def _comments(text: str, start: int, end: int) -> Iterator[Stretch]:
    return ((*found.span(), "comment") for found in COMMENT.finditer(text, start, end))


def _in_body(program: Program, section: Section) -> Iterator[Stretch]:
    if section.kind == "list":
        yield from ((*word.span(), "string") for word in re.finditer(r"\S+", section.code))
    for kind, value, start, end in tokens_of(section):
        if kind == "NAME":
            yield start, end, _of_name(program, program.key_in(section, value))
        elif kind == "NUMBER":
            yield start, end, "number"
        elif kind in ("FIXED_ACTION", *words.SIZED_ACTIONS.values()):
            yield start, end, "macro"
        elif kind not in _UNCOLOURED:
            yield start, end, "keyword" if section.code[start:end].isalpha() else "operator"


def _of_name(program: Program, name: str) -> str:
    meaning = meaning_of(program, name)
    if meaning and meaning.symbol and meaning.symbol.value is not None:
        return "enumMember"
    by_spelling = "function" if name.startswith("f$") else "property"
    return _OF_MEANINGS.get(meaning.kind if meaning else "", by_spelling)
