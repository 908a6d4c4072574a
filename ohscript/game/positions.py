"""Seats by the names that players use: UTG, HJ, CO, BTN, SB, BB."""

from functools import cache, lru_cache

from ohscript.game.betting import Betting
from ohscript.game.table import NO_CHAIR

_FROM_BUTTON = ("BTN", "CO", "HJ", "LJ")
_OPENHOLDEM_FROM_BUTTON = ("BUTTON", "CUTOFF", "MP3", "MP2", "MP1", "EP3", "EP2", "EP1")


@cache
def position_names(players: int, *, small_blind: bool = True) -> tuple[str, ...]:
    """In deal order, so the button comes last."""
    if players == 2:
        return ("BB", "BTN")
    blinds = ("SB", "BB") if small_blind else ("BB",)
    others = players - len(blinds)
    late = others if others <= 2 else min(others - 1, len(_FROM_BUTTON))
    early = (f"UTG+{index}" if index else "UTG" for index in range(others - late))
    return (*blinds, *early, *reversed(_FROM_BUTTON[:late]))


def position_spellings(players: int, *, small_blind: bool = True) -> dict[str, int]:
    """Every accepted name, in capitals, with its index in the deal order."""
    names = position_names(players, small_blind=small_blind)
    last, first = players - 1, names.index("BB") + 1
    spellings = {"BU": last, "D": last, "DEALER": last, "UTG": first}
    for index in range(first, players):
        spellings[f"UTG+{index - first}"] = spellings[f"UTG{index - first}"] = index
        for family in (_FROM_BUTTON, _OPENHOLDEM_FROM_BUTTON):
            if last - index < len(family):
                spellings[family[last - index]] = index
    if "HJ" in names:
        spellings["MP"] = names.index("LJ" if "LJ" in names else "HJ")
    if players == 2:
        spellings["SB"] = last
    return spellings | {name: index for index, name in enumerate(names)}


def positions(betting: Betting) -> dict[int, str]:
    """The position of each chair that was dealt in."""
    return _by_chair(betting.order, betting.small_blind_chair != NO_CHAIR).copy()


@lru_cache(maxsize=256)
def _by_chair(order: tuple[int, ...], small_blind: bool) -> dict[int, str]:
    return dict(zip(order, position_names(len(order), small_blind=small_blind), strict=True))
