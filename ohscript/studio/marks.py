"""A traced decision's values, placed on the source."""

from collections.abc import Iterator

from ohscript.authoring.explain.evidence import Trace, has_run, result_of
from ohscript.authoring.explain.terms import DIGITS
from ohscript.authoring.formula_parts import (
    COMPARISONS,
    LOGICAL,
    without_nots,
)
from ohscript.language import Section, tree
from ohscript.runtime.frame import Frame
from ohscript.runtime.rules import Rule, Step
from ohscript.runtime.wording import value_text
from ohscript.studio.question import Answer


def marks_of(frame: Frame) -> dict[str, Answer]:
    """By file, with lines and columns from 1, and ends just past the text:

    rules:   [line, whether its condition held] for each rule that was tried.
    terms:   [line, column, end line, end column, whether it is true].
    values:  [line, column, text] after each number that was read.
    results: [a header's line, the function's value].
    """
    files: dict[str, Answer] = {}
    for key in dict.fromkeys(key for key, _, _ in frame.trace):
        trace = Trace(frame, key)
        section = trace.section
        if section.offset is None or section.name not in frame.program.definitions:
            continue
        marks = files.setdefault(
            section.file, {"rules": [], "terms": [], "values": [], "results": []}
        )
        if has_run(frame, key):
            marks["results"].append((section.line, value_text(frame[key], DIGITS)))
        for step in trace.steps:
            _mark_step(trace, step, marks)
    return files


def last_line(frame: Frame, rule: Rule) -> int:
    section = frame.program.definitions[rule.function]
    for step in frame.program.steps(rule.function):
        if section.position(step.start)[0] == rule.line and section.text(step) == rule.text:
            return section.position(step.end - 1)[0]
    return rule.line


def _mark_step(trace: Trace, step: Step, marks: Answer) -> None:
    section = trace.section
    if step.condition is not None:
        held = trace.value(step.condition)
        if held is None:
            return
        if not trace.is_constant(step.condition):
            marks["rules"].append((section.position(step.start)[0], bool(held)))
    for root, is_test in ((step.condition, True), (result_of(step), False)):
        for node, is_term in _leaves(root, is_test) if root else ():
            value = trace.value(node)
            if value is None or trace.is_constant(node):
                continue
            if is_term:
                marks["terms"].append((*_span(section, node), bool(value)))
            if not (is_term and _is_bare_truth(trace, node)):
                marks["values"] += _values(trace, node)


def _leaves(root: tree.Expression, is_test: bool) -> Iterator[tuple[tree.Expression, bool]]:
    """What lies below AND, OR and `?:`, each with whether it counts as true or false."""
    pending = [(root, is_test)]
    while pending:
        node, is_test = pending.pop()
        node = tree.unbracketed(node)
        operator = node.operators[0] if isinstance(node, tree.Chain | tree.Prefix) else ""
        if isinstance(node, tree.Ladder):
            pending += ((condition, True) for condition in node.conditions)
            pending += ((value, is_test) for value in (*node.values, node.otherwise))
        elif isinstance(node, tree.Chain) and operator in LOGICAL:
            pending += ((part, True) for part in node.operands)
        else:
            yield node, is_test or operator in (*COMPARISONS, "!")


def _is_bare_truth(trace: Trace, node: tree.Expression) -> bool:
    node = without_nots(node)
    return isinstance(node, tree.Name) and trace.value(node) in (0, 1)


def _values(trace: Trace, root: tree.Expression) -> Iterator[tuple[int, int, str]]:
    for node in tree.walk(root):
        if isinstance(node, tree.Name) and not trace.is_constant(node):
            value = trace.value(node)
            if value is not None:
                yield *trace.section.position(node.end), value_text(value, DIGITS)


def _span(section: Section, node: tree.Expression) -> tuple[int, ...]:
    return *section.position(node.start), *section.position(node.end)
