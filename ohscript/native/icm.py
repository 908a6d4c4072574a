"""The independent chip model."""

from collections.abc import Sequence

from ohscript.native.library import ffi, lib

MOST_PLAYERS = 20


def icm_equities(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    """Each player's expected prize. Every stack is above zero."""
    players = len(stacks)
    if not 0 < players <= MOST_PLAYERS or not min(stacks) > 0:
        raise ValueError(f"ICM takes 1 to {MOST_PLAYERS} stacks above zero")
    equities, scratch = ffi.new("double[]", players), ffi.new("double[]", 2 << players)
    lib.ohs_icm(list(stacks), players, list(prizes), len(prizes), scratch, equities)
    return list(equities)
