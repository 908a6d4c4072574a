"""One player at one table, over many hands."""

import warnings
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from ohscript.errors import Diagnostic, Error, FormulaWarning, LimitError
from ohscript.game.hand import Hand
from ohscript.game.state import GameState
from ohscript.runtime import standard
from ohscript.runtime.choice import Choice, choose
from ohscript.runtime.decision import Decision
from ohscript.runtime.frame import Frame
from ohscript.runtime.outset import Outset, Setting
from ohscript.symbols.context import Plugin
from ohscript.symbols.past import Past
from ohscript.symbols.statistics.tally import Statistics

if TYPE_CHECKING:
    from ohscript.runtime.strategy import Strategy

WarningHandler = Callable[[Diagnostic], object]
Given = Mapping[str, float] | None

_EACH_TURN = frozenset((standard.ON_TURN, standard.ON_HEARTBEAT))
_EACH_ROUND = _EACH_TURN | {standard.ON_ROUND, standard.LIBRARY_ON_ROUND}
_EACH_HAND = _EACH_ROUND | {standard.ON_HAND, standard.LIBRARY_ON_HAND}
_NEW_FORMULA = _EACH_HAND | {standard.ON_STARTUP}
_FIRST_HAND = _NEW_FORMULA | {standard.ON_CONNECTION}
_NOT_HEROS_TURN = Choice(None, 0, None, ("it is not hero's turn",))
_TOO_DEEP = "the formula's calls and brackets together nest too deeply"
_NO_PAST = Past()
_NO_PINS: Mapping[str, float] = {}


class Session:
    """What lasts between decisions: memory symbols, user variables and statistics.

    player:          hero's name in observed hands; by default that of the states decided.
    statistics:      to share `pt_` statistics with other sessions.
    opponent_ranges: a `Range` or range text by chair, from which `prwin` deals that opponent.
    plugins:         a function of the state by name, for `dll$name`.
    on_warning:      gets each run-time warning once; by default it is a `FormulaWarning`.
    """

    def __init__(
        self,
        strategy: "Strategy",
        seed: int = 0,
        *,
        player: str | None = None,
        statistics: Statistics | None = None,
        opponent_ranges: Mapping[int, Any] | None = None,
        plugins: Mapping[str, Plugin] | None = None,
        on_warning: WarningHandler | None = None,
    ) -> None:
        self.statistics = Statistics() if statistics is None else statistics
        self.opponent_ranges = dict(opponent_ranges or {})
        self.plugins = dict(plugins or {})
        self._setting = Setting(seed, self.statistics, self.opponent_ranges, self.plugins)
        self._player = player
        self._on_warning = on_warning or _warn
        self._warned: set[Diagnostic] = set()
        self._first = self._wanted = strategy
        # Only a finished decision or an observed hand changes these, never a look or an error.
        self._last: Frame | None = None  # of the last decision
        self._past = _NO_PAST
        self._counted = True  # whether the past has the last decision's hand
        self._closed_hand = ""

    @property
    def strategy(self) -> "Strategy":
        """The one that plays the current hand."""
        return self._first if self._last is None else self._last.outset.strategy

    def reload(self, strategy: "Strategy") -> None:
        """Play `strategy` from the next hand on. Another thread may call this."""
        self._wanted = strategy

    def decide(self, state: GameState, given: Given = None) -> Decision:
        """Hero's action. `given` pins symbols. Asking twice at one turn counts as once."""
        frame, last = self._turn(state, given, deciding=True, traced=False), self._last
        if state.betting.actor != state.hero:
            return Decision(frame, _NOT_HEROS_TURN)
        choice = _play_turn(frame)
        if frame.warnings:
            self._pass_on_warnings(frame)
        if last is None or last.outset is not frame.outset:
            self._past, self._counted = frame.outset.past, False
            self._closed_hand = "" if last is None else last.table.hand_id
        self._last = frame
        return Decision(frame, choice)

    def preview(self, state: GameState, given: Given = None, *, traced: bool = False) -> Decision:
        """What `decide` would do, leaving the session as it was."""
        frame = self._turn(state, given, deciding=True, traced=traced)
        choice = _play_turn(frame) if state.is_heros_turn else _NOT_HEROS_TURN
        self._pass_on_warnings(frame)
        return Decision(frame, choice)

    def evaluate(self, expression: str, state: GameState, given: Given = None) -> float:
        """An expression's value: before the turn, or after it if it has been decided."""
        frame = self.look(state, given)
        value = _read(frame, frame.program.expression(expression))
        self._pass_on_warnings(frame)
        return value

    def look(self, state: GameState, given: Given = None, *, traced: bool = False) -> Frame:
        """The turn as symbols see it, to read many names from: `look["pokerval"]`."""
        last = self._last
        _check_state(state)
        if last is not None and continues(last.state, state) == 0 and last.host == state.host:
            return last.fork(_pins(last.outset, given or {}), traced=traced)
        frame = self._turn(state, given, deciding=False, traced=traced)
        _run_events(frame)
        return frame

    def observe(self, hand: Hand, *, record: bool = True) -> None:
        """Take note of a finished hand. Of sessions that share statistics, let one `record`."""
        if record:
            self.statistics.record(hand)
        last = self._last
        player = self._player or (last.table.name_at(last.hero) if last is not None else hand.hero)
        if last is not None and not self._counted and last.table == hand.table:
            self._past, self._counted = self._past.after(last.state, hand), True
        elif not hand.id or hand.id != self._closed_hand:
            self._past = self._past.after(None, hand, player or "")

    def _turn(self, state: GameState, given: Given, *, deciding: bool, traced: bool) -> Frame:
        """A new frame for the state, once hero's earlier turns in the hand have been run."""
        _check_state(state)
        previous = self._last
        new_moves = -1 if previous is None else continues(previous.state, state)
        if previous is None or new_moves < 0:
            outset, previous, unseen = self._start_hand(state), None, 0
        else:
            outset, unseen = previous.outset, len(previous.betting.log) + 1
            if not new_moves:
                previous = previous.previous
        for earlier in state.earlier_turns(unseen):
            previous = Frame(outset, previous, earlier, _NO_PINS)
            _play_turn(previous)
        pins = _pins(outset, given) if given else _NO_PINS
        return Frame(outset, previous, state, pins, deciding, traced)

    def _start_hand(self, state: GameState) -> Outset:
        last, wanted, past = self._last, self._wanted, self._past
        if last is None:
            outset = Outset(state, wanted, wanted, self._setting, past, 0, {}, _FIRST_HAND)
        else:
            strategy, number = last.outset.strategy, last.outset.number + 1
            if wanted is not last.outset.supplied:
                strategy = wanted
            elif last.requested_formula:
                strategy = self._switch(strategy, last.requested_formula)
            if not self._counted:
                past = past.after(last.state, None)
            outset = Outset(
                state, strategy, wanted, self._setting, past, number, last.memory, _EACH_HAND
            )
        if standard.SELECT_FORMULA in outset.strategy.program.definitions:
            frame = Frame(outset, None, state, _NO_PINS, deciding=False)
            _read(frame, standard.SELECT_FORMULA)
            if frame.requested_formula:
                outset.strategy = self._switch(outset.strategy, frame.requested_formula)
            outset.memory = frame.memory
        if last is not None and last.program is not outset.strategy.program:
            outset.events = _NEW_FORMULA
        return outset

    def _switch(self, strategy: "Strategy", file_name: str) -> "Strategy":
        try:
            return strategy._neighbour(file_name)
        except Error as error:
            message = f"`{file_name}` was not loaded, so `{strategy.name}` plays on: {error}"
            self._pass_on(Diagnostic("loadformula", message, "warning"))
            return strategy

    def _pass_on_warnings(self, frame: Frame) -> None:
        for warning in frame.warnings:
            self._pass_on(warning)

    def _pass_on(self, warning: Diagnostic) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self._on_warning(warning)


def _check_state(state: object) -> None:
    if not isinstance(state, GameState):
        raise TypeError(f"expected a GameState, such as GameState.parse({state!r:.60})")


def _warn(warning: Diagnostic) -> None:
    warnings.warn(str(warning), FormulaWarning, stacklevel=4)


def continues(last: GameState, state: GameState) -> int:
    """How many moves `state` adds to the hand of `last`; negative if it is another hand."""
    before, now = last.betting, state.betting
    if last.hole != state.hole or last.hero != state.hero:
        return -1
    if before.table is not now.table and before.table != now.table:
        return -1
    seen = len(before.log)
    return len(now.log) - seen if now.log[:seen] == before.log else -1


def _pins(outset: Outset, given: Mapping[str, float]) -> dict[str, float]:
    key_of, pins = outset.strategy.program.pin_key, {}
    for name, value in given.items():
        key = key_of(name)
        try:
            pins[key] = float(value)
        except (TypeError, ValueError, OverflowError):
            raise Error(f"`{name}` must be given a number, not {value!r:.60}") from None
    return pins


def _read(frame: Frame, key: str) -> float:
    try:
        return frame[key]
    except RecursionError:
        raise LimitError(_TOO_DEEP) from None


def _run_events(frame: Frame) -> None:
    previous, due = frame.previous, frame.outset.events
    if previous is not None:
        due = _EACH_TURN if previous.street == frame.street else _EACH_ROUND
    for event, key in frame.program.events:
        if event in due and (event != standard.ON_TURN or frame.betting.actor == frame.hero):
            _read(frame, key)


def _keep_street_values(previous: Frame, frame: Frame) -> None:
    if not (previous.given or frame.given):
        for name in frame.program.street_symbols.intersection(previous):
            frame[name] = previous[name]


def _play_turn(frame: Frame) -> Choice:
    program, previous = frame.program, frame.previous
    if previous is not None and previous.street == frame.street:
        _keep_street_values(previous, frame)
    if program.events:
        _run_events(frame)
    try:
        choice = choose(frame)
    except RecursionError:
        raise LimitError(_TOO_DEEP) from None
    if standard.AFTER_ACTION in program.definitions:
        _read(frame, standard.AFTER_ACTION)
    return choice
