"""A frame for many hole cards at once: a name that depends on them reads as a `Column`."""

from collections.abc import Hashable, Mapping, Sequence
from enum import Enum
from functools import cached_property, lru_cache
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ohscript.cards import Card, CardMask
from ohscript.game.state import GameState
from ohscript.runtime.columns import HANDS, Cases, Column
from ohscript.runtime.frame import LIST_STREAM, Frame
from ohscript.runtime.program import KEPT, Program
from ohscript.runtime.progress import HandStart, Turns
from ohscript.runtime.resolved_name import Read
from ohscript.symbols.context import Draw
from ohscript.symbols.depends import CHANCE, EARLIER_TURNS, EFFECT, EXACT_CARDS, FORMULA, HOLE

Combo = tuple[Card, ...]
# Each name's values by hand, and which of them have been worked out.
Columns = dict[Hashable, tuple[NDArray[np.float64], NDArray[np.bool_]]]

# A run that is less likely than this many samples takes one value of each further draw.
# That bounds the number of runs, however many draws a formula makes.
_LEAST_SAMPLES_TO_SPLIT = 2


class Way(Enum):
    """How a name is read for a range."""

    AS_USUAL = "it does not look at the hole cards itself"
    DRAWN = "a random number"
    EACH_HAND = "once for each hand"
    EACH_HAND_AND_SETTINGS = "the same, for each value of the formula's settings that it reads"
    SETTINGS = "it reads the formula's settings, and needs them as plain numbers"
    ONE_HAND = "it can do anything, so the run goes on with one hand alone"


@lru_cache(maxsize=8192)
def _way(program: Program, name: str) -> Way:
    meaning, depends = program.meaning(name), program.own_depends(name)
    symbol = meaning.symbol
    if depends & CHANCE and symbol:
        return Way.DRAWN
    if depends & FORMULA and symbol and (symbol.is_library or depends & EARLIER_TURNS):
        return Way.ONE_HAND
    if not depends & HOLE:
        return Way.SETTINGS if depends & FORMULA else Way.AS_USUAL
    if depends & (EFFECT | EARLIER_TURNS) or not meaning.kept:
        return Way.ONE_HAND
    return Way.EACH_HAND_AND_SETTINGS if depends & FORMULA else Way.EACH_HAND


@lru_cache(maxsize=8192)
def _reads_only_cards(program: Program, name: str) -> bool:
    return program.own_depends(name) in EXACT_CARDS


class RangeTurn:
    """What all runs of one turn share."""

    frame: "RangeFrame"  # of the current run

    def __init__(
        self,
        state: GameState,
        holes: Sequence[Combo],
        masks: Sequence[CardMask],
        samples: int | None,
        card_columns: Columns,
    ) -> None:
        """`card_columns` has those that read only the cards, and serves all turns on one board."""
        self.state, self.holes, self.masks, self.samples = state, holes, masks, samples
        self.random = Random(len(state.betting.log))
        self.columns: Columns = {}
        self.card_columns = card_columns
        self.others: dict[tuple[Program, int], RangeTurn] = {}  # the default bot's
        self.hand_readers = _HandReaders(self)
        self._views: dict[int, _HandView] = {}

    @cached_property
    def most_suited(self) -> NDArray[np.uint8]:
        """By hand, the most cards of one suit among its own and the board's."""
        held = np.array(self.masks, np.uint64) | np.uint64(self.state.betting.board_mask)
        most: NDArray[np.uint8] = np.bitwise_count(held.view(np.uint16)).reshape(-1, 4).max(axis=1)
        return most

    def views(self, hands: list[int]) -> list[Any]:
        views = self._views
        for hand in hands:
            if hand not in views:
                views[hand] = _HandView(self, hand)
        return [views[hand] for hand in hands]


class _HandReaders(dict[str, Read | None]):
    """By name, how one hand reads it, or None if all the hands of a run share its value."""

    def __init__(self, turn: RangeTurn) -> None:
        self._turn = turn

    def __missing__(self, name: str) -> Read | None:
        frame = self._turn.frame
        is_own = name not in frame.given and _way(frame.program, name) is Way.EACH_HAND
        self[name] = frame.binding(name)[0] if is_own else None
        return self[name]


class _HandView:
    """The `Context` of a symbol that is read for one hand of the range."""

    __slots__ = (
        *("_turn", "board", "board_mask", "facts", "hole", "hole_mask"),
        *("omaha", "settings", "table"),
    )

    def __init__(self, turn: RangeTurn, hand: int) -> None:
        frame = turn.frame
        self._turn, self.hole, self.hole_mask = turn, turn.holes[hand], turn.masks[hand]
        self.board, self.board_mask, self.omaha = frame.board, frame.board_mask, frame.omaha
        self.table = frame.table
        self.facts: dict[object, Any] = {}
        self.settings: tuple[float, ...] = ()  # the values that it took from the run

    def __getattr__(self, name: str) -> Any:
        return getattr(self._turn.frame, name)

    def __getitem__(self, name: str) -> float:
        value: float | None = self.facts.get(name)
        if value is None:
            if read := self._turn.hand_readers[name]:
                value = self.facts[name] = float(read(self))
            else:
                value = float(self._turn.frame[name])
                self.settings += (value,)
        return value


class RangeFrame(Frame):
    """One run. Its own hole cards are the first of its cases, which is never set aside."""

    __slots__ = ("cases", "turn")

    def __init__(
        self,
        program: Program,
        start: HandStart,
        earlier: Turns,
        given: Mapping[str, float],
        turn: RangeTurn,
        cases: Cases,
    ) -> None:
        state, first = turn.state, turn.holes[cases.live[HANDS][0]]
        holding = GameState(state.betting, state.hero, first, state.host)
        super().__init__(program, start, earlier, holding, given)
        self.turn, self.cases, turn.frame = turn, cases, self

    def for_other_program(
        self,
        program: Program,
        start: HandStart,
        earlier: Turns,
        state: GameState,
        given: Mapping[str, float],
    ) -> Frame:
        turn, key = self.turn, (program, len(state.betting.log))
        if key not in turn.others:
            turn.others[key] = RangeTurn(state, turn.holes, turn.masks, turn.samples, {})
        return RangeFrame(program, start, earlier, given, turn.others[key], self.cases)

    def __missing__(self, name: str) -> Any:
        way = _way(self.program, name)
        if way is Way.AS_USUAL:
            return super().__missing__(name)
        hands = self.cases.live[HANDS]
        if way is Way.ONE_HAND:
            self.cases.follow_first(HANDS, hands)
            return super().__missing__(name)
        read, storage, _ = self.binding(name)
        value: Any
        if way is Way.DRAWN:
            value = read(self) * 1.0
        elif way is Way.EACH_HAND and len(hands) > 1:
            value = self._column(name, name)
        else:
            # Reading it for the first hand runs the settings, which then hold for all the rest.
            first = _HandView(self.turn, hands[0])
            value = self._read_each(name, first, hands[:1].tolist())[0] * 1.0
            if way is Way.EACH_HAND_AND_SETTINGS and len(self.cases.live[HANDS]) > 1:
                value = self._column(name, (name, *first.settings))
        if storage == KEPT:
            self[name] = value
        return value

    def _column(self, name: str, key: Hashable) -> Column:
        turn, hands = self.turn, self.cases.live[HANDS]
        columns = turn.card_columns if _reads_only_cards(self.program, name) else turn.columns
        if key not in columns:
            columns[key] = np.zeros(len(turn.holes)), np.zeros(len(turn.holes), bool)
        values, is_known = columns[key]
        new, symbol = hands[~is_known[hands]], self.program.meaning(name).symbol
        is_known[new] = True
        # A pin on a symbol that this one reads could make it true for any hand.
        if symbol and symbol.least_suited and not self.given:
            new = new[turn.most_suited[new] >= symbol.least_suited]
        if len(new):
            values[new] = self._read_each(name, None, new.tolist())
        return Column(values, HANDS, self.cases)

    def _read_each(self, name: str, view: Any, hands: list[int]) -> Sequence[float]:
        symbol, turn = self.program.meaning(name).symbol, self.turn
        if symbol is None or symbol.read_many is None:
            return list(map(self.binding(name)[0], [view] if view else turn.views(hands)))
        view = view or turn.views(hands[:1])[0]
        return symbol.read_many(view, [turn.masks[hand] for hand in hands])

    def is_list_draw_below(self, limit: float) -> bool:
        if self.turn.samples is None:
            return super().is_list_draw_below(limit)
        return self.cases.is_below(self._axis(LIST_STREAM, Draw.TURN), limit)

    def _axis(self, stream: str, lasts: Draw) -> Hashable:
        return lasts, stream, self.moment(lasts), self.start.setup.table

    def draw(self, stream: str, lasts: Draw) -> Any:
        samples, cases = self.turn.samples, self.cases
        if samples is None:
            cases.follow_first(HANDS, cases.live[HANDS])
            return super().draw(stream, lasts)
        axis = self._axis(stream, lasts)
        if axis not in cases.live:
            is_likely = cases.chance * samples >= _LEAST_SAMPLES_TO_SPLIT
            one = [int(self.turn.random.random() * samples)]
            cases.live[axis] = np.arange(samples) if is_likely else np.array(one)
        return Column((np.arange(samples) + 0.5) / samples, axis, cases)
