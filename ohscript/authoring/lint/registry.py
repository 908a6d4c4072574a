"""The lint rules, and the checks that report them.

A module in `rules/` declares a rule with `declare_rule`, and marks the generator that finds it
with `@function_check` or `@file_check`. `check --codes`, the silencing comments, the language
server and the table in docs/lint.md all read what is declared here.
"""

from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, NamedTuple

from ohscript.authoring.lint import rules
from ohscript.errors import Diagnostic, Severity
from ohscript.language import FormulaFile, Section
from ohscript.language.formula import Span
from ohscript.runtime.program import Program

if TYPE_CHECKING:
    from ohscript.authoring.lint.function import LintedFunction
    from ohscript.authoring.lint.logic import Logic

FunctionCheck = Callable[["LintedFunction", "Logic"], Iterator[Diagnostic]]
FileCheck = Callable[[Program, FormulaFile], Iterator[Diagnostic]]


class LintRule(NamedTuple):
    code: str
    severity: Severity
    summary: str
    example: str  # Markdown, for the manual
    marks_dead_code: bool  # whether all its findings have `is_dead`

    def finding(
        self, section: Section, span: Span | None, message: str, help: str, fix: str | None = None
    ) -> Diagnostic:
        """`span` is in the section's body, or None for its header. `fix` replaces that text."""
        found = section.diagnostic(span, self.code, message, self.severity, help, fix)
        return found._replace(is_dead=self.marks_dead_code)


class LintRegistry(NamedTuple):
    rules: dict[str, LintRule]
    function_checks: list[FunctionCheck]
    file_checks: list[FileCheck]


_REGISTRY = LintRegistry({}, [], [])


def declare_rule(
    code: str,
    summary: str,
    example: str = "",
    *,
    severity: Severity = "warning",
    marks_dead_code: bool = False,
) -> LintRule:
    assert code not in _REGISTRY.rules, f"{code} is declared twice"
    _REGISTRY.rules[code] = LintRule(code, severity, summary, example, marks_dead_code)
    return _REGISTRY.rules[code]


def function_check(check: FunctionCheck) -> FunctionCheck:
    """Runs `check` on each function of the linted file that has no syntax error."""
    _REGISTRY.function_checks.append(check)
    return check


def file_check(check: FileCheck) -> FileCheck:
    """Runs `check` once on the linted file."""
    _REGISTRY.file_checks.append(check)
    return check


@cache
def registered() -> LintRegistry:
    """Everything that the modules in `rules/` declare. Warnings come before notes, each by code."""
    for module in iter_modules(rules.__path__):
        import_module(f"{rules.__name__}.{module.name}")
    ordered = sorted(_REGISTRY.rules.values(), key=lambda r: (r.severity == "note", r.code))
    return _REGISTRY._replace(rules={rule.code: rule for rule in ordered})


def lint_rules() -> dict[str, LintRule]:
    return registered().rules
