"""What is known of an expression's value without a table: its bounds, its unit, its identity."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from ohscript.authoring.formula_parts import (
    BITWISE,
    COMPARISONS,
    LOGICAL,
    meaning_of,
)
from ohscript.language import Section, tree
from ohscript.runtime.program import Program
from ohscript.runtime.resolved_name import ResolvedName
from ohscript.symbols.registry import Symbol, Unit

AMOUNTS = (Unit.MONEY, Unit.BIG_BLINDS)

# Beyond this many nested nodes and calls a value is unknown, which keeps Python's stack short.
MAX_DEPTH = 100

_WHOLE_UNITS = frozenset(
    {Unit.TRUTH, Unit.COUNT, Unit.CARDS, Unit.CHAIR, Unit.POSITION, Unit.STREET}
    | {Unit.RANK, Unit.SUIT, Unit.BITS, Unit.POKERVAL, Unit.ACTION}
)


class KnownValue(NamedTuple):
    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    unit: Unit | None = None
    constant: float | None = None  # set for numbers and named constants, never for a function

    @property
    def is_truth(self) -> bool:
        return self.whole and self.low >= 0 and self.high <= 1


UNKNOWN = KnownValue()
TRUTH = KnownValue(0, 1, True)


def constant(number: float, unit: Unit | None = None) -> KnownValue:
    return KnownValue(number, number, float(number).is_integer(), unit, number)


class Values:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._of_functions: dict[Section, KnownValue] = {}
        self._identities: dict[Hashable, int] = {}
        self._depth = 0

    def defines(self, name: str) -> bool:
        return name in self._program.definitions

    def meaning(self, section: Section, name: str) -> tuple[str, ResolvedName | None]:
        """The name in today's spelling and case, and what it stands for."""
        key = self._program.key_in(section, name)
        meaning = meaning_of(self._program, key)
        is_old = meaning and meaning.kind == "old" and not (meaning.section or meaning.caution)
        if meaning and is_old and len(meaning.uses) == 1:
            key = meaning.uses[0]
            meaning = meaning_of(self._program, key)
        return key, meaning

    def symbol(self, section: Section, node: tree.Expression) -> Symbol | None:
        """The built-in or OpenPPL symbol that a node is, if it is one."""
        node = tree.unbracketed(node)
        meaning = self.meaning(section, node.name)[1] if isinstance(node, tree.Name) else None
        return meaning.symbol if meaning else None

    def of(self, section: Section, node: tree.Expression) -> KnownValue:
        if self._depth >= MAX_DEPTH:
            return UNKNOWN
        self._depth += 1
        try:
            return self._of(section, tree.unbracketed(node))
        finally:
            self._depth -= 1

    def _of(self, section: Section, node: tree.Expression) -> KnownValue:
        match node:
            case tree.Number():
                return constant(node.value)
            case tree.Name():
                return self._of_name(section, node.name)
            case tree.Prefix(operators=("!", *_)):
                return TRUTH
            case tree.Prefix(operators=("-",)):
                inner = self.of(section, node.operand)
                negated = None if inner.constant is None else -inner.constant
                return KnownValue(-inner.high, -inner.low, inner.whole, inner.unit, negated)
            case tree.Ladder():
                return _either([self.of(section, arm) for arm in (*node.values, node.otherwise)])
            case tree.Chain() if node.operators[0] in COMPARISONS | LOGICAL:
                return TRUTH
            case tree.Chain():
                value = self.of(section, node.operands[0])
                for operator, operand in zip(node.operators, node.operands[1:], strict=True):
                    value = _combined(value, operator, self.of(section, operand))
                return value
        return UNKNOWN

    def _of_name(self, section: Section, name: str) -> KnownValue:
        meaning = self.meaning(section, name)[1]
        if meaning is None:
            return UNKNOWN
        if meaning.kind in ("list", "variable"):
            return TRUTH
        if meaning.symbol:
            return _of_symbol(meaning.symbol)
        if meaning.kind == "multiplexer" and "_" in name:
            target = self.meaning(section, meaning.uses[-1])[1]
            return KnownValue(unit=target.symbol.unit) if target and target.symbol else UNKNOWN
        return self._of_function(meaning.section) if meaning.section else UNKNOWN

    def _of_function(self, section: Section) -> KnownValue:
        if section not in self._of_functions:
            # Stored first, so that a function that calls itself does not recurse for ever.
            self._of_functions[section] = UNKNOWN
            results = [self.of(section, r) if r else UNKNOWN for r in _results(section.tree)]
            self._of_functions[section] = _either(results)
        return self._of_functions[section]

    def identity(self, parts: Hashable) -> int:
        """A small number that is the same for equal `parts`."""
        return self._identities.setdefault(parts, len(self._identities))


def _results(body: tree.Body) -> list[tree.Expression | None]:
    """The expressions that can be a function's value; None stands for a computed raise."""
    zero = tree.Number(0, 0, 0)
    if body is None or isinstance(body, tree.Watches):
        return [zero]
    if not isinstance(body, tree.WhenRules):
        return [body]
    actions = [rule.action for rule in body.rules if rule.action and rule.action.kind != "set"]
    return [zero, *(None if a.kind.startswith("raise_by") else a.value for a in actions)]


def _of_symbol(symbol: Symbol) -> KnownValue:
    if symbol.value is not None:
        return constant(symbol.value, symbol.unit)
    low, high = symbol.bounds or (-math.inf, math.inf)
    # Estimates of outs count some cards by halves.
    whole = symbol.unit in _WHOLE_UNITS and "outs" not in symbol.name.lower()
    return KnownValue(low, high, whole, symbol.unit)


def _either(values: list[KnownValue]) -> KnownValue:
    """What is known of a value that is any one of `values`."""
    units = {value.unit for value in values if value.constant != 0}
    return KnownValue(
        min(value.low for value in values),
        max(value.high for value in values),
        all(value.whole for value in values),
        units.pop() if len(units) == 1 else None,
    )


def _combined(left: KnownValue, operator: tree.Operator, right: KnownValue) -> KnownValue:
    if operator in BITWISE:
        truths = (left.is_truth, right.is_truth)
        return TRUTH if (any if operator == "&" else all)(truths) else KnownValue(0, 2.0**32, True)
    if operator in ("<<", ">>", "mod"):
        return KnownValue(-1, 2.0**32, True)
    whole = left.whole and right.whole
    if operator in ("+", "-"):
        unit = left.unit if left.unit == right.unit else None
        if operator == "+":
            return KnownValue(left.low + right.low, left.high + right.high, whole, unit)
        return KnownValue(left.low - right.high, left.high - right.low, whole, unit)
    if operator == "*" and left.is_truth and right.is_truth:
        return TRUTH
    # An amount keeps its unit when it is scaled by a plain number.
    scaled = left if right.constant is not None else right if left.constant is not None else UNKNOWN
    unit = scaled.unit if scaled.unit in AMOUNTS and (operator != "/" or scaled is left) else None
    low = 0 if min(left.low, right.low) >= 0 and operator != "/" else -math.inf
    return KnownValue(low, math.inf, whole and operator == "*", unit)
