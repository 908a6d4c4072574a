"""Random numbers."""

from math import trunc

from ohscript.symbols.context import Context, Draw
from ohscript.symbols.depends import CHANCE, EFFECT
from ohscript.symbols.registry import Unit, declare, symbol
from ohscript.symbols.table.rounds import STREETS


def _declare_draw(name: str, draw: Draw, when: str, series: str = "") -> None:
    declare(
        name,
        lambda spot: spot.draw(name, draw),
        f"A random number from 0 to 1, drawn {when}.",
        Unit.SHARE,
        depends=CHANCE | EFFECT if draw is Draw.READ else CHANCE,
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


@symbol("Random", Unit.NUMBER, (0, 100), CHANCE | EFFECT)
def random_percent(spot: Context) -> int:
    """A fresh random whole number from 0 to 99, and 100 once in 32,768 reads.

    `Random < 30` holds 30% of the time.
    """
    return trunc(100 * spot.draw("Random", Draw.READ))
