"""How far one decision is from meeting some needs, and which comparisons stand in the way.

A need that is met is at distance 0. A failed comparison is at most 1 away, and less as its sides
draw closer. An AND adds up its failed terms and an OR takes its nearest, also inside the functions
that a term calls. So a hand that gets one more term right is nearer, though its rule still fails.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ohscript.analysis.find.needs import Calls, Need, Uncalled, Unmet
from ohscript.authoring.explain.evidence import compiled_alone, result_of
from ohscript.errors import LimitError
from ohscript.language import tree
from ohscript.runtime.frame import Frame
from ohscript.runtime.operators import Place
from ohscript.runtime.rules import Step, steps_of

IMPOSSIBLE = 1000.0

_MOST_FUNCTIONS_DEEP = 4
_ONE_CALL_AWAY = 0.1
_LEAST_MISS = 0.25
_COMPARISONS = frozenset(("<", "<=", ">", ">=", "==", "!=", "~~"))


class Obstacle(NamedTuple):
    """A term that cannot be taken apart any further, and the values that it compared."""

    function: str
    node: tree.Expression
    sides: tuple[float, ...] = ()


class Gap(NamedTuple):
    distance: float
    obstacles: tuple[Obstacle, ...] = ()
    unmet: Unmet = ()

    def plus(self, other: "Gap") -> "Gap":
        if not other.distance:
            return self
        return Gap(self[0] + other[0], self[1] + other[1], self[2] + other[2])


NO_GAP, _NO_WAY = Gap(0), Gap(IMPOSSIBLE)
CompiledTerms = dict[Place, Callable[[Frame], float]]


def _nearest(gaps: Iterable[Gap]) -> Gap:
    return min(gaps, key=lambda gap: gap.distance, default=_NO_WAY)


class Gauge:
    """Measures one decided turn. It evaluates the terms that the decision skipped."""

    def __init__(self, frame: Frame, calls: Calls, compiled: CompiledTerms) -> None:
        self._frame, self._program = frame, frame.program
        self._calls, self._compiled = calls, compiled
        self.fired = dict.fromkeys(frame.trail)  # a copy, since evaluating more adds to the trail
        self._reached = {function: NO_GAP for function, _ in self.fired}
        self._gaps: dict[tuple[str, int, int, bool], Gap] = {}

    def gap(self, needs: Iterable[Need], limit: float = float("inf")) -> Gap:
        """It stops adding once the distance is above `limit`."""
        total = NO_GAP
        for need in needs:
            gap = _NO_WAY
            for function, node, wanted in need.terms:
                gap = min(gap, self._term(function, node, wanted, 0), key=lambda g: g.distance)
                if not gap.distance:
                    break
            else:
                total = total.plus(Gap(gap.distance, gap.obstacles, (need,)))
                if total.distance > limit:
                    break
        return total

    def gap_to_call(self, function: str) -> Gap:
        if function not in self._reached:
            best = self._reached[function] = _NO_WAY  # for functions that call each other
            calls = self._calls.to(function)
            for caller, needs in calls:
                gap = Gap(_ONE_CALL_AWAY).plus(self.gap_to_call(caller) if caller else NO_GAP)
                if gap.distance < best.distance:
                    best = _nearest((best, gap.plus(self.gap(needs, best[0] - gap[0]))))
            if len(calls) > 1 and best.unmet:
                best = best._replace(unmet=(Uncalled(function, best.unmet),))
            self._reached[function] = best
        return self._reached[function]

    def _value(self, function: str, node: tree.Expression) -> float | None:
        """None if it cannot be evaluated here."""
        node = tree.unbracketed(node)
        if isinstance(node, tree.Number):
            return node.value
        place, trace = (function, node.start, node.end), self._frame.trace
        if place not in trace:
            if place not in self._compiled:
                self._compiled[place] = compiled_alone(self._program, function, node)
            try:
                self._compiled[place](self._frame)
            except LimitError:
                return None
        return trace[place]

    def _term(self, function: str, node: tree.Expression, wanted: bool, depth: int) -> Gap:
        node = tree.unbracketed(node)
        value = self._value(function, node)
        if value is None:
            return Gap(1, (Obstacle(function, node),))
        if bool(value) == wanted:
            return NO_GAP
        key = function, node.start, node.end, wanted
        if key not in self._gaps:
            self._gaps[key] = _NO_WAY  # for a term that depends on itself
            gap = self._failed(function, node, wanted, depth)
            self._gaps[key] = gap if gap.distance else Gap(1, (Obstacle(function, node),))
        return self._gaps[key]

    def _failed(self, function: str, node: tree.Expression, wanted: bool, depth: int) -> Gap:
        """No gap at all means that the term has no parts to blame."""
        match node:
            case tree.Number():
                return _NO_WAY
            case tree.Name():
                return self._name(function, node, wanted, depth)
            case tree.Prefix(operators=("!",)):
                return self._term(function, node.operand, not wanted, depth)
            case tree.Ladder():
                return self._answer(function, steps_of(node), wanted, depth)
            case tree.Chain(operators=("&&" | "||" as operator, *_)):
                gaps = (self._term(function, part, wanted, depth) for part in node.operands)
                if wanted != (operator == "&&"):
                    return _nearest(gaps)
                total = NO_GAP
                for gap in gaps:
                    total = total.plus(gap)
                return total
            case tree.Chain(operators=(operator,)) if operator in _COMPARISONS:
                left, right = (self._value(function, side) or 0.0 for side in node.operands)
                apart = abs(left - right)
                if apart < float("inf") and not self._names_no_chair(function, node):
                    share = apart / (apart + 1 + min(abs(left), abs(right)))
                    distance = _LEAST_MISS + (1 - _LEAST_MISS) * share
                    return Gap(distance, (Obstacle(function, node, (left, right)),))
        return NO_GAP

    def _names_no_chair(self, function: str, node: tree.Chain) -> bool:
        """As `pt_vpip_raischair` with no raiser. Its 0 is not near anything."""
        section, targets = self._program.section_named(function), self._frame.targets
        names = (side.name for side in node.operands if isinstance(side, tree.Name))
        keys = (self._program.key_in(section, name) for name in names)
        return any(
            self._program.meaning(key).kind == "multiplexer" for key in keys if key not in targets
        )

    def _name(self, function: str, node: tree.Name, wanted: bool, depth: int) -> Gap:
        frame, program = self._frame, self._program
        key = program.key_in(program.section_named(function), node.name)
        while key in frame.targets:
            key = frame.targets[key]
        meaning = program.meaning(key)
        if key in frame.given and meaning.kind == "function":
            return _NO_WAY
        if key in program.broken or (meaning.symbol and meaning.symbol.value is not None):
            return _NO_WAY
        if meaning.kind == "function" and depth < _MOST_FUNCTIONS_DEEP:
            return self._answer(key, program.steps(key), wanted, depth + 1)
        if meaning.kind == "variable" and wanted:
            return self._setting(key.lower())
        return NO_GAP

    def _answer(self, function: str, steps: Sequence[Step], wanted: bool, depth: int) -> Gap:
        """The easiest way for a list of rules to come out true, or false."""

        def holding(node: tree.Expression | None, wanted: bool) -> Gap:
            if node is None:
                return NO_GAP if wanted else _NO_WAY
            return self._term(function, node, wanted, depth)

        best, passing, block = _NO_WAY, NO_GAP, None
        for step in steps:
            if passing.distance >= best.distance:
                return best
            if step.kind == "guard":
                block = step.condition
            elif step.kind != "set":
                gap = passing.plus(holding(block, True)).plus(holding(step.condition, True))
                if gap.distance < best.distance:
                    best = _nearest((best, gap.plus(holding(result_of(step), wanted))))
                skipping = _nearest((holding(block, False), holding(step.condition, False)))
                passing = passing.plus(skipping)
        return best if wanted else _nearest((best, passing))

    def _setting(self, variable: str) -> Gap:
        """The nearest that a rule came to setting it, at this turn or an earlier one."""
        frame, gauges = self._frame, [self]
        for place, turn in enumerate(frame.earlier):
            earlier = frame.earlier[:place]
            again = Frame(frame.program, frame.start, earlier, turn.state, turn.given, False, True)
            again.trail += turn.trail
            gauges.append(Gauge(again, self._calls, self._compiled))
        gap = _nearest(
            gauge.gap_to_call(function).plus(gauge.gap(needs))
            for function, needs in self._calls.setters.get(variable, ())
            for gauge in gauges
        )
        return gap._replace(unmet=())
