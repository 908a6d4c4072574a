"""Rules that never fire because of where they stand, and blocks that are not what they seem."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ohscript.authoring.lint.function import Function
from ohscript.authoring.lint.logic import ALWAYS, NEVER, Case, Condition, Logic, junction
from ohscript.errors import Diagnostic
from ohscript.language import tree

# In a function of more than 500 rules, each is held against only the nearest before it.
MAX_PAIRS = 500 * 500


class _Earlier(NamedTuple):
    condition: Condition
    node: tree.Expression
    result: tree.Node


def _winner(logic: Logic, cases: list[Case], earlier: deque[_Earlier]) -> _Earlier | None:
    """The first of the earlier rules that holds in all of `cases`."""
    return next((rule for rule in earlier if cases and logic.implies(cases, rule.condition)), None)


def _window(count: int) -> deque[_Earlier]:
    return deque(maxlen=max(5, MAX_PAIRS // count))


def dead_arms(function: Function, logic: Logic) -> Iterator[Diagnostic]:
    for ladder in (node for node in function.nodes if isinstance(node, tree.Ladder)):
        earlier = _window(len(ladder.conditions))
        first_with: dict[int, tree.Expression] = {}
        for node, result in zip(ladder.conditions, ladder.values, strict=True):
            condition = logic.condition(node)
            # A leading `1 ? v :` or `0 ? v :` is a switch.
            if condition in (ALWAYS, NEVER):
                continue
            first = first_with.setdefault(function.identity(node), node)
            if first is not node:
                message = f"this arm is never taken: line {function.line(first)} tests the same"
                advice = "if it was pasted, change the condition; otherwise remove the arm"
                yield function.finding(node, "repeated-condition", message, advice)
            elif winner := _winner(logic, logic.cases(condition), earlier):
                yield from _shadowed(function, node, result, winner, "this arm is never taken")
            earlier.append(_Earlier(condition, node, result))


def _shadowed(
    function: Function, node: tree.Expression, result: tree.Node, winner: _Earlier, verdict: str
) -> Iterator[Diagnostic]:
    line = function.line(winner.node)
    message = f"{verdict}: whenever it holds, {function.shown(winner.node)} on line {line} has won"
    advice = f"move it above line {line}, or narrow the condition there"
    if function.identity(result) == function.identity(winner.result):
        advice = "both give the same result: remove this one, unless it was meant to differ"
    yield function.finding(node, "shadowed-rule", message, advice)


def dead_rules(function: Function, logic: Logic) -> Iterator[Diagnostic]:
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
            opener = f"{function.shown(blocks.guard)} on line {function.line(blocks.guard)}"
            message = f"this rule never fires: it contradicts {opener}, whose block it is in"
            advice = "move it to another block, or end that one with a bare `WHEN Others`"
            yield function.finding(rule.condition, "contradiction", message, advice)
        elif winner and not _is_safety_net(function, rule, own):
            verdict = "this rule never fires"
            yield from _shadowed(function, rule.condition, rule.action, winner, verdict)
        # `WHEN 1 RETURN ...` on top is a switch, unlike `WHEN Others`.
        is_switch = own == ALWAYS and function.text(rule.condition).lower() in ("1", "true")
        if rule.action.kind != "set" and not is_switch:
            earlier.append(_Earlier(condition, rule.condition, rule.action))


def _is_safety_net(function: Function, rule: tree.When, condition: Condition) -> bool:
    """A `WHEN Others` that gives up is written whether or not anything can reach it."""
    return condition == ALWAYS and _gives_up(function, rule)


def _gives_up(function: Function, rule: tree.When) -> bool:
    if rule.action is None or rule.action.kind not in ("fixed", "return"):
        return False
    is_fold = function.text(rule.action.value).lower() in ("fold", "beep")
    return is_fold or function.value(rule.action.value).constant == 0


class _Blocks:
    """Follows the indentation of one function's rules."""

    def __init__(self, function: Function, logic: Logic) -> None:
        self._function = function
        self._logic = logic
        self.guard: tree.When | None = None
        self._has_indented_rule = False

    def _is_deeper(self, rule: tree.When, other: tree.When) -> bool | None:
        """None if the answer hangs on a single blank or on the width of a tab."""
        leads = []
        for node in (rule, other):
            column = self._function.section.position(node.start)[1]
            if column > 200:
                return None
            leads.append(self._function.source(max(0, node.start - column + 1), node.start))
        if any(lead.strip() for lead in leads):
            return None
        steps = [len(leads[0].expandtabs(tab)) - len(leads[1].expandtabs(tab)) for tab in (4, 8)]
        return True if min(steps) >= 2 else False if max(steps) <= 0 else None

    def _real_guard(self) -> tree.When | None:
        is_real = self.guard and self._logic.condition(self.guard.condition) != ALWAYS
        return self.guard if is_real else None

    def opened(self, rule: tree.When) -> Iterator[Diagnostic]:
        function, logic, outer = self._function, self._logic, self._real_guard()
        self.guard, self._has_indented_rule = rule, False
        if outer and self._is_deeper(rule, outer):
            cases = logic.cases(logic.condition(rule.condition))
            around = logic.condition(outer.condition)
            # Two blocks that exclude each other were not meant to nest, whatever the margin says.
            can_nest = logic.cases(junction(True, (around, logic.condition(rule.condition))))
            if can_nest and not logic.implies(cases, around):
                line = function.line(outer)
                message = f"blocks do not nest: this one ends that of line {line}, and ignores it"
                advice = f"repeat {function.shown(outer.condition)} here with AND, or outdent this"
                yield function.finding(rule, "misleading-indent", message, advice)

    def outdented(self, rule: tree.When, *, is_dead: bool) -> Diagnostic | None:
        function, guard = self._function, self._real_guard()
        is_deeper = self._is_deeper(rule, guard) if guard else None
        if is_deeper is None or guard is None:
            return None
        looks_outside = self._has_indented_rule and not is_deeper
        self._has_indented_rule = is_deeper
        if not looks_outside or self._ends_alike(rule):
            return None
        effect = (
            "so it never fires" if is_dead else f"so it needs {function.shown(guard.condition)}"
        )
        message = f"this rule is still in the block of line {function.line(guard)}, {effect}"
        advice = "outdenting ends no block: put a bare `WHEN Others` above this rule, or indent it"
        whole = function.source(rule.start, rule.end)
        lead = function.source(
            rule.start - function.section.position(rule.start)[1] + 1, rule.start
        )
        replacement = f"WHEN Others\n{lead}    {whole}"
        return function.finding(rule, "misleading-indent", message, advice, replacement)

    def _ends_alike(self, rule: tree.When) -> bool:
        """Whether it is a last rule that gives what running off the end gives."""
        body = self._function.section.tree
        is_last = isinstance(body, tree.WhenRules) and rule is body.rules[-1]
        return is_last and not self._function.falls_back and _gives_up(self._function, rule)


def open_ends(function: Function, logic: Logic) -> Iterator[Diagnostic]:
    """A street whose rules can run out, with no default bot behind it."""
    body = function.section.tree
    if not isinstance(body, tree.WhenRules) or not function.is_street or function.falls_back:
        return
    guard: Condition = ALWAYS
    for rule in body.rules:
        condition = logic.condition(rule.condition)
        if rule.action is None:
            guard = condition
        elif rule.action.kind != "set" and guard == condition == ALWAYS:
            return
    if logic.condition(body.rules[-1].condition) == ALWAYS and _gives_up(function, body.rules[-1]):
        return
    message = f"where no rule of `{function.section.name}` fires, even the nuts check or fold"
    ending = "`WHEN Others Fold FORCE`" + (" below a bare `WHEN Others`" * (guard != ALWAYS))
    yield function.finding(
        body.rules[-1], "no-final-rule", message, f"to say so, end with {ending}"
    )
