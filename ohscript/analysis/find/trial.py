"""Puts one sketch to the formula, and confirms from its text a spot that is worth showing."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ohscript.analysis.find.distance import CompiledTerms, Gauge
from ohscript.analysis.find.needs import Calls
from ohscript.analysis.find.sketch import Played, Sketch, play
from ohscript.cards import cards_in
from ohscript.errors import LimitError, StateError
from ohscript.game.moves import PREFLOP
from ohscript.game.state import GameState
from ohscript.ranges.starting_hands import HANDS, one_combo_of
from ohscript.runtime import step
from ohscript.runtime.decision import Decision
from ohscript.runtime.frame import Frame
from ohscript.runtime.range_step import RangePlayer
from ohscript.runtime.rules import Firing
from ohscript.runtime.session import Session
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy

_STARTING_HANDS = [tuple(cards_in(one_combo_of(hand))) for hand in HANDS]


class Trial(NamedTuple):
    played: Played
    decision: Decision
    frame: Frame
    gauge: Gauge


class Bench:
    """Decides each spot as the first of a new session, as `decide` does."""

    def __init__(self, strategy: Strategy, setup: Setup) -> None:
        self._session = Session(strategy, setup, on_warning=lambda _: None)
        self._program, self._setup = strategy.program, self._session.setup
        self._calls = Calls(strategy.program)
        self._compiled: CompiledTerms = {}

    def _given(self, pins: Mapping[str, float]) -> Mapping[str, float]:
        return {**pins, **(self._setup.given or {})}

    def play(self, sketch: Sketch) -> Played | None:
        player, given = self._session.player_state, self._given(sketch.pins)

        def decide(state: GameState) -> Decision:
            nonlocal player
            decision, player = step.step(self._setup, player, self._setup.apply(state), given)
            return decision

        played = play(sketch, decide)
        return played and played._replace(state=self._setup.apply(played.state))

    def as_planned(self, sketch: Sketch) -> Played | None:
        """Without asking the formula for any move."""
        try:
            return self.play(sketch._replace(own_line=False))
        except StateError:
            return None

    def trial(self, sketch: Sketch) -> Trial | None:
        played = self.play(sketch)
        if played is None:
            return None
        given, state = self._given(sketch.pins), played.state
        if self._program.builds_on_turns:
            return self._gauged(played, *self._session.trace(state, given))
        # Hero's earlier turns leave nothing behind, so they need not be played.
        player = step.start_hand(self._setup, self._session.player_state, state)
        assert player.start is not None
        program = player.playing.program
        frame = Frame(program, player.start, (), state, program.pins(given), traced=True)
        return self._gauged(played, step.play_turn(frame), frame)

    def from_text(self, played: Played, pins: Mapping[str, float]) -> Trial | None:
        """The same spot, by the way that a user takes to it."""
        state = self._setup.apply(GameState.parse(str(played.state)))
        return self._gauged(played, *self._session.trace(state, self._given(pins)))

    def with_other_hands(self, trial: Trial) -> Iterator[tuple[Sketch, Sequence[Firing]]]:
        """Before the flop in hold'em: a hand for each way through the rules, and what it fires."""
        sketch, state, _ = trial.played
        if state.betting.street == PREFLOP and not trial.frame.omaha:
            player = RangePlayer(self._session, state, _STARTING_HANDS, samples=1)
            with suppress(LimitError):
                branches = player.decide(state, player.all_hands(state), self._given(sketch.pins))
                for decision, _, _ in branches:
                    yield sketch.holding(decision.state.hole), decision.turn.trail

    def _gauged(self, played: Played, decision: Decision, frame: Frame) -> Trial | None:
        if frame.program is not self._program:  # `loadformula$` has another file play here
            return None
        return Trial(played, decision, frame, Gauge(frame, self._calls, self._compiled))
