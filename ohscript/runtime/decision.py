"""What a strategy does at one turn, and why."""

from decimal import Decimal
from typing import NamedTuple

from ohscript.game.moves import CALL, RAISE, Action, Play
from ohscript.game.state import GameState
from ohscript.runtime.choice import Choice
from ohscript.runtime.frame import Frame
from ohscript.runtime.program import Program
from ohscript.runtime.rules import Rule

DEFAULT_BOT = "no rule: the default bot played"


class DefaultPlay(NamedTuple):
    """How the default bot came to play a turn that the formula left open."""

    strategy: str  # the shipped one that played
    cause: str  # such as "the formula has no f$flop"
    rule: Rule | None  # that strategy's own

    def to_dict(self) -> dict[str, object]:
        return self._asdict() | {"rule": self.rule and self.rule._asdict()}

    def __str__(self) -> str:
        line = f", line {self.rule.line}" if self.rule else ""
        return f"{DEFAULT_BOT} ({self.strategy}{line}), as {self.cause}"


class Decision:
    """`action` is None if nothing is played. `amount` is the street's total raised to, in money."""

    __slots__ = (
        *("action", "chips", "turn", "program", "adjustments", "log", "warnings"),
        *("default_bot", "_source", "_targets", "_rules"),
    )

    def __init__(
        self,
        frame: Frame,
        choice: Choice,
        default_bot: DefaultPlay | None = None,
        is_shared: bool = False,
    ) -> None:
        self.action: Action | None = choice.action
        self.chips = choice.total  # of a raise, as the dealer takes it
        self.adjustments = choice.changes  # in words, each back-up action or change of size
        self.default_bot = default_bot  # None unless it played
        self.log = tuple(frame.notes)  # the texts of `log$` and `msgbox$`
        self.warnings = tuple(frame.warnings)
        self.turn = frame.end(is_shared)
        self.program: Program | None = frame.program  # None once pickled
        self._source = choice.source
        self._targets = frame.targets
        self._rules: tuple[Rule, ...] | None = None

    def __getstate__(self) -> tuple[None, dict[str, object]]:
        fields = {name: getattr(self, name) for name in self.__slots__}
        return None, fields | {"_rules": self.rules, "program": None}

    @property
    def state(self) -> GameState:
        return self.turn.state

    @property
    def amount(self) -> Decimal | None:
        return self.state.table.money(self.chips) if self.action is RAISE else None

    @property
    def all_in(self) -> bool:
        betting, hero = self.state.betting, self.state.hero
        if self.action is CALL:
            return betting.to_call(hero) == betting.balances[hero]
        return self.chips == betting.bets[hero] + betting.balances[hero] > 0

    @property
    def rule(self) -> Rule | None:
        """The rule that decided, or None if no rule answered."""
        rules = self.rules
        return rules[-1] if rules else None

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The rules that handed the decision on, outermost first, ending with the deciding one."""
        if self._rules is None:
            assert self.program is not None
            way = self._source, tuple(self.turn.trail), *self._targets.items()
            self._rules = self.program.rules_on(*way)
        return self._rules

    def _summary(self) -> tuple[object, ...]:
        return self.action, self.amount, self.rule

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Decision) and self._summary() == other._summary()

    def __hash__(self) -> int:
        return hash(self._summary())

    def __str__(self) -> str:
        return "nothing" if self.action is None else str(Play(self.action, self.amount))

    def __repr__(self) -> str:
        by = "the default bot" if self.default_bot else self.rule or "no rule"
        return f"<Decision: {self}, by {by}>"


def decision_fields(decision: Decision) -> dict[str, object]:
    """A decision as every command writes it in JSON."""
    rule = decision.rule
    return {
        "action": decision.action,
        "amount": decision.amount,
        "all_in": decision.all_in,
        "rule": rule and rule._asdict(),
        "default_bot": decision.default_bot and decision.default_bot.to_dict(),
        "adjustments": decision.adjustments,
        "log": decision.log,
    }
