"""Values in a spot: of symbols that are searched for, of pinned expressions, and of `f$debug`."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath

from ohscript.authoring import symbol_reference
from ohscript.authoring.explain.opponents import against
from ohscript.authoring.explain.terms import in_unit
from ohscript.authoring.formula_parts import (
    meaning_of,
)
from ohscript.authoring.symbol_reference import Entry
from ohscript.errors import Error
from ohscript.language import Section
from ohscript.runtime.wording import error_line
from ohscript.studio.question import Answer, Question
from ohscript.symbols.registry import Unit

MOST_ENTRIES = 60
MOST_NAMES = 10


class _Reader:
    """Reads the turn as its decision left it, so that what the rules have set shows."""

    def __init__(self, question: Question) -> None:
        self._question = question
        self._session, self._state = question.now.session(), question.state()
        self._given = question.now.setup.given
        self.read_by_decision: list[str] = []
        # When the formula fails, its symbols are what the author most needs to see.
        with suppress(Error):
            self.read_by_decision = [*self._session.decide(self._state, self._given).turn.values]

    def value(self, text: str, expression: str = "") -> Answer:
        self._question.carry_on()
        try:
            # Each has a look of its own, since reading may store to memory.
            look = self._session.look(self._state, self._given)
            value = self._session.read(look, expression or text)
        except Error as error:
            return {"text": text, "error": error_line(error)}
        meaning = meaning_of(look.program, text)
        unit = meaning.symbol.unit if meaning and meaning.symbol else None
        is_list = meaning is not None and meaning.kind == "list"
        shown = in_unit(value, Unit.TRUTH if is_list else unit, look)
        names = look.program.reachable(
            [look.program.expression(expression or text)], named_only=True
        )
        note = against(look, names)
        return {"text": text, "value": f"{shown} ({note})" if note else shown}


def look_up(question: Question) -> Answer:
    """Without words, the entries are of the names that the decision read."""
    reader, words = _Reader(question), question.text("words").split()
    found = list(_search(question, words) if words else _entries(question, reader.read_by_decision))
    entries = [
        {
            "labels": entry.labels,
            "doc": entry.doc,
            "about": " · ".join(filter(None, (entry.topic, entry.value))),
            "values": [*map(reader.value, entry.names[:MOST_NAMES])],
            "more": len(entry.names[MOST_NAMES:]),
        }
        for entry in found[:MOST_ENTRIES]
    ]
    return {"entries": entries, "more": len(found[MOST_ENTRIES:])}


def watches(question: Question) -> Answer:
    reader = _Reader(question)
    return {
        "pins": [*map(reader.value, question.texts("pins"))],
        "debug": [reader.value(*watch) for watch in question.now.program.watches()],
    }


def _search(question: Question, words: list[str]) -> Iterator[Entry]:
    """Exact names lead, then the formula's own, then the other symbols."""
    wanted = [word.lower() for word in words]
    own = [
        _own_entry(section)
        for name, section in question.now.program.definitions.items()
        if section.kind in ("function", "list") and all(word in name.lower() for word in wanted)
    ]
    found = [*own, *symbol_reference.search(words)]
    for entry in sorted(found, key=lambda entry: words[0] not in entry.names):
        names = sorted(entry.names, key=lambda name: wanted[0] not in name.lower())
        yield entry._replace(names=tuple(names))


def _entries(question: Question, names: list[str]) -> Iterator[Entry]:
    program = question.now.program
    definitions = program.definitions
    for name in sorted(names, key=definitions.__contains__):
        if name in definitions:
            yield _own_entry(definitions[name])
        elif name in program.mentioned and (entry := symbol_reference.exact(name)):
            yield entry._replace(names=(name,))


def _own_entry(section: Section) -> Entry:
    kind = "A hand list" if section.kind == "list" else "A function"
    place = f"{PurePath(section.file).name}:{section.line}"
    return Entry((section.name,), (section.name,), place, f"{kind} of your formula.")
