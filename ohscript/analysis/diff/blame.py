"""Which rule is responsible when two versions of a formula decide a turn differently."""

from functools import lru_cache
from itertools import zip_longest
from typing import Literal, NamedTuple

from ohscript.language import Section
from ohscript.runtime import standard
from ohscript.runtime.decision import Decision
from ohscript.runtime.program import Program
from ohscript.runtime.rules import Rule
from ohscript.runtime.strategy import Strategy

# Of two functions that can answer, the earlier in this order has the say.
_ORDER = (
    *standard.ACTION_FUNCTIONS,
    *standard.STREET_FUNCTIONS.values(),
    *standard.FALLBACKS.values(),
)

Effect = Literal["fires", "stops", "differs"]


class Blame(NamedTuple):
    """`effect` is what the rule does in the new version.

    fires:   it now decides, or hands the decision on. `rule` is the new file's.
    stops:   it no longer does. `rule` is the old file's.
    differs: it decides in both, to another end. `rule` is the new file's, or None for no rule.

    `through` names the edited functions and lists whose values differ at the turn.
    """

    effect: Effect
    rule: Rule | None
    through: tuple[str, ...]


class _Written(NamedTuple):
    line: int
    condition: str


class Blamer:
    def __init__(self, old: Program, new: Program) -> None:
        self._old, self._new = old, new
        names = {**old.definitions, **new.definitions}
        self.edited = [
            name
            for name, section in names.items()
            if section.kind != "debug"
            and _words(old.definitions.get(name)) != _words(new.definitions.get(name))
        ]
        self._by_text: dict[tuple[Program, str], dict[str, _Written]] = {}

    def blame(self, old: Decision, new: Decision) -> Blame:
        effect, rule = self._parting(old, new)
        before, after = old.turn.values, new.turn.values
        deciding = {rule.function for rule in (*old.rules, *new.rules)}
        through = (
            name
            for name in self.edited
            if name in before and name in after and before[name] != after[name]
        )
        return Blame(effect, rule, tuple(name for name in through if name not in deciding))

    def _parting(self, old: Decision, new: Decision) -> tuple[Effect, Rule | None]:
        for was, now in zip_longest(old.rules, new.rules):
            if was is None or now is None:
                return ("stops", was) if was else ("fires", now)
            if (was.function, was.text) != (now.function, now.text):
                if self._is_reworded(was, now):
                    return "differs", now
                return ("stops", was) if self._gave_way(was, now) else ("fires", now)
        return "differs", new.rule

    def _gave_way(self, was: Rule, now: Rule) -> bool:
        """Whether `now` decides only because `was` does not, rather than by coming first."""
        if was.function != now.function:
            return _rank(was) < _rank(now)
        kept = self._line_in(self._new, was)
        if kept is not None:
            return kept < now.line
        return (self._line_in(self._old, now) or 0) > was.line

    def _is_reworded(self, was: Rule, now: Rule) -> bool:
        """Whether they are one rule, whose action was edited."""
        old, new = self._rules(self._old, was.function), self._rules(self._new, now.function)
        if was.function != now.function or was.text in new or now.text in old:
            return False
        known = was.text in old and now.text in new
        return known and old[was.text].condition == new[now.text].condition

    def _line_in(self, program: Program, rule: Rule) -> int | None:
        """Where a version has a rule with the same words, in the same function."""
        found = self._rules(program, rule.function).get(rule.text)
        return found.line if found else None

    def _rules(self, program: Program, name: str) -> dict[str, _Written]:
        if (program, name) not in self._by_text:
            rules = self._by_text[program, name] = {}
            steps = program.steps(name) if name in program.definitions else []
            for index, step in enumerate(steps):
                rule, text = program.rule(name, index), program.definitions[name].text
                condition = text(step.condition) if step.condition else ""
                rules.setdefault(rule.text, _Written(rule.line, condition))
        return self._by_text[program, name]


@lru_cache(maxsize=2)
def blamer_of(old: Strategy, new: Strategy) -> Blamer:
    return Blamer(old.program, new.program)


def _words(section: Section | None) -> list[str] | None:
    return None if section is None else section.code.split()


def _rank(rule: Rule) -> int:
    return _ORDER.index(rule.function) if rule.function in _ORDER else len(_ORDER)
