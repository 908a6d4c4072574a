"""What a strategy did at one turn, and the counts that every report takes from those records."""

from collections import defaultdict
from typing import TypeVar

from ohscript.errors import Diagnostic, Error
from ohscript.game.moves import CHECK, FOLD, Action
from ohscript.game.spot_words import amount_text
from ohscript.game.state import GameState
from ohscript.runtime.decision import Decision
from ohscript.runtime.program import Program
from ohscript.runtime.rules import Firing

T = TypeVar("T")

MOST_MESSAGES = 100


class TurnRecord:
    """`decision` is None if the formula failed, which `error` explains, or if no formula played."""

    __slots__ = ("action", "chips", "decision", "error", "move", "state")

    def __init__(
        self, state: GameState, outcome: Decision | Exception | tuple[Action, int]
    ) -> None:
        self.state = state
        self.decision: Decision | None = None
        self.error: str | None = None
        action, chips = None, 0
        if isinstance(outcome, Decision):
            self.decision, action, chips = outcome, outcome.action, outcome.chips
        elif isinstance(outcome, Exception):
            self.error = failure_text(outcome)
        else:
            action, chips = outcome
        # What a table makes of it: a player who fails or plays nothing times out.
        self.action = action or (FOLD if state.betting.to_call(state.hero) else CHECK)
        self.chips = chips
        self.move = self.action, chips

    @property
    def move_text(self) -> str:
        """As spot text writes it: `raise 3` is in big blinds."""
        return f"raise {amount_text(self.chips, self.state.table)}" if self.chips else self.action


def failure_text(failure: Exception) -> str:
    return str(failure) if isinstance(failure, Error) else f"a fault in ohscript: {failure!r}"


def failure_warning(error: str) -> Diagnostic:
    return Diagnostic("failed-decision", f"{error}; it checks or folds there", "warning")


class TurnCounts:
    """Of one strategy. Those of blocks of hands add up."""

    def __init__(self) -> None:
        self.failed = self.no_rule = 0
        self.firings = defaultdict[Firing, int](int)
        self.failures: dict[str, str] = {}  # each message, and where it first came up
        self.warnings: dict[Diagnostic, str] = {}

    def add(self, record: TurnRecord, program: Program | None, place: str, times: int = 1) -> None:
        decision = record.decision
        if record.error is not None:
            self.failed += times
            note(self.failures, record.error, place)
        elif decision is not None:
            self.no_rule += 0 if decision.rules else times
            # After `loadformula$` the rules are another file's.
            if decision.program is program:
                firings = self.firings
                for firing in decision.turn.trail:
                    firings[firing] += times
            for warning in decision.warnings:
                note(self.warnings, warning, place)

    def merge(self, later: "TurnCounts") -> None:
        self.failed += later.failed
        self.no_rule += later.no_rule
        for firing, times in later.firings.items():
            self.firings[firing] += times
        for message, place in later.failures.items():
            note(self.failures, message, place)
        for warning, place in later.warnings.items():
            note(self.warnings, warning, place)


def note(firsts: dict[T, str], what: T, where: str) -> None:
    if len(firsts) < MOST_MESSAGES:
        firsts.setdefault(what, where)
