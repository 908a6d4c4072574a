"""Proves that no decision can come to a rule, from its own function and all that call it.

It works down from the functions that a decision starts at, and gathers for each function the
condition under which it is called. A rule is dead if that, its own condition and the failing of
the rules above it can never hold together. Where a condition grows too large, a part is left out,
which makes more seem possible and so claims nothing false.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import reduce
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate
from operator import or_
from typing import Literal, NamedTuple

from ohscript.authoring.lint.diagrams import FALSE, TRUE, Diagram, Diagrams, TooLarge
from ohscript.authoring.lint.program_logic import ProgramLogic
from ohscript.language import Section, tree
from ohscript.language.lexer import quoted
from ohscript.runtime import standard
from ohscript.runtime.program import Program
from ohscript.runtime.rules import Firing, Step

_MOST_STEPS = 200_000
_MOST_STEPS_FOR_A_CONDITION, _MOST_STEPS_FOR_A_PATH = 250, 5000
_MOST_CALLERS_NAMED = 3


class DeadRule(NamedTuple):
    cause: Literal["function", "block", "rule"]  # which of them nothing comes to
    reason: str


class _ReadStep(NamedTuple):
    """Each condition is for a decision that has come as far as the step."""

    fires: Diagram  # holds at least whenever it fires
    answers: Diagram  # holds only where it ends its function
    calls: list[tuple[str, Diagram]]
    subjects: int


def dead_rules(
    program: Program, pinned: Collection[str] = (), *, has_switches: bool = False
) -> dict[Firing, DeadRule]:
    """Among the functions that play reads. See `ProgramLogic` for the arguments."""
    return _Walk(program, pinned, has_switches).dead


def _has_rules(steps: list[Step]) -> bool:
    return any(step.condition is not None for step in steps)


class _Walk:
    def __init__(self, program: Program, pinned: Collection[str], has_switches: bool) -> None:
        self._program, self._diagrams = program, Diagrams(_MOST_STEPS, _MOST_STEPS_FOR_A_CONDITION)
        self._logic = ProgramLogic(program, self._diagrams, pinned, has_switches=has_switches)
        self.dead: dict[Firing, DeadRule] = {}
        reachable = program.reachable()
        functions = [
            key
            for key, meaning in reachable.items()
            if meaning.kind == "function" and key not in program.broken
        ]
        self._called = dict.fromkeys(functions, FALSE)  # by function, when it is
        self._callers: dict[str, dict[str, None]] = {key: {} for key in functions}
        self._start(reachable.keys() - self._called.keys())
        sections = [program.section_named(function) for function in self._callers_first()]
        self._subjects: dict[str, int] = {}  # by function, all that it and its callees ask about
        read = {}
        for section in reversed(sections):
            steps = self._read(section)
            # A plain expression has no rules to choose between, so it matters only for its calls.
            if any(step.calls for step in steps) or _has_rules(program.steps(section.name)):
                read[section] = steps
                self._subjects[section.name] = reduce(or_, (step.subjects for step in steps), 0)
        self._diagrams.most_at_once = _MOST_STEPS_FOR_A_PATH
        for section in reversed(read):
            self._walk(section, read[section])

    def _start(self, other_names: Collection[str]) -> None:
        """Marks the functions that are called by something other than a function's text."""
        program, streets = self._program, standard.STREET_FUNCTIONS
        anytime = [
            program.key_of(role) for role in standard.DECIDING if role not in streets.values()
        ]
        anytime += program.redefined
        written = {key for name in self._called for key in program.names_read_by(name)}
        for name in other_names:
            is_street = name in program.street_keys.values() and name not in written
            if not is_street and not program.meaning(name).alias:
                anytime += program.names_read_by(name)
        for street, key in program.street_keys.items():
            first = key if key in self._called else standard.FALLBACKS[streets[street]]
            if first in self._called:
                self._called[first] = self._logic.on_streets(street, street)
        for key in anytime:
            if (key := program.names.target(key)) in self._called:
                self._called[key] = TRUE

    def _callers_first(self) -> list[str]:
        program = self._program
        for caller in self._called:
            for key in map(program.names.target, program.names_read_by(caller)):
                if key in self._called:
                    self._callers[key][caller] = None
        sorter = TopologicalSorter(self._callers)
        with suppress(CycleError):  # functions in or below a circle are left out, unproved
            sorter.prepare()
        order: list[str] = []
        while ready := sorter.get_ready():
            order += ready
            sorter.done(*ready)
        return order

    def _and(self, known: Diagram, more: Diagram, *, holds: bool = True) -> Diagram:
        """`known` alone, if both are too large."""
        try:
            return self._diagrams.choice(more, *((known, FALSE) if holds else (FALSE, known)))
        except TooLarge:
            return known

    def _can_hold(self, first: Diagram, second: Diagram) -> bool:
        try:
            return self._diagrams.overlap(first, second)
        except TooLarge:
            return True

    def _about(self, subjects: int, diagram: Diagram) -> Diagram:
        """Drops what is known of subjects that nothing further asks about, to stay small."""
        try:
            return self._diagrams.about(subjects, diagram)
        except TooLarge:
            return diagram

    def _read(self, section: Section) -> list[_ReadStep]:
        """After the functions that it calls have been read."""
        read, block = [], TRUE
        for step in self._program.steps(section.name):
            condition = self._logic.holds(section, step.condition)
            around = TRUE if step.kind == "guard" else block
            block = condition if step.kind == "guard" else block
            try:
                fires = answers = self._diagrams.both(around, condition)
            except TooLarge:
                fires, answers = condition, FALSE
            calls = [*self._calls_in(section, step.condition, around)]
            calls += self._calls_in(section, step.result, fires)
            subjects = self._diagrams.subjects(fires)
            for key, when in calls:
                subjects |= self._diagrams.subjects(when) | self._subjects.get(key, 0)
            is_answer = step.kind not in ("guard", "set")
            read.append(_ReadStep(fires, answers if is_answer else FALSE, calls, subjects))
        if (fallback := standard.FALLBACKS.get(section.role)) in self._called:
            read.append(_ReadStep(TRUE, FALSE, [(fallback, TRUE)], self._subjects.get(fallback, 0)))
        return read

    def _walk(self, section: Section, read: list[_ReadStep]) -> None:
        """After the functions that call it have been walked."""
        name, steps = section.name, self._program.steps(section.name)
        ahead = [*accumulate((step.subjects for step in reversed(read)), or_, initial=0)][::-1]
        # Before each step: that the function is called, and that no rule has answered yet.
        running, guard = [self._called[name]], None
        for index, (fires, answers, calls, _) in enumerate(read):
            before = running[-1]
            if index < len(steps):
                guard = None if steps[index].kind == "guard" else guard
                if not self._can_hold(before, fires):
                    self.dead[name, index] = self._why(section, index, guard, fires, running)
                guard = index if steps[index].kind == "guard" else guard
            for key, when in calls:
                self._add_call(key, before, when)
            running.append(self._about(ahead[index + 1], self._and(before, answers, holds=False)))

    def _add_call(self, key: str, before: Diagram, when: Diagram) -> None:
        if self._called[key] == TRUE:
            return
        subjects = self._subjects.get(key, 0)
        at_call = self._and(self._about(subjects | self._diagrams.subjects(when), before), when)
        try:
            self._called[key] = self._diagrams.either(
                self._about(subjects, at_call), self._called[key]
            )
        except TooLarge:
            self._called[key] = TRUE

    def _calls_in(
        self, section: Section, root: tree.Node | None, when: Diagram
    ) -> Iterator[tuple[str, Diagram]]:
        """Each call of a function, and when it is made. AND, OR and `?:` may skip a part."""
        program, logic = self._program, self._logic
        names = (node for node in tree.walk(root) if isinstance(node, tree.Name))
        keys = {id(n): program.names.target(program.key_in(section, n.name)) for n in names}
        pending = (
            [(root, when)] if root and not self._subjects.keys().isdisjoint(keys.values()) else []
        )
        while pending:
            node, when = pending.pop()
            if isinstance(node, tree.Name):
                if keys[id(node)] in self._subjects:
                    yield keys[id(node)], when
            elif isinstance(node, tree.Ladder):
                for condition, value in zip(node.conditions, node.values, strict=True):
                    holds = logic.holds(section, condition)
                    pending += (condition, when), (value, self._and(when, holds))
                    when = self._and(when, holds, holds=False)
                pending.append((node.otherwise, when))
            elif isinstance(node, tree.Chain) and node.operators[0] in ("&&", "||"):
                for operand in node.operands[:-1]:
                    pending.append((operand, when))
                    goes_on = node.operators[0] == "&&"
                    when = self._and(when, logic.holds(section, operand), holds=goes_on)
                pending.append((node.operands[-1], when))
            else:
                pending += ((child, when) for child in tree.children(node))

    def _why(
        self,
        section: Section,
        index: int,
        guard: int | None,
        fires: Diagram,
        running: list[Diagram],
    ) -> DeadRule:
        steps = self._program.steps(section.name)

        def line(index: int) -> int:
            return section.position(steps[index].start)[0]

        name, own = section.name, self._logic.holds(section, steps[index].condition)
        if running[0] == FALSE:
            return DeadRule("function", f"no decision gets as far as a call of {name}")
        if guard is not None and (name, guard) in self.dead:
            return DeadRule("block", f"the block of line {line(guard)} is never entered")
        if own == FALSE:
            return DeadRule("rule", f"{self._failing(section, index, TRUE)} can never hold")
        if guard is not None and fires == FALSE:
            return DeadRule("rule", f"it contradicts its block, that of line {line(guard)}")
        lost = (n for n, before in enumerate(running) if not self._can_hold(before, fires))
        if last := next(lost, len(running) - 1):
            winner = f"line {line(last - 1)}{' or one above it' if last > 1 else ''}"
            return DeadRule("rule", f"whenever it could fire here, {winner} has answered")
        *callers, more = [*self._callers[name], ""][: _MOST_CALLERS_NAMED + 1]
        by = f" by {', '.join(callers)}{' and others' if more else ''}" if callers else ""
        term = self._failing(section, index, running[0])
        return DeadRule("rule", f"{term} never holds when {name} is called{by}")

    def _failing(self, section: Section, index: int, known: Diagram) -> str:
        """The term of a rule's AND that cannot hold beside `known`, or else all its condition."""
        condition = self._program.steps(section.name)[index].condition
        if condition is None:
            return "its block's condition"
        bare = tree.unbracketed(condition)
        terms = bare.operands if isinstance(bare, tree.Chain) and bare.operators[0] == "&&" else ()
        failing = (t for t in terms if not self._can_hold(known, self._logic.holds(section, t)))
        return quoted(section.text(next(failing, condition)))
