"""Symbols used against their bounds or their units, as the registry declares them."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from ohscript.authoring.formula_parts import COMPARISONS
from ohscript.authoring.lint.function import LintedFunction, between
from ohscript.authoring.lint.logic import MIRRORED, OPPOSITE, Logic, intervals, reachable
from ohscript.authoring.lint.registry import declare_rule, function_check
from ohscript.authoring.lint.values import AMOUNTS, KnownValue
from ohscript.errors import Diagnostic
from ohscript.language import tree
from ohscript.symbols.registry import Symbol, Unit

OUT_OF_RANGE = declare_rule(
    "out-of-range", "The symbol never reaches the number", "`random < 91`, `pt_vpip3 > 30`"
)
EXACT_AMOUNT = declare_rule(
    "exact-amount", "A stack or pot is tested for one exact size", "`StackSize = 10` misses 10.2"
)
MIXED_UNITS = declare_rule(
    "mixed-units",
    "Money meets big blinds, or an amount an action",
    "`AmountToCall > 2 * bblind`, `BotsLastAction = call`",
)
HAND_PATTERN = declare_rule(
    "hand-pattern", "The `o` of a hand pattern is skipped", "`hand$AKo` is true for AKs"
)
UNDEFINED_NAME = declare_rule(
    "undefined-name",
    "An unknown name where that is no error",
    "`islist40` without its list; a stale line of `f$debug`",
)

_HELP_ON_RANDOM = {"random": "`Random` runs from 0 to 99", "Random": "`random` runs from 0 to 1"}
_ACTION_SPELT_LIKE = {"call": "Call", "bet": "Bet"}
_FRACTIONAL = re.compile(r"(?i).*stack.*|potsize|balance\d?")


def _comparisons(
    function: LintedFunction,
) -> Iterator[tuple[tree.Chain, tree.Expression, str, tree.Expression]]:
    """Each comparison twice, once from either side."""
    for chain in function.chains:
        if len(chain.operands) == 2 and (operator := chain.operators[0]) in COMPARISONS:
            left, right = chain.operands
            yield chain, left, operator, right
            yield chain, right, MIRRORED.get(operator, operator), left


@function_check
def unreachable_numbers(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
    for chain, subject, operator, other in _comparisons(function):
        symbol, number = function.symbol(subject), function.value(other).constant
        if symbol is None or symbol.value is not None or number is None:
            continue
        value, name = function.value(subject), function.quoted(tree.unbracketed(subject))
        # `betround < 5` and `prwin >= 0` are always true but harmless: only a number well
        # outside the symbol's bounds is a mistake.
        is_far = not value.low - value.whole <= number <= value.high + value.whole
        is_never = not reachable(intervals(operator, number), value)
        if is_never or (is_far and not reachable(intervals(OPPOSITE[operator], number), value)):
            verdict = "never" if is_never else "always"
            message = f"this is {verdict} true: {name} is {_bounds_text(value)}"
            advice = f"correct the number; `ohscript symbols {symbol.name}` describes the symbol"
            if symbol.name in _HELP_ON_RANDOM:
                advice = _HELP_ON_RANDOM[symbol.name]
            elif value.high == 1 and not value.whole and 1 < number <= 100:
                advice = f"it is a share, not a percentage: write {number / 100:g}"
            yield function.finding(chain, OUT_OF_RANGE, message, advice)
        elif symbol.name == "Random" and 0 < number < 1:
            message = f"{name} is {_bounds_text(value)}, not a share"
            yield function.finding(chain, OUT_OF_RANGE, message, _HELP_ON_RANDOM["Random"])
        elif operator == "==" and number > 0 and _is_fractional(symbol):
            message = f"{name} has fractions, so this misses {number + 0.2:g}"
            advice = "use `~~`, which rounds both sides, or a range with `>=` and `<`"
            yield function.finding(chain, EXACT_AMOUNT, message, advice)


def _is_fractional(symbol: Symbol) -> bool:
    """Bets come in round sizes, above all in fixed-limit; stacks and pots do not."""
    return symbol.unit in AMOUNTS and bool(_FRACTIONAL.fullmatch(symbol.name))


def _bounds_text(value: KnownValue) -> str:
    if value.is_truth:
        return "0 or 1"
    kind = "a whole number" if value.whole else "a number"
    if math.isinf(value.low):
        return kind
    reach = "up" if math.isinf(value.high) else f"to {value.high:.10g}"
    return f"{kind} from {value.low:.10g} {reach}"


@function_check
def mixed_units(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
    for chain in function.chains:
        if chain.operators[0] in COMPARISONS or chain.operators[0] in ("+", "-"):
            for left, right in pairwise(chain.operands):
                yield from _mixed_pair(function, left, right)
    for action in (node for node in function.nodes if isinstance(node, tree.WhenAction)):
        is_size = action.kind in ("raise_to", "raise_by")
        is_answer = action.kind == "return" and function.is_street
        if (is_size or is_answer) and function.value(action.value).unit is Unit.MONEY:
            text = function.text(action.value)
            message = f"{function.quoted(action.value)} is money, but is taken as big blinds here"
            advice = "divide it by `bblind`"
            if is_answer and text in _ACTION_SPELT_LIKE:
                advice = f"for the action, write `{_ACTION_SPELT_LIKE[text]}`"
            yield function.finding(action.value, MIXED_UNITS, message, advice)


def _mixed_pair(
    function: LintedFunction, left: tree.Expression, right: tree.Expression
) -> Iterator[Diagnostic]:
    sides = {function.value(side).unit: side for side in (left, right)}
    if Unit.MONEY not in sides:
        return
    money = sides[Unit.MONEY]
    if Unit.BIG_BLINDS in sides:
        other = function.quoted(sides[Unit.BIG_BLINDS])
        message = f"{function.quoted(money)} is money, but {other} is in big blinds"
        advice = "divide the money by `bblind`"
        yield function.finding(between(left, right), MIXED_UNITS, message, advice)
    elif Unit.ACTION in sides and (meant := _ACTION_SPELT_LIKE.get(function.text(money))):
        message = f"{function.quoted(money)} is an amount of money, not an action"
        yield function.finding(money, MIXED_UNITS, message, f"write `{meant}`", meant)


@function_check
def offsuit_patterns(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
    for name in function.section.reads:
        if pattern := re.fullmatch(r"(hand\$(?i:[2-9TJQKA]{2}))[oO]", name):
            fixed = f"({pattern[1]} AND NOT {pattern[1]}Suited)"
            message = f"the `o` of `{name}` is skipped, so it is true for the suited hand too"
            for use in function.section.uses(name):
                yield function.finding(use, HAND_PATTERN, message, f"write `{fixed}`", fixed)


@function_check
def missing_lists(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
    """WinHoldem allowed `islist40` without a list 40, so that loads and is only a warning."""
    section = function.section
    for name in section.reads:
        if re.fullmatch(r"(?i)islist\w+", name):
            meaning = function.values.meaning(section, name)[1]
            if meaning and meaning.kind == "old":
                message = f"`{name}` asks about a list that is not defined, so it is never true"
                advice = "define the list, or correct its number"
                yield function.finding(section.uses(name)[0], UNDEFINED_NAME, message, advice)
