"""Go to definition, references, rename and the outline."""

import re

from lsprotocol import types

from ohscript.errors import Error
from ohscript.language import headers, words
from ohscript.language.dialects.winholdem import TELLTALE_SECTIONS
from ohscript.language.edits import Edit
from ohscript.lsp.document import OpenFormula
from ohscript.lsp.mentions import Mention, mentions_at, mentions_like
from ohscript.runtime import standard
from ohscript.runtime.program import Program
from ohscript.symbols import registry

_OUTLINE_KINDS = {
    "function": types.SymbolKind.Function,
    "list": types.SymbolKind.Array,
    "debug": types.SymbolKind.Event,
    "text": types.SymbolKind.String,
}


def _location(document: OpenFormula, mention: Mention) -> types.Location:
    source = mention.section.source
    span = document.range(mention.start, mention.end, source)
    return types.Location(document.uri_of(source), span)


def definitions(document: OpenFormula, offset: int) -> list[types.Location]:
    """A section's header, each target of a multiplexer, or each place that sets a variable."""
    program = document.program
    found: list[Mention] = []
    for mention in mentions_at(document, offset):
        if mention.kind == "section":
            section = program.definitions[mention.target]
            found.append(Mention("section", section.name, section, *section.header))
        elif mention.kind != "name":
            found += (other for other in mentions_like(program, mention) if other.defines)
    return [_location(document, mention) for mention in found]


def references(
    document: OpenFormula, offset: int, *, with_definitions: bool
) -> list[types.Location]:
    return [
        _location(document, mention)
        for wanted in mentions_at(document, offset)[:1]
        for mention in mentions_like(document.program, wanted)
        if with_definitions or not mention.defines
    ]


def renamable(document: OpenFormula, offset: int) -> list[Mention]:
    """The mention at an offset, then all mentions of the same. Raises if they cannot be renamed."""
    here = mentions_at(document, offset)
    if not here or here[0].kind == "name":
        raise Error("only the formula's own functions, lists and variables can be renamed")
    name = here[0].target
    if here[0].kind == "section" and _is_reserved(name):
        raise Error(f"`{name}` works by its name, and would not be used under another")
    everywhere = mentions_like(document.program, here[0])
    for mention in everywhere:
        if not mention.is_literal:
            source = mention.section.source
            text, line = source.text[mention.start : mention.end], source.position(mention.start)[0]
            raise Error(f"`{name}` cannot be renamed while line {line} spells it `{text}`")
    return [here[0], *everywhere]


def _is_reserved(name: str) -> bool:
    special = (standard.DEFAULTS, standard.DECIDING, standard.FALLBACKS.values(), TELLTALE_SECTIONS)
    return name == "f$debug" or any(name in names for names in (*special, registry.symbols()))


def rename(document: OpenFormula, offset: int, name: str) -> types.WorkspaceEdit:
    subject, *everywhere = renamable(document, offset)
    _check_new_name(document.program, subject, name)
    changes: dict[str, list[types.TextEdit]] = {}
    for mention in everywhere:
        source = mention.section.source
        edit = document.text_edit(Edit(mention.start, mention.end, name), source)
        changes.setdefault(document.uri_of(source), []).append(edit)
    return types.WorkspaceEdit(changes=dict(changes))


def _check_new_name(program: Program, subject: Mention, name: str) -> None:
    is_word = re.fullmatch(r"[A-Za-z][A-Za-z0-9_$]*", name) and name.upper() not in words.KEYWORDS
    if subject.kind == "section":
        kind = program.definitions[subject.target].kind
        if not is_word or headers.kind_of(name) != kind:
            start = "`list`" if kind == "list" else "`f$` or a capital letter"
            raise Error(f"a {kind}'s name starts with {start}, and holds letters, digits and `_`")
        is_taken = name != subject.target and (program.names.exists(name) or _is_reserved(name))
    else:
        if subject.kind == "variable" and not (is_word and words.is_user_variable(name)):
            raise Error("a variable's name starts with `user`, and holds letters, digits and `_`")
        if subject.kind == "memory" and not re.fullmatch(r"[A-Za-z0-9]+", name):
            raise Error("a memory symbol's name holds only letters and digits")
        namesakes = mentions_like(program, subject._replace(target=name.lower()))
        is_taken = name.lower() != subject.target and bool(namesakes)
    if is_taken:
        raise Error(f"`{name}` is already in use")


def outline(document: OpenFormula) -> list[types.DocumentSymbol]:
    return [
        types.DocumentSymbol(
            name=section.name,
            kind=_OUTLINE_KINDS[section.kind],
            range=document.range(section.header[0], section.offset + len(section.body.rstrip())),
            selection_range=document.range(*section.header),
        )
        for section in document.file.sections
        if section.name.strip() and section.offset is not None
    ]
