"""The step for a whole range: each hand gets what `Session.decide` would give it.

A turn splits the range into branches, each with one decision. The caller keeps the branches that
it wants to follow, and takes the next turn from those.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ohscript.cards import mask_of
from ohscript.game.state import GameState
from ohscript.runtime.columns import HANDS, Axis, Cases, Indexes
from ohscript.runtime.decision import Decision
from ohscript.runtime.progress import Turns
from ohscript.runtime.range_frame import Columns, Combo, RangeFrame, RangeTurn
from ohscript.runtime.session import Session
from ohscript.runtime.step import NO_PINS, Given, play_turn, start_hand
from ohscript.symbols.context import Draw
from ohscript.symbols.depends import EARLIER_TURNS

SAMPLES = 100

Weights = NDArray[np.float64]  # by hand


class Holding(NamedTuple):
    """Hands that have come to a turn with the same things stored."""

    weights: Weights  # each hand's chance of being here
    turns: Turns = ()
    draws: tuple[tuple[Axis, tuple[int, ...]], ...] = ()  # what is known of draws that still hold


class Branch(NamedTuple):
    """Hands that take one way through the rules."""

    decision: Decision  # that of the first of them
    holding: Holding
    is_by_chance: bool  # a random draw has a say


class RangePlayer:
    """A session's strategy in a new hand, holding any of `holes`. The session is not changed.

    A random draw takes `samples` evenly spread values, and the weights say how often each way is
    taken. With None, each hand gets the one draw that the session itself would make.
    """

    def __init__(
        self,
        session: Session,
        state: GameState,
        holes: Sequence[Combo],
        samples: int | None = SAMPLES,
    ) -> None:
        """`state` is any turn of the hand."""
        player = start_hand(session.setup, session.player_state, state)
        assert player.start is not None
        self.holes, self._session, self._samples = holes, session, samples
        self._program, self._start = player.playing.program, player.start
        self._masks = [mask_of(hole) for hole in holes]
        self._mask_array = np.array(self._masks, np.uint64)

    def all_hands(self, state: GameState) -> list[Holding]:
        """Every hand at that turn, whatever the formula would have done at hero's earlier ones."""
        holdings = [Holding(np.ones(len(self.holes)))]
        if self._program.builds_on_turns:
            for earlier in state.earlier_turns():
                holdings = self.merged(self.decide(earlier, holdings, NO_PINS))
        return holdings

    def decide(
        self,
        state: GameState,
        holdings: Iterable[Holding],
        given: Given = None,
        card_columns: Columns | None = None,
    ) -> list[Branch]:
        """Hero's own cards in `state` are ignored, and so are hands that hold a board card.

        Turns with the same board and pins go faster if they share one `card_columns`.
        """
        program, start = self._program, self._start
        pins = program.pins(start.setup.given if given is None else given)
        card_columns = {} if card_columns is None else card_columns
        turn = RangeTurn(state, self.holes, self._masks, self._samples, card_columns)
        is_free = self._mask_array & np.uint64(state.betting.board_mask) == 0
        branches = []
        with np.errstate(all="ignore"):  # as with Python's floats, and in cases that are not live
            for weights, turns, draws in holdings:
                live: dict[Axis, Indexes] = {axis: np.array(values) for axis, values in draws}
                live[HANDS] = np.flatnonzero(is_free & (weights > 0))
                pending: list[Cases] = []
                if len(live[HANDS]):
                    pending.append(Cases(live, 1, pending))
                while pending:
                    frame = RangeFrame(program, start, turns, pins, turn, pending.pop())
                    branches.append(self._run(frame, weights))
        return branches

    def _run(self, frame: RangeFrame, weights: Weights) -> Branch:
        decision, cases = play_turn(frame, is_shared=True), frame.cases
        self._session.pass_on(decision.warnings)
        hands, taken = cases.live[HANDS], np.zeros(len(weights))
        taken[hands] = weights[hands] * cases.chance
        lasting = [
            (axis, tuple(values.tolist()))
            for axis, values in cases.live.items()
            if isinstance(axis, tuple) and axis[0] in (Draw.HAND, Draw.STREET)
        ]
        holding = Holding(taken, (*frame.earlier, decision.turn), tuple(lasting))
        return Branch(decision, holding, len(cases.live) > 1)

    def merged(self, branches: Iterable[Branch]) -> list[Holding]:
        """The hands of those branches, as they come to their next turn."""
        alike: dict[object, Holding] = {}
        looks_back = self._program.depends & EARLIER_TURNS
        for _, holding, _ in branches:
            turns = holding.turns if looks_back else holding.turns[-1:]
            stored = [(t.variables, *t.memory.items(), None, *t.values.items()) for t in turns]
            key = (*stored, frozenset(holding.draws))
            if key in alike:
                holding = holding._replace(weights=holding.weights + alike[key].weights)
            alike[key] = holding
        return list(alike.values())
