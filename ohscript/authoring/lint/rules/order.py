"""Rules that never fire because of where they stand, and blocks that are not what they seem."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ohscript.authoring.lint.function import LintedFunction
from ohscript.authoring.lint.logic import ALWAYS, NEVER, Case, Condition, Logic, junction
from ohscript.authoring.lint.registry import declare_rule, function_check
from ohscript.authoring.lint.rules.conditions import CONTRADICTION
from ohscript.errors import Diagnostic
from ohscript.language import tree

SHADOWED_RULE = declare_rule(
    "shadowed-rule",
    "An earlier rule or `?:` arm holds whenever this one does",
    "`AmountToCall < 4` below `AmountToCall < 10`; "
    "`HaveNutFlushDraw` below `HaveFlushDraw`; a list below one that contains it",
    marks_dead_code=True,
)
REPEATED_CONDITION = declare_rule(
    "repeated-condition",
    "A pasted `?:` arm kept its condition",
    "`raischair == 0 ? a : raischair == 0 ? b : c`",
    marks_dead_code=True,
)
MISLEADING_INDENT = declare_rule(
    "misleading-indent",
    "Outdenting does not end an open WHEN, and blocks do not nest",
    "A rule back at the margin after an indented block",
)
NO_FINAL_RULE = declare_rule(
    "no-final-rule", "A street's rules can run out, and the default bot then plays", severity="note"
)

# In a function of more than 500 rules, each is compared only with the rules just above it.
MAX_PAIRS = 500 * 500


class _EarlierRule(NamedTuple):
    condition: Condition
    node: tree.Expression
    result: tree.Node


def _winner(logic: Logic, cases: list[Case], earlier: deque[_EarlierRule]) -> _EarlierRule | None:
    """The first of the earlier rules that holds in all of `cases`."""
    return next((rule for rule in earlier if cases and logic.implies(cases, rule.condition)), None)


def _window(count: int) -> deque[_EarlierRule]:
    """Holds the rules that each of `count` rules is compared with."""
    return deque(maxlen=max(5, MAX_PAIRS // count))


@function_check
def dead_arms(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
    for ladder in (node for node in function.nodes if isinstance(node, tree.Ladder)):
        earlier = _window(len(ladder.conditions))
        first_with: dict[int, tree.Expression] = {}
        for node, result in zip(ladder.conditions, ladder.values, strict=True):
            condition = logic.condition(node)
            # Authors write `1 ? v :` and `0 ? v :` to switch arms on and off on purpose.
            if condition in (ALWAYS, NEVER):
                continue
            first = first_with.setdefault(function.identity(node), node)
            if first is not node:
                message = f"this arm is never taken: line {function.line(first)} tests the same"
                advice = "if it was pasted, change the condition; otherwise remove the arm"
                yield function.finding(node, REPEATED_CONDITION, message, advice)
            elif winner := _winner(logic, logic.cases(condition), earlier):
                yield from _shadowed(function, node, result, winner, "this arm is never taken")
            earlier.append(_EarlierRule(condition, node, result))


def _shadowed(
    function: LintedFunction,
    node: tree.Expression,
    result: tree.Node,
    winner: _EarlierRule,
    verdict: str,
) -> Iterator[Diagnostic]:
    line = function.line(winner.node)
    message = f"{verdict}: whenever it holds, {function.quoted(winner.node)} on line {line} has won"
    advice = f"move it above line {line}, or narrow the condition there"
    if function.identity(result) == function.identity(winner.result):
        advice = "both give the same result: remove this one, unless it was meant to differ"
    yield function.finding(node, SHADOWED_RULE, message, advice)


@function_check
def dead_rules(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
    body = function.section.tree
    if not isinstance(body, tree.WhenRules):
        return
    earlier = _window(len(body.rules))
    blocks = _Blocks(function, logic)
    guard: Condition = ALWAYS
    for rule in body.rules:
        own = logic.condition(rule.condition)
        if rule.action is None:
            yield from blocks.opened(rule)
            guard = own
            continue
        condition = junction(True, (guard, own))
        cases = logic.cases(condition)
        winner = _winner(logic, cases, earlier)
        is_excluded = not cases and bool(logic.cases(guard)) and bool(logic.cases(own))
        if outdented := blocks.outdented(rule, is_dead=bool(winner) or is_excluded):
            yield outdented
        elif is_excluded and blocks.guard:
            opener = f"{function.quoted(blocks.guard)} on line {function.line(blocks.guard)}"
            message = f"this rule never fires: it contradicts {opener}, whose block it is in"
            advice = "move it to another block, or end that one with a bare `WHEN Others`"
            found = function.finding(rule.condition, CONTRADICTION, message, advice)
            yield found._replace(is_dead=True)
        elif winner and not _is_safety_net(function, rule, own):
            verdict = "this rule never fires"
            yield from _shadowed(function, rule.condition, rule.action, winner, verdict)
        # `WHEN 1 RETURN ...` hides the rules below it on purpose, unlike `WHEN Others`.
        is_switch = own == ALWAYS and function.text(rule.condition).lower() in ("1", "true")
        if rule.action.kind != "set" and not is_switch:
            earlier.append(_EarlierRule(condition, rule.condition, rule.action))


def _is_safety_net(function: LintedFunction, rule: tree.When, condition: Condition) -> bool:
    """Authors end with `WHEN Others Fold FORCE` by habit, even where nothing can reach it."""
    return condition == ALWAYS and _gives_up(function, rule)


def _gives_up(function: LintedFunction, rule: tree.When) -> bool:
    """Whether the rule folds, beeps or returns 0."""
    if rule.action is None or rule.action.kind not in ("fixed", "return"):
        return False
    is_fold = function.text(rule.action.value).lower() in ("fold", "beep")
    return is_fold or function.value(rule.action.value).constant == 0


class _Blocks:
    """Follows the indentation of one function's rules."""

    def __init__(self, function: LintedFunction, logic: Logic) -> None:
        self._function = function
        self._logic = logic
        self.guard: tree.When | None = None
        self._has_indented_rule = False

    def _is_deeper(self, rule: tree.When, other: tree.When) -> bool | None:
        """Whether `rule` is indented more. None if one blank or a tab's width decides that."""
        indents = []
        for node in (rule, other):
            column = self._function.section.position(node.start)[1]
            if column > 200:
                return None
            indents.append(self._function.source(max(0, node.start - column + 1), node.start))
        if any(indent.strip() for indent in indents):
            return None
        steps = [
            len(indents[0].expandtabs(tab)) - len(indents[1].expandtabs(tab)) for tab in (4, 8)
        ]
        return True if min(steps) >= 2 else False if max(steps) <= 0 else None

    def _conditional_guard(self) -> tree.When | None:
        is_conditional = self.guard and self._logic.condition(self.guard.condition) != ALWAYS
        return self.guard if is_conditional else None

    def opened(self, rule: tree.When) -> Iterator[Diagnostic]:
        function, logic, outer = self._function, self._logic, self._conditional_guard()
        self.guard, self._has_indented_rule = rule, False
        if outer and self._is_deeper(rule, outer):
            cases = logic.cases(logic.condition(rule.condition))
            around = logic.condition(outer.condition)
            # Blocks whose conditions exclude each other were not meant to nest, however indented.
            can_nest = logic.cases(junction(True, (around, logic.condition(rule.condition))))
            if can_nest and not logic.implies(cases, around):
                line = function.line(outer)
                message = f"blocks do not nest: this one ends that of line {line}, and ignores it"
                advice = f"repeat {function.quoted(outer.condition)} here with AND, or outdent this"
                yield function.finding(rule, MISLEADING_INDENT, message, advice)

    def outdented(self, rule: tree.When, *, is_dead: bool) -> Diagnostic | None:
        function, guard = self._function, self._conditional_guard()
        is_deeper = self._is_deeper(rule, guard) if guard else None
        if is_deeper is None or guard is None:
            return None
        looks_outside = self._has_indented_rule and not is_deeper
        self._has_indented_rule = is_deeper
        if not looks_outside or self._is_same_as_no_rule(rule):
            return None
        effect = (
            "so it never fires" if is_dead else f"so it needs {function.quoted(guard.condition)}"
        )
        message = f"this rule is still in the block of line {function.line(guard)}, {effect}"
        advice = "outdenting ends no block: put a bare `WHEN Others` above this rule, or indent it"
        whole = function.source(rule.start, rule.end)
        indent = function.source(
            rule.start - function.section.position(rule.start)[1] + 1, rule.start
        )
        replacement = f"WHEN Others\n{indent}    {whole}"
        found = function.finding(rule, MISLEADING_INDENT, message, advice, replacement)
        return found._replace(is_dead=is_dead)

    def _is_same_as_no_rule(self, rule: tree.When) -> bool:
        """Whether it is the last rule, and gives what the function would give without it."""
        body = self._function.section.tree
        is_last = isinstance(body, tree.WhenRules) and rule is body.rules[-1]
        return is_last and not self._function.is_street and _gives_up(self._function, rule)


@function_check
def missing_final_rule(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
    """A street whose rules can run out, which leaves it to a shipped strategy."""
    body = function.section.tree
    if not isinstance(body, tree.WhenRules) or not function.is_street or function.has_own_default:
        return
    guard: Condition = ALWAYS
    for rule in body.rules:
        condition = logic.condition(rule.condition)
        if rule.action is None:
            guard = condition
        elif rule.action.kind != "set" and guard == condition == ALWAYS:
            return
    message = f"where no rule of `{function.section.name}` fires, the default bot plays"
    ending = "`WHEN Others Fold FORCE`" + (" below a bare `WHEN Others`" * (guard != ALWAYS))
    advice = f"to check or fold there instead, end with {ending}"
    yield function.finding(body.rules[-1], NO_FINAL_RULE, message, advice)
