"""Random numbers."""

from ohscript.symbols.context import Context, Draw
from ohscript.symbols.registry import Lifetime, Unit, declare, symbol
from ohscript.symbols.table.rounds import STREETS

# OpenHoldem draws 15 bits and divides by the largest, so both 0 and 1 can come up.
_LARGEST = 0x7FFF


def _draw(spot: Context, stream: str, draw: Draw) -> float:
    return (spot.seed(stream, draw) & _LARGEST) / _LARGEST


def _declare_draw(name: str, draw: Draw, when: str, series: str = "") -> None:
    declare(
        name,
        lambda spot: _draw(spot, name, draw),
        f"A random number from 0 to 1, drawn {when}.",
        Unit.SHARE,
        lifetime=Lifetime.READ if draw is Draw.READ else Lifetime.DECISION,
        sampled=True,
        series=series,
    )


_declare_draw("random", Draw.READ, "afresh each time that it is read")
_declare_draw("randomheartbeat", Draw.TURN, "once for each turn")
_declare_draw("randomround", Draw.STREET, "once for each street")
_declare_draw("randomhand", Draw.HAND, "once for each hand")
for _street in STREETS:
    _declare_draw(
        f"randomround{_street}",
        Draw.HAND,
        "once for each hand. These WinHoldem names are four such draws",
        "randomround1..4",
    )


@symbol("Random", Unit.NUMBER, (0, 100), Lifetime.READ, sampled=True)
def random_percent(spot: Context) -> int:
    """A fresh random whole number from 0 to 99, and 100 once in 32,768 reads.

    `Random < 30` holds 30% of the time.
    """
    return int(100 * _draw(spot, "Random", Draw.READ))
