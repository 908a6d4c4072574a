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


class Payout(NamedTuple):
    """What a history says about the money, beyond the whole chips that each chair won."""

    winnings: Mapping[int, Decimal] | None = None  # where they are not whole chips
    cash_outs: Mapping[int, Decimal] = {}  # the part of them from side deals
    rake: Decimal | None = None  # as stated
    withheld: Decimal = Decimal(0)  # house money in the pot that the room pays out elsewhere


class Hand:
    payout = Payout()
    other_boards: tuple[tuple[Card, ...], ...] = ()  # of a hand that is run more than once
    before_turns: Mapping[int, Betting] | None = None  # the table at hero's, by place in the log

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
        self.chairs = {betting.table.name_at(chair): chair for chair in betting.order}
        self._winnings = winnings  # None leaves it to the cards
        self.hero = hero
        self.host = host
        self._action_indexes = action_indexes  # by place in the log, where the source is PHH
        self.file, self.line = "", 0  # where a history has it
        self.source = ("", "")  # the history's format, and its text of the hand
        self.identity: int | None = None  # of a history's hand; equal from every seat that saved it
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
    def pots(self) -> list[tuple[Decimal, list[str]]]:
        """The main pot and then each side pot, before rake, with the players who can win it."""
        from ohscript.game.showdown import pots

        money, name_at = self.table.money, self.table.name_at
        return [(money(chips), list(map(name_at, chairs))) for chips, chairs in pots(self.betting)]

    @property
    def boards(self) -> list[tuple[Card, ...]]:
        """One board, or each of a hand that was run more than once."""
        return [self.betting.board, *self.other_boards]

    @property
    def rake(self) -> Decimal | None:
        """What the room kept of the pot, jackpot fees included. None if that is not known."""
        if self.side_deals:
            return self.payout.rake
        won = self._money_won()
        return self.pot - sum(won.values()) if won or not self.betting.contested else None

    @property
    def cash_outs(self) -> dict[str, Decimal]:
        """By name, what cash-outs and insurance paid, or cost if it is negative."""
        return {self.table.name_at(chair): paid for chair, paid in self.payout.cash_outs.items()}

    @property
    def net(self) -> dict[str, Decimal]:
        """Money won less money put in, by name. A player whose result is not known is left out."""
        return self._net(self._money_won())

    @property
    def ev_net(self) -> dict[str, Decimal]:
        """As `net`, but an all-in before the river wins its equity in the pot after rake.

        A player who cashed out has no luck left to remove, and keeps the real result.
        """
        from ohscript.game.all_ins import expected_winnings

        won, rake = self._money_won(), self.rake
        expected = expected_winnings(self.betting, self.holes) if won else None
        if expected is None or rake is None:
            return self._net(won)
        chip = self.table.unit * (self.pot - rake - self.payout.withheld) / self.pot
        shares = {chair: round(Decimal(chips) * chip, 6) for chair, chips in expected.items()}
        return self._net(shares | {chair: won.get(chair, 0) for chair in self.payout.cash_outs})

    def _money_won(self) -> Mapping[int, Decimal]:
        money = self.table.money
        return self.payout.winnings or {chair: money(n) for chair, n in self.winnings.items()}

    def _net(self, won: Mapping[int, Decimal | int]) -> dict[str, Decimal]:
        from ohscript.game.showdown import stakes

        betting, table = self.betting, self.table
        # Whoever has folded has a result in any case. A walk without a small blind has no winnings.
        unknown = betting.playing if betting.contested and not won else 0
        return {
            table.name_at(chair): won.get(chair, 0) - table.money(paid)
            for chair, paid in enumerate(stakes(betting))
            if (paid or betting.dealt >> chair & 1) and not unknown >> chair & 1
        }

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
        chair = self.chairs.get(player)
        if chair is None:
            return iter(())
        return self._turns({chair}, {chair: self.holes.get(chair, self.own_cards)})

    def all_turns(self) -> Iterator[Turn]:
        """Everybody's turns, in the order played."""
        return self._turns(set(self.betting.order), self.holes)

    def _turns(self, chairs: set[int], holes: Mapping[int, tuple[Card, ...]]) -> Iterator[Turn]:
        table, log = self.table, self.betting.log
        # PHH has no entry for a post, and one for each player's hole cards.
        shift = len(self.betting.order)
        for move in log:
            if type(move.kind) is not Post:
                break
            shift -= 1
        for betting in turns_in(self.betting, chairs, 0, self.before_turns):
            chair, place = betting.actor, len(betting.log)
            state = GameState(betting, chair, holes.get(chair, ()), self.host)
            move = log[place]
            played = _PASSIVE.get(move.kind) or new_tuple(Play, (RAISE, table.money(move.total)))
            index = self._action_indexes[place] if self._action_indexes else place + shift
            yield new_tuple(Turn, (state, played, index, table.name_at(chair)))
