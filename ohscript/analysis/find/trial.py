"""Puts one sketch to the formula, and confirms from its text a spot that is worth showing."""

from collections.abc import Mapping
from typing import NamedTuple

from ohscript.analysis.find.distance import CompiledTerms, Gauge
from ohscript.analysis.find.needs import Calls
from ohscript.analysis.find.sketch import Played, Sketch, play
from ohscript.game.state import GameState
from ohscript.runtime import step
from ohscript.runtime.decision import Decision
from ohscript.runtime.frame import Frame
from ohscript.runtime.session import Session
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy


class Trial(NamedTuple):
    played: Played
    decision: Decision
    frame: Frame
    gauge: Gauge


class Bench:
    """Decides each spot as the first of a new session, as `decide` does."""

    def __init__(self, strategy: Strategy, setup: Setup) -> None:
        self.session = Session(strategy, setup, on_warning=lambda _: None)
        self._program, self._setup = strategy.program, self.session.setup
        self._calls = Calls(strategy.program)
        self._compiled: CompiledTerms = {}

    def given(self, pins: Mapping[str, float]) -> Mapping[str, float]:
        return {**pins, **(self._setup.given or {})}

    def play(self, sketch: Sketch) -> Played | None:
        player, given = self.session.player_state, self.given(sketch.pins)

        def decide(state: GameState) -> Decision:
            nonlocal player
            decision, player = step.step(self._setup, player, self._setup.apply(state), given)
            return decision

        played = play(sketch, decide)
        return played and played._replace(state=self._setup.apply(played.state))

    def trial(self, sketch: Sketch) -> Trial | None:
        played = self.play(sketch)
        if played is None:
            return None
        given, state = self.given(sketch.pins), played.state
        if self._program.builds_on_turns:
            return self._gauged(played, *self.session.trace(state, given))
        # Hero's earlier turns leave nothing behind, so they need not be played.
        player = step.start_hand(self._setup, self.session.player_state, state)
        assert player.start is not None
        program = player.playing.program
        frame = Frame(program, player.start, (), state, program.pins(given), traced=True)
        return self._gauged(played, step.play_turn(frame), frame)

    def from_text(self, played: Played, pins: Mapping[str, float]) -> Trial | None:
        """The same spot, by the way that a user takes to it."""
        state = self._setup.apply(GameState.parse(str(played.state)))
        return self._gauged(played, *self.session.trace(state, self.given(pins)))

    def _gauged(self, played: Played, decision: Decision, frame: Frame) -> Trial | None:
        if frame.program is not self._program:  # `loadformula$` has another file play here
            return None
        return Trial(played, decision, frame, Gauge(frame, self._calls, self._compiled))
