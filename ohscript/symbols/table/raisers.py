"""Raisers and callers."""

from ohscript.game.table import NO_CHAIR
from ohscript.symbols.context import Context
from ohscript.symbols.registry import Unit, numbered, symbol
from ohscript.symbols.table.rounds import STREETS, opposing_raiser, rounds, this_round
from ohscript.symbols.table.seating import ANY_CHAIRS, CHAIR_OR_NONE, OPPONENT_COUNT


@symbol("nopponentstruelyraising", Unit.COUNT, OPPONENT_COUNT)
def recent_raisers(spot: Context) -> int:
    """Bets and raises on this street since your last action. Blinds and straddles are neither."""
    summary = this_round(spot)
    return summary.recent_bets + summary.recent_raises


@symbol("nopponentsraising", Unit.COUNT, OPPONENT_COUNT)
def rising_bets(spot: Context) -> int:
    """Opponents whose bet tops all before it, going round from the button's left.

    A WinHoldem name, which counts the blinds: `nopponentstruelyraising` counts real raises.
    """
    count = highest = 0
    for chair in spot.betting.order:
        if spot.betting.bets[chair] > highest:
            highest = spot.betting.bets[chair]
            count += chair != spot.hero
    return count


@symbol("nopponentscalling", Unit.COUNT, OPPONENT_COUNT)
def recent_callers(spot: Context) -> int:
    """Calls on this street since your last action, limps included."""
    return len(this_round(spot).recent_callers)


@symbol("firstcallerchair", Unit.CHAIR, CHAIR_OR_NONE)
def first_caller(spot: Context) -> int:
    """The first to call on this street since your last action, or -1."""
    callers = this_round(spot).recent_callers
    return callers[0] if callers else NO_CHAIR


@symbol("lastcallerchair", Unit.CHAIR, CHAIR_OR_NONE)
def last_caller(spot: Context) -> int:
    """The last to call on this street since your last action, or -1."""
    callers = this_round(spot).recent_callers
    return callers[-1] if callers else NO_CHAIR


@symbol("firstraiserchair", Unit.CHAIR, CHAIR_OR_NONE)
def first_raiser(spot: Context) -> int:
    """The first to bet or raise before your first action on this street, or -1."""
    return this_round(spot).first_raiser


@symbol("raischair lastraiserchair", Unit.CHAIR, CHAIR_OR_NONE)
def last_raiser(spot: Context) -> int:
    """The last opponent to bet or raise in this hand, on any street and folded or not; or -1."""
    return opposing_raiser(spot)


@numbered("lastraised", STREETS, Unit.CHAIR, CHAIR_OR_NONE)
def last_raiser_on(spot: Context, street: int) -> int:
    """The last to bet or raise on that street, or -1. You count only once the street is over."""
    summary = rounds(spot)[street]
    return summary.last_raiser if street < spot.street else summary.last_opposing_raiser


@numbered("raisbits", STREETS, Unit.BITS, ANY_CHAIRS)
def raisers_on(spot: Context, street: int) -> int:
    """The chairs that bet or raised on that street. Yours shows only once the street is over."""
    summary = rounds(spot)[street]
    return summary.raisers | (summary.hero_raised and street < spot.street) << spot.hero


@numbered("callbits", STREETS, Unit.BITS, ANY_CHAIRS)
def callers_on(spot: Context, street: int) -> int:
    """The opponents' chairs that called on that street."""
    return rounds(spot)[street].callers


@numbered("foldbits", STREETS, Unit.BITS, ANY_CHAIRS)
def folded_on(spot: Context, street: int) -> int:
    """The chairs that folded on that street."""
    return rounds(spot)[street].folded
