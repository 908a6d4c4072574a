"""Operators that do not group, or do not mean, what their author thinks."""

from collections.abc import Iterator
from itertools import pairwise

from ohscript.authoring.formula_parts import (
    BITWISE,
    COMPARISONS,
    EQUALITIES,
    RELATIONS,
)
from ohscript.authoring.lint.function import Function, between
from ohscript.authoring.lint.logic import Logic, intervals, reachable
from ohscript.authoring.lint.values import AMOUNTS, constant
from ohscript.errors import Diagnostic
from ohscript.language import tree


def _holds(left: float, operator: str, right: float) -> bool:
    return bool(reachable(intervals(operator, right), constant(left)))


def negated_operands(function: Function, logic: Logic) -> Iterator[Diagnostic]:
    for chain in function.chains:
        first, operator = chain.operands[0], chain.operators[0]
        if not isinstance(first, tree.Prefix) or first.operators != ("!",):
            continue
        number = function.value(chain.operands[1]).constant
        if operator in COMPARISONS:
            if _is_right_by_luck(function, first.operand, operator, chain.operands[1]):
                continue
        elif operator != "&" or number in (None, 1):
            continue
        verdict = ""
        if number is not None and operator in COMPARISONS:
            outcomes = {_holds(truth, operator, number) for truth in (0, 1)}
            verdict = "" if len(outcomes) > 1 else f", so this is always {str(*outcomes).lower()}"
        word = function.source(first.start, first.operand.start)
        mended = f"{word}({function.source(first.operand.start, chain.end)})"
        message = f"{function.shown(first)} is worked out first and is 0 or 1{verdict}"
        advice = f"to negate the whole test, write `{' '.join(mended.split())[:100]}`"
        yield function.finding(chain, "not-precedence", message, advice, mended)


def _is_right_by_luck(
    function: Function, negated: tree.Expression, operator: str, other: tree.Expression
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


def masked_comparisons(function: Function, logic: Logic) -> Iterator[Diagnostic]:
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
            mended = f"{head}({tail})" if test is left else f"({head}){tail}"
            message = f"{function.shown(test)} is worked out before `{chain.operators[index]}`"
            advice = f"to mask first, write `{' '.join(mended.split())[:100]}`"
            yield function.finding(span, "bitwise-precedence", message, advice, mended)


def _is_comparison(node: tree.Expression) -> bool:
    return isinstance(node, tree.Chain) and node.operators[0] in COMPARISONS


def _tests_lowest_bit(function: Function, test: tree.Chain, chain: tree.Chain) -> bool:
    """`x & 1 == 1` is `x & (1 == 1)`, which is right by luck."""
    mask, number = (function.value(operand).constant for operand in test.operands[:2])
    if chain.operators[0] != "&" or mask != 1 or number is None:
        return False
    return _holds(1, test.operators[0], number) and not _holds(0, test.operators[0], number)


def joined_numbers(function: Function, logic: Logic) -> Iterator[Diagnostic]:
    for chain in function.chains:
        if chain.operators[0] not in ("||", "&&"):
            continue
        numbers = (n for n in chain.operands if function.value(n).constant not in (None, 0, 1))
        if number := next(numbers, None):
            word = "OR" if chain.operators[0] == "||" else "AND"
            message = f"{function.shown(number)} is joined by {word}, so it only counts as true"
            advice = f"write each comparison in full, as in `x = 14 {word} x = 13`"
            if word == "AND":
                advice = "compare it with something; to mask bits, use `&`"
            yield function.finding(number, "or-of-numbers", message, advice)


def chained_comparisons(function: Function, logic: Logic) -> Iterator[Diagnostic]:
    for chain in filter(_is_comparison, function.chains):
        first, second, *rest = chain.operands
        inner, outer = between(first, second), rest[0] if rest else None
        if not rest and _is_comparison(first) != _is_comparison(second):
            inner, outer = (first, second) if _is_comparison(first) else (second, first)
        is_truth = outer and function.value(outer).is_truth
        if outer is None or (is_truth and chain.operators[0] not in RELATIONS):
            continue
        message = (
            f"{function.shown(inner)} is 0 or 1, and that is compared with {function.shown(outer)}"
        )
        advice = "write each comparison on its own, as in `a < b AND b < c`"
        yield function.finding(chain, "chained-comparison", message, advice)


def arithmetic_slips(function: Function, logic: Logic) -> Iterator[Diagnostic]:
    for chain in function.chains:
        for operator, (left, right) in zip(chain.operators, pairwise(chain.operands), strict=True):
            if operator in ("/", "mod", "percent", "&"):
                yield from _slip(function, left, operator, right)


def _slip(
    function: Function, left: tree.Expression, operator: str, right: tree.Expression
) -> Iterator[Diagnostic]:
    span, a, b = between(left, right), function.value(left), function.value(right)
    sign = function.section.code[left.end : right.start].strip()
    if operator in ("/", "mod") and b.constant == 0:
        message = "this divides by zero, which gives -1"
        yield function.finding(span, "division-by-zero", message, "correct the divisor")
    elif operator == "mod" and sign == "%" and a.constant is not None and b.unit in AMOUNTS:
        mended = f"{a.constant / 100:g} * {function.text(right)}"
        message = "outside WHEN rules `%` is the remainder of a division, not percent"
        yield function.finding(span, "percent-or-modulo", message, f"write `{mended}`", mended)
    elif operator == "percent" and b.constant is not None and a.unit and a.whole:
        mended = f"{function.text(left)} MOD {function.text(right)}"
        message = "in WHEN rules `%` is percent, not the remainder of a division"
        yield function.finding(span, "percent-or-modulo", message, f"write `{mended}`", mended)
    elif operator == "&" and (b.constant or 0) >= 2**32:
        message = f"{function.shown(right)} has more than the 32 bits that `&` keeps"
        advice = "a binary number starts with `0b`, a hexadecimal one with `0x`"
        yield function.finding(right, "wide-mask", message, advice)
