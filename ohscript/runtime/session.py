"""One player at one table, over many hands."""

import warnings
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ohscript.errors import Diagnostic, Error, FormulaWarning, LimitError
from ohscript.game.hand import Hand
from ohscript.game.state import GameState
from ohscript.runtime import standard
from ohscript.runtime.choice import Choice, choose
from ohscript.runtime.decision import Decision
from ohscript.runtime.frame import Arrival, Frame, Setting
from ohscript.symbols.context import Plugin
from ohscript.symbols.past import Past, Statistics

if TYPE_CHECKING:
    from ohscript.runtime.strategy import Strategy

A = TypeVar("A")
T = TypeVar("T")
WarningHandler = Callable[[Diagnostic], object]
Given = Mapping[str, float] | None

_EACH_TURN = frozenset((standard.ON_TURN, standard.ON_HEARTBEAT))
_EACH_ROUND = _EACH_TURN | {standard.ON_ROUND, standard.LIBRARY_ON_ROUND}
_EACH_HAND = _EACH_ROUND | {standard.ON_HAND, standard.LIBRARY_ON_HAND}
_NOT_HEROS_TURN = Choice(None, 0, None, ("it is not hero's turn",))


class _Progress(NamedTuple):
    """Where a session stands. It is replaced whole, so a look or an error changes nothing."""

    strategy: "Strategy"
    loaded: "Strategy"  # what the host last supplied; `loadformula$` may have moved on from it
    past: Past
    hands: int = 0
    frame: Frame | None = None  # of the last decision
    counted: bool = True  # whether `past` has that frame's hand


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
        self._wanted = strategy
        self._progress = _Progress(strategy, strategy, Past())
        self._closed_hand = ""

    @property
    def strategy(self) -> "Strategy":
        """The one that plays the current hand."""
        return self._progress.strategy

    def reload(self, strategy: "Strategy") -> None:
        """Play `strategy` from the next hand on. Another thread may call this."""
        self._wanted = strategy

    def decide(self, state: GameState, given: Given = None) -> Decision:
        """Hero's action. `given` pins symbols. Asking twice at one turn counts as once."""
        before = self._progress
        self._progress, decision = self._take_turn(state, given, traced=False)
        if self._progress.hands != before.hands and before.frame is not None:
            self._closed_hand = before.frame.table.hand_id
        return decision

    def preview(self, state: GameState, given: Given = None, *, traced: bool = False) -> Decision:
        """What `decide` would do, leaving the session as it was."""
        return self._take_turn(state, given, traced=traced)[1]

    def evaluate(self, expression: str, state: GameState, given: Given = None) -> float:
        """An expression's value: before the turn, or after it if it has been decided."""
        frame = self.look(state, given)
        value = _guarded(frame.__getitem__, frame.program.expression(expression))
        self._pass_on_warnings(frame)
        return value

    def look(self, state: GameState, given: Given = None, *, traced: bool = False) -> Frame:
        """The turn as symbols see it, to read many names from: `look["pokerval"]`."""
        last = self._progress.frame
        if last is not None and continues(last.state, state) == 0 and last.host == state.host:
            return last.fork(_pins(last.arrival, given), traced=traced)
        _, arrival = self._arrive(state)
        frame = Frame(arrival, state, _pins(arrival, given), deciding=False, traced=traced)
        _guarded(_run_events, frame)
        return frame

    def observe(self, hand: Hand, *, record: bool = True) -> None:
        """Take note of a finished hand. Of sessions that share statistics, let one `record`."""
        if record:
            self.statistics.record(hand)
        progress, last = self._progress, self._progress.frame
        player = self._player or (last.table.name_at(last.hero) if last is not None else hand.hero)
        if last is not None and not progress.counted and last.table == hand.table:
            past = progress.past.after(last.state, hand, player or "")
            self._progress = progress._replace(past=past, counted=True)
        elif not hand.id or hand.id != self._closed_hand:
            self._progress = progress._replace(past=progress.past.after(None, hand, player or ""))

    def _take_turn(
        self, state: GameState, given: Given, *, traced: bool
    ) -> tuple[_Progress, Decision]:
        progress, arrival = self._arrive(state)
        frame = Frame(arrival, state, _pins(arrival, given), deciding=True, traced=traced)
        if state.betting.actor != state.hero:
            return self._progress, Decision(frame, _NOT_HEROS_TURN)
        choice = _guarded(_play_turn, frame)
        if frame.warnings:
            self._pass_on_warnings(frame)
        strategy, loaded, past, hands, _, counted = progress
        return _Progress(strategy, loaded, past, hands, frame, counted), Decision(frame, choice)

    def _arrive(self, state: GameState) -> tuple[_Progress, Arrival]:
        """What the turn inherits, once hero's earlier turns in the hand have been run."""
        if not isinstance(state, GameState):
            raise TypeError(f"expected a GameState, such as GameState.parse({state!r:.60})")
        progress, last = self._progress, self._progress.frame
        new_moves = -1 if last is None else continues(last.state, state)
        if last is not None and new_moves == 0:
            return progress, last.arrival
        if last is not None and new_moves > 0:
            arrival, unseen = _after(last), len(last.betting.log) + 1
        else:
            (progress, arrival), unseen = self._start_hand(state), 0
        for earlier in state.earlier_turns(unseen):
            frame = Frame(_on_street(arrival, earlier), earlier, {}, deciding=True)
            _guarded(_play_turn, frame)
            arrival = _after(frame)
        return progress, _on_street(arrival, state)

    def _start_hand(self, state: GameState) -> tuple[_Progress, Arrival]:
        strategy, loaded, past, hands, last, counted = self._progress
        wanted = self._wanted
        if last is not None and not counted:
            past = past.after(last.state, None, last.table.name_at(last.hero))
        if wanted is not loaded:
            strategy = wanted
        elif last is not None and last.requested_formula:
            strategy = self._switch(strategy, last.requested_formula)
        # A typed spot has no id, and two of them should still draw different numbers.
        key = state.table.hand_id or f"{hands} {state.cards}"
        memory = {} if last is None else last.memory
        arrival = Arrival(
            strategy._program, self._setting, past, key, memory, set(), {}, _EACH_HAND
        )
        if standard.SELECT_FORMULA in arrival.program.definitions:
            frame = Frame(arrival, state, {}, deciding=False)
            _guarded(frame.__getitem__, standard.SELECT_FORMULA)
            if frame.requested_formula:
                strategy = self._switch(strategy, frame.requested_formula)
            arrival = arrival._replace(program=strategy._program, memory=frame.memory)
        if last is None:
            arrival = arrival._replace(
                events=_EACH_HAND | {standard.ON_STARTUP, standard.ON_CONNECTION}
            )
        elif last.program is not arrival.program:
            arrival = arrival._replace(events=_EACH_HAND | {standard.ON_STARTUP})
        return _Progress(strategy, wanted, past, hands + 1, None, False), arrival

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


def _guarded(run: Callable[[A], T], argument: A) -> T:
    try:
        return run(argument)
    except RecursionError:
        raise LimitError("the formula's calls and brackets together nest too deeply") from None


def _warn(warning: Diagnostic) -> None:
    warnings.warn(str(warning), FormulaWarning, stacklevel=5)


def continues(last: GameState, state: GameState) -> int:
    """How many moves `state` adds to the hand of `last`; negative if it is another hand."""
    seen, log = last.betting.log, state.betting.log
    same_hand = last.hole == state.hole and last.hero == state.hero and last.table == state.table
    return len(log) - len(seen) if same_hand and log[: len(seen)] == seen else -1


def _pins(arrival: Arrival, given: Given) -> dict[str, float]:
    return (
        {arrival.program.pin_key(name): _number(name, given[name]) for name in given}
        if given
        else {}
    )


def _number(name: str, value: float) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        raise Error(f"`{name}` must be given a number, not {value!r:.60}") from None


def _after(frame: Frame) -> Arrival:
    arrival = frame.arrival
    return Arrival(
        *arrival[:4],
        frame.memory,
        frame.variables,
        {**arrival.turns, frame.street: frame},
        _EACH_TURN,
        frame.requested_formula,
        (*arrival.turn_times, frame.host.time) if frame.host.time else arrival.turn_times,
    )


def _on_street(arrival: Arrival, state: GameState) -> Arrival:
    if arrival.turns and state.betting.street not in arrival.turns:
        return arrival._replace(events=_EACH_ROUND)
    return arrival


def _run_events(frame: Frame) -> None:
    due = frame.arrival.events
    for event, key in frame.program.events:
        if event in due and (event != standard.ON_TURN or frame.betting.actor == frame.hero):
            frame[key]


def _play_turn(frame: Frame) -> Choice:
    program, earlier = frame.program, frame.arrival.turns.get(frame.street)
    if earlier is not None and not earlier.given and not frame.given:
        frame.update({name: earlier[name] for name in program.street_symbols.intersection(earlier)})
    if program.events:
        _run_events(frame)
    choice = choose(frame)
    if standard.AFTER_ACTION in program.definitions:
        frame[standard.AFTER_ACTION]
    return choice
