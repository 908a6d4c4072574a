"""Finds what loads but is probably not what the author meant.

A rule about expressions is a function in `FUNCTION_RULES`, one about sections in `FILE_RULES`;
its code and weight stand in `catalog.py`.
"""

from collections.abc import Iterator
from functools import partial

from ohscript.authoring.lint import conditions, operators, order, sections, symbols
from ohscript.authoring.lint.catalog import RULES
from ohscript.authoring.lint.function import Function
from ohscript.authoring.lint.logic import Logic
from ohscript.authoring.lint.silencing import Silencer
from ohscript.authoring.lint.special_cases import SpecialCases
from ohscript.authoring.lint.values import Values
from ohscript.authoring.lint.variables import Variables
from ohscript.errors import Diagnostic
from ohscript.language import FormulaFile
from ohscript.runtime.program import Program

__all__ = ["RULES", "check"]

FUNCTION_RULES = (
    order.dead_rules,
    order.dead_arms,
    order.open_ends,
    conditions.contradictions,
    conditions.duplicate_operands,
    operators.negated_operands,
    operators.masked_comparisons,
    operators.joined_numbers,
    operators.chained_comparisons,
    operators.arithmetic_slips,
    symbols.unreachable_numbers,
    symbols.mixed_units,
    symbols.offsuit_patterns,
    symbols.missing_lists,
)
FILE_RULES = (
    sections.duplicate_definitions,
    sections.unused_sections,
    sections.recursions,
)


def check(program: Program) -> list[Diagnostic]:
    """All that loading finds in every layer, and the lint of the last, in the order of the text."""
    if not program.files:
        return []
    bot = program.files[-1]
    silencers = {file.file: Silencer(file) for file in program.files}
    found = [*program.diagnostics, *_lint(program, bot)]
    found += silencers[bot.file].unknown_codes({each.code for each in found})
    layers = list(silencers)
    kept = (each for each in found if not silencers[each.file].silences(each))
    return _grouped(sorted(kept, key=lambda each: (layers.index(each.file), each.start)))


def _grouped(findings: list[Diagnostic]) -> list[Diagnostic]:
    """Reports each group once, at its first place: old files repeat a habit very often."""
    groups: dict[object, list[Diagnostic]] = {}
    for index, found in enumerate(findings):
        key = (found.file, found.code, found.group) if found.group else index
        groups.setdefault(key, []).append(found)
    firsts = []
    for first, *others in groups.values():
        more = f" (and {len(others)} more like it in this file)" if others else ""
        firsts.append(first._replace(message=first.message + more))
    return firsts


def _lint(program: Program, file: FormulaFile) -> Iterator[Diagnostic]:
    for file_rule in FILE_RULES:
        yield from file_rule(program, file)
    values, variables = Values(program), Variables(program)
    special_cases = SpecialCases(program.definitions)
    for section in file.definitions.values():
        # The tree of a section with a syntax error is partly guesswork.
        if section.kind != "function" or section.broken or section.offset is None:
            continue
        yield from variables.never_set(section)
        function = Function(section, values, partial(variables.changes_in, section))
        logic = Logic(function, special_cases.entails)
        for rule in FUNCTION_RULES:
            yield from rule(function, logic)
