"""A whole hand, from a history or from the dealer."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from ohscript.cards import Card
from ohscript.errors import HistoryError, StateError
from ohscript.game.betting import Betting
from ohscript.game.host import NO_HOST, Host
from ohscript.game.moves import RAISE, Action, Play, Post
from ohscript.game.state import GameState, turn_of
from ohscript.game.table import NO_CHAIR, Table, new_tuple

_PASSIVE = {action: Play(action) for action in Action}


class Turn(NamedTuple):
    state: GameState
    played: Play
    action_index: int  # in the hand's PHH `actions`
    player: str


class Hand:
    def __init__(
        self,
        betting: Betting,
        holes: Mapping[int, tuple[Card, ...]],
        winnings: Mapping[int, int] | None,
        *,
        hero: str | None = None,
        host: Host = NO_HOST,
        action_indexes: Mapping[int, int] | None = None,
    ) -> None:
        self.betting = betting  # as the hand ended
        self.holes = holes  # by chair, those that are known
        self._winnings = winnings  # None leaves it to the cards
        self.hero = hero
        self.host = host
        self._action_indexes = action_indexes  # by place in the log, where the source is PHH
        self.file, self.line = "", 0  # where a history has it
        self.side_deals = False  # cash-outs or insurance, so the winnings need not make the pot
        self.own_cards: tuple[Card, ...] = ()  # of a log that shows hero's cards but not the name

    def __repr__(self) -> str:
        return f"<Hand {self.id}: {', '.join(self.players)}>"

    @property
    def winnings(self) -> Mapping[int, int]:
        """Chips taken from the pot by chair, after rake and without uncalled bets.

        Empty if the history neither gives the result nor shows enough to work it out.
        """
        if self._winnings is None:
            from ohscript.game.showdown import settle

            try:
                self._winnings = settle(self.betting, self.holes)
            except StateError:
                self._winnings = {}
        return self._winnings

    @property
    def pot(self) -> Decimal:
        """After uncalled bets are returned, and before rake."""
        return self.table.money(self.betting.pot - self.betting.uncalled()[1])

    @property
    def table(self) -> Table:
        return self.betting.table

    @property
    def id(self) -> str:
        return self.table.hand_id

    @property
    def players(self) -> list[str]:
        """Those dealt in, from the button's left."""
        return list(map(self.betting.table.name_at, self.betting.order))

    def turns(self, player: str | None = None) -> Iterator[Turn]:
        """One player's turns, by default the file's hero's. There are none if not dealt in."""
        player = self.hero if player is None else player
        if player is None:
            raise HistoryError(f"hand {self.id} has no hero: name one of {', '.join(self.players)}")
        players = self.players
        if player not in players:
            return iter(())
        chair = self.betting.order[players.index(player)]
        return self._turns({chair}, {chair: self.holes.get(chair, self.own_cards)})

    def all_turns(self) -> Iterator[Turn]:
        """Everybody's turns, in the order played."""
        return self._turns(set(self.betting.order), self.holes)

    def _turns(self, chairs: set[int], holes: Mapping[int, tuple[Card, ...]]) -> Iterator[Turn]:
        table, log = self.table, self.betting.log
        betting, posts = Betting(table), 0
        for place, move in enumerate(log):
            kind, _, chair, paid, total, _, balance, _, _, _ = move
            posts += type(kind) is Post
            # Rooms fold a player who is all in and away. That is no turn.
            if chair in chairs and type(kind) is Action and (balance or paid):
                for earlier in log[len(betting.log) : place]:
                    betting.repeat(earlier)
                # A log may have a check or a fold after the last bet.
                if betting.actor == NO_CHAIR and betting.finished:
                    return
                state = turn_of(betting, chair, holes.get(chair, ()), self.host)
                played = Play(kind, table.money(total)) if kind is RAISE else _PASSIVE[kind]
                # PHH has no entry for a post, and one for each player's hole cards.
                index = place - posts + len(betting.order)
                if self._action_indexes:
                    index = self._action_indexes[place]
                yield new_tuple(Turn, (state, played, index, table.name_at(chair)))
