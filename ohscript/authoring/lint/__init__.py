"""Finds what loads but is probably not what the author meant. `registry` says how to add a rule."""

from collections.abc import Iterator

from ohscript.authoring.lint.function import LintedFunction
from ohscript.authoring.lint.logic import Logic
from ohscript.authoring.lint.registry import lint_rules, registered
from ohscript.authoring.lint.rules.unreachable import unreachable_rules
from ohscript.authoring.lint.silencing import Silencer
from ohscript.authoring.lint.special_cases import SpecialCases
from ohscript.authoring.lint.values import Values
from ohscript.authoring.lint.variables import Variables
from ohscript.errors import Diagnostic
from ohscript.language import FormulaFile
from ohscript.runtime.load_findings import as_loaded
from ohscript.runtime.program import Program

__all__ = ["Findings", "check", "lint_rules"]


class Findings(list[Diagnostic]):
    """A formula's errors, warnings and notes."""

    def rows(self) -> list[dict[str, object]]:
        """As `ohscript check --format json` prints them."""
        return [found.to_dict() for found in self]

    def __repr__(self) -> str:
        return "\n".join(map(str, self)) or "no findings"


def check(program: Program, *, quick: bool = False) -> Findings:
    """The faults of every layer and the lint of the last one, in the order of the text.

    `quick` is for text that is being typed, and leaves out the slow proofs across functions.
    """
    if not program.files:
        return Findings()
    bot = program.files[-1]
    silencer = Silencer(bot)
    own = [found for found in program.diagnostics if found.file == bot.file]
    own += _run_checks(program, bot)
    own += () if quick else unreachable_rules(program, bot, own)
    own += silencer.unknown_codes({found.code for found in own})
    own = sorted((each for each in own if not silencer.silences(each)), key=lambda d: d.start)
    below = [d for d in program.diagnostics if d.file != bot.file and d.severity == "error"]
    return Findings(as_loaded(program, [*below, *_grouped(own)]))


def _run_checks(program: Program, file: FormulaFile) -> Iterator[Diagnostic]:
    for file_check in registered().file_checks:
        yield from file_check(program, file)
    values, variables = Values(program), Variables(program)
    special_cases = SpecialCases(program.definitions)
    for section in file.definitions.values():
        # The tree of a section with a syntax error is partly guesswork.
        if section.kind != "function" or section.broken or section.offset is None:
            continue
        function = LintedFunction(section, values, variables)
        logic = Logic(function, special_cases.entails)
        for function_check in registered().function_checks:
            yield from function_check(function, logic)


def _grouped(findings: list[Diagnostic]) -> list[Diagnostic]:
    """Reports each group once, at its first place: old files repeat a habit very often."""
    groups: dict[object, list[Diagnostic]] = {}
    for index, found in enumerate(findings):
        groups.setdefault((found.code, found.group) if found.group else index, []).append(found)
    firsts = []
    for first, *others in groups.values():
        more = f" (and {len(others)} more like it in this file)" if others else ""
        firsts.append(first._replace(message=first.message + more))
    return firsts
