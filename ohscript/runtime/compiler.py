"""Compiles a function's rules to Python bytecode, one statement for each.

A rule that fires says so in the frame's trail; that is all an untraced decision records.
"""

import ast
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ohscript.language import packing, tree
from ohscript.runtime.expressions import AT, FRAME, LOAD, Expressions, binary, constant, read
from ohscript.runtime.operators import CALLABLE
from ohscript.runtime.rules import RAN_OFF_THE_END, Step, steps_of

Compiled = Callable[[Any], float]
Names = tuple[tuple[str, str | float], ...]

SET_PREFIX = "SET "

_ARGUMENTS = ast.arguments([], [ast.arg("f", **AT)], None, [], [], None, [])
_RECORD = ast.Attribute(ast.Attribute(FRAME, "trail", LOAD, **AT), "append", LOAD, **AT)


@lru_cache(maxsize=8192)
def compile_function(
    name: str, packed: bytes, names: Names, fallback: str | None, traced: bool
) -> Compiled:
    """The arguments hold no line numbers, so a reload compiles only the sections that changed.

    `fallback` is the function whose value is taken when no rule answers.
    """
    expressions = Expressions(name, dict(names), traced=traced)
    steps = steps_of(packing.unpack(packed))
    body: list[ast.stmt] = []
    block = body
    for index, step in enumerate(steps):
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
    body += [_record(name, RAN_OFF_THE_END), _return(read(fallback) if fallback else constant(0.0))]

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
    if not isinstance(result, tree.Action):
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
