"""Operators that do not group, or do not mean, what their author thinks."""

from collections.abc import Iterator
from itertools import pairwise

from ohscript.authoring.formula_parts import (
    BITWISE,
    COMPARISONS,
    EQUALITIES,
    RELATIONS,
)
from ohscript.authoring.lint.function import LintedFunction, between
from ohscript.authoring.lint.logic import Logic, intervals, reachable
from ohscript.authoring.lint.registry import declare_rule, function_check
from ohscript.authoring.lint.values import AMOUNTS, constant
from ohscript.errors import Diagnostic
from ohscript.language import tree

NOT_PRECEDENCE = declare_rule(
    "not-precedence", "NOT applies before a comparison", "`NOT Raises > 1`"
)
BITWISE_PRECEDENCE = declare_rule(
    "bitwise-precedence", "A comparison applies before `&`", "`pcbits & 4 == 4`"
)
OR_OF_NUMBERS = declare_rule(
    "or-of-numbers", 'A number joined by OR is only "true"', "`rankhiplayer = (14 OR 13)`"
)
CHAINED_COMPARISON = declare_rule(
    "chained-comparison", "A truth value is compared again", "`1 < Calls < 4`"
)
PERCENT_OR_MODULO = declare_rule(
    "percent-or-modulo",
    "`%` is percent in WHEN rules and the remainder elsewhere",
    "`call < 40 % pot` in an expression",
)
DIVISION_BY_ZERO = declare_rule("division-by-zero", "The divisor is the number 0", "`pot / 0`")
WIDE_MASK = declare_rule(
    "wide-mask", "A mask has more than 32 bits", "`0x100000000000000` for `0b100000000000000`"
)


def _holds(left: float, operator: str, right: float) -> bool:
    return bool(reachable(intervals(operator, right), constant(left)))


@function_check
def negated_operands(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
    for chain in function.chains:
        first, operator = chain.operands[0], chain.operators[0]
        if not isinstance(first, tree.Prefix) or first.operators != ("!",):
            continue
        number = function.value(chain.operands[1]).constant
        if operator in COMPARISONS:
            if _has_same_result_either_way(function, first.operand, operator, chain.operands[1]):
                continue
        elif operator != "&" or number in (None, 1):
            continue
        verdict = ""
        if number is not None and operator in COMPARISONS:
            outcomes = {_holds(truth, operator, number) for truth in (0, 1)}
            verdict = "" if len(outcomes) > 1 else f", so this is always {str(*outcomes).lower()}"
        word = function.source(first.start, first.operand.start)
        fixed = f"{word}({function.source(first.operand.start, chain.end)})"
        message = f"{function.quoted(first)} is worked out first and is 0 or 1{verdict}"
        advice = f"to negate the whole test, write `{' '.join(fixed.split())[:100]}`"
        yield function.finding(chain, NOT_PRECEDENCE, message, advice, fixed)


def _has_same_result_either_way(
    function: LintedFunction, negated: tree.Expression, operator: str, other: tree.Expression
) -> bool:
    """Whether `(NOT x) op y` and `NOT (x op y)` agree for every x that is not negative."""
    x, y = function.value(negated), function.value(other)
    if y.constant is None:
        return operator in EQUALITIES and x.is_truth and y.is_truth
    samples = {0, 1, 2, y.constant - 1, y.constant, y.constant + 1}
    return all(
        _holds(not sample, operator, y.constant) != _holds(sample, operator, y.constant)
        for sample in samples
        if 0 <= sample <= (1 if x.is_truth else x.high if x.unit else sample)
    )


@function_check
def masked_comparisons(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
    for chain in function.chains:
        if chain.operators[0] not in BITWISE:
            continue
        for index, (left, right) in enumerate(pairwise(chain.operands)):
            if _is_comparison(left) == _is_comparison(right):
                continue
            test, other = (left, right) if _is_comparison(left) else (right, left)
            assert isinstance(test, tree.Chain)
            if function.value(other).is_truth or _tests_lowest_bit(function, test, chain):
                continue
            span = between(left, right)
            cut = test.operands[-1].start if test is left else test.operands[0].end
            head, tail = function.source(span.start, cut), function.source(cut, span.end)
            fixed = f"{head}({tail})" if test is left else f"({head}){tail}"
            message = f"{function.quoted(test)} is worked out before `{chain.operators[index]}`"
            advice = f"to mask first, write `{' '.join(fixed.split())[:100]}`"
            yield function.finding(span, BITWISE_PRECEDENCE, message, advice, fixed)


def _is_comparison(node: tree.Expression) -> bool:
    return isinstance(node, tree.Chain) and node.operators[0] in COMPARISONS


def _tests_lowest_bit(function: LintedFunction, test: tree.Chain, chain: tree.Chain) -> bool:
    """`x & 1 == 1` is `x & (1 == 1)`, which happens to give the intended result."""
    mask, number = (function.value(operand).constant for operand in test.operands[:2])
    if chain.operators[0] != "&" or mask != 1 or number is None:
        return False
    return _holds(1, test.operators[0], number) and not _holds(0, test.operators[0], number)


@function_check
def joined_numbers(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
    for chain in function.chains:
        if chain.operators[0] not in ("||", "&&"):
            continue
        numbers = (n for n in chain.operands if function.value(n).constant not in (None, 0, 1))
        if number := next(numbers, None):
            word = "OR" if chain.operators[0] == "||" else "AND"
            message = f"{function.quoted(number)} is joined by {word}, so it only counts as true"
            advice = f"write each comparison in full, as in `x = 14 {word} x = 13`"
            if word == "AND":
                advice = "compare it with something; to mask bits, use `&`"
            yield function.finding(number, OR_OF_NUMBERS, message, advice)


@function_check
def chained_comparisons(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
    for chain in filter(_is_comparison, function.chains):
        first, second, *rest = chain.operands
        inner, outer = between(first, second), rest[0] if rest else None
        if not rest and _is_comparison(first) != _is_comparison(second):
            inner, outer = (first, second) if _is_comparison(first) else (second, first)
        is_truth = outer and function.value(outer).is_truth
        if outer is None or (is_truth and chain.operators[0] not in RELATIONS):
            continue
        truth, other = function.quoted(inner), function.quoted(outer)
        message = f"{truth} is 0 or 1, and that is compared with {other}"
        advice = "write each comparison on its own, as in `a < b AND b < c`"
        yield function.finding(chain, CHAINED_COMPARISON, message, advice)


@function_check
def arithmetic_mistakes(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
    for chain in function.chains:
        for operator, (left, right) in zip(chain.operators, pairwise(chain.operands), strict=True):
            if operator in ("/", "mod", "percent", "&"):
                yield from _arithmetic_mistake(function, left, operator, right)


def _arithmetic_mistake(
    function: LintedFunction, left: tree.Expression, operator: str, right: tree.Expression
) -> Iterator[Diagnostic]:
    span, a, b = between(left, right), function.value(left), function.value(right)
    sign = function.section.code[left.end : right.start].strip()
    if operator in ("/", "mod") and b.constant == 0:
        message = "this divides by zero, which gives -1"
        yield function.finding(span, DIVISION_BY_ZERO, message, "correct the divisor")
    elif operator == "mod" and sign == "%" and a.constant is not None and b.unit in AMOUNTS:
        fixed = f"{a.constant / 100:g} * {function.text(right)}"
        message = "outside WHEN rules `%` is the remainder of a division, not percent"
        yield function.finding(span, PERCENT_OR_MODULO, message, f"write `{fixed}`", fixed)
    elif operator == "percent" and b.constant is not None and a.unit and a.whole:
        fixed = f"{function.text(left)} MOD {function.text(right)}"
        message = "in WHEN rules `%` is percent, not the remainder of a division"
        yield function.finding(span, PERCENT_OR_MODULO, message, f"write `{fixed}`", fixed)
    elif operator == "&" and (b.constant or 0) >= 2**32:
        message = f"{function.quoted(right)} has more than the 32 bits that `&` keeps"
        advice = "a binary number starts with `0b`, a hexadecimal one with `0x`"
        yield function.finding(right, WIDE_MASK, message, advice)
