"""Findings about whole sections: repeated, unused or circular ones."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from ohscript.authoring.formula_parts import meaning_of
from ohscript.authoring.lint.registry import declare_rule, file_check
from ohscript.errors import Diagnostic
from ohscript.language import FormulaFile, Section
from ohscript.language.dialects import winholdem
from ohscript.runtime import standard
from ohscript.runtime.program import Program
from ohscript.symbols import registry

DUPLICATE_DEFINITION = declare_rule(
    "duplicate-definition", "Two sections have one name; the later counts"
)
UNUSED = declare_rule(
    "unused",
    "Nothing that plays reads this function or list. Not said of a library",
    severity="note",
    marks_dead_code=True,
)
RECURSION = declare_rule("recursion", "A function needs its own value")

MAX_CYCLES = 20

# OpenHoldem's editor wrote these sections into every file, used or not.
_EDITOR_BOILERPLATE = frozenset(
    {"f$test", "f$debug", "f$evrais", "f$evcall", "list0", "list1", "list7"}
    | winholdem.TELLTALE_SECTIONS
)


@file_check
def duplicate_definitions(program: Program, file: FormulaFile) -> Iterator[Diagnostic]:
    latest: dict[str, Section] = {}
    for section in file.sections:
        if section.kind != "text" and (earlier := latest.get(section.name)):
            message = f"`{section.name}` is also defined on line {earlier.line}, which is ignored"
            yield DUPLICATE_DEFINITION.finding(section, None, message, "remove or rename one")
        latest[section.name] = section


@file_check
def unused_sections(program: Program, file: FormulaFile) -> Iterator[Diagnostic]:
    """Says nothing of a library: the bots that use its functions are not in sight."""
    own = file.definitions
    deciding = {*standard.STREET_FUNCTIONS.values(), *standard.ACTION_FUNCTIONS}
    is_bot = any(section.role in deciding for section in own.values())
    if not is_bot or any(section.broken for section in own.values()):
        return
    special = {
        *standard.DEFAULTS,
        *standard.DECIDING,
        *standard.FALLBACKS.values(),
        *_EDITOR_BOILERPLATE,
    }
    used = set(
        program.reachable(
            name
            for name, section in program.definitions.items()
            if {name, section.role} & special or name in registry.symbols()
        )
    )
    # A range can name another list, in any case; `vs$multiplex$` picks one by its number.
    bodies = (section.code for section in program.definitions.values() if section.kind == "list")
    named = {name.lower() for body in bodies for name in re.findall(r"\$(\w+)", body)}
    by_number = any(name.startswith("vs$multiplex$") for name in used)
    for name in used:
        named.update(re.findall(r"^vs\$(list\w*)\$", name.lower()))
    for name, section in own.items():
        is_named = name.lower() in named or (by_number and re.fullmatch(r"list\d+", name))
        if name not in used and not is_named and section.code.strip():
            advice = "remove it, or use it in a rule"
            yield UNUSED.finding(section, None, f"nothing that plays reads `{name}`", advice)


@file_check
def recursions(program: Program, file: FormulaFile) -> Iterator[Diagnostic]:
    calls = {
        name: [callee for read in section.reads for callee in _callees(program, section, read)]
        for name, section in program.definitions.items()
    }
    reported = set()
    for _ in range(MAX_CYCLES):
        cycle = _cycle(calls)
        if not cycle:
            return
        caller, callee = cycle[:2]
        calls[caller] = [name for name in calls[caller] if name != callee]
        own = [name for name in cycle if program.definitions[name].source is file.source]
        if own and own[0] not in reported:
            reported.add(own[0])
            start = cycle.index(own[0])
            path = [*cycle[start:-1], *cycle[: start + 1]]
            steps = " -> ".join(path if len(path) < 8 else [*path[:5], "...", path[-1]])
            message = f"`{own[0]}` needs its own value: {steps}"
            advice = "unless a condition breaks the circle, play stops there with an error"
            yield RECURSION.finding(program.definitions[own[0]], None, message, advice)


def _callees(program: Program, section: Section, name: str) -> list[str]:
    key = program.key_in(section, name)
    if key in program.definitions:
        return [key]
    meaning = meaning_of(program, key)
    targets = meaning.uses if meaning and meaning.kind == "old" else ()
    return [target for target in targets if target in program.definitions]


def _cycle(calls: dict[str, list[str]]) -> list[str]:
    """One cycle of calls, with its first function repeated at the end; empty if there is none."""
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []
