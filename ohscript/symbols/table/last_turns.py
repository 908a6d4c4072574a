"""Values at your earlier turns."""

from collections.abc import Iterator

from ohscript.errors import did_you_mean
from ohscript.symbols.context import Context
from ohscript.symbols.depends import BETTING, EARLIER_TURNS
from ohscript.symbols.registry import BadName, Symbol, Unit, family, symbols
from ohscript.symbols.table.rounds import STREETS
from ohscript.symbols.table.seating import CHAIRS

_NEEDS_A_JOKER = "isfiveofakind"
_PLAIN = """
    prwin prlos prtie balance pokerval pokervalplayer pokervalcommon pcbits npcbits
    ishandup ishandupcommon ishicard isonepair istwopair isthreeofakind isstraight isflush
    isfullhouse isfourofakind isstraightflush isroyalflush isfiveofakind
    ishipair islopair ismidpair ishistraight ishiflush nouts ncardsbetter
    nhands nhandshi nhandslo nhandsti prwinnow prlosnow
"""
_WITH_BOARD_TWIN = """
    nsuited tsuit nranked trank nstraight nstraightfill nstraightflush nstraightflushfill
"""
_RANKS = "rankbits srankbits rankhi srankhi ranklo sranklo"
_KEPT = (
    *_PLAIN.split(),
    *(f"{stem}{chair}" for stem in ("balance", "stack") for chair in CHAIRS),
    *(stem + whose for stem in _WITH_BOARD_TWIN.split() for whose in ("", "common")),
    *(stem + whose for stem in _RANKS.split() for whose in ("", "common", "player", "poker")),
)


def _names() -> Iterator[str]:
    return (f"hi_{kept}{street}" for kept in _KEPT for street in STREETS)


@family("hi_", "hi_<symbol><street>", _names)
def at_last_turn(name: str) -> Symbol | None:
    """A symbol's value at your last turn on a street, this turn included; 0 if you had none.

    `hi_prwin2` is `prwin` on the flop, and `hi_balance31` is `balance3` preflop. It takes
    `prwin`, `prlos`, `prtie`, `prwinnow`, `prlosnow`, `balance`, `balance0..9`, `stack0..9`,
    `pokerval…`, `pcbits`, `npcbits`, `nouts`, `ncardsbetter`, `nhands…`, the tests for a made hand
    (`isflush`, `ishipair`, `ishandup`), and the built-ins for suits, ranks and straights.
    """
    kept, digit = name[3:-1], name[-1]
    if name[3:] in _KEPT and not (kept in _KEPT and digit in "1234"):
        raise BadName(f"`{name}` needs a street from 1 to 4 at its end, as in `{name}2`")
    if digit not in "1234":
        return None
    if kept not in _KEPT:
        hint = did_you_mean(name, _names()) or "; store it with `me_st_…`"
        raise BadName(f"`{kept}` is not among the symbols that `hi_` keeps{hint}")
    series = f"hi_{kept}1..4"
    if kept == _NEEDS_A_JOKER:
        return Symbol(name, lambda _: 0, "", Unit.TRUTH, (0, 0), series=series)
    street, original = int(digit), symbols().get(kept)
    if original is None:
        return None

    def read(spot: Context) -> float:
        turn = spot.last_turn(street)
        return 0 if turn is None else turn[kept]

    bounds = original.bounds and (min(0, original.bounds[0]), original.bounds[1])
    depends, uses = original.depends | EARLIER_TURNS | BETTING, (kept,)
    return original._replace(
        name=name,
        read=read,
        doc="",
        bounds=bounds,
        depends=depends,
        uses=uses,
        series=series,
        read_many=None,
        least_suited=0,
    )
