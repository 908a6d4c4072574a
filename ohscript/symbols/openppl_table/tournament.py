"""OpenPPL: table size and tournaments."""

from ohscript.symbols.context import Context
from ohscript.symbols.depends import SESSION
from ohscript.symbols.registry import Unit, symbol
from ohscript.symbols.table.seating import NOT_NEGATIVE

_UNKNOWN_FIELD = 999
_UNKNOWN_PAID_PLACES = 10


def _table_size(spot: Context) -> float:
    return spot["maxnplayersdealt" if spot["istournament"] else "nplayersdealt"]


@symbol("TableIsThreeHanded", Unit.TRUTH, depends=SESSION)
def three_handed(spot: Context) -> bool:
    """Three players were dealt in. A tournament goes by the most dealt so far."""
    return _table_size(spot) == 3


@symbol("TableIsShortHanded", Unit.TRUTH, depends=SESSION)
def short_handed(spot: Context) -> bool:
    """Four to six players were dealt in. A tournament goes by the most dealt so far."""
    return 4 <= _table_size(spot) <= 6


@symbol("TableIsFullRing", Unit.TRUTH, depends=SESSION)
def full_ring(spot: Context) -> bool:
    """Seven or more players were dealt in. A tournament goes by the most dealt so far."""
    return _table_size(spot) >= 7


@symbol("IsFinalTable", Unit.TRUTH)
def final_table(spot: Context) -> float:
    """This is a tournament's final table, as `isfinaltable`."""
    return spot["isfinaltable"]


@symbol("TableIsMultiTable", Unit.TRUTH)
def multi_table(spot: Context) -> bool:
    """This is a multi-table tournament, before its final table."""
    return bool(spot["ismtt"]) and not spot["IsFinalTable"]


@symbol("OnlyTwoPlayersLeftAtTournamentTable", Unit.TRUTH)
def two_left(spot: Context) -> bool:
    """This is a tournament, and two players are seated."""
    return bool(spot["istournament"]) and spot["nplayersseated"] == 2


@symbol("PlayersLeftInTournament", Unit.COUNT, NOT_NEGATIVE)
def players_left(spot: Context) -> float:
    """The players seated or, in a multi-table tournament, `mtt_players_remaining`.

    If the host does not give that, it is 999 until the final table.
    """
    if spot["ismtt"] and spot["mtt_players_remaining"] > 0:
        return spot["mtt_players_remaining"]
    return _UNKNOWN_FIELD if spot["TableIsMultiTable"] else spot["nplayersseated"]


@symbol("PaidPlaces", Unit.COUNT, NOT_NEGATIVE, depends=SESSION)
def paid_places(spot: Context) -> float:
    """Places paid, guessed from the table's size: 1 up to three players, 2 up to six, else 3.

    A double-or-nothing pays 3 up to six players, 4 of eight, and else 5. A multi-table
    tournament pays `mtt_paid_places`, or 10 without that. A cash game pays 0.
    """
    if not spot["istournament"]:
        return 0
    if spot["ismtt"]:
        return spot["mtt_paid_places"] or _UNKNOWN_PAID_PLACES
    if spot["TableIsShortHanded"]:
        return 3 if spot["isdon"] else 2
    if not spot["TableIsFullRing"]:
        return 1
    if spot["isdon"]:
        return 4 if _table_size(spot) == 8 else 5
    return 3


@symbol("InTheMoney", Unit.TRUTH, depends=SESSION)
def in_the_money(spot: Context) -> bool:
    """Everybody left in the tournament is paid. It is never so in a double-or-nothing."""
    if not spot["istournament"] or spot["isdon"]:
        return False
    return spot["PlayersLeftInTournament"] <= spot["PaidPlaces"]


@symbol("IsBubble", Unit.TRUTH, depends=SESSION)
def on_the_bubble(spot: Context) -> bool:
    """One more player must leave the tournament before the rest are paid."""
    return bool(spot["istournament"]) and spot["PlayersLeftInTournament"] == spot["PaidPlaces"] + 1


@symbol("PreBubble", Unit.TRUTH, depends=SESSION)
def before_the_bubble(spot: Context) -> bool:
    """None of `TableIsHeadsup`, `InTheMoney` and `IsBubble` holds, as in most cash games."""
    return not (spot["TableIsHeadsup"] or spot["InTheMoney"] or spot["IsBubble"])
