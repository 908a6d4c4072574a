"""VPIP, PFR and 3-bet for reports, by the same definitions as the `pt_` symbols."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ohscript.game.moves import Action
from ohscript.symbols.statistics.definitions import Keys, definitions
from ohscript.symbols.statistics.preflop import Preflop

# The situations behind the three that came up for a player in one hand, and what was done in each.
Chances = frozenset[tuple[str, Action]]

_STATISTICS = {
    name: definitions()[name.lower().replace("-", "")] for name in ("VPIP", "PFR", "3-bet")
}
_KEYS = {key for statistic in _STATISTICS.values() for key in statistic.chances}


class Rate(NamedTuple):
    took: int
    chances: int


class Style(NamedTuple):
    """Shares of the chances to do each, or None without one."""

    vpip: float | None = None
    pfr: float | None = None
    three_bet: float | None = None


@lru_cache(maxsize=4096)
def style_chances(preflop: Preflop, chair: int) -> Chances:
    return frozenset(_KEYS.intersection(preflop.counted[chair]))


def style_rates(hands: Mapping[Chances, int]) -> dict[str, Rate]:
    """By the name that players know. `hands` says how many hands gave each set of chances."""

    def total(keys: Keys) -> int:
        return sum([count for chances, count in hands.items() for key in keys if key in chances])

    return {name: Rate(total(of.done), total(of.chances)) for name, of in _STATISTICS.items()}


def style_of(hands: Mapping[Chances, int]) -> Style:
    rates = style_rates(hands).values()
    return Style(*(took / chances if chances else None for took, chances in rates))
