"""Terms of one condition that repeat or exclude each other."""

from collections.abc import Iterator

from ohscript.authoring.formula_parts import COMPARISONS
from ohscript.authoring.lint.function import LintedFunction
from ohscript.authoring.lint.logic import Logic, junction
from ohscript.authoring.lint.registry import declare_rule, function_check
from ohscript.errors import Diagnostic
from ohscript.language import tree

CONTRADICTION = declare_rule(
    "contradiction",
    "Terms exclude each other, or a rule excludes its block",
    "`Opponents <= 2 AND Opponents > 3`",
)
DUPLICATE_OPERAND = declare_rule("duplicate-operand", "The same term twice", "`a OR b OR a`")

# A longer AND is skipped, since comparing its terms in pairs would take too long.
MAX_TERMS = 100


@function_check
def contradictions(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
    for chain in function.chains:
        if chain.operators[0] != "&&" or len(chain.operands) > MAX_TERMS:
            continue
        terms = [logic.condition(operand) for operand in chain.operands]
        # A term that is false by itself switches the rule off on purpose, or is `out-of-range`.
        if logic.cases(junction(True, terms)) or not all(map(logic.cases, terms)):
            continue
        last = next(n for n in range(len(terms)) if not logic.cases(junction(True, terms[: n + 1])))
        conflicting = (
            function.quoted(operand)
            for operand, term in zip(chain.operands, terms[:last], strict=False)
            if not logic.cases(junction(True, (term, terms[last])))
        )
        later = chain.operands[last]
        earlier = next(conflicting, "what comes before it")
        message = f"this is never true: {function.quoted(later)} contradicts {earlier}"
        advice = "correct one of them, or join them with OR if either will do"
        yield function.finding(later, CONTRADICTION, message, advice)


@function_check
def duplicate_operands(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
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
                message = f"{function.quoted(operand)} is compared with itself"
                advice = "one side was probably meant to be something else"
            else:
                line = function.line(first)
                where = "" if line == function.line(operand) else f", on line {line}"
                message = f"{function.quoted(operand)} is already in this condition{where}"
                advice = "if it was pasted, change it; otherwise remove it"
            yield function.finding(operand, DUPLICATE_OPERAND, message, advice)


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
