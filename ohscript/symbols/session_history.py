"""What a session knows of earlier hands."""

from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from ohscript.game.betting import Betting
from ohscript.game.moves import BOARD, FOLD, PREFLOP, RIVER, Action
from ohscript.game.table import NO_CHAIR, new_tuple

RECENT_HANDS = 15


class HandSummary:
    """One hand, for the table statistics. Few formulas read them, so each waits to be asked."""

    def __init__(self, betting: Betting, hero: int) -> None:
        self._betting = betting
        self._hero = hero

    @property
    def dealt(self) -> int:
        return len(self._betting.order)

    @cached_property
    def opponents(self) -> list[int]:
        """By street, from 1: those who held cards as it began."""
        left = self.dealt - (self._hero in self._betting.order)
        opponents = [0] * (RIVER + 1)
        opponents[PREFLOP] = left
        for move in self._betting.log:
            if move.kind is FOLD:
                left -= move.chair != self._hero
            elif move.kind is BOARD:
                opponents[move.street] = left
        return opponents

    @cached_property
    def preflop_bets(self) -> float:
        big_blind = self._betting.table.big_blind
        bets = [move.total for move in self._betting.log if move.street == PREFLOP]
        return max([big_blind, *bets]) / big_blind


class SessionHistory(NamedTuple):
    """The session's hands before the current one. Immutable, so that a look changes nothing.

    Amounts are money, as the chip unit can change from hand to hand.
    """

    hands_played: int = 0
    headsup_in_a_row: int = 0
    recent: tuple[HandSummary, ...] = ()
    most_dealt: int = 0
    starting_chips: float = 0
    starting_big_blind: float = 0
    first_balance: float = 0
    highest_balance: float = 0
    started: datetime | None = None
    last_acted: datetime | None = None

    def after(
        self, betting: Betting, hero: int, acted: datetime | None, dealt_at: datetime | None = None
    ) -> "SessionHistory":
        """Called once a hand, with as much of it as was seen, and the time of hero's last turn."""
        seated = hero != NO_CHAIR
        last_acted = acted or self.last_acted
        dealt = len(betting.order)
        starting_chips, starting_big_blind = self.start(betting, hero)
        first_balance, highest_balance = self.balances(betting, hero)
        fields = (
            self.hands_played + seated,
            self.headsup_in_a_row + 1 if dealt == 2 else 0,
            (*self.recent[1 - RECENT_HANDS :], HandSummary(betting, hero)),
            dealt if dealt > self.most_dealt else self.most_dealt,
            starting_chips,
            starting_big_blind,
            first_balance,
            highest_balance,
            self.started or dealt_at or last_acted,
            last_acted,
        )
        return new_tuple(SessionHistory, fields)

    def start(self, betting: Betting, hero: int) -> tuple[float, float]:
        """Hero's stack and the big blind as the session began, which may be with this hand."""
        table = betting.table
        seat = None if self.starting_chips or hero == NO_CHAIR else table.seats[hero]
        if seat is None:
            return self.starting_chips, self.starting_big_blind
        return float(table.money(seat.stack)), float(table.money(table.big_blind))

    def balances(self, betting: Betting, hero: int) -> tuple[float, float]:
        """Hero's first and highest balance at a turn, this hand's included."""
        chips = betting.balances[hero] if betting.actor == hero != NO_CHAIR else 0
        for move in betting.log:
            if move.chair == hero and type(move.kind) is Action:
                chips = move.balance + move.paid  # no later turn of the hand has more
                break
        balance = float(betting.table.money(chips))
        return self.first_balance or balance, max(self.highest_balance, balance)
