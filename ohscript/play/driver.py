"""Puts hands to strategies: those of a history, and those that it deals.

Replay, diff and match all go through here. So what a failed decision means, what a player
remembers and when a hand counts for the statistics are settled once.
"""

from collections import OrderedDict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from ohscript.game.hand import Hand, Turn
from ohscript.game.host import Host
from ohscript.game.moves import Action
from ohscript.game.state import GameState
from ohscript.play.deals import Deal
from ohscript.play.hand_in_play import HandInPlay, Seated
from ohscript.play.payouts import Payouts, Result
from ohscript.play.records import TurnRecord
from ohscript.runtime import step
from ohscript.runtime.progress import HandStart, Turns
from ohscript.runtime.setup import Setup
from ohscript.runtime.step import EACH_HAND, PlayerState
from ohscript.runtime.strategy import Strategy
from ohscript.symbols.session_history import SessionHistory
from ohscript.symbols.statistics.tally import Statistics, game_of, with_showdown

# Far more than anybody has open at once. The one longest unused makes way for a new one.
MOST_PLAYERS = 2000


class Heroes(NamedTuple):
    """Whose turns in a history are put to a strategy."""

    names: Collection[str] = ()  # by default, the hero that each hand names
    everybody: bool = False
    everybody_without_hero: bool = False

    @classmethod
    def named(cls, names: str | Iterable[str], everybody: bool = False) -> "Heroes":
        return cls((names,) if isinstance(names, str) else tuple(names), everybody)

    def of(self, hand: Hand) -> list[str]:
        names, everybody, everybody_without_hero = self
        if everybody or (everybody_without_hero and not names and hand.hero is None):
            return hand.players
        if names:
            return [name for name in hand.chairs if name in names]
        return [hand.hero] if hand.hero in hand.chairs else []


def is_hero_by_position(name: str) -> bool:
    """Ignition names each player by position, anew in every hand, and marks only hero."""
    return name.endswith("[ME]")


def _key(hand: Hand, name: str) -> object:
    """One player at one table."""
    return hand.host.title or hand.file, None if is_hero_by_position(name) else name


def attempt(setup: Setup, player: PlayerState, state: GameState) -> tuple[TurnRecord, PlayerState]:
    """The plain step, with any failure in its record: the other turns are still wanted."""
    try:
        state = setup.apply(state)
        decision, player = step.step(setup, player, state)
    except Exception as failure:
        return TurnRecord(state, failure), player
    return TurnRecord(state, decision), player


class Driver:
    """Holds what lasts from hand to hand. Without `remembering` nothing does, so any share of the
    hands can be run anywhere, to the same result."""

    def __init__(self, setup: Setup, *, remembering: bool) -> None:
        self.setup = setup.with_own_statistics() if remembering else setup
        self.remembering = remembering
        self.statistics = self.setup.statistics if remembering else None
        self.players: OrderedDict[object, PlayerState] = OrderedDict()

    def follow(
        self, hand: Hand, strategy: Strategy, names: Sequence[str]
    ) -> Iterator[tuple[Turn, TurnRecord | None, PlayerState]]:
        """Each turn of those players, with no record if the history hides their cards, and the
        player's state after it. The hand is remembered once this has run to its end."""
        if self.statistics:
            # Another seat's copy of the hand may have been counted, and would tell how it ends.
            self.statistics.forget(hand)
        players = dict.fromkeys(names, PlayerState.new(strategy))
        if self.players:
            players = {n: self.players.get(_key(hand, n), new) for n, new in players.items()}
        for turn in hand.all_turns() if len(names) > 1 else hand.turns(names[0]) if names else ():
            if (name := turn.player) in players:
                record = None
                if turn.state.hole:
                    record, players[name] = attempt(self.setup, players[name], turn.state)
                yield turn, record, players[name]
        if self.statistics:
            self.statistics.record(hand)
            for name in names:
                key = _key(hand, name)
                self.players[key] = step.observed(players[name], hand, name)
                self.players.move_to_end(key)
                if len(self.players) > MOST_PLAYERS:
                    self.players.popitem(last=False)


class Player(NamedTuple):
    """One who takes a seat at a dealt table."""

    name: str
    plays: Strategy | Callable[[GameState], tuple[Action, int]]
    remembers: bool = False  # whether earlier hands reach its play


class TableMemory(NamedTuple):
    """What a table's players know between two hands, in a form that is light to send."""

    statistics: Statistics | None
    players: Mapping[str, "_Packed"]  # by name


class DealtTable(Driver):
    """The driver for hands that are dealt: `begin` one, play it out, and `finish` it."""

    def __init__(
        self,
        setup: Setup,
        players: Sequence[Player],
        host: Host,
        payouts: Payouts,
        memory: TableMemory | None = None,
    ) -> None:
        """`players` is by chair."""
        setup = setup._replace(statistics=memory.statistics) if memory else setup
        super().__init__(setup, remembering=any(player.remembers for player in players))
        self._host, self.payouts = host, payouts
        start = HandStart(self.setup, SessionHistory(), 0, {}, EACH_HAND)
        known = memory.players if memory else {}
        self.failures: list[TurnRecord] = []
        self.seats = [
            Seated(
                name, plays.program, start, _recalled(plays, known.get(name)) if remembers else None
            )
            if isinstance(plays, Strategy)
            else Seated(name, None, start, function=plays)
            for name, plays, remembers in players
        ]
        self._remembering = [chair for chair, seat in enumerate(self.seats) if seat.player]

    def begin(self, deal: Deal, hand_id: str) -> HandInPlay:
        return HandInPlay(deal, self.seats, hand_id, self._host, self.failures.append)

    def take_over(self, hand: HandInPlay) -> HandInPlay:
        """A fork of another table's hand, for this one's players. Nobody may have a memory."""
        return hand.copied_to(self.begin(hand.deal, hand.id))

    def memory(self, *, whole: bool = True) -> TableMemory:
        """What the players know by now; if not `whole`, only their statistics."""
        seats = self.seats if whole else ()
        players = {seat.name: _packed(seat.player) for seat in seats if seat.player}
        return TableMemory(self.statistics and self.statistics.fork(), players)

    def finish(self, hand: HandInPlay) -> Result:
        """Pays a hand that is over, and lets the players remember it."""
        result = self.payouts.of(hand.deal, hand.node)
        if self.statistics:
            betting, seats = hand.node.betting, self.seats[:]
            counts = with_showdown(hand.node.ending.counts, betting, result.winnings)
            named = [(seats[chair].name, own) for chair, own in counts.items()]
            self.statistics.add(game_of(betting.table, self._host), named)
            for chair in self._remembering:
                name, program, start, player, _ = seats[chair]
                if player and betting.dealt >> chair & 1 and (begun := hand.seats[chair].player):
                    turns = hand.turns[chair]
                    player = step.with_turns(begun, turns) if turns else player
                    seats[chair] = Seated(
                        name, program, start, step.counted(player, betting, chair)
                    )
            self.seats = seats
        return result


class _Packed(NamedTuple):
    """A `PlayerState` without its strategies, which every worker has already."""

    switched_to: str  # the file that `loadformula$` has moved on to
    start: HandStart | None
    turns: Turns
    history: SessionHistory


def _packed(player: PlayerState) -> _Packed:
    playing = player.playing
    file = "" if playing is player.wanted else PurePath(playing.program.files[-1].file).name
    turns = tuple(turn._replace(values={}, trail=()) for turn in player.turns[-1:])
    return _Packed(
        file, player.start and player.start._replace(setup=Setup()), turns, player.history
    )


def _recalled(strategy: Strategy, packed: _Packed | None) -> PlayerState:
    if packed is None:
        return PlayerState.new(strategy)
    playing = strategy.neighbour(packed.switched_to) if packed.switched_to else strategy
    return PlayerState(strategy, strategy, playing, *packed[1:])
