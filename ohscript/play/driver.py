"""Puts hands to strategies: those of a history, and those that it deals.

Replay, diff and match all go through here. So what a failed decision means, what a player
remembers and when a hand counts for the statistics are settled once.
"""

from collections import OrderedDict
from collections.abc import Callable, Collection, Iterator, Sequence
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
from ohscript.runtime.progress import HandStart
from ohscript.runtime.setup import Setup
from ohscript.runtime.step import EACH_HAND, PlayerState
from ohscript.runtime.strategy import Strategy
from ohscript.symbols.session_history import SessionHistory
from ohscript.symbols.statistics.tally import game_of, with_showdown

# Far more than anybody has open at once. The one longest unused makes way for a new one.
MOST_PLAYERS = 2000


class Heroes(NamedTuple):
    """Whose turns in a history are put to a strategy."""

    names: Collection[str] = ()  # by default, the hero that each hand names
    everybody: bool = False
    everybody_without_hero: bool = False

    def of(self, hand: Hand) -> list[str]:
        has_hero = self.names or hand.hero is not None
        if self.everybody or (self.everybody_without_hero and not has_hero):
            return hand.players
        return [name for name in hand.players if name in (self.names or (hand.hero,))]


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
        # Some rooms name players by their position, and only hero can be followed.
        keys = {n: (hand.host.title or hand.file, None if n == hand.hero else n) for n in names}
        players = {n: self.players.get(key) or PlayerState.new(strategy) for n, key in keys.items()}
        for turn in hand.all_turns() if len(names) > 1 else hand.turns(names[0]) if names else ():
            if (name := turn.player) in players:
                record = None
                if turn.state.hole:
                    record, players[name] = attempt(self.setup, players[name], turn.state)
                yield turn, record, players[name]
        if self.statistics:
            self.statistics.record(hand)
            for name, key in keys.items():
                self.players[key] = step.observed(players[name], hand, name)
                self.players.move_to_end(key)
                if len(self.players) > MOST_PLAYERS:
                    self.players.popitem(last=False)


class Player(NamedTuple):
    """One who takes a seat at a dealt table."""

    name: str
    plays: Strategy | Callable[[GameState], tuple[Action, int]]
    remembers: bool = False  # whether earlier hands reach its play


class DealtTable(Driver):
    """The driver for hands that are dealt: `begin` one, play it out, and `finish` it."""

    def __init__(
        self, setup: Setup, players: Sequence[Player], host: Host, payouts: Payouts
    ) -> None:
        """`players` is by chair."""
        super().__init__(setup, remembering=any(player.remembers for player in players))
        self._host, self._payouts = host, payouts
        start = HandStart(self.setup, SessionHistory(), 0, {}, EACH_HAND)
        self.seats = [
            Seated(name, plays.program, start, PlayerState.new(plays) if remembers else None)
            if isinstance(plays, Strategy)
            else Seated(name, None, start, function=plays)
            for name, plays, remembers in players
        ]
        self._remembering = [chair for chair, seat in enumerate(self.seats) if seat.player]

    def begin(self, deal: Deal, hand_id: str) -> HandInPlay:
        return HandInPlay(deal, self.seats, hand_id, self._host)

    def finish(self, hand: HandInPlay) -> Result:
        """Pays a hand that is over, and lets the players remember it."""
        result = self._payouts.of(hand.deal, hand.node)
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
