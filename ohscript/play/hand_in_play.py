"""A dealt hand on its way through the betting tree. It can be forked at any turn."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ohscript.cards import mask_of
from ohscript.errors import Error, StateError
from ohscript.game.hand import Hand
from ohscript.game.host import Host
from ohscript.game.moves import Action
from ohscript.game.state import GameState
from ohscript.game.table import NO_CHAIR, Table
from ohscript.play.deals import Deal
from ohscript.play.dealt_state import DealtState, betting_at, named_table
from ohscript.play.records import TurnRecord
from ohscript.play.sharing import kept_record, known_values, share_record, share_values
from ohscript.play.tree import Node
from ohscript.runtime.frame import Frame
from ohscript.runtime.program import Program
from ohscript.runtime.progress import HandStart, TurnEnd, Turns
from ohscript.runtime.step import EACH_HAND, PlayerState, play_turn, start_hand


class Seated(NamedTuple):
    """A player for one hand: a formula with what it brings to the hand, or else a function."""

    name: str
    program: Program | None
    start: HandStart
    player: PlayerState | None = None  # of a formula that reads earlier hands
    function: Callable[[GameState], tuple[Action, int]] | None = None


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
        twin._table = self._table
        return self.copied_to(twin)

    def copied_to(self, twin: "HandInPlay") -> "HandInPlay":
        twin.node, twin.turns = self.node, self.turns[:]
        twin.records, twin.failures = self.records[:], self.failures
        return twin

    @property
    def table(self) -> Table:
        if self._table is None:
            self._table = named_table(self.node.betting.table, self.seats, self.id)
        return self._table

    @property
    def state(self) -> GameState:
        """What the player to act sees."""
        betting, chair = betting_at(self.node, self.deal.board, self.table), self.node.actor
        return GameState(betting, chair, self.deal.holes[chair], self.host)

    def hand(self, winnings: Mapping[int, int]) -> Hand:
        betting = betting_at(self.node, self.deal.board, self.table)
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
            return self._decide(seat, turns, may_share=False)
        kept = kept_record(self.deal, node, seat.program, turns[-1].variables if turns else None)
        return kept or self._decide(seat, turns, True)

    def take(self, record: TurnRecord, instead: tuple[Action, int] | None = None) -> None:
        """Play the turn that was asked about, or another action `instead`."""
        node, decision, move = self.node, record.decision, instead or record.move
        self.node = node.children.get(move) or self._new_node(move)
        self.records.append(record)
        if decision is None:
            if record.error is not None:
                self.failures = {**self.failures, node.actor: record}
                if self.on_failure:
                    self.on_failure(record)
        elif self.seats[node.actor].player:
            self.turns[node.actor] += (self._with_own_memory(node.actor, decision.turn),)
        else:
            self.turns[node.actor] += (decision.turn,)

    def _with_own_memory(self, chair: int, turn: TurnEnd) -> TurnEnd:
        """A reused turn wrote no memory, but holds that of the hand that it was decided in."""
        turns = self.turns[chair]
        memory = turns[-1].memory if turns else self.seats[chair].start.memory
        wanted = turns[-1].requested_formula if turns else ""
        if turn.has_stored or (turn.memory is memory and turn.requested_formula == wanted):
            return turn
        return turn._replace(memory=memory, requested_formula=wanted)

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

    def _frame(self, program: Program, seat: Seated, turns: Turns) -> Frame:
        node, start, setup = self.node, seat.start, seat.start.setup
        pins = program.pins(setup.given)
        # A turn that stays in the tree, or in a player's memory, must not keep the others alive.
        outlasts_deal = not node.board_places or seat.player
        if outlasts_deal or program.reads_player_names or setup.changes_states:
            return Frame(program, start, turns, setup.apply(self.state), pins)
        # Symbols take the board from the frame, so they can read the node's own betting.
        hole, board = self.deal.holes[node.actor], self.deal.board[: len(node.betting.board)]
        state = GameState(node.betting, node.actor, hole, self.host)
        frame = Frame(program, start, turns, state, pins)
        frame.board, frame.board_mask, frame.hand_id = board, mask_of(board), self.id
        frame.state = DealtState(node, hole, board, self.seats, self.id, self.host)
        return frame

    def _decide(self, seat: Seated, turns: Turns, may_share: bool) -> TurnRecord:
        deal, node, program = self.deal, self.node, seat.program
        if program is None:
            assert seat.function is not None
            state = seat.start.setup.apply(self.state)
            return TurnRecord(state, seat.function(state))
        frame = self._frame(program, seat, turns)
        state = frame.state
        if node.actor in self.failures:  # a session would first try that turn again
            return TurnRecord(state, Error(self.failures[node.actor].error))
        of_table, of_cards = known_values(deal, node, program)
        frame.update(of_table)
        frame.update(of_cards)
        filled = len(frame)
        try:
            decision = play_turn(frame, is_shared=True)
        except Exception as failure:  # Whatever it is, the hand must go on.
            return TurnRecord(state, failure)
        reads = share_values(frame, filled, of_table, of_cards)
        record = TurnRecord(state, decision)
        if not may_share or (seat.player and decision.turn.has_stored):
            return record
        return share_record(deal, node, frame, reads, record)
