"""The rule that decided to bet, where a later one only gave the size.

After `WHEN f$flop_raise RETURN f$size FORCE`, the last rule to fire is one of `f$size`. It had no
say in whether to bet if every rule of `f$size` bets. Such a function is called a sizing here.
"""

from functools import lru_cache

from ohscript.game.moves import RAISE
from ohscript.language import tree
from ohscript.runtime.decision import Decision
from ohscript.runtime.program import Program
from ohscript.runtime.rules import Rule, Step
from ohscript.symbols.actions import Code
from ohscript.symbols.depends import CHANCE, HOLE

_NO_BETS = frozenset((Code.CHECK, Code.BEEP, Code.FOLD, Code.CALL, Code.NONE))
_ALWAYS = ("Others", "AlwaysTrue", "true")


def chosen_by(decision: Decision) -> Rule | None:
    """The last of `decision.rules` outside a sizing, unless that is `decision.rule` itself."""
    program = decision.program
    if decision.action is not RAISE or program is None:
        return None
    choosers = [rule for rule in decision.rules if rule.function not in _sizings(program)]
    return choosers[-1] if choosers and choosers[-1] != decision.rule else None


@lru_cache(maxsize=16)
def _sizings(program: Program) -> "_Sizings":
    return _Sizings(program)


class _Sizings:
    """The names of a program's sizings, each worked out when first asked about."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._known: dict[str, bool] = {}

    def __contains__(self, name: str) -> bool:
        if name not in self._known:
            self._known[name] = False  # for a function that hands on to itself
            self._known[name] = name in self._program.definitions and self._only_sizes(name)
        return self._known[name]

    def _only_sizes(self, name: str) -> bool:
        steps = self._program.steps(name)
        answers = [index for index, step in enumerate(steps) if step.kind not in ("guard", "set")]
        if not answers or not all(self._bets(name, index, steps[index]) for index in answers):
            return False
        # A function can also decline by having no rule for a hand.
        return self._always_answers(name, steps) or not self._tells_hands_apart(name, steps)

    def _bets(self, name: str, index: int, step: Step) -> bool:
        program, result = self._program, step.result
        if isinstance(result, tree.WhenAction) and result.kind not in ("return", "fixed"):
            return True
        target = program.link(name, index).hands_to
        if step.kind != "alternative" and target in program.definitions:
            return target in self
        value = result.value if isinstance(result, tree.WhenAction) else result
        return value is not None and self._is_size(name, value)

    def _is_size(self, name: str, value: tree.Expression) -> bool:
        match tree.unbracketed(value):
            case tree.Number() as number:
                return number.value not in _NO_BETS
            case tree.Name() as word:
                symbol = self._program.meaning(self._key(name, word)).symbol
                return symbol is None or symbol.value not in _NO_BETS
            case tree.Ladder() as ladder:
                return all(self._is_size(name, arm) for arm in (*ladder.values, ladder.otherwise))
        return True

    def _always_answers(self, name: str, steps: list[Step]) -> bool:
        guards = [step for step in steps if step.kind == "guard"]
        return all(
            step.condition is None
            or (
                isinstance(step.condition, tree.Name) and self._key(name, step.condition) in _ALWAYS
            )
            for step in (*guards[-1:], steps[-1])
        )

    def _tells_hands_apart(self, name: str, steps: list[Step]) -> bool:
        nodes = (node for step in steps for node in tree.walk(step.condition))
        read = [self._key(name, node) for node in nodes if isinstance(node, tree.Name)]
        return bool(self._program.depends_of(self._program.reachable(read)) & (HOLE | CHANCE))

    def _key(self, function: str, word: tree.Name) -> str:
        return self._program.key_in(self._program.section_named(function), word.name)
