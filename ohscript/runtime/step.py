"""One step: from a player's state and a game state, to a decision and the player's next state.

Nothing here changes its arguments, so to fork a player is to keep the `PlayerState`. This plain
step is the reference that the betting tree and whole ranges are tested against.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple, Protocol

from ohscript.errors import Diagnostic, Error, LimitError
from ohscript.game.betting import Betting
from ohscript.game.hand import Hand
from ohscript.game.state import GameState
from ohscript.game.table import NO_CHAIR, new_tuple
from ohscript.runtime import standard
from ohscript.runtime.choice import Choice, choose
from ohscript.runtime.decision import Decision
from ohscript.runtime.default_bot import play_default, why_left_open
from ohscript.runtime.frame import Frame
from ohscript.runtime.program import Program
from ohscript.runtime.progress import HandStart, Turns
from ohscript.runtime.setup import Setup
from ohscript.symbols.session_history import SessionHistory

Given = Mapping[str, float] | None

_EACH_TURN = frozenset((standard.ON_TURN, standard.ON_HEARTBEAT))
_EACH_ROUND = _EACH_TURN | {standard.ON_ROUND, standard.LIBRARY_ON_ROUND}
EACH_HAND = _EACH_ROUND | {standard.ON_HAND, standard.LIBRARY_ON_HAND}
_NEW_FORMULA = EACH_HAND | {standard.ON_STARTUP}
_FIRST_HAND = _NEW_FORMULA | {standard.ON_CONNECTION}
_NOT_HEROS_TURN = Choice(None, 0, None, ("it is not hero's turn",))
_TOO_DEEP = "the formula's calls and brackets together nest too deeply"
NO_PINS: Mapping[str, float] = {}


class Playable(Protocol):
    """What a step needs of a `Strategy`."""

    program: Program

    @property
    def name(self) -> str: ...

    def neighbour(self, file_name: str) -> "Playable": ...


class PlayerState(NamedTuple):
    """All that one player at one table remembers, but for the statistics that players share."""

    wanted: Playable  # the host's latest, which plays from the next hand on
    supplied: Playable  # the host's latest when this hand began
    playing: Playable  # the same, unless `loadformula$` has moved on from it
    start: HandStart | None = None  # of the last hand with a decision
    turns: Turns = ()
    history: SessionHistory = SessionHistory()
    is_counted: bool = True  # whether the history has that hand
    closed_hand: str = ""  # the id of the hand before, which may still be observed

    @classmethod
    def new(cls, strategy: Playable) -> "PlayerState":
        return cls(strategy, strategy, strategy)


def step(
    setup: Setup, player: PlayerState, state: GameState, given: Given = None, traced: bool = False
) -> tuple[Decision, PlayerState]:
    """Taking one turn twice counts as once."""
    after, frame = open_turn(setup, player, state, given, True, traced)
    if state.betting.actor != state.hero:
        return Decision(frame, _NOT_HEROS_TURN), player
    decision = play_turn(frame)
    return decision, with_turns(after, (*frame.earlier, decision.turn))


def with_turns(player: PlayerState, turns: Turns) -> PlayerState:
    wanted, supplied, playing, start, _, history, is_counted, closed_hand = player
    fields = wanted, supplied, playing, start, turns, history, is_counted, closed_hand
    return new_tuple(PlayerState, fields)


def open_turn(
    setup: Setup, player: PlayerState, state: GameState, given: Given, deciding: bool, traced: bool
) -> tuple[PlayerState, Frame]:
    """A new frame for the state, once hero's earlier turns in the hand have been played."""
    turns = player.turns
    new_moves = continues(turns[-1].state, state) if turns else -1
    if new_moves < 0:
        player, turns, unseen = start_hand(setup, player, state), (), 0
    else:
        unseen = len(turns[-1].state.betting.log) + 1
        turns = turns if new_moves else turns[:-1]
    program, start = player.playing.program, player.start
    assert start is not None
    for earlier in state.earlier_turns(unseen):
        turns = (*turns, play_turn(Frame(program, start, turns, earlier, NO_PINS)).turn)
    pins = program.pins(setup.given if given is None else given)
    return player, Frame(program, start, turns, state, pins, deciding, traced)


def play_turn(frame: Frame, is_shared: bool = False) -> Decision:
    """`is_shared` if the decision will stand for many hands."""
    program, default_bot = frame.program, None
    try:
        choice = _own_choice(frame)
        if program.open_streets and (cause := why_left_open(frame, choice)):
            choice, default_bot = play_default(frame, cause, _own_choice)
        if standard.AFTER_ACTION in program.definitions:
            frame[standard.AFTER_ACTION]
    except RecursionError:
        raise LimitError(_TOO_DEEP) from None
    return Decision(frame, choice, default_bot, is_shared)


def _own_choice(frame: Frame) -> Choice:
    if frame.program.events:
        _run_events(frame)
    return choose(frame)


def look(
    setup: Setup, player: PlayerState, state: GameState, given: Given, traced: bool = False
) -> Frame:
    """The turn as symbols see it: before it is played, or after if it has been."""
    _, frame = open_turn(setup, player, state, given, False, traced)
    last = player.turns[-1] if player.turns else None
    if last is not None and continues(last.state, state) == 0 and last.state.host == state.host:
        frame.resume(last)
        if frame.given == last.given and not traced:
            frame.update(last.values)
            frame.draws = last.draws
    else:
        _run_events(frame)
    return frame


def read(frame: Frame, key: str) -> float:
    try:
        return frame[key]
    except RecursionError:
        raise LimitError(_TOO_DEEP) from None


def start_hand(setup: Setup, player: PlayerState, state: GameState) -> PlayerState:
    """The player as a new hand begins. `state` is a turn of it."""
    wanted, supplied, playing, before, turns, history, is_counted, _ = player
    warnings: list[Diagnostic] = []
    if before is None or not turns:
        playing, closed_hand = wanted, ""
        start = new_tuple(HandStart, (setup, history, 0, NO_PINS, _FIRST_HAND, ()))
    else:
        last = turns[-1]
        if wanted is not supplied:
            playing = wanted
        elif last.requested_formula:
            playing = _switched(playing, last.requested_formula, warnings)
        if not is_counted:
            history = history.after(last.state.betting, last.state.hero, last.state.host.time)
        closed_hand = last.state.betting.table.hand_id
        start = new_tuple(
            HandStart, (setup, history, before.number + 1, last.memory, EACH_HAND, ())
        )
    if standard.SELECT_FORMULA in playing.program.definitions:
        frame = Frame(playing.program, start, (), state, NO_PINS, deciding=False)
        read(frame, standard.SELECT_FORMULA)
        if frame.requested_formula:
            playing = _switched(playing, frame.requested_formula, warnings)
        start = start._replace(memory=frame.memory)
    if turns and playing.program is not player.playing.program:
        start = start._replace(events=_NEW_FORMULA)
    if warnings:
        start = start._replace(warnings=tuple(warnings))
    fields = wanted, wanted, playing, start, (), history, False, closed_hand
    return new_tuple(PlayerState, fields)


def observed(player: PlayerState, hand: Hand, name: str | None = None) -> PlayerState:
    """The player once a finished hand is in the session's history. `name` is hero's in it."""
    last = player.turns[-1].state if player.turns else None
    if last is not None and not player.is_counted and last.table == hand.table:
        return counted(player, hand.betting, last.hero, last.host.time, hand.host.time)
    if hand.id and hand.id == player.closed_hand:
        return player
    name = name or (last.table.name_at(last.hero) if last is not None else hand.hero)
    seated = (chair for chair, seat in enumerate(hand.table.seats) if seat)
    chair = next((chair for chair in seated if hand.table.name_at(chair) == name), NO_CHAIR)
    return player._replace(history=player.history.after(hand.betting, chair, None, hand.host.time))


def counted(
    player: PlayerState,
    hand: Betting,
    chair: int,
    acted: datetime | None = None,
    dealt: datetime | None = None,
) -> PlayerState:
    """The player once the hand of the last decision is in the session's history."""
    history = player.history.after(hand, chair, acted, dealt)
    return new_tuple(PlayerState, (*player[:5], history, True, player.closed_hand))


def continues(last: GameState, state: GameState) -> int:
    """How many moves `state` adds to the hand of `last`; negative if it is another hand."""
    before, now = last.betting, state.betting
    if last.hole != state.hole or last.hero != state.hero:
        return -1
    if before.table is not now.table and before.table != now.table:
        return -1
    seen = len(before.log)
    return len(now.log) - seen if now.log[:seen] == before.log else -1


def _switched(strategy: Playable, file_name: str, warnings: list[Diagnostic]) -> Playable:
    try:
        return strategy.neighbour(file_name)
    except Error as error:
        message = f"`{file_name}` was not loaded, so `{strategy.name}` plays on: {error}"
        warnings.append(Diagnostic("loadformula", message, "warning"))
        return strategy


def _run_events(frame: Frame) -> None:
    due = frame.start.events
    if frame.earlier:
        is_new_round = frame.earlier[-1].state.betting.street != frame.street
        due = _EACH_ROUND if is_new_round else _EACH_TURN
    for event, key in frame.program.events:
        if event in due and (event != standard.ON_TURN or frame.betting.actor == frame.hero):
            read(frame, key)
