"""A whole hand, from a history or from the dealer."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from ohscript.cards import Card
from ohscript.errors import HistoryError, StateError
from ohscript.game.betting import Betting
from ohscript.game.host import NO_HOST, Host
from ohscript.game.log_replay import turns_in
from ohscript.game.moves import RAISE, Action, Play, Post
from ohscript.game.state import GameState
from ohscript.game.table import Table, new_tuple

_PASSIVE: dict[object, Play] = {action: Play(action) for action in Action if action is not RAISE}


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
        # PHH has no entry for a post, and one for each player's hole cards.
        shift = len(self.betting.order) - sum([type(move.kind) is Post for move in log])
        for betting in turns_in(self.betting, chairs):
            chair, place = betting.actor, len(betting.log)
            state = GameState(betting, chair, holes.get(chair, ()), self.host)
            move = log[place]
            played = _PASSIVE.get(move.kind) or Play(RAISE, table.money(move.total))
            index = self._action_indexes[place] if self._action_indexes else place + shift
            yield new_tuple(Turn, (state, played, index, table.name_at(chair)))
