"""Finds what loads but is probably not what the author meant.

A rule about expressions is a function in `FUNCTION_RULES`, one about sections in `FILE_RULES`;
its code and weight stand in `catalog.py`.
"""

import re
from collections.abc import Iterator
from functools import partial

from ohscript.authoring.lint import conditions, operators, order, sections, symbols
from ohscript.authoring.lint.catalog import RULES, Finding
from ohscript.authoring.lint.function import Function
from ohscript.authoring.lint.logic import Logic
from ohscript.authoring.lint.silencing import Silencer
from ohscript.authoring.lint.special_cases import SpecialCases
from ohscript.authoring.lint.values import Values
from ohscript.authoring.lint.variables import Variables
from ohscript.language import FormulaFile
from ohscript.runtime.program import Program

__all__ = ["RULES", "Finding", "check"]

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


def check(program: Program) -> list[Finding]:
    """All that loading finds in every layer, and the lint of the last, in the order of the text."""
    if not program.files:
        return []
    bot = program.files[-1]
    silencers = {file.file: Silencer(file) for file in program.files}
    found = [*map(Finding, program.diagnostics), *_lint(program, bot)]
    codes = {finding.diagnostic.code for finding in found}
    found += map(Finding, silencers[bot.file].unknown_codes(codes))
    layers = list(silencers)

    def place(finding: Finding) -> tuple[int, int, int]:
        diagnostic = finding.diagnostic
        return layers.index(diagnostic.file), diagnostic.line, diagnostic.column

    heard = (f for f in found if not silencers[f.diagnostic.file].silences(f.diagnostic))
    return _folded(sorted(heard, key=place))


def _folded(findings: list[Finding]) -> list[Finding]:
    """What an old file does by the hundred is said once, at its first place."""
    groups: dict[object, list[Finding]] = {}
    for index, finding in enumerate(findings):
        found = finding.diagnostic
        wording = re.sub("`.*?`", "", found.message, count=1)
        is_habit = found.code in ("old-symbol", "bare-hand")
        groups.setdefault((found.file, wording) if is_habit else index, []).append(finding)
    folded = []
    for (found, fix), *others in groups.values():
        more = f" (and {len(others)} more like it in this file)" if others else ""
        folded.append(Finding(found._replace(message=found.message + more), fix))
    return folded


def _lint(program: Program, file: FormulaFile) -> Iterator[Finding]:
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
