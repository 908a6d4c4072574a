"""Chairs."""

from ohscript.game.table import MAX_CHAIRS, NO_CHAIR
from ohscript.symbols.context import Context
from ohscript.symbols.depends import BETTING, NAMES
from ohscript.symbols.registry import Symbol, Unit, declare, family, symbol
from ohscript.symbols.table.host import text_after_prefix
from ohscript.symbols.table.seating import ANY_CHAIR, CHAIR_OR_NONE, bit, opponents, seating


@symbol("userchair", Unit.CHAIR, ANY_CHAIR)
def heros_chair(spot: Context) -> int:
    """Your chair. Chairs count from 0, clockwise."""
    return spot.hero


@symbol("dealerchair buttonchair", Unit.CHAIR, ANY_CHAIR)
def button(spot: Context) -> int:
    """The chair with the button. With a dead button, nobody is dealt in there."""
    return spot.table.button


@symbol("smallblindchair", Unit.CHAIR, CHAIR_OR_NONE)
def small_blind(spot: Context) -> int:
    """The small blind's chair, which heads-up is the button's; -1 if there is no small blind."""
    return spot.betting.small_blind_chair


@symbol("bigblindchair", Unit.CHAIR, ANY_CHAIR)
def big_blind(spot: Context) -> int:
    """The big blind's chair."""
    return seating(spot).big_blind


@symbol("missingsmallblind", Unit.TRUTH)
def no_small_blind(spot: Context) -> bool:
    """Nobody posted a small blind in this hand."""
    return spot.betting.small_blind_chair == NO_CHAIR


@symbol("utgchair", Unit.CHAIR, CHAIR_OR_NONE)
def under_the_gun(spot: Context) -> int:
    """The chair after the big blind, which three-handed is the button's; -1 heads-up."""
    return seating(spot).under_the_gun


def _declare_seat(name: str, places: int) -> None:
    doc = f"The chair dealt {places} before the button; -1 if that is a blind or nobody."
    declare(name, lambda spot: seating(spot).before_button(places), doc, Unit.CHAIR, CHAIR_OR_NONE)


for _places, _seat in enumerate(("cutoff", "mp3", "mp2", "mp1", "ep3", "ep2", "ep1"), start=1):
    _declare_seat(f"{_seat}chair", _places)


@symbol("headsupchair", Unit.CHAIR, CHAIR_OR_NONE)
def only_opponent(spot: Context) -> int:
    """The chair of the only opponent who holds cards; -1 if there are several."""
    chairs = opponents(spot)
    return chairs[0] if len(chairs) == 1 else NO_CHAIR


@symbol("bigstackchair", Unit.CHAIR, CHAIR_OR_NONE)
def deepest_opponent(spot: Context) -> int:
    """The opponent holding cards who has the most chips, counting this street's bet."""
    bets, balances = spot.betting.bets, spot.betting.balances
    return max(opponents(spot), key=lambda chair: bets[chair] + balances[chair], default=NO_CHAIR)


@symbol("smallstackchair", Unit.CHAIR, CHAIR_OR_NONE)
def shortest_opponent(spot: Context) -> int:
    """The opponent holding cards who has the fewest chips, counting this street's bet."""
    bets, balances = spot.betting.bets, spot.betting.balances
    return min(opponents(spot), key=lambda chair: bets[chair] + balances[chair], default=NO_CHAIR)


def _chair_named(spot: Context, part: str) -> int:
    seats = enumerate(spot.table.seats)
    return next((chair for chair, seat in seats if seat and part in seat.name), NO_CHAIR)


@family("chair$", "chair$<text>", lambda: ["chair$Ada"])
def named_chair(name: str) -> Symbol:
    """The lowest chair whose player's name contains the text, with the same capitals; or -1."""
    part = text_after_prefix(name, "Ada")
    return Symbol(
        name, lambda spot: _chair_named(spot, part), "", Unit.CHAIR, CHAIR_OR_NONE, BETTING | NAMES
    )


@family("chairbit$", "chairbit$<text>", lambda: ["chairbit$Ada"])
def named_chair_bit(name: str) -> Symbol:
    """The bit of `chair$<text>`, to test against the `…bits` symbols; 0 if nobody matches."""
    part, bounds = text_after_prefix(name, "Ada"), (0, bit(MAX_CHAIRS - 1))
    return Symbol(
        name, lambda spot: bit(_chair_named(spot, part)), "", Unit.BITS, bounds, BETTING | NAMES
    )
