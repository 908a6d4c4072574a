"""Deals one hand from a seed, and plays it out to its payouts."""

from collections.abc import Callable, Sequence
from random import Random

from ohscript.cards import DECK, Card
from ohscript.errors import StateError
from ohscript.game.betting import Betting
from ohscript.game.hand import Hand
from ohscript.game.host import NO_HOST, Host
from ohscript.game.moves import BOARD_SIZES, RAISE, Action
from ohscript.game.showdown import settle
from ohscript.game.state import GameState
from ohscript.game.table import NO_CHAIR, Table

# An action, and for a raise its total in chips.
Player = Callable[[GameState], tuple[Action, int]]


def shuffled(seed: int | str, count: int = len(DECK)) -> list[Card]:
    """The top cards of a seeded deck. `random()` alone is the same in every Python version."""
    deck, draw = list(DECK), Random(seed).random
    for top in range(count):
        pick = top + int(draw() * (len(deck) - top))
        deck[top], deck[pick] = deck[pick], deck[top]
    return deck[:count]


class Dealer:
    """The board is the deck's first five cards; hole cards follow, from the button's left."""

    def __init__(self, betting: Betting, deck: Sequence[Card], host: Host = NO_HOST) -> None:
        """`betting` has its blinds posted."""
        size = betting.table.variant.hole_size
        self.betting = betting
        self.host = host
        cards = tuple(deck)
        self.board = cards[:5]
        self.holes = {
            chair: cards[5 + place * size : 5 + (place + 1) * size]
            for place, chair in enumerate(betting.order)
        }
        self._deal_while_nobody_acts()

    @classmethod
    def seeded(cls, table: Table, seed: int | str, host: Host = NO_HOST) -> "Dealer":
        betting = Betting(table)
        betting.post_blinds()
        return cls(betting, shuffled(seed, 5 + table.variant.hole_size * len(betting.order)), host)

    @property
    def state(self) -> GameState:
        """What the player to act sees."""
        chair = self.betting.actor
        if chair == NO_CHAIR:
            raise StateError("the hand is over")
        return GameState(self.betting.copy(), chair, self.holes[chair], self.host)

    def act(self, action: Action, total: int = 0) -> None:
        betting = self.betting
        betting.act(betting.actor, action, total if action is RAISE else 0)
        if betting.actor == NO_CHAIR:
            self._deal_while_nobody_acts()

    def play(self, player: Player) -> Hand:
        """Asks `player` at every turn, whoever's it is."""
        while self.betting.actor != NO_CHAIR:
            self.act(*player(self.state))
        return self.hand()

    def hand(self) -> Hand:
        return Hand(self.betting, self.holes, settle(self.betting, self.holes), host=self.host)

    def _deal_while_nobody_acts(self) -> None:
        betting = self.betting
        while betting.actor == NO_CHAIR and not betting.finished:
            betting.deal(self.board[len(betting.board) : BOARD_SIZES[betting.street + 1]])
