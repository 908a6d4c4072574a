"""Terms of one condition that repeat or exclude each other."""

from collections.abc import Iterator

from ohscript.authoring.formula_parts import (
    COMPARISONS,
)
from ohscript.authoring.lint.function import Function
from ohscript.authoring.lint.logic import Logic, junction
from ohscript.errors import Diagnostic
from ohscript.language import tree

# The terms of a longer AND are not held against each other in pairs.
MAX_TERMS = 100


def contradictions(function: Function, logic: Logic) -> Iterator[Diagnostic]:
    for chain in function.chains:
        if chain.operators[0] != "&&" or len(chain.operands) > MAX_TERMS:
            continue
        terms = [logic.condition(operand) for operand in chain.operands]
        # A term that is false by itself is a switch, or has a finding of its own.
        if logic.cases(junction(True, terms)) or not all(map(logic.cases, terms)):
            continue
        last = next(n for n in range(len(terms)) if not logic.cases(junction(True, terms[: n + 1])))
        rivals = (
            function.shown(operand)
            for operand, term in zip(chain.operands, terms[:last], strict=False)
            if not logic.cases(junction(True, (term, terms[last])))
        )
        culprit = chain.operands[last]
        rival = next(rivals, "what comes before it")
        message = f"this is never true: {function.shown(culprit)} contradicts {rival}"
        advice = "correct one of them, or join them with OR if either will do"
        yield function.finding(culprit, "contradiction", message, advice)


def duplicate_operands(function: Function, logic: Logic) -> Iterator[Diagnostic]:
    inner: set[int] = set()
    reported: set[int] = set()
    for chain in function.chains:
        is_comparison = chain.operators[0] in COMPARISONS and len(chain.operands) == 2
        if id(chain) in inner or not (is_comparison or chain.operators[0] in ("&&", "||")):
            continue
        first_with: dict[int, tree.Expression] = {}
        for operand in chain.operands if is_comparison else _terms(chain, inner):
            first = first_with.setdefault(function.identity(operand), operand)
            if first is operand or function.value(operand).constant is not None:
                continue
            if id(first) in reported:
                continue
            reported.add(id(first))
            if is_comparison:
                message = f"{function.shown(operand)} is compared with itself"
                advice = "one side was probably meant to be something else"
            else:
                line = function.line(first)
                where = "" if line == function.line(operand) else f", on line {line}"
                message = f"{function.shown(operand)} is already in this condition{where}"
                advice = "if it was pasted, change it; otherwise remove it"
            yield function.finding(operand, "duplicate-operand", message, advice)


def _terms(chain: tree.Chain, inner: set[int]) -> Iterator[tree.Expression]:
    """The terms of `a AND (b AND c)` are a, b and c. Chains opened so are added to `inner`."""
    pending = list(reversed(chain.operands))
    while pending:
        term = pending.pop()
        bare = tree.unbracketed(term)
        if isinstance(bare, tree.Chain) and bare.operators[0] == chain.operators[0]:
            inner.add(id(bare))
            pending += reversed(bare.operands)
        else:
            yield term
