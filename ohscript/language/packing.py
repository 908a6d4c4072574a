"""A tree as bytes, which is how sections hold it until it is needed, and how the cache keeps it.

The packed form is a flat list in which a node follows its children, so neither direction
recurses, and unpacking can build nothing but tree nodes.
"""

import gc
import marshal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ohscript.language import tree
from ohscript.language.tree import Body, Node

NAME, NUMBER, BRACKET, PREFIX, POWER, CHAIN, LADDER, ACTION, RULE, RULES, WATCHES = range(11)


@contextmanager
def without_collection() -> Iterator[None]:
    """Trees have no cycles, and searching a growing one for them would take half the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def pack(root: Body) -> bytes:
    records = []
    pending: list[Node] = [root] if root else []
    while pending:
        node = pending.pop()
        below = tree.children(node)
        records.append((*_label(node), len(below), node.start, node.end))
        pending += below
    return marshal.dumps(records[::-1])


def _label(node: Node) -> tuple[int, object]:
    match node:
        case tree.Name():
            return NAME, node.name
        case tree.Number():
            return NUMBER, node.value
        case tree.Chain():
            return CHAIN, node.operators
        case tree.Bracket():
            return BRACKET, None
        case tree.Prefix():
            return PREFIX, node.operators
        case tree.Power():
            return POWER, node.prefixes
        case tree.Ladder():
            return LADDER, None
        case tree.WhenAction():
            return ACTION, node.kind
        case tree.When():
            return RULE, None
        case tree.WhenRules():
            return RULES, None
        case tree.Watches():
            return WATCHES, None


@without_collection()
def unpack(packed: bytes) -> Body:
    built: list[Any] = []
    for tag, label, count, start, end in marshal.loads(packed):
        if tag == NAME:
            built.append(tree.Name(label, start, end))
        elif tag == NUMBER:
            built.append(tree.Number(label, start, end))
        else:
            first = len(built) - count
            built[first:] = [_branch(tag, label, tuple(built[first:]), start, end)]
    return built[0] if built else None


def _branch(tag: int, label: Any, below: tuple[Any, ...], start: int, end: int) -> Node:
    if tag == CHAIN:
        return tree.Chain(below, label, start, end)
    if tag == BRACKET:
        return tree.Bracket(below[0], start, end)
    if tag == ACTION:
        return tree.WhenAction(label, below[0], start, end)
    if tag == RULE:
        return tree.When(below[0], below[1] if len(below) > 1 else None, start, end)
    if tag == PREFIX:
        return tree.Prefix(label, below[0], start, end)
    if tag == LADDER:
        return tree.Ladder(below[:-1:2], below[1::2], below[-1], start, end)
    if tag == POWER:
        return tree.Power(below, label, start, end)
    return (tree.WhenRules if tag == RULES else tree.Watches)(below, start, end)
