"""What the user asks for, as goals that a search can steer towards."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from ohscript.analysis.coverage import rule_coverage
from ohscript.analysis.find.needs import Need, needs_of_text, needs_to_fire
from ohscript.authoring import lint
from ohscript.authoring.explain.why_not import rule_on_line
from ohscript.authoring.lint.reach import dead_rules
from ohscript.authoring.spot_tests.expectations import read_actions
from ohscript.errors import Error, FormulaError
from ohscript.game.state import GameState
from ohscript.language import tree
from ohscript.runtime import standard
from ohscript.runtime.decision import Decision
from ohscript.runtime.program import Program
from ohscript.runtime.rules import RAN_OFF_THE_END, Firing, Rule, Step, rule_at
from ohscript.runtime.wording import ALL_IN, error_line

_ANY_SPOT = "AhKh on Qh7h2c, facing 3"
_PASSIVE = frozenset(("fold", "check", "nothing"))


class Goal(NamedTuple):
    firing: Firing | None  # None if any rule will do
    needs: list[Need]  # apart from its function's being called
    rule: Rule | None = None


class Question:
    """With neither a line, a condition nor an action, it asks for every rule of the bot's file."""

    def __init__(
        self,
        program: Program,
        line: int | None,
        file: str,
        where: str | None,
        action: str | None,
        given: Mapping[str, float] | None = None,
    ) -> None:
        self.program, self.where, self.action = program, where, action
        self.is_for_every_rule = line is None and where is None and action is None
        self.is_for_any_rule = line is None and not self.is_for_every_rule
        self.where_needs = [] if where is None else self._read_where(where)
        actions = None if action is None else _read_action(action)
        shared = [*self.where_needs, *self._implied_by(actions)]
        # The rules that no decision can come to, and why.
        self.unplayed: dict[Firing, tuple[Rule, str]] = {}
        self._played = program.reachable().keys()
        self._dead = dead_rules(program, program.pins(given))
        if line is not None:
            self.goals = list(self._on_line(line, file, shared))
        elif self.is_for_every_rule:
            self.goals = list(self._every_rule())
        else:
            self.goals = [Goal(None, shared), *self._deciding_rules(actions, shared)]

    def is_played_in(self, decision: Decision) -> bool:
        """Whether the decision is the action asked for."""
        return self.action is None or read_actions(self.action, decision.state).is_met_by(decision)

    def why_dead(self, firing: Firing) -> str | None:
        """What `check` says of a rule that it marks as dead. It knows some facts of poker, such as
        that a nut flush draw is a flush draw, which the proofs across functions do not."""
        section, steps = self.program.definitions[firing[0]], self.program.steps(firing[0])
        condition = steps[firing[1]].condition
        if condition is None or section.offset is None:
            return None
        starts = (section.offset + node.start for node in (steps[firing[1]], condition))
        return next(filter(None, (self._linted.get((section.file, at)) for at in starts)), None)

    @cached_property
    def _linted(self) -> dict[tuple[str, int], str]:
        findings = lint.check(self.program, quick=True)
        return {(found.file, found.start): found.message for found in findings if found.is_dead}

    def _read_where(self, where: str) -> list[Need]:
        try:
            return needs_of_text(self.program, where)
        except FormulaError as error:
            raise Error(f"the condition `{where[:100]}` is faulty: {error_line(error)}") from None

    def _implied_by(self, actions: frozenset[str] | None) -> list[Need]:
        if actions and actions <= {"check"}:
            return needs_of_text(self.program, "call = 0")
        if actions and actions <= {"fold", "call"}:
            return needs_of_text(self.program, "call > 0")
        return []

    def _on_line(self, line: int, file: str, shared: list[Need]) -> Iterator[Goal]:
        section, path = rule_on_line(self.program, line, file)
        steps, index = path[-1]
        rule, counting = rule_at(section, steps[index]), self.program.definitions[section.name]
        if counting is not section:
            place = f"{counting.file}:{counting.line}"
            reason = f"{section.name} is defined again at {place}, and that counts"
            self.unplayed[section.name, index] = rule, reason
        elif self._is_played(rule, (section.name, path[0][1])):
            needs = [need for level in path for need in needs_to_fire(section.name, *level)]
            yield Goal((section.name, path[0][1]), [*needs, *shared], rule)

    def _every_rule(self) -> Iterator[Goal]:
        program = self.program
        counted = {count.rule.function for count in rule_coverage(program, {})}
        bot = program.files[-1].definitions if program.files else {}
        # A bot that only stands on its libraries is asked about theirs.
        for name, section in (bot if counted & bot.keys() else program.definitions).items():
            steps = program.steps(name) if section.kind == "function" else []
            if name in counted or any(step.condition for step in steps):
                for index in range(len(steps)):
                    if self._is_played(rule := program.rule(name, index), (name, index)):
                        yield Goal((name, index), needs_to_fire(name, steps, index), rule)

    def _is_played(self, rule: Rule, firing: Firing) -> bool:
        if rule.function in self.program.broken:
            self.unplayed[firing] = rule, f"{rule.function} has an error, so its rules are not run"
        elif rule.function not in self._played:
            self.unplayed[firing] = rule, f"nothing that plays calls {rule.function}"
        elif firing in self._dead:
            self.unplayed[firing] = rule, f"it can never fire: {self._dead[firing].reason}"
        return firing not in self.unplayed

    def _deciding_rules(self, actions: frozenset[str] | None, shared: list[Need]) -> Iterator[Goal]:
        """Each rule that may end in the action, so that rare ways to it are tried too."""
        program = self.program
        pending = [key for _, key in program.action_functions]
        if not program.is_oh_script:
            pending += [*program.street_keys.values(), *standard.FALLBACKS.values()]
        for name in pending:
            if name not in program.definitions or program.definitions[name].kind != "function":
                continue
            steps = program.steps(name)
            for index, step in enumerate(steps):
                if (name, index) in self._dead:
                    continue
                handed_to = program.link(name, index).hands_to
                if handed_to in program.definitions:
                    pending += {handed_to}.difference(pending)
                elif step.kind not in ("guard", "set") and _may_play(step, actions):
                    yield Goal((name, index), [*needs_to_fire(name, steps, index), *shared])
            is_open = steps and steps[-1].condition is not None
            # Where no rule answers, the default bot may play anything.
            if is_open and (actions is None or actions & _PASSIVE or program.open_streets):
                ending = needs_to_fire(name, steps, len(steps))
                yield Goal((name, RAN_OFF_THE_END), [*ending, *shared])


def _read_action(text: str) -> frozenset[str] | None:
    """The kinds of action that it names, unless it names them by what they are not."""
    expected = read_actions(text, GameState.parse(_ANY_SPOT))
    return None if expected.negated else frozenset(choice.action for choice in expected.choices)


def _may_play(step: Step, actions: frozenset[str] | None) -> bool:
    result = step.result
    if actions is None or not isinstance(result, tree.WhenAction) or result.kind == "return":
        return True
    word = result.value.name if isinstance(result.value, tree.Name) else ""
    if result.kind == "fixed" and word in ("Fold", "Check", "Beep"):
        return bool(actions & _PASSIVE)
    # A raise that is not allowed becomes a call, and a call of nothing a check.
    return bool(actions & {"call", "check", ALL_IN}) or ("raise" in actions and word != "Call")
