"""Where a formula mentions a function, a list, a variable or a symbol."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ohscript.authoring.formula_parts import meaning_of
from ohscript.authoring.highlighting import tokens_of
from ohscript.language import Section, words
from ohscript.lsp.document import OpenFormula
from ohscript.runtime.program import Program

MentionKind = Literal["section", "variable", "memory", "name"]

_MEMORY = re.compile(r"me_(re|st|inc|add|sub)_([^_]+)(?:__?(\D.*)|_.*)?")
_VERSUS = re.compile(r"vs\$(?:multiplex\$)?(.+)\$pr(?:win|tie|los)")


class Mention(NamedTuple):
    """`start` and `end` are offsets into the section's file."""

    kind: MentionKind
    target: str
    section: Section
    start: int
    end: int
    defines: bool = False
    # False where the text is not the target's name: `f$v_flop` for `f$v2`, `islist7` for `list7`.
    is_literal: bool = True

    @property
    def subject(self) -> tuple[MentionKind, str]:
        return self.kind, self.target


def mentions_in(program: Program, section: Section) -> Iterator[Mention]:
    if section.offset is None or section.kind == "text":
        return
    is_literal = section.source.text[slice(*section.header)] == section.name
    yield Mention("section", section.name, section, *section.header, True, is_literal)
    if section.kind == "list":
        spellings = {name.lower(): name for name in program.lists}
        for macro in re.finditer(r"\$(list\w*)", section.code, re.IGNORECASE):
            if name := macro[1] if macro[1] in program.lists else spellings.get(macro[1].lower()):
                start, end = map(section.file_offset, macro.span(1))
                yield Mention("section", name, section, start, end)
    is_set = False
    for token in tokens_of(section):
        if token.type == "NAME":
            start, end = section.offset + token.start, section.offset + token.end
            yield from _of_name(program, Mention("name", token.value, section, start, end, is_set))
        is_set = token.type == "SET"


def _of_name(program: Program, written: Mention) -> Iterator[Mention]:
    """What one name mentions, the most specific first."""
    key = program.key_in(written.section, written.target)
    meaning = meaning_of(program, key)

    def part(found: re.Match[str], group: int) -> Mention:
        start, end = (written.start + offset for offset in found.span(group))
        return written._replace(target=found[group], start=start, end=end, defines=False)

    if key in program.definitions:
        yield written._replace(kind="section", target=key, defines=False)
        return
    if meaning and meaning.kind == "variable" and words.is_user_variable(key):
        yield written._replace(kind="variable", target=key.lower())
        return
    if meaning and (memory := _MEMORY.fullmatch(key)):
        variable = part(memory, 2)
        yield variable._replace(kind="memory", target=memory[2].lower(), defines=memory[1] != "re")
        if memory[3] and meaning.kind == "memory":
            yield from _of_name(program, part(memory, 3))
    elif (versus := _VERSUS.fullmatch(key)) and versus[1] in program.definitions:
        yield part(versus, 1)._replace(kind="section")
    elif meaning and meaning.kind in ("old", "multiplexer"):
        for target in (name for name in meaning.uses if name in program.definitions):
            yield written._replace(kind="section", target=target, is_literal=False)
    yield written._replace(target=key, defines=False)


def mentions_at(document: OpenFormula, offset: int) -> list[Mention]:
    section = document.file.section_at(offset)
    found = mentions_in(document.program, section) if section else ()
    return [mention for mention in found if mention.start <= offset <= mention.end]


def mentions_like(program: Program, wanted: Mention) -> list[Mention]:
    """Every mention of the same thing, in all layers."""
    return [
        mention
        for file in program.files
        for section in file.sections
        for mention in mentions_in(program, section)
        if mention.subject == wanted.subject
    ]
