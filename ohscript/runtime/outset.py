"""What a session has fixed when a hand begins. Every turn of the hand shares it."""

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from ohscript.cards import mask_of
from ohscript.game.state import GameState
from ohscript.symbols.context import Plugin
from ohscript.symbols.past import Past
from ohscript.symbols.statistics.tally import Statistics

if TYPE_CHECKING:
    from ohscript.runtime.strategy import Strategy


class Setting(NamedTuple):
    """What a session fixes for all its hands."""

    seed: int
    statistics: Statistics
    opponent_ranges: Mapping[int, Any]
    plugins: Mapping[str, Plugin]


@lru_cache(maxsize=16)
def _chips_per_money(unit: Decimal) -> float:
    return float(1 / unit)


class Outset:
    """Nothing in it changes once the hand is under way, so any turn can be taken again."""

    __slots__ = (
        *("strategy", "supplied", "setting", "past", "number", "key", "memory", "events"),
        *("hole_mask", "omaha", "per_money"),
    )

    def __init__(
        self,
        state: GameState,
        strategy: "Strategy",
        supplied: "Strategy",
        setting: Setting,
        past: Past,
        number: int,
        memory: dict[str, float],
        events: frozenset[str],
    ) -> None:
        self.strategy = strategy
        self.supplied = supplied  # the host's latest; `loadformula$` may have moved on from it
        self.setting = setting
        self.past = past
        self.number = number  # of the hand in its session, from 0
        self.memory = memory
        self.events = events  # the `f$ini_…` functions that are due at the first turn
        table = state.betting.table
        # A typed spot has no id, and two of them should still draw different numbers.
        self.key = table.hand_id or f"{number} {state.cards}"
        self.hole_mask = mask_of(state.hole)
        self.omaha = table.variant != "holdem"
        self.per_money = _chips_per_money(table.unit)
