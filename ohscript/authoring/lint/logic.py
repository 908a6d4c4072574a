"""Proves that one condition implies another, or that a condition can never hold.

A condition becomes ANDs and ORs of facts, each of which says that a subject (a symbol, a
function, any other expression) lies in some intervals. What it cannot prove it does not claim.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from ohscript.authoring.formula_parts import COMPARISONS
from ohscript.authoring.lint.function import LintedFunction
from ohscript.authoring.lint.values import MAX_DEPTH, UNKNOWN, KnownValue
from ohscript.language import tree
from ohscript.runtime.operators import EPSILON

MAX_CASES = 64

Intervals = tuple[tuple[float, float], ...]

OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "==", "~~": "!~"}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Fact(NamedTuple):
    """The expression with the identity `subject` has a value in one of these intervals."""

    subject: int
    within: Intervals


class Junction(NamedTuple):
    """An AND of conditions if `needs_all`, otherwise an OR."""

    needs_all: bool
    parts: tuple["Condition", ...]


Condition: TypeAlias = Fact | Junction
ALWAYS, NEVER = Junction(True, ()), Junction(False, ())


class Case(NamedTuple):
    """One way for a condition to hold. `unsplit` are the ORs that were too large to split up."""

    facts: dict[int, Intervals]
    unsplit: tuple[Condition, ...] = ()


def intervals(operator: str, number: float) -> Intervals:
    """The values of x for which `x operator number` holds."""
    below, above = (-math.inf, number - EPSILON), (number + EPSILON, math.inf)
    if operator in ("~~", "!~"):
        # Rounding is toward zero after adding a half, so 0 has a wider reach than the others.
        rounded = int(number + 0.5)
        low, high = (
            rounded - (0.5 if rounded > 0 else 1.5),
            rounded + (0.5 if rounded >= 0 else -0.5),
        )
        low, high = low + EPSILON * (rounded <= 0), high - EPSILON * (rounded >= 0)
        if operator == "~~":
            return ((low, high),)
        return (-math.inf, low - EPSILON), (high + EPSILON, math.inf)
    return {
        "<": (below,),
        "<=": ((-math.inf, number),),
        ">": (above,),
        ">=": ((number, math.inf),),
        "==": ((number, number),),
        "!=": (below, above),
    }[operator]


def overlap(first: Intervals, second: Intervals) -> Intervals:
    pairs = ((max(a, c), min(b, d)) for a, b in first for c, d in second)
    return tuple([(low, high) for low, high in pairs if low <= high])


def reachable(wanted: Intervals, value: KnownValue) -> Intervals:
    """The part of `wanted` that a value can take."""
    found = overlap(wanted, ((value.low, value.high),))
    if not value.whole:
        return found
    rounded = (
        (low if math.isinf(low) else math.ceil(low), high if math.isinf(high) else math.floor(high))
        for low, high in found
    )
    return tuple([(low, high) for low, high in rounded if low <= high])


class Logic:
    def __init__(self, function: LintedFunction, entails: Callable[[str, str], bool]) -> None:
        """`entails(a, b)` says whether the name b is true whenever the name a is."""
        self._function = function
        self._entails = entails
        self._names: dict[int, str] = {}
        self._conditions: dict[tuple[int, bool], Condition] = {}

    def condition(self, node: tree.Expression, holds: bool = True, depth: int = 0) -> Condition:
        """That `node` is true, or with `holds` off, that it is false."""
        node = tree.unbracketed(node)
        key = (id(node), holds)
        if key not in self._conditions:
            self._conditions[key] = self._condition(node, holds, depth)
        return self._conditions[key]

    def _condition(self, node: tree.Expression, holds: bool, depth: int) -> Condition:
        match node if depth < MAX_DEPTH else None:
            case tree.Prefix(operators, operand) if set(operators) == {"!"}:
                return self.condition(operand, holds == (len(operators) % 2 == 0), depth + 1)
            case tree.Chain(operands, ("&&" | "||" as operator, *_)):
                parts = (self.condition(operand, holds, depth + 1) for operand in operands)
                return junction((operator == "&&") == holds, parts)
            case tree.Chain((left, right), (operator,)) if operator in COMPARISONS:
                return self._comparison(
                    node, left, operator if holds else OPPOSITE[operator], right
                )
        return self._fact(node, intervals("!=" if holds else "==", 0))

    def _comparison(
        self, whole: tree.Expression, left: tree.Expression, operator: str, right: tree.Expression
    ) -> Condition:
        function = self._function
        mirrored = MIRRORED.get(operator, operator)
        if (number := function.value(right).constant) is not None:
            return self._fact(left, intervals(operator, number))
        if (number := function.value(left).constant) is not None:
            return self._fact(right, intervals(mirrored, number))
        if operator in ("~~", "!~"):
            return self._fact(whole, intervals("!=" if operator == "~~" else "==", 0))
        # Two unknowns: the subject is their difference, taken in a fixed order.
        sides = (function.identity(left), function.identity(right))
        difference = function.values.identity(("difference", *sorted(sides)))
        return Fact(difference, intervals(operator if sides[0] <= sides[1] else mirrored, 0))

    def _fact(self, node: tree.Expression, wanted: Intervals) -> Condition:
        function = self._function
        node = tree.unbracketed(node)
        value = function.value(node)
        if value.constant is not None:
            return ALWAYS if reachable(wanted, value) else NEVER
        subject = function.identity(node)
        if isinstance(node, tree.Name):
            self._names[subject] = function.key(node)
        # Only a symbol's bounds are certain. A function such as `##f$tight## 1` is a setting,
        # which its author will change, so its present value proves nothing.
        if not function.symbol(node):
            value = KnownValue(0, 1, True) if value.is_truth and value.low < value.high else UNKNOWN
        return Fact(subject, reachable(wanted, value))

    def cases(self, condition: Condition) -> list[Case]:
        """The ways in which a condition can hold; none if it never can."""
        return self._narrowed([Case({})], condition)

    def _narrowed(self, cases: list[Case], condition: Condition) -> list[Case]:
        if isinstance(condition, Fact):
            return [found for case in cases if (found := self._with(case, condition))]
        if condition.needs_all:
            # Plain facts first: they cost least and rule out most.
            for part in sorted(condition.parts, key=lambda part: isinstance(part, Junction)):
                cases = self._narrowed(cases, part)
            return cases
        split: list[Case] = []
        for part in condition.parts:
            if len(cases) * len(condition.parts) > MAX_CASES or len(split) > MAX_CASES:
                return [Case(case.facts, (*case.unsplit[-MAX_CASES:], condition)) for case in cases]
            split += self._narrowed(cases, part)
        return split

    def _with(self, case: Case, fact: Fact) -> Case | None:
        known = case.facts.get(fact.subject)
        within = fact.within if known is None else overlap(known, fact.within)
        if not within:
            return None
        # Past the limit the fact is dropped, which can hide a finding but never invent one.
        if max(len(case.facts), len(within)) > MAX_CASES:
            return case
        return Case({**case.facts, fact.subject: within}, case.unsplit)

    def implies(self, cases: list[Case], condition: Condition) -> bool:
        return all(self._follows(case, condition) for case in cases)

    def _follows(self, case: Case, condition: Condition) -> bool:
        if isinstance(condition, Fact):
            known = case.facts.get(condition.subject)
            if known is not None:
                return overlap(known, condition.within) == known
            return self._follows_by_name(case, condition)
        if condition in case.unsplit:
            return True
        decisive = not condition.needs_all
        for part in condition.parts:
            if self._follows(case, part) == decisive:
                return decisive
        return not decisive

    def _follows_by_name(self, case: Case, fact: Fact) -> bool:
        general = self._names.get(fact.subject)
        if general is None or fact.within != ((1, 1),):
            return False
        return any(
            within == ((1, 1),) and self._entails(self._names.get(subject, ""), general)
            for subject, within in case.facts.items()
        )


def junction(needs_all: bool, parts: Iterable[Condition]) -> Condition:
    neutral, decisive = (ALWAYS, NEVER) if needs_all else (NEVER, ALWAYS)
    kept = tuple([part for part in parts if part != neutral])
    if decisive in kept:
        return decisive
    return kept[0] if len(kept) == 1 else Junction(needs_all, kept)
