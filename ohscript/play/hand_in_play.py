"""A dealt hand on its way through the betting tree. It can be forked at any turn.

A turn is decided by the plain step, unless an equal one has been. What the decision read tells
which turns are equal to it:

| It read nothing beyond           | It holds for                                |
| the betting and the hand's class | that starting hand at that node, preflop    |
| the betting and the cards        | that node in that deal, whoever sits where  |
| anything else                    | this turn alone                             |

Most preflop decisions only ask which lists the hand is on. Those also hold for every other starting
hand that is known to give the same answers.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ohscript.errors import Error, StateError
from ohscript.game.hand import Hand
from ohscript.game.host import Host
from ohscript.game.moves import PREFLOP, Action
from ohscript.game.state import GameState
from ohscript.game.table import NO_CHAIR, Seat, Table
from ohscript.play.deals import Deal
from ohscript.play.records import TurnRecord
from ohscript.play.tree import Node
from ohscript.runtime.frame import Frame
from ohscript.runtime.program import Program
from ohscript.runtime.progress import HandStart, Turns
from ohscript.runtime.step import EACH_HAND, PlayerState, play_turn, start_hand
from ohscript.symbols import depends as on

_BETTING, _SUITS, _SEED, _NOT_CARDS = (
    int(on.BETTING),
    int(on.SUITS),
    int(on.SEED),
    ~on.EXACT_CARDS.value,
)
_HOLE, _NOT_THE_CLASS = int(on.HOLE), ~on.CARDS.value
_THIS_TURN_ALONE = int(on.NAMES | on.CHANCE | on.EARLIER_TURNS | on.EARLIER_HANDS)


class Seated(NamedTuple):
    """A player for one hand: a formula with what it brings to the hand, or else a function."""

    name: str
    program: Program | None
    start: HandStart
    player: PlayerState | None = None  # of a formula that reads earlier hands
    function: Callable[[GameState], tuple[Action, int]] | None = None


class _DependsByName(dict[str, int]):
    def __init__(self, program: Program) -> None:
        self._program = program

    def __missing__(self, name: str) -> int:
        depends = self._program.own_depends(name)
        # Only a symbol's or a list's value may be reused: a function must run, to be counted.
        is_value = self._program.meaning(name).kind in ("symbol", "list")
        value = self[name] = int(depends if is_value and depends else depends | on.FORMULA)
        return value


_depends_by_name = lru_cache(maxsize=256)(_DependsByName)


class HandInPlay:
    __slots__ = (
        "_table",
        "deal",
        "failures",
        "host",
        "id",
        "node",
        "on_failure",
        "records",
        "seats",
        "turns",
    )

    def __init__(
        self,
        deal: Deal,
        seats: Sequence[Seated],
        hand_id: str,
        host: Host,
        on_failure: Callable[[TurnRecord], object] | None = None,
    ) -> None:
        """`seats` is by chair."""
        self.on_failure = on_failure
        self.deal, self.seats, self.id, self.host = deal, seats, hand_id, host
        self.node = deal.root
        self.turns: list[Turns] = [()] * len(seats)
        self.records: list[TurnRecord] = []  # a reused one has the state of its first hand
        self.failures: Mapping[int, TurnRecord] = {}  # by chair
        self._table: Table | None = None

    def fork(self, deal: Deal | None = None) -> "HandInPlay":
        """The hand as it stands, to play on apart. `deal` may differ in cards not yet looked at."""
        twin = HandInPlay(deal or self.deal, self.seats, self.id, self.host, self.on_failure)
        twin.node, twin.turns, twin._table = self.node, self.turns[:], self._table
        twin.records, twin.failures = self.records[:], self.failures
        return twin

    @property
    def table(self) -> Table:
        if self._table is None:
            bare = self.node.betting.table
            named = zip(self.seats, bare.seats, strict=True)
            seats = tuple([seat and Seat(player.name, seat.stack) for player, seat in named])
            self._table = bare._replace(seats=seats, hand_id=self.id)
        return self._table

    @property
    def state(self) -> GameState:
        """What the player to act sees."""
        betting, chair = self.deal.betting_at(self.node, self.table), self.node.actor
        return GameState(betting, chair, self.deal.holes[chair], self.host)

    def hand(self, winnings: Mapping[int, int]) -> Hand:
        betting = self.deal.betting_at(self.node, self.table)
        return Hand(betting, self.deal.holes, winnings, host=self.host)

    def play_out(self) -> Node:
        while self.node.actor != NO_CHAIR:
            self.take(self.ask())
        return self.node

    def ask(self) -> TurnRecord:
        """What the player to act does. The hand stays where it is."""
        node = self.node
        chair = node.actor
        seat, turns = self.seats[chair], self.turns[chair]
        if seat.player and not turns:
            try:
                seat = self._start(chair)
            except Error as failure:
                return TurnRecord(self.state, failure)
        if seat.start.events is not EACH_HAND or self.failures:
            return self._decide(seat, turns, None)
        program, variables = seat.program, turns[-1].variables if turns else None
        kept = kept_record(self.deal, node, program, variables)
        return kept or self._decide(seat, turns, (program, variables))

    def take(self, record: TurnRecord, instead: tuple[Action, int] | None = None) -> None:
        """Play the turn that was asked about, or another action `instead`."""
        node, decision = self.node, record.decision
        chair = node.actor
        move = instead or record.move
        self.node = node.children.get(move) or self._new_node(move)
        self.records.append(record)
        if decision is not None:
            turns, turn = self.turns[chair], decision.turn
            if self.seats[chair].player and not turn.has_stored:
                # A reused turn wrote no memory, but holds that of the hand that it was decided in.
                memory = turns[-1].memory if turns else self.seats[chair].start.memory
                wanted = turns[-1].requested_formula if turns else ""
                if turn.memory is not memory or turn.requested_formula != wanted:
                    turn = turn._replace(memory=memory, requested_formula=wanted)
            self.turns[chair] = (*turns, turn)
        elif record.error is not None:
            self.failures = {**self.failures, chair: record}
            if self.on_failure:
                self.on_failure(record)

    def _new_node(self, move: tuple[Action, int]) -> Node:
        try:
            return self.node.after(*move)
        except StateError as error:
            name = self.seats[self.node.actor].name
            raise Error(f"hand {self.id}, {name} in `{self.state}`: {error}") from None

    def _start(self, chair: int) -> Seated:
        """As in a session, the hand starts for a player at the first turn."""
        seat = self.seats[chair]
        assert seat.player is not None
        if seat.player.turns or seat.player.start is None:
            player = start_hand(seat.start.setup, seat.player, seat.start.setup.apply(self.state))
            assert player.start is not None
            seat = Seated(seat.name, player.playing.program, player.start, player)
            self.seats = [*self.seats[:chair], seat, *self.seats[chair + 1 :]]
        return seat

    def _decide(self, seat: Seated, turns: Turns, key: tuple[object, ...] | None) -> TurnRecord:
        node, program, setup = self.node, seat.program, seat.start.setup
        state = setup.apply(self.state)
        if program is None:
            assert seat.function is not None
            return TurnRecord(state, seat.function(state))
        if node.actor in self.failures:  # a session would first try that turn again
            return TurnRecord(state, Error(self.failures[node.actor].error))
        frame = Frame(program, seat.start, turns, state, program.pins(setup.given))
        of_table = node.values.setdefault(program, {})
        # Before the flop nothing is filled in, so that the frame shows which cards it looked at.
        cards = program, node.actor, frame.street
        of_cards = {} if frame.street == PREFLOP else self.deal.values.setdefault(cards, {})
        frame.update(of_table)
        frame.update(of_cards)
        filled = len(frame)
        try:
            decision = play_turn(frame)
        except Exception as failure:  # Whatever it is, the hand must go on.
            return TurnRecord(state, failure)
        depends = _share_values(frame, filled, of_table, of_cards)
        decision.keep_only(program.recalled(frame))
        record = TurnRecord(state, decision)
        if key is None or depends & _THIS_TURN_ALONE or (seat.player and decision.turn.has_stored):
            return record
        hand = self.deal.classes[node.actor]
        sees_suits = depends & _SUITS or (depends & _SEED and setup.opponent_ranges)
        if frame.street != PREFLOP or hand is None or sees_suits:
            self.deal.decisions[*key, node] = record
        else:
            # Starting hands that take the same way share one record.
            turn = decision.turn
            way = (key, record.move, decision.adjustments, decision.log, decision.default_bot)
            seen = (decision.warnings, turn.variables, *turn.trail, *turn.values.items())
            record = node.decisions.setdefault((*way, *seen, *frame.targets.values()), record)
            node.decisions[*key, hand] = record
            if (answers := _answers_of_class(frame)) is not None:
                node.tree.class_values[program, hand].update(answers)
                ways = node.decisions.setdefault(key, [])
                ways += [(answers, record)] * ((answers, record) not in ways)
        return record


def kept_record(
    deal: Deal, node: Node, program: Program | None, variables: object
) -> TurnRecord | None:
    """That of an equal turn. `variables` are the player's after his last turn, or None."""
    hand, decisions = deal.classes[node.actor], node.decisions
    record: TurnRecord | None = decisions.get((program, variables, hand))
    if record is None and decisions and (ways := decisions.get((program, variables))):
        known = node.tree.class_values[program, hand].items()
        for answers, alike in ways:
            if answers.items() <= known:
                record = decisions[program, variables, hand] = alike
                break
    return record or deal.decisions.get((program, variables, node))


def _answers_of_class(frame: Frame) -> dict[str, float] | None:
    """The values read about the hand. None unless each is the same whatever the betting."""
    by_name = _depends_by_name(frame.program)
    answers = {name: value for name, value in frame.items() if by_name[name] & _HOLE}
    is_mixed = any(by_name[name] & _NOT_THE_CLASS for name in answers)
    return None if is_mixed or frame.passing & _HOLE or frame.warnings else answers


def _share_values(
    frame: Frame, filled: int, of_table: dict[str, float], of_cards: dict[str, float]
) -> int:
    """Keeps the new values that other turns can use. Returns all that the decision depended on."""
    by_name, depends = _depends_by_name(frame.program), frame.passing
    if frame.warnings:  # a reused value would not give its warning
        of_table, of_cards = {}, {}
    for name, value in islice(frame.items(), filled, None):
        own = by_name[name]
        depends |= own
        if own == _BETTING:
            of_table[name] = value
        elif not own & _NOT_CARDS:
            of_cards[name] = value
    return depends
