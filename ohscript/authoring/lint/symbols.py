"""Symbols used against their bounds or their units, as the registry declares them."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from ohscript.authoring.formula_parts import (
    COMPARISONS,
)
from ohscript.authoring.lint.function import Function, between
from ohscript.authoring.lint.logic import MIRRORED, OPPOSITE, Logic, intervals, reachable
from ohscript.authoring.lint.values import AMOUNTS, Value
from ohscript.errors import Diagnostic
from ohscript.language import tree
from ohscript.symbols.registry import Symbol, Unit

_NAMESAKES = {"random": "`Random` runs from 0 to 99", "Random": "`random` runs from 0 to 1"}
_ACTION_NAMESAKES = {"call": "Call", "bet": "Bet"}
_FRACTIONAL = re.compile(r"(?i).*stack.*|potsize|balance\d?")


def _comparisons(
    function: Function,
) -> Iterator[tuple[tree.Chain, tree.Expression, str, tree.Expression]]:
    """Each comparison twice, once from either side."""
    for chain in function.chains:
        if len(chain.operands) == 2 and (operator := chain.operators[0]) in COMPARISONS:
            left, right = chain.operands
            yield chain, left, operator, right
            yield chain, right, MIRRORED.get(operator, operator), left


def unreachable_numbers(function: Function, logic: Logic) -> Iterator[Diagnostic]:
    for chain, subject, operator, other in _comparisons(function):
        symbol, number = function.symbol(subject), function.value(other).constant
        if symbol is None or symbol.value is not None or number is None:
            continue
        value, name = function.value(subject), function.shown(tree.unbracketed(subject))
        # `betround < 5` and `prwin >= 0` are idle, but no slip: the number is at the edge.
        is_far = not value.low - value.whole <= number <= value.high + value.whole
        is_never = not reachable(intervals(operator, number), value)
        if is_never or (is_far and not reachable(intervals(OPPOSITE[operator], number), value)):
            verdict = "never" if is_never else "always"
            message = f"this is {verdict} true: {name} is {_span_of(value)}"
            advice = f"correct the number; `ohscript symbols {symbol.name}` describes the symbol"
            if symbol.name in _NAMESAKES:
                advice = _NAMESAKES[symbol.name]
            elif value.high == 1 and not value.whole and 1 < number <= 100:
                advice = f"it is a share, not a percentage: write {number / 100:g}"
            yield function.finding(chain, "out-of-range", message, advice)
        elif symbol.name == "Random" and 0 < number < 1:
            message = f"{name} is {_span_of(value)}, not a share"
            yield function.finding(chain, "out-of-range", message, _NAMESAKES["Random"])
        elif operator == "==" and number > 0 and _is_fractional(symbol):
            message = f"{name} has fractions, so this misses {number + 0.2:g}"
            advice = "use `~~`, which rounds both sides, or a range with `>=` and `<`"
            yield function.finding(chain, "exact-amount", message, advice)


def _is_fractional(symbol: Symbol) -> bool:
    """Bets come in round sizes, above all in fixed-limit; stacks and pots do not."""
    return symbol.unit in AMOUNTS and bool(_FRACTIONAL.fullmatch(symbol.name))


def _span_of(value: Value) -> str:
    if value.is_truth:
        return "0 or 1"
    kind = "a whole number" if value.whole else "a number"
    if math.isinf(value.low):
        return kind
    reach = "up" if math.isinf(value.high) else f"to {value.high:.10g}"
    return f"{kind} from {value.low:.10g} {reach}"


def mixed_units(function: Function, logic: Logic) -> Iterator[Diagnostic]:
    for chain in function.chains:
        if chain.operators[0] in COMPARISONS or chain.operators[0] in ("+", "-"):
            for left, right in pairwise(chain.operands):
                yield from _mixed_pair(function, left, right)
    for action in (node for node in function.nodes if isinstance(node, tree.WhenAction)):
        is_size = action.kind in ("raise_to", "raise_by")
        is_answer = action.kind == "return" and function.is_street
        if (is_size or is_answer) and function.value(action.value).unit is Unit.MONEY:
            text = function.text(action.value)
            message = f"{function.shown(action.value)} is money, but is taken as big blinds here"
            advice = "divide it by `bblind`"
            if is_answer and text in _ACTION_NAMESAKES:
                advice = f"for the action, write `{_ACTION_NAMESAKES[text]}`"
            yield function.finding(action.value, "mixed-units", message, advice)


def _mixed_pair(
    function: Function, left: tree.Expression, right: tree.Expression
) -> Iterator[Diagnostic]:
    sides = {function.value(side).unit: side for side in (left, right)}
    if Unit.MONEY not in sides:
        return
    money = sides[Unit.MONEY]
    if Unit.BIG_BLINDS in sides:
        other = function.shown(sides[Unit.BIG_BLINDS])
        message = f"{function.shown(money)} is money, but {other} is in big blinds"
        advice = "divide the money by `bblind`"
        yield function.finding(between(left, right), "mixed-units", message, advice)
    elif Unit.ACTION in sides and (meant := _ACTION_NAMESAKES.get(function.text(money))):
        message = f"{function.shown(money)} is an amount of money, not an action"
        yield function.finding(money, "mixed-units", message, f"write `{meant}`", meant)


def offsuit_patterns(function: Function, logic: Logic) -> Iterator[Diagnostic]:
    for name in function.section.reads:
        if pattern := re.fullmatch(r"(hand\$(?i:[2-9TJQKA]{2}))[oO]", name):
            mended = f"({pattern[1]} AND NOT {pattern[1]}Suited)"
            message = f"the `o` of `{name}` is skipped, so it is true for the suited hand too"
            for use in function.section.uses(name):
                yield function.finding(use, "hand-pattern", message, f"write `{mended}`", mended)


def missing_lists(function: Function, logic: Logic) -> Iterator[Diagnostic]:
    """`islist40` loads without its list, as it did in its day."""
    section = function.section
    for name in section.reads:
        if re.fullmatch(r"(?i)islist\w+", name):
            meaning = function.values.meaning(section, name)[1]
            if meaning and meaning.kind == "old":
                message = f"`{name}` asks about a list that is not defined, so it is never true"
                advice = "define the list, or correct its number"
                yield function.finding(section.uses(name)[0], "undefined-name", message, advice)
