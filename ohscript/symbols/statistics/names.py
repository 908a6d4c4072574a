"""Players' statistics."""

from collections.abc import Iterator

from ohscript.symbols.context import Context
from ohscript.symbols.depends import NAMES, SESSION
from ohscript.symbols.registry import Symbol, Unit, family
from ohscript.symbols.statistics.definitions import definitions
from ohscript.symbols.table.seating import CHAIRS

_UNKNOWN = -1


def _names() -> Iterator[str]:
    return (f"pt_{name}{chair}" for name in definitions() for chair in CHAIRS)


@family("pt_", "pt_<statistic><chair>", _names)
def statistic(name: str) -> Symbol | None:
    """A statistic of the player in that chair, from the hands that the session has seen.

    `pt_vpip3` is chair 3's, and `pt_vpip_raischair` the raiser's. It is -1 for an unknown player,
    and for a rate whose situation has not come up.
    """
    stem, digit = name[:-1], name[-1]
    definition = definitions().get(stem.removeprefix("pt_"))
    if definition is None or digit not in "0123456789":
        return None
    chair, (compute, doc, unit, _, _) = int(digit), definition

    def read(spot: Context) -> float:
        counts = spot.statistics.counts_at(spot.table, spot.host, chair)
        value = None if counts is None else compute(counts)
        return _UNKNOWN if value is None else value

    bounds = (_UNKNOWN, 1 if unit is Unit.SHARE else float("inf"))
    return Symbol(name, read, doc, unit, bounds, depends=SESSION | NAMES, series=f"{stem}0..9")
