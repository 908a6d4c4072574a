"""A formula's conditions as decision diagrams, looking inside the functions that they call.

What cannot be taken apart, or would take too long, becomes a subject that may have any value. That
can hide a proof, but never invents one.
"""

import math
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from ohscript.authoring.formula_parts import COMPARISONS, meaning_of
from ohscript.authoring.lint.diagrams import FALSE, TRUE, Diagram, Diagrams, TooLarge
from ohscript.authoring.lint.logic import MIRRORED
from ohscript.authoring.lint.special_cases import SpecialCases
from ohscript.authoring.lint.values import TRUTH, UNKNOWN, KnownValue, Values
from ohscript.game.moves import FLOP, RIVER, STREET_NAMES
from ohscript.language import Section, tree
from ohscript.ranges.starting_hands import HANDS
from ohscript.runtime.operators import EPSILON
from ohscript.runtime.program import Program
from ohscript.runtime.rules import Step, steps_of
from ohscript.runtime.standard import FALLBACKS

_MOST_DEPTH = 40
_LARGEST_NUMBER = 2**30  # far above it, EPSILON is lost in rounding
_STREETS = {f"Is{name.title()}": (street, street) for street, name in STREET_NAMES.items()}
_STREETS["IsPostflop"] = FLOP, RIVER


class Wanted(NamedTuple):
    """The values above `low` and up to `high`; with `inside` off, all others."""

    low: float
    high: float
    inside: bool = True

    def has(self, value: float) -> bool:
        return (self.low < value <= self.high) == self.inside


def _compared(operator: str, number: float) -> Wanted:
    """The values of x for which `x operator number` holds, with the language's tolerance."""
    if operator == "!=":  # which alone has none
        return Wanted(math.nextafter(number, -math.inf), number, False)
    low, high = number - EPSILON, math.nextafter(number + EPSILON, -math.inf)
    if operator == "==":
        return Wanted(low, high)
    return Wanted(-math.inf, low if operator in ("<", ">=") else high, operator in ("<", "<="))


_NOT_ZERO = _compared("!=", 0)


class ProgramLogic:
    def __init__(
        self, program: Program, diagrams: Diagrams, pinned: Collection[str], *, has_switches: bool
    ) -> None:
        """`pinned` names may have any value. So may, with `has_switches`, what an author sets to
        turn rules on and off: a function that is a constant, and a constant as a condition."""
        self._program, self._diagrams = program, diagrams
        self._pinned, self._has_switches = pinned, has_switches
        self._values, self._cases = Values(program), SpecialCases(program.definitions)
        self._subjects: dict[Hashable, int] = {"betround": 0, "isomaha": 1}
        self._conditions: dict[int, Diagram] = {}
        self._answers: dict[tuple[str, Wanted], Diagram] = {}
        self._depth = 0

    def on_streets(self, first: int, last: int) -> Diagram:
        return self._subject("betround", KnownValue(1, RIVER, True), Wanted(first - 1, last))

    def holds(self, section: Section, node: tree.Expression | None) -> Diagram:
        """No condition at all always holds."""
        if node is None:
            return TRUE
        if id(node) not in self._conditions:
            is_constant = self._values.of(section, node).constant is not None
            if self._has_switches and is_constant and section.text(node).lower() != "others":
                self._conditions[id(node)] = self._subject(id(node), TRUTH, _NOT_ZERO)
            else:
                self._conditions[id(node)] = self._is(section, node, _NOT_ZERO)
        return self._conditions[id(node)]

    def _is(self, section: Section, node: tree.Expression, wanted: Wanted) -> Diagram:
        """That the expression has a wanted value."""
        node, depth = tree.unbracketed(node), self._depth
        self._depth += 1
        try:
            found = self._taken_apart(section, node, wanted) if depth < _MOST_DEPTH else None
        except TooLarge:
            found = None
        self._depth = depth
        if found is not None:
            return found
        symbol = self._values.symbol(section, node)
        # Only a symbol's bounds are certain, and a pin need not keep to them.
        is_certain = symbol and symbol.name not in self._pinned
        known = self._values.of(section, node) if is_certain else UNKNOWN
        return self._subject(self._identity(section, node), known, wanted)

    def _taken_apart(
        self, section: Section, node: tree.Expression, wanted: Wanted
    ) -> Diagram | None:
        if (number := self._constant(section, node)) is not None:
            return int(wanted.has(number))
        if isinstance(node, tree.Ladder):
            return self._answer(section, steps_of(node), wanted)
        if isinstance(node, tree.Name) and (called := self._function(section, node)):
            key = called.name, wanted
            if key not in self._answers:
                # Stored first, for a function that calls itself, or turns out too large.
                self._answers[key] = self._subject(called.name, UNKNOWN, wanted)
                self._answers[key] = self._answer(called, self._program.steps(called.name), wanted)
            return self._answers[key]
        truth = self._truth(section, node)
        return truth if truth is None else self._diagrams.choice(truth, *map(wanted.has, (1, 0)))

    def _truth(self, section: Section, node: tree.Expression) -> Diagram | None:
        """For an expression that is 0 or 1, and has parts."""
        diagrams = self._diagrams
        match node:
            case tree.Prefix(operators=("!",)):
                return diagrams.opposite(self.holds(section, node.operand))
            case tree.Chain(operands, ("&&" | "||" as operator, *_)):
                join = diagrams.both if operator == "&&" else diagrams.either
                *parts, whole = [self.holds(section, operand) for operand in operands]
                for part in reversed(parts):
                    whole = join(part, whole)
                return whole
            case tree.Chain((left, right), (operator,)) if operator in COMPARISONS - {"~~"}:
                return self._comparison(section, left, operator, right)
            case tree.Name() if (key := self._key(section, node)) not in self._pinned:
                if key in _STREETS and key not in self._program.definitions:
                    return self.on_streets(*_STREETS[key])
                if key in self._program.lists and (hands := self._cases.hands(key)):
                    return self._holding(key, hands)
        return None

    def _comparison(
        self, section: Section, left: tree.Expression, operator: str, right: tree.Expression
    ) -> Diagram:
        mirrored = MIRRORED.get(operator, operator)
        if (number := self._constant(section, right)) is not None:
            return self._is(section, left, _compared(operator, number))
        if (number := self._constant(section, left)) is not None:
            return self._is(section, right, _compared(mirrored, number))
        # Two unknowns: the subject is their difference, taken in a fixed order.
        sides = [self._values.identity(self._identity(section, side)) for side in (left, right)]
        wanted = _compared(operator if sides[0] <= sides[1] else mirrored, 0)
        return self._subject(("difference", *sorted(sides)), UNKNOWN, wanted)

    def _holding(self, name: str, hands: frozenset[str]) -> Diagram:
        """Hero holds one of the 169 hands. In Omaha he holds several, so nothing is claimed."""
        diagrams, listed, was_in = self._diagrams, FALSE, False
        subject = self._subjects.setdefault("hero's hand", len(self._subjects))
        for place, hand in reversed(list(enumerate(HANDS))):
            if (hand in hands) != was_in:
                was_in = not was_in
                below = diagrams.at_most(subject, place) if place < len(HANDS) - 1 else TRUE
                listed = diagrams.choice(below, int(was_in), listed)
        is_omaha = self._subject("isomaha", TRUTH, _NOT_ZERO)
        if "isomaha" in self._pinned or "isomaha" in self._program.definitions:
            is_omaha = TRUE
        return diagrams.choice(is_omaha, self._subject(name, TRUTH, _NOT_ZERO), listed)

    def _answer(self, section: Section, steps: Sequence[Step], wanted: Wanted) -> Diagram:
        """That a list of rules gives a wanted value. Without an answer it gives 0."""
        diagrams, block, answers = self._diagrams, TRUE, []
        for step in steps:
            condition, result = self.holds(section, step.condition), step.result
            if step.kind == "guard":
                block = condition
            elif step.kind != "set":
                answers.append(
                    (diagrams.both(block, condition), self._gives(section, result, wanted))
                )
        whole = int(wanted.has(0))
        for fires, gives in reversed(answers):
            whole = diagrams.choice(fires, gives, whole)
        return whole

    def _gives(
        self, section: Section, result: tree.WhenAction | tree.Expression | None, wanted: Wanted
    ) -> Diagram:
        if result is None:  # an alternative of an OR
            return int(wanted.has(1))
        if not isinstance(result, tree.WhenAction):
            return self._is(section, result, wanted)
        if result.kind.startswith("raise_by"):
            return self._subject(id(result), UNKNOWN, wanted)
        return self._is(section, result.value, wanted)

    def _subject(self, identity: Hashable, known: KnownValue, wanted: Wanted) -> Diagram:
        subject, ends = self._subjects.setdefault(identity, len(self._subjects)), []
        for limit in wanted[:2]:
            if limit < known.low or limit == -math.inf or limit >= known.high:
                ends.append(int(limit >= known.high))
            else:
                whole = math.floor(limit) if known.whole else limit
                ends.append(self._diagrams.at_most(subject, whole))
        return self._diagrams.between(ends[0], ends[1], inside=wanted.inside)

    def _key(self, section: Section, node: tree.Name) -> str:
        return self._program.names.target(self._program.key_in(section, node.name))

    def _function(self, section: Section, node: tree.Name) -> Section | None:
        """The function of that name, if its text says what it gives."""
        program, key = self._program, self._key(section, node)
        called = program.definitions.get(key)
        if called is None or called.kind != "function" or called.role in FALLBACKS:
            return None
        if key in program.broken or key in self._pinned:
            return None
        steps = program.steps(key)
        is_plain = len(steps) == 1 and steps[0].kind == "arm"
        is_setting = not steps or (is_plain and self._is_constant(called, steps[0].result))
        return None if is_setting and self._has_switches else called

    def _is_constant(self, section: Section, node: tree.Node | None) -> bool:
        names = (part for part in tree.walk(node) if isinstance(part, tree.Name))
        return all(self._values.of(section, name).constant is not None for name in names)

    def _constant(self, section: Section, node: tree.Expression) -> float | None:
        node = tree.unbracketed(node)
        if isinstance(node, tree.Name) and (called := self._function(section, node)):
            body = called.tree
            if body is None or isinstance(body, tree.WhenRules | tree.Watches):
                return None
            section, node = called, tree.unbracketed(body)
        is_simple = isinstance(node, tree.Number | tree.Name | tree.Prefix)
        number = self._values.of(section, node).constant if is_simple else None
        return number if number is not None and abs(number) < _LARGEST_NUMBER else None

    def _identity(self, section: Section, node: tree.Expression) -> Hashable:
        """Equal for two expressions only if they have the same value all through a decision."""
        node, labels = tree.unbracketed(node), list[Hashable]()
        for part in tree.walk(node):
            if isinstance(part, tree.Name):
                if not self._is_steady(key := self._key(section, part)):
                    return id(node)
                labels.append(key)
            elif isinstance(part, tree.Number):
                labels.append(part.value)
            elif isinstance(part, tree.Ladder):
                labels.append(("?", len(part.values)))
            elif isinstance(part, tree.Power):
                labels.append(("**", part.prefixes))
            elif isinstance(part, tree.Prefix):
                labels.append(("prefix", part.operators))
            elif isinstance(part, tree.Chain):
                labels.append(("chain", part.operators))
        return labels[0] if isinstance(node, tree.Name) else tuple(labels)

    def _is_steady(self, key: str) -> bool:
        """Variables, memory and some random symbols may change between two reads."""
        meaning = meaning_of(self._program, key)
        if meaning and meaning.kind == "multiplexer":
            return all(map(self._is_steady, meaning.uses))
        return bool(meaning and meaning.kept)
