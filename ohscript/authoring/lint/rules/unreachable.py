"""Rules that no decision comes to, as only a look at several rules or functions shows."""

from collections.abc import Iterable

from ohscript.authoring.lint.reach import dead_rules
from ohscript.authoring.lint.registry import declare_rule
from ohscript.errors import Diagnostic
from ohscript.language import FormulaFile, Section
from ohscript.runtime.program import Program

UNREACHABLE = declare_rule(
    "unreachable",
    "The rules above it and the calls of its function leave a rule no spot to fire in",
    "`WHEN IsPreflop` in a function that only `f$flop` calls",
    severity="note",
    marks_dead_code=True,
)


def unreachable_rules(
    program: Program, file: FormulaFile, others: Iterable[Diagnostic]
) -> list[Diagnostic]:
    """Says nothing of a rule that has one of the `others`, which most often names the cause."""
    if program.broken:  # the calls in such a function are not known
        return []
    taken = {found.line for found in others}
    uncalled: dict[Section, Diagnostic] = {}
    findings = []
    for (name, index), (cause, reason) in dead_rules(program, has_switches=True).items():
        section, step = program.definitions[name], program.steps(name)[index]
        if file.definitions.get(name) is not section or section.offset is None:
            continue
        first, last = (section.position(offset)[0] for offset in (step.start, step.end))
        if cause == "function":
            message = f"`{name}` never runs: no decision gets as far as a call of it"
            advice = "remove it, or mend the rules that call it"
            uncalled[section] = UNREACHABLE.finding(section, None, message, advice)
        # A closing `: 0` or `WHEN Others` that nothing reaches is a harmless habit.
        elif step.condition is None or section.text(step.condition).lower() == "others":
            continue
        elif cause == "rule" and taken.isdisjoint(range(first, last + 1)):
            message = f"this rule never fires: {reason}"
            advice = "remove it, or mend whichever condition is not what you meant"
            findings.append(UNREACHABLE.finding(section, step.condition, message, advice))
    return [*findings, *uncalled.values()]
