"""Compiles an expression's tree to Python `ast` nodes.

A formula's text only ever becomes constants, so it cannot reach Python. A name is `f["name"]`,
on the frame that is the compiled function's one argument.
"""

import ast
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, NamedTuple

from ohscript.language import tree
from ohscript.runtime.operators import EPSILON, WORD, word

# `compile` recurses, so deeper trees are cut into functions and longer chains into steps.
MAX_DEPTH = 12
MAX_LINKS = 6
_TOLERANCE_HOLDS_BELOW = 2.0**32

AT: dict[str, Any] = {"lineno": 1, "col_offset": 0}
LOAD, STORE = ast.Load(), ast.Store()
FRAME = ast.Name("f", LOAD, **AT)

_ARITHMETIC: dict[str, ast.operator] = {"+": ast.Add(), "-": ast.Sub(), "*": ast.Mult()}
_BITWISE: dict[str, ast.operator] = {"&": ast.BitAnd(), "^": ast.BitXor(), "|": ast.BitOr()}
# The general function; and against a constant, Python's operator and the tolerance's sign.
_ORDERINGS: dict[str, tuple[str, ast.cmpop, int]] = {
    "<": ("less", ast.LtE(), -1),
    "<=": ("at_most", ast.Lt(), 1),
    ">": ("greater", ast.GtE(), 1),
    ">=": ("at_least", ast.Gt(), -1),
}


class Kind(Enum):
    """What Python holds a value as. To a formula all three are numbers."""

    FLOAT = "float"
    BOOL = "bool"
    WORD = "word"


class Fragment(NamedTuple):
    node: ast.expr
    kind: Kind = Kind.FLOAT

    @property
    def number(self) -> float | None:
        """The value, if it is known now."""
        value = self.node.value if isinstance(self.node, ast.Constant) else None
        return value if isinstance(value, float) else None


def constant(value: Any) -> ast.expr:
    return ast.Constant(value, **AT)


def read(key: str) -> ast.expr:
    return ast.Subscript(FRAME, constant(key), LOAD, **AT)


def call(function: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(function, LOAD, **AT), list(arguments), [], **AT)


def binary(left: ast.expr, operator: ast.operator, right: ast.expr) -> ast.expr:
    return ast.BinOp(left, operator, right, **AT)


def _not(operand: ast.expr) -> ast.expr:
    return ast.UnaryOp(ast.Not(), operand, **AT)


def _item(sequence: ast.expr, index: int) -> ast.expr:
    return ast.Subscript(sequence, constant(index), LOAD, **AT)


def _tuple(*items: ast.expr) -> ast.expr:
    return ast.Tuple(list(items), LOAD, **AT)


def as_float(code: Fragment) -> ast.expr:
    if code.kind is Kind.BOOL:
        return ast.IfExp(code.node, constant(1.0), constant(0.0), **AT)
    return binary(code.node, ast.Mult(), constant(1.0)) if code.kind is Kind.WORD else code.node


def _as_word(code: Fragment) -> ast.expr:
    if code.number is not None:
        return constant(word(code.number))
    return call("word", code.node) if code.kind is Kind.FLOAT else code.node


class Expressions:
    """Compiles the expressions of one section.

    `names` maps a name as written to the frame's key for it, or to its constant value.
    """

    def __init__(self, section: str, names: Mapping[str, str | float], *, traced: bool) -> None:
        self._section = section
        self._names = names
        self._traced = traced
        self.deferred: list[tree.Expression] = []  # each becomes a function `part<index>`

    def number(self, node: tree.Expression) -> ast.expr:
        return as_float(self._compile(node, 0))

    def condition(self, node: tree.Expression, depth: int = 0) -> ast.expr:
        """An expression of which only the truth matters."""
        bare = tree.unbracketed(node)
        if isinstance(bare, tree.Chain) and depth < MAX_DEPTH and not self._traced:
            operator = bare.operators[0]
            if operator in ("&&", "||"):
                return self._logic(bare, depth)
        return self._compile(node, depth).node

    def _compile(self, node: tree.Expression, depth: int) -> Fragment:
        node = tree.unbracketed(node)
        if isinstance(node, tree.Number):
            return Fragment(constant(float(node.value)))
        if isinstance(node, tree.Name):
            key = self._names.get(node.name, node.name)
            code = Fragment(read(key) if isinstance(key, str) else constant(key))
        elif depth >= MAX_DEPTH:
            self.deferred.append(node)
            return Fragment(call(f"part{len(self.deferred) - 1}", FRAME))
        else:
            code = _COMPILERS[type(node)](self, node, depth + 1)
        if self._traced:
            return Fragment(call("traced", code.node, FRAME, self._place(node)), code.kind)
        return code

    def _place(self, node: tree.Expression) -> ast.expr:
        return constant((self._section, node.start, node.end))

    def _prefix(self, node: tree.Prefix, depth: int) -> Fragment:
        if node.operators == ("!",):
            return Fragment(_not(self.condition(node.operand, depth)), Kind.BOOL)
        operand = self._compile(node.operand, depth)
        if node.operators == ("-",):
            return Fragment(ast.UnaryOp(ast.USub(), as_float(operand), **AT))
        if node.operators == ("bitcount",):
            return Fragment(call("bit_count", _as_word(operand)), Kind.WORD)
        return Fragment(call("prefixed", constant(node.operators), as_float(operand)))

    def _power(self, node: tree.Power, depth: int) -> Fragment:
        operands = [as_float(self._compile(operand, depth)) for operand in node.operands]
        if node.prefixes == ((),):
            return Fragment(call("power", *operands))
        return Fragment(call("powers", _tuple(*operands), constant(node.prefixes)))

    def _ladder(self, node: tree.Ladder, depth: int) -> Fragment:
        arms = [
            (self.condition(condition, depth), as_float(self._compile(value, depth)))
            for condition, value in zip(node.conditions, node.values, strict=True)
        ]
        result = as_float(self._compile(node.otherwise, depth))
        if len(arms) <= MAX_LINKS:
            for condition, value in reversed(arms):
                result = ast.IfExp(condition, value, result, **AT)
            return Fragment(result)
        # `(c1 and (v1,) or c2 and (v2,) or (v3,))[0]` is flat, and a boxed 0 is still true.
        boxed: list[ast.expr] = [ast.BoolOp(ast.And(), [c, _tuple(v)], **AT) for c, v in arms]
        return Fragment(_item(ast.BoolOp(ast.Or(), [*boxed, _tuple(result)], **AT), 0))

    def _logic(self, node: tree.Chain, depth: int) -> ast.expr:
        operator = ast.And() if node.operators[0] == "&&" else ast.Or()
        operands = [self.condition(operand, depth + 1) for operand in node.operands]
        return ast.BoolOp(operator, operands, **AT)

    def _chain(self, node: tree.Chain, depth: int) -> Fragment:
        if node.operators[0] in ("&&", "||"):
            return Fragment(_not(_not(self._logic(node, depth - 1))), Kind.BOOL)
        result = self._compile(node.operands[0], depth)
        steps: list[ast.expr] = []
        for index, operator in enumerate(node.operators):
            if index and index % MAX_LINKS == 0:
                # The step reads the variable before anything to its right can write it.
                steps.append(ast.NamedExpr(ast.Name("step", STORE, **AT), result.node, **AT))
                result = Fragment(ast.Name("step", LOAD, **AT), result.kind)
            operand = node.operands[index + 1]
            result = self._link(result, operator, self._compile(operand, depth), operand)
        return Fragment(_item(_tuple(*steps, result.node), -1), result.kind) if steps else result

    def _link(
        self,
        left: Fragment,
        operator: str,
        right: Fragment,
        operand: tree.Expression,
    ) -> Fragment:
        if operator in _ORDERINGS or operator == "==":
            return Fragment(_comparison(left, operator, right), Kind.BOOL)
        if operator in _ARITHMETIC:
            return Fragment(binary(as_float(left), _ARITHMETIC[operator], as_float(right)))
        if operator in _BITWISE:
            return Fragment(binary(_as_word(left), _BITWISE[operator], _as_word(right)), Kind.WORD)
        if operator in ("<<", ">>"):
            count = binary(_as_word(right), ast.BitAnd(), constant(31))
            shift = ast.LShift() if operator == "<<" else ast.RShift()
            shifted = binary(_as_word(left), shift, count)
            return Fragment(binary(shifted, ast.BitAnd(), constant(WORD)), Kind.WORD)
        if operator == "!=":
            return Fragment(ast.Compare(left.node, [ast.NotEq()], [right.node], **AT), Kind.BOOL)
        if operator == "^^":
            differ = ast.Compare(_not(left.node), [ast.NotEq()], [_not(right.node)], **AT)
            return Fragment(differ, Kind.BOOL)
        if operator == "~~":
            return Fragment(call("rounds_equal", left.node, right.node), Kind.BOOL)
        if operator == "percent":
            product = binary(as_float(left), ast.Mult(), as_float(right))
            return Fragment(binary(product, ast.Mult(), constant(0.01)))
        place = self._place(operand)
        if operator == "mod":
            return Fragment(call("modulo", _as_word(left), _as_word(right), FRAME, place))
        if right.number:
            return Fragment(binary(left.node, ast.Div(), right.node))
        return Fragment(call("divide", as_float(left), right.node, FRAME, place))


def _comparison(left: Fragment, operator: str, right: Fragment) -> ast.expr:
    bound = right.number
    if bound is None or not abs(bound) < _TOLERANCE_HOLDS_BELOW:
        return call("equal" if operator == "==" else _ORDERINGS[operator][0], left.node, right.node)
    if operator == "==":
        low, high = constant(bound - EPSILON), constant(bound + EPSILON)
        return ast.Compare(low, [ast.Lt(), ast.Lt()], [left.node, high], **AT)
    _, comparison, sign = _ORDERINGS[operator]
    return ast.Compare(left.node, [comparison], [constant(bound + sign * EPSILON)], **AT)


_COMPILERS: dict[type, Callable[[Expressions, Any, int], Fragment]] = {
    tree.Prefix: Expressions._prefix,
    tree.Power: Expressions._power,
    tree.Ladder: Expressions._ladder,
    tree.Chain: Expressions._chain,
}
