"""The kinds of game that a report keeps apart."""

from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from ohscript.game.game_type import game_type
from ohscript.game.hand import Hand
from ohscript.game.table import GAME_TITLES, LIMIT_TITLES, Limit, Variant, money_text, new_tuple


class GameKind(NamedTuple):
    variant: Variant
    limit: Limit
    tournament: bool
    seats: int

    @classmethod
    def of(cls, hand: Hand) -> "GameKind":
        table = hand.betting.table
        seats = len(table.seats)
        tournament = bool(game_type(hand.host, seats).tournament)
        return new_tuple(cls, (table.variant, table.limit, tournament, seats))

    def __str__(self) -> str:
        size = "heads-up" if self.seats == 2 else f"{self.seats}-max"
        kind = "tournament" if self.tournament else "cash"
        return f"{LIMIT_TITLES[self.limit]} {GAME_TITLES[self.variant]}, {size} {kind}"

    def fields(self) -> dict[str, Any]:
        return {"name": str(self), **self._asdict()}


class BlindLevel(NamedTuple):
    big_blind: Decimal
    small_blind: Decimal

    @staticmethod
    @lru_cache(maxsize=64)  # a Decimal is slow to hash the first time
    def of(big_blind: int, small_blind: int, unit: Decimal) -> "BlindLevel":
        return BlindLevel(big_blind * unit, small_blind * unit)

    def __str__(self) -> str:
        return f"{money_text(self.small_blind)}/{money_text(self.big_blind)}"
