"""Compiles a function's rules to Python bytecode, one statement for each.

A rule that fires says so in the frame's trail; that is all an untraced decision records.
"""

import ast
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from ohscript.language import packing, tree
from ohscript.runtime.expressions import AT, FRAME, LOAD, Expressions, binary, constant, read
from ohscript.runtime.operators import CALLABLE
from ohscript.runtime.rules import RAN_OFF_THE_END, Step, steps_of

Compiled = Callable[[Any], float]
Names = tuple[tuple[str, str | float], ...]

SET_PREFIX = "SET "
# Compiling takes some 10 KB a rule while it lasts, so a longer function is compiled in pieces.
MAX_STEPS = 500
# What a piece returns if no rule answered and its last guard held, which the next piece is under.
_STILL_OPEN = ...

_ARGUMENTS = ast.arguments([], [ast.arg("f", **AT)], None, [], [], None, [])
_RECORD = ast.Attribute(ast.Attribute(FRAME, "trail", LOAD, **AT), "append", LOAD, **AT)


@lru_cache(maxsize=8192)
def compile_function(
    name: str, packed: bytes, names: Names, fallback: str | None, traced: bool
) -> Compiled:
    """The arguments hold no line numbers, so a reload compiles only the sections that changed.

    `fallback` is the function whose value is taken when no rule answers.
    """
    steps, keys = steps_of(packing.unpack(packed)), dict(names)
    ending = [
        _record(name, RAN_OFF_THE_END),
        _return(read(fallback) if fallback else constant(0.0)),
    ]

    def compiled(indexes: range, last: list[ast.stmt]) -> Compiled:
        expressions = Expressions(name, keys, traced=traced)
        return _compile([*_statements(name, steps, indexes, expressions), *last], expressions)

    if len(steps) <= MAX_STEPS:
        return compiled(range(len(steps)), ending)
    pieces = [(steps[cut.start].kind == "guard", compiled(cut, [])) for cut in _cuts(steps)]
    return _joined(pieces, compiled(range(0), ending))


def _cuts(steps: list[Step]) -> Iterator[range]:
    """Runs of steps. One that holds a guard starts with a guard."""
    start = 0
    for index, step in enumerate(steps):
        first_guard = step.kind == "guard" != steps[start].kind
        if first_guard or index - start == MAX_STEPS:
            yield range(start, index)
            start = index
    yield range(start, len(steps))


def _joined(pieces: list[tuple[bool, Compiled]], ending: Compiled) -> Compiled:
    def run(frame: Any) -> float:
        is_open = True
        for is_guarded, piece in pieces:
            if is_open or is_guarded:
                answer: Any = piece(frame)
                if answer is not None and answer is not _STILL_OPEN:
                    return float(answer)
                is_open = answer is _STILL_OPEN or not is_guarded
        return ending(frame)

    return run


def _statements(
    name: str, steps: list[Step], indexes: range, expressions: Expressions
) -> list[ast.stmt]:
    body: list[ast.stmt] = []
    block = body
    for index in indexes:
        step = steps[index]
        effect = [_record(name, index), *_effect(step, expressions)]
        if step.kind == "guard":
            block = body
            if index == len(steps) - 1:
                effect += [_record(name, RAN_OFF_THE_END), _return(constant(0.0))]
        if step.condition is None:
            block += effect
        else:
            block.append(ast.If(expressions.condition(step.condition), effect, [], **AT))
        if step.kind == "guard":
            block = effect
    if block is not body and indexes.stop < len(steps):
        block.append(_return(constant(_STILL_OPEN)))
    return body


def _compile(body: list[ast.stmt], expressions: Expressions) -> Compiled:
    functions = [_function("formula", body)]
    # Compiling a part can defer further parts, and the loop takes those too.
    for index, part in enumerate(expressions.deferred):
        functions.append(_function(f"part{index}", [_return(expressions.number(part))]))
    scope: dict[str, Any] = {"__builtins__": {}, **CALLABLE}
    exec(compile(ast.Module(functions, []), "<formula>", "exec"), scope)
    compiled: Compiled = scope["formula"]
    return compiled


def _effect(step: Step, expressions: Expressions) -> list[ast.stmt]:
    result = step.result
    if result is None:
        return [] if step.kind == "guard" else [_return(constant(1.0))]
    if not isinstance(result, tree.WhenAction):
        return [_return(expressions.number(result))]
    if result.kind == "set":
        assert isinstance(result.value, tree.Name)
        return [ast.Expr(read(SET_PREFIX + result.value.name), **AT)]
    value = expressions.number(result.value)
    if result.kind == "raise_by_percent":
        pot = binary(binary(read("pot"), ast.Div(), read("bet")), ast.Add(), read("nbetstocall"))
        value = binary(binary(value, ast.Div(), constant(100.0)), ast.Mult(), pot)
    if result.kind in ("raise_by", "raise_by_percent"):
        value = binary(read("ncallbets"), ast.Add(), value)
    return [_return(value)]


def _record(name: str, index: int) -> ast.stmt:
    return ast.Expr(ast.Call(_RECORD, [constant((name, index))], [], **AT), **AT)


def _return(value: ast.expr) -> ast.stmt:
    return ast.Return(value, **AT)


def _function(name: str, body: list[ast.stmt]) -> ast.stmt:
    return ast.FunctionDef(name=name, args=_ARGUMENTS, body=body, decorator_list=[], **AT)
