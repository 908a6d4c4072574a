"""Values in a spot: of symbols that are searched for, of pinned expressions, and of `f$debug`."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePath

from ohscript.authoring import symbol_reference
from ohscript.authoring.explain.evidence import Trace
from ohscript.authoring.explain.opponents import against
from ohscript.authoring.explain.terms import in_unit
from ohscript.authoring.formula_parts import meaning_of
from ohscript.authoring.symbol_reference import Entry
from ohscript.errors import Error
from ohscript.language import tree
from ohscript.runtime import step
from ohscript.runtime.frame import Frame
from ohscript.runtime.program import Program
from ohscript.runtime.wording import error_line
from ohscript.studio.question import Answer, PageQuestion
from ohscript.symbols.registry import Unit

MOST_ENTRIES = 60
MOST_NAMES = 10
_OWN_KINDS = {
    "function": "A function of your formula.",
    "list": "A hand list of your formula.",
    "variable": "A user variable: false until `SET` makes it true, and again in the next hand.",
    "memory": "A memory symbol: a number that starts at 0 and outlives the hand.",
    "multiplexer": "Stands for another name, which depends on the spot.",
}


class _Reader:
    """Reads the turn as its decision left it, so that what the rules have set shows."""

    def __init__(self, question: PageQuestion) -> None:
        self._question = question
        self._session, self._state = question.now.session(), question.state()
        self._given = question.now.setup.given
        self._has_warned = False
        # When the formula fails, its symbols are what the author most needs to see.
        with suppress(Error):
            self._has_warned = bool(self._session.decide(self._state, self._given).warnings)

    def value(self, text: str, expression: str = "") -> Answer:
        self._question.carry_on()
        try:
            look, value, warnings = self._read(expression or text)
            if self._has_warned:
                # What the decision computed is not computed again, except in a traced look.
                *_, warnings = self._read(expression or text, traced=True)
        except Error as error:
            return {"text": text, "error": error_line(error)}
        names = look.program.reachable(
            [look.program.expression(expression or text)], named_only=True
        )
        return _reading(look, text, text, value, names) | {"warning": warnings}

    def _read(self, expression: str, *, traced: bool = False) -> tuple[Frame, float, str]:
        """Each has a look of its own, since reading may store to memory."""
        look = self._session.look(self._state, self._given, traced=traced)
        earlier = len(look.warnings)
        value = step.read(look, look.program.expression(expression))
        warnings = dict.fromkeys(warning.message for warning in look.warnings[earlier:])
        return look, value, "; ".join(warnings)


def look_up(question: PageQuestion) -> Answer:
    """Without words, the entries are of the names that the decision read, as it read them."""
    program, words = question.now.program, question.text("words").split()
    if words:
        found, value = list(_search(program, words)), _Reader(question).value
    else:
        read = _read_by_decision(question)
        found = [entry for name in read if (entry := _entry(program, name))]
        found.sort(key=lambda entry: entry.names[0] in program.definitions)
    entries = [
        {
            "labels": entry.labels,
            "doc": entry.doc,
            "about": " · ".join(filter(None, (entry.topic, entry.value))),
            "values": [value(name) if words else read[name] for name in entry.names[:MOST_NAMES]],
            "more": len(entry.names[MOST_NAMES:]),
        }
        for entry in found[:MOST_ENTRIES]
    ]
    return {"entries": entries, "more": len(found[MOST_ENTRIES:])}


def watches(question: PageQuestion) -> Answer:
    reader = _Reader(question)
    return {
        "pins": [*map(reader.value, question.workspace.pins.read())],
        "debug": [reader.value(*watch) for watch in question.now.program.watches()],
    }


def pin(question: PageQuestion) -> Answer:
    question.workspace.pins.change(question.text("text"), pinned=question.get("pinned", bool))
    return {}


def _reading(frame: Frame, text: str, key: str, value: float, reads: Iterable[str] = ()) -> Answer:
    """`key` is the frame's name for `text`. A suffixed name has the unit of the one it became."""
    target = key
    while target in frame.targets:
        target = frame.targets[target]
    meaning = meaning_of(frame.program, target)
    unit = meaning.symbol.unit if meaning and meaning.symbol else None
    if meaning and meaning.kind in ("list", "variable"):
        unit = Unit.TRUTH
    shown = in_unit(value, unit, frame)
    if unit is Unit.MONEY and value > 0:
        shown = f"${shown} ({value * frame.chips_per_unit / frame.table.big_blind:.4g}bb)"
    if note := against(frame, [target, *reads]):
        shown = f"{shown} ({note})"
    return {"text": text, "value": shown, "stands_for": target if target != key else ""}


def _read_by_decision(question: PageQuestion) -> dict[str, Answer]:
    """By name as the formula writes it. A name that was read twice has its last value."""
    try:
        frame = question.now.session().trace(question.state(), question.now.setup.given).frame
    except Error:
        return {}
    places = {}
    for function in {function for function, _, _ in frame.trace}:
        trace = Trace(frame, function)
        if trace.section.offset is not None and trace.section.name in frame.program.definitions:
            for node in tree.walk(trace.section.tree):
                if isinstance(node, tree.Name) and not trace.is_constant(node):
                    key = frame.program.key_in(trace.section, node.name)
                    places[function, node.start, node.end] = node.name, key
    last_reads = {
        places[place][1]: _reading(frame, *places[place], value)
        for place, value in frame.trace.items()
        if place in places
    }
    return {reading["text"]: reading for reading in last_reads.values()}


def _search(program: Program, words: list[str]) -> Iterator[Entry]:
    """Exact names lead, then the formula's own, then the other symbols."""
    wanted = [word.lower() for word in words]
    written = (name for section in program.definitions.values() for name in section.reads)
    names = dict.fromkeys([*program.definitions, *written, *words[: len(words) == 1]])
    own = [
        entry
        for name in names
        if all(word in name.lower() for word in wanted) and (entry := _own_entry(program, name))
    ]
    general = symbol_reference.search(words)
    described = {entry.names for entry in general} - {(name,) for name in program.definitions}
    found = [*(entry for entry in own if entry.names not in described), *general]
    for entry in sorted(found, key=lambda entry: words[0] not in entry.names):
        leading = sorted(entry.names, key=lambda name: wanted[0] not in name.lower())
        yield entry._replace(names=tuple(leading))


def _entry(program: Program, name: str) -> Entry | None:
    entry = _own_entry(program, name) or symbol_reference.exact(name)
    return entry and entry._replace(names=(name,))


def _own_entry(program: Program, name: str) -> Entry | None:
    """For a name that the formula makes. None for a built-in symbol."""
    meaning = meaning_of(program, name)
    if meaning is None or meaning.kind not in _OWN_KINDS:
        return None
    if meaning.kind == "multiplexer" and (entry := symbol_reference.exact(name)):
        return entry
    section = program.definitions.get(name)
    if section is None and meaning.kind in ("function", "list"):
        return None
    place = f"{PurePath(section.file).name}:{section.line}" if section else ""
    return Entry((name,), (name,), place, _OWN_KINDS[meaning.kind])
