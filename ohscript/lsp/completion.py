"""The names and words that fit at the cursor."""

import re
from collections.abc import Iterator

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Kind

from ohscript.authoring.highlighting import tokens_of
from ohscript.language import Section, words
from ohscript.lsp.document import OpenFormula
from ohscript.lsp.hover import describe
from ohscript.runtime import standard
from ohscript.runtime.program import Program
from ohscript.symbols import registry

MAX_ITEMS = 150

Offer = tuple[str, Kind]

_CLAUSES = frozenset({"WHEN", "FORCE", *words.ACTION_STARTS})


def complete(document: OpenFormula, offset: int) -> types.CompletionList:
    """Filtered here, because editors do not take `$` for a part of a word."""
    text = document.source.text
    line = text[text.rfind("\n", 0, offset) + 1 : offset][-200:]
    typed = re.split(r"[^A-Za-z0-9_$]", line)[-1]
    start, wanted = offset - len(typed), typed.lower()
    offers = _headers(document) if line == f"##{typed}" else _in_body(document, start, offset)
    fitting = {name: kind for name, kind in offers if wanted in name.lower()}
    ordered = sorted(fitting, key=lambda name: not name.lower().startswith(wanted))
    span = document.range(start, offset)
    items = [
        types.CompletionItem(
            name,
            kind=fitting[name],
            documentation=_documentation(document.program, name),
            sort_text=f"{index:04}",
            text_edit=types.TextEdit(span, name),
        )
        for index, name in enumerate(ordered[:MAX_ITEMS])
    ]
    return types.CompletionList(is_incomplete=True, items=items)


def _documentation(program: Program, name: str) -> types.MarkupContent | None:
    # A list's grid takes too long to draw for each entry of a menu.
    text = "" if name in program.lists else describe(program, name)
    return types.MarkupContent(types.MarkupKind.Markdown, text) if text else None


def _headers(document: OpenFormula) -> Iterator[Offer]:
    """What the file reads but nothing defines, then the standard functions that it lacks."""
    program = document.program
    missing = sorted(name for name in program.mentioned if not program.names.exists(name))
    for name in (*missing, *standard.STREET_FUNCTIONS.values(), *standard.DEFAULTS):
        if name.startswith(("f$", "list")) and name not in program.definitions:
            yield f"{name}##", Kind.Function


def _in_body(document: OpenFormula, start: int, end: int) -> Iterator[Offer]:
    section = document.file.section_at(start)
    if section is None or section.offset is None or section.kind in ("text", "list"):
        return
    start, end = start - section.offset, end - section.offset
    if start < 0 or _is_in_comment(section, end):
        return
    before = [token.type for token in tokens_of(section) if token.start < start]
    last = before[-1] if before else ""
    clause = next((kind for kind in reversed(before) if kind in _CLAUSES), "")
    if last == "SET":
        yield from _variables(document.program)
    elif clause in ("FORCE", "SET"):
        yield "WHEN", Kind.Keyword
    elif last == "FIXED_ACTION":
        yield "FORCE", Kind.Keyword
    elif last in words.OPERAND_ENDS:
        yield from _after_value(clause)
    else:
        yield from ((word, Kind.Keyword) for word in ("NOT", *("WHEN",) * (not before)))
        yield from _names(document.program)


def _is_in_comment(section: Section, cursor: int) -> bool:
    """A cursor at the end of a line comment still is."""
    return any(
        start < cursor < end + section.body.startswith("//", start)
        for _, start, end in section.comments()
    )


def _after_value(clause: str) -> Iterator[Offer]:
    yield from ((word, Kind.Operator) for word in ("AND", "OR"))
    if clause == "WHEN":
        yield from ((word, Kind.Event) for word in words.ACTION_SPELLINGS.values())
        yield from ((word, Kind.Keyword) for word in ("RETURN", "SET", "WHEN"))
    elif clause:
        yield "FORCE", Kind.Keyword


def _variables(program: Program) -> Iterator[Offer]:
    for section in program.definitions.values():
        yield from ((name, Kind.Variable) for name in filter(words.is_user_variable, section.sets))
        for name in (*section.sets, *section.reads):
            if memory := re.match(r"me_(?:st|inc|add|sub)_([^_]+)", name):
                yield f"me_re_{memory[1]}", Kind.Variable


def _names(program: Program) -> Iterator[Offer]:
    for name, section in program.definitions.items():
        yield name, Kind.Enum if section.kind == "list" else Kind.Function
    yield from _variables(program)
    yield from ((name, Kind.Property) for name in registry.all_names())
    yield from ((name, Kind.Function) for name in standard.DEFAULTS)
