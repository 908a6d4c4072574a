"""One player at one table, over many hands."""

import warnings
from collections.abc import Callable, Iterable
from threading import RLock
from typing import Any, NamedTuple

from ohscript.errors import Diagnostic, FormulaWarning
from ohscript.game.hand import Hand
from ohscript.game.state import GameState
from ohscript.runtime import step
from ohscript.runtime.decision import Decision
from ohscript.runtime.frame import Frame
from ohscript.runtime.setup import Setup
from ohscript.runtime.step import Given, Playable, PlayerState
from ohscript.symbols.statistics.tally import Statistics

WarningHandler = Callable[[Diagnostic], object]


class TracedTurn(NamedTuple):
    """A decision, and the frame in which each expression's value on the way to it is recorded."""

    decision: Decision
    frame: Frame


class Session:
    """What lasts between decisions: memory symbols, user variables and statistics.

    It only holds a `PlayerState`, and replaces it once a decision is whole. So a look, a failed
    decision or a call from another thread cannot leave it half-changed.
    """

    def __init__(
        self,
        strategy: Playable,
        setup: Setup,
        player: str | None = None,
        on_warning: WarningHandler | None = None,
    ) -> None:
        """Use `Strategy.session`. Observed hands are added to the setup's own statistics."""
        self.statistics = setup.statistics or Statistics()
        self.setup = setup._replace(statistics=self.statistics)
        self.player_state = PlayerState.new(strategy)
        self._name = player
        self._on_warning = on_warning
        self._warned: set[Diagnostic] = set()
        self._lock = RLock()

    @property
    def strategy(self) -> Playable:
        """The one that plays the current hand."""
        return self.player_state.playing

    def reload(self, strategy: Playable) -> None:
        """Play `strategy` from the next hand on."""
        with self._lock:
            self.player_state = self.player_state._replace(wanted=strategy)

    def fork(self) -> "Session":
        """A session that goes on from here. Neither sees what the other then does or observes."""
        with self._lock:
            twin = Session(
                self.strategy, self.setup.with_own_statistics(), self._name, self._on_warning
            )
            start = self.player_state.start
            start = start and start._replace(setup=twin.setup)
            twin.player_state = self.player_state._replace(start=start)
            twin._warned = self._warned.copy()
        return twin

    def decide(self, state: GameState | str, given: Given = None) -> Decision:
        """Hero's action. `given` pins symbols. Asking twice at one turn counts as once."""
        with self._lock:
            decision, after = step.step(self.setup, self.player_state, as_state(state), given)
            if decision.warnings:
                self.pass_on(decision.warnings)
            self.player_state = after
        return decision

    def preview(self, state: GameState | str, given: Given = None) -> Decision:
        """What `decide` would do, leaving the session as it was."""
        decision, _ = step.step(self.setup, self.player_state, as_state(state), given)
        self.pass_on(decision.warnings)
        return decision

    def trace(self, state: GameState, given: Given = None) -> TracedTurn:
        """As `preview`, for explaining the decision."""
        _, frame = step.open_turn(self.setup, self.player_state, state, given, True, True)
        decision = step.play_turn(frame) if state.is_heros_turn else self.preview(state, given)
        self.pass_on(decision.warnings)
        return TracedTurn(decision, frame)

    def evaluate(self, expression: str, state: GameState | str, given: Given = None) -> float:
        """An expression's value: before the turn, or after it if it has been decided."""
        return self.read(self.look(state, given), expression)

    def read(self, look: Frame, expression: str) -> float:
        """As `evaluate`, in a look that then has the values on the way."""
        value = step.read(look, look.program.expression(expression))
        self.pass_on(look.warnings)
        return value

    def look(self, state: GameState | str, given: Given = None, *, traced: bool = False) -> Frame:
        """The turn as symbols see it, to read many names from: `look["pokerval"]`."""
        return step.look(self.setup, self.player_state, as_state(state), given, traced)

    def observe(self, hand: Hand, *, record: bool = True) -> None:
        """Take note of a finished hand. Of sessions that share statistics, let one `record`."""
        with self._lock:
            if record:
                self.statistics.record(hand)
            self.player_state = step.observed(self.player_state, hand, self._name)

    def pass_on(self, found: Iterable[Diagnostic]) -> None:
        """Give the host each of these warnings that it has not had."""
        with self._lock:
            for warning in found:
                if warning not in self._warned:
                    self._warned.add(warning)
                    if self._on_warning:
                        self._on_warning(warning)
                    else:
                        warnings.warn(str(warning), FormulaWarning, stacklevel=3)

    def __getstate__(self) -> dict[str, Any]:
        # A lock and a callback belong to this process.
        return vars(self) | {"_lock": None, "_on_warning": None}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields, _lock=RLock())


def as_state(state: GameState | str) -> GameState:
    if isinstance(state, GameState):
        return state
    if isinstance(state, str):
        return GameState.parse(state)
    raise TypeError(f"expected a GameState or spot text, not {state!r:.60}")
