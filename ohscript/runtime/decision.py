"""What a strategy does at one turn, and why."""

from decimal import Decimal

from ohscript.errors import Diagnostic
from ohscript.game.moves import CALL, RAISE, Action, Play
from ohscript.runtime.choice import Choice
from ohscript.runtime.frame import Frame
from ohscript.runtime.rules import RAN_OFF_THE_END, Rule
from ohscript.runtime.standard import DEFAULT_PREFIX, FALLBACKS


class Decision:
    """`action` is None if nothing is played. `amount` is the street's total raised to, in money."""

    __slots__ = ("_choice", "_frame", "_rules", "action")

    def __init__(self, frame: Frame, choice: Choice) -> None:
        self.action: Action | None = choice.action
        self._frame = frame
        self._choice = choice
        self._rules: tuple[Rule, ...] | None = None

    @property
    def amount(self) -> Decimal | None:
        return self._frame.table.money(self._choice.total) if self.action is RAISE else None

    @property
    def chips(self) -> int:
        """The total of a raise in chips, as the dealer takes it."""
        return self._choice.total

    @property
    def all_in(self) -> bool:
        betting, hero = self._frame.betting, self._frame.hero
        if self.action is CALL:
            return betting.to_call(hero) == betting.balances[hero]
        return self._choice.total == betting.bets[hero] + betting.balances[hero] > 0

    @property
    def rule(self) -> Rule | None:
        """The rule that decided, or None if no rule answered."""
        rules = self.rules
        return rules[-1] if rules else None

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The rules that handed the decision on, outermost first, ending with the deciding one."""
        if self._rules is None:
            self._rules = self._follow_rules()
        return self._rules

    def _follow_rules(self) -> tuple[Rule, ...]:
        frame, name = self._frame, self._choice.source
        endings = dict(frame.trail)
        found: list[Rule] = []
        in_when, only_names = False, True
        while name is not None:
            index = endings.pop(name, None)
            if index is None or index == RAN_OFF_THE_END:
                if index is not None and only_names:
                    found.clear()  # a body that is just another function's name answers nothing
                name = frame.targets.get(name) or FALLBACKS.get(name.removeprefix(DEFAULT_PREFIX))
                continue
            rule, is_when, is_conditional, name = frame.program.link(name, index)
            # A plain expression under a WHEN is a size or a value, not a further decision.
            if in_when and not (is_when or is_conditional or name):
                break
            in_when = in_when or is_when
            only_names = only_names and not is_conditional
            found.append(rule)
        return tuple(found)

    @property
    def adjustments(self) -> tuple[str, ...]:
        """In words, each back-up action or change of size on the way to a legal action."""
        return self._choice.changes

    @property
    def log(self) -> tuple[str, ...]:
        """The texts of the `log$` and `msgbox$` symbols that were read."""
        return tuple(self._frame.notes)

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return tuple(self._frame.warnings)

    def _summary(self) -> tuple[object, ...]:
        return self.action, self.amount, self.rule

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Decision) and self._summary() == other._summary()

    def __hash__(self) -> int:
        return hash(self._summary())

    def __str__(self) -> str:
        return "nothing" if self.action is None else str(Play(self.action, self.amount))

    def __repr__(self) -> str:
        return f"<Decision: {self}, by {self.rule or 'no rule'}>"


def frame_of(decision: Decision) -> Frame:
    """For the tools that explain and count: the values, trail and trace behind a decision."""
    return decision._frame


def decision_fields(decision: Decision) -> dict[str, object]:
    """A decision as every command writes it in JSON."""
    rule = decision.rule
    return {
        "action": decision.action,
        "amount": decision.amount,
        "all_in": decision.all_in,
        "rule": rule and rule._asdict(),
        "adjustments": decision.adjustments,
        "log": decision.log,
    }
