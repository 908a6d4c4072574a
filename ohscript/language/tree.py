"""The syntax tree of one function.

Nodes are tuples, so a tree is immutable and small. `start` and `end` are offsets into the body
of the node's section, which lets a section move within its file and keep its tree.

A run of operators of one level is one flat node, so only nesting makes a tree deep. Nesting
stops at `MAX_NESTING`, but each level of it can hold a node of every precedence level: code that
recurses must allow for some 3,000 nodes from root to leaf, or use `walk`.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

MAX_NESTING = 200

# Operators have one spelling in the tree. `%` is either "mod" or "percent", by where it stands.
PrefixOperator = Literal["-", "!", "~", "bitcount", "ln"]
Operator = Literal[
    "*", "/", "mod", "percent", "+", "-", "<<", ">>", "<", "<=", ">", ">=",
    "==", "!=", "~~", "&", "^", "|", "&&", "^^", "||",
]  # fmt: skip
ActionKind = Literal["return", "fixed", "set", "raise_to", "raise_by", "raise_by_percent"]


class Number(NamedTuple):
    value: float
    start: int
    end: int


class Name(NamedTuple):
    """A name to bind. It may differ from the text: `hand = A K` is the name `hand$AK`."""

    name: str
    start: int
    end: int


class Bracket(NamedTuple):
    inner: "Expression"
    start: int
    end: int


class Prefix(NamedTuple):
    """Prefix operators as written, so the last applies first."""

    operators: tuple[PrefixOperator, ...]
    operand: "Expression"
    start: int
    end: int


class Power(NamedTuple):
    """`a ** -b ** c`, which groups from the right: `a ** (-(b ** c))`.

    `prefixes[i]` follows the `**` after `operands[i]`, and applies to all that is right of it.
    """

    operands: tuple["Expression", ...]
    prefixes: tuple[tuple[PrefixOperator, ...], ...]
    start: int
    end: int


class Chain(NamedTuple):
    """Binary operators of one precedence level, which group from the left.

    `operators[i]` stands between `operands[i]` and `operands[i + 1]`.
    """

    operands: tuple["Expression", ...]
    operators: tuple[Operator, ...]
    start: int
    end: int


class Ladder(NamedTuple):
    """`c1 ? v1 : c2 ? v2 : otherwise`: the value of the first true condition."""

    conditions: tuple["Expression", ...]
    values: tuple["Expression", ...]
    otherwise: "Expression"
    start: int
    end: int


Expression: TypeAlias = Number | Name | Bracket | Prefix | Power | Chain | Ladder


class WhenAction(NamedTuple):
    """What a rule does.

    `value` is a `Name` for "set" (the variable or memory command) and for "fixed" (the constant
    that the action evaluates: `BetMax` and `Allin` are both `RaiseMax`).
    """

    kind: ActionKind
    value: Expression
    start: int
    end: int


class When(NamedTuple):
    """A WHEN. Without an action it is open-ended, and guards the rules up to the next such."""

    condition: Expression
    action: WhenAction | None
    start: int
    end: int


class WhenRules(NamedTuple):
    rules: tuple[When, ...]
    start: int
    end: int


class Watches(NamedTuple):
    """The body of `f$debug`: an expression for each line that has a usable one."""

    expressions: tuple[Expression, ...]
    start: int
    end: int


Node: TypeAlias = Expression | WhenAction | When | WhenRules | Watches
Body: TypeAlias = Expression | WhenRules | Watches | None


def children(node: Node) -> tuple[Node, ...]:
    """The nodes directly below `node`, in the order of the text."""
    match node:
        case Name() | Number():
            return ()
        case Chain() | Power():
            return node.operands
        case Bracket():
            return (node.inner,)
        case Prefix():
            return (node.operand,)
        case Ladder():
            arms = zip(node.conditions, node.values, strict=True)
            return (*(part for arm in arms for part in arm), node.otherwise)
        case WhenAction():
            return (node.value,)
        case When():
            return (node.condition, node.action) if node.action else (node.condition,)
        case WhenRules():
            return node.rules
        case Watches():
            return node.expressions


def walk(root: Node | None) -> Iterator[Node]:
    """`root` and every node below it, parents first, in the order of the text."""
    pending = [root] if root else []
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(children(node)))


def unbracketed(node: Expression) -> Expression:
    while isinstance(node, Bracket):
        node = node.inner
    return node
