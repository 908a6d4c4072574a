"""Your turn, and the hand so far."""

from ohscript.game.table import MAX_CHAIRS, Limit
from ohscript.symbols.context import Context
from ohscript.symbols.registry import Bounds, Unit, declare, numbered, symbol
from ohscript.symbols.table.rounds import STREETS, Button, last_button, rounds, this_round
from ohscript.symbols.table.seating import NOT_NEGATIVE

_CAN_FOLD, _CAN_CALL, _CAN_CHECK, _CAN_RAISE, _CAN_GO_ALL_IN = 1, 2, 4, 8, 16


def _declare_count(name: str, button: Button, did: str, bounds: Bounds = (0, 1)) -> None:
    most = bounds[1]

    def count(spot: Context, street: int) -> float:
        presses = rounds(spot)[street].buttons.count(button)
        return presses if presses < most else most

    doc = f"How often you {did} on this street."
    declare(name, lambda spot: count(spot, spot.street), doc, Unit.COUNT, bounds)
    count.__doc__ = f"`{name}` for that street."
    numbered(f"{name}round", STREETS, Unit.COUNT, bounds)(count)


_declare_count("didfold", Button.FOLD, "folded")
_declare_count("didchec", Button.CHECK, "checked")
_declare_count("didcall", Button.CALL, "called", NOT_NEGATIVE)
_declare_count("didrais", Button.MIN_RAISE, "bet or raised the minimum", NOT_NEGATIVE)
_declare_count(
    "didbetsize", Button.BETSIZE, "bet or raised above the minimum, short of all in,", NOT_NEGATIVE
)
_declare_count("didalli", Button.ALL_IN, "bet or raised all in, outside fixed limit,")


@symbol("prevaction", Unit.NUMBER, (Button.NONE.value, Button.ALL_IN.value))
def previous_action(spot: Context) -> int:
    """Your last action in this hand.

    -2 none yet, -1 fold, 0 check, 1 call, 2 minimum bet or raise, 3 a larger one, 4 all in.
    """
    return int(last_button(spot))


@symbol("nplayersround", Unit.COUNT, (2, MAX_CHAIRS))
def players_at_start(spot: Context) -> int:
    """Players who held cards as this street began."""
    return this_round(spot).players.bit_count()


@numbered("nplayersround", STREETS, Unit.COUNT, (0, MAX_CHAIRS))
def players_at_start_of(spot: Context, street: int) -> int:
    """Players who held cards as that street began; 0 before it."""
    return rounds(spot)[street].players.bit_count()


@numbered("nbetsround", STREETS, Unit.BETS, NOT_NEGATIVE)
def bets_on(spot: Context, street: int) -> float:
    """`nbetsround` for that street; 0 before it."""
    return rounds(spot)[street].largest_bet / spot.table.bet_size(street)


@symbol("nbetsround", Unit.BETS, NOT_NEGATIVE)
def bets_so_far(spot: Context) -> float:
    """The largest bet of this street, divided by `bet`. Unraised preflop it is 1."""
    return bets_on(spot, spot.street)


@symbol("myturnbits", Unit.BITS, (0, 29))
def choices(spot: Context) -> int:
    """What you may do, added up: 1 fold, 2 call, 4 check, 8 raise, 16 all in; 0 out of turn."""
    betting, hero = spot.betting, spot.hero
    if betting.actor != hero:
        return 0
    to_call, _, largest = betting.options(hero)
    bits = _CAN_FOLD | (_CAN_CALL if to_call else _CAN_CHECK) | (_CAN_RAISE if largest else 0)
    whole_stack = largest == betting.bets[hero] + betting.balances[hero]
    return bits | _CAN_GO_ALL_IN * (whole_stack and spot.table.limit is not Limit.FIXED_LIMIT)


@symbol("ismyturn", Unit.TRUTH)
def is_heros_turn(spot: Context) -> bool:
    """It is your turn to act."""
    return spot.betting.actor == spot.hero


@symbol("isfinalanswer", Unit.TRUTH)
def is_deciding(spot: Context) -> bool:
    """A decision is being taken. It is false in an expression that is only being looked at."""
    return spot.deciding
