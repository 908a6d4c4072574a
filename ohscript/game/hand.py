"""A whole hand, from a history or from the dealer."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from ohscript.cards import Card
from ohscript.errors import HistoryError, StateError, did_you_mean
from ohscript.game.betting import Betting
from ohscript.game.host import NO_HOST, Host
from ohscript.game.moves import RAISE, Action, Play, Post
from ohscript.game.state import GameState, turn_of
from ohscript.game.table import Table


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
        return [self.table.name_at(chair) for chair in self.betting.order]

    def chair_of(self, player: str) -> int:
        players = self.players
        if player not in players:
            hint = did_you_mean(player, players)
            raise HistoryError(f"`{player}` is not dealt into hand {self.id}{hint}")
        return self.betting.order[players.index(player)]

    def turns(self, player: str | None = None) -> Iterator[Turn]:
        """One player's turns, by default those of the file's hero. None if not dealt in."""
        player = self.hero if player is None else player
        if player is None:
            raise HistoryError(f"hand {self.id} has no hero: name one of {', '.join(self.players)}")
        chairs = {self.chair_of(player)} if player in self.players else set()
        return self._turns(chairs, dict.fromkeys(chairs, self.own_cards) | dict(self.holes))

    def all_turns(self) -> Iterator[Turn]:
        """Everybody's turns, in the order played."""
        return self._turns(set(self.betting.order), self.holes)

    def _turns(self, chairs: set[int], holes: Mapping[int, tuple[Card, ...]]) -> Iterator[Turn]:
        table, log = self.table, self.betting.log
        betting = Betting(table)
        posts = sum([isinstance(move.kind, Post) for move in log])
        for place, move in enumerate(log):
            # Rooms fold a player who is all in and away. That is no turn.
            if (
                move.chair in chairs
                and isinstance(move.kind, Action)
                and (move.balance or move.paid)
            ):
                for earlier in log[len(betting.log) : place]:
                    betting.repeat(earlier)
                if betting.finished:  # a log may have a check or a fold after the last bet
                    return
                state = turn_of(betting, move.chair, holes.get(move.chair, ()), self.host)
                played = Play(move.kind, table.money(move.total) if move.kind is RAISE else None)
                # PHH has no entry for a post, and one for each player's hole cards.
                index = place - posts + len(betting.order)
                if self._action_indexes:
                    index = self._action_indexes[place]
                yield Turn(state, played, index, table.name_at(move.chair))
