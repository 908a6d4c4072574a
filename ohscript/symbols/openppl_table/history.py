"""OpenPPL: the betting street by street."""

from collections.abc import Callable

from ohscript.game.moves import FLOP, PREFLOP, RIVER, TURN
from ohscript.symbols.context import Context
from ohscript.symbols.openppl_table.betting import ACTION_CODES, ANY_ACTION, paying_actions
from ohscript.symbols.registry import Bounds, Unit, declare
from ohscript.symbols.table.rounds import Button, rounds
from ohscript.symbols.table.seating import NOT_NEGATIVE

OnStreet = Callable[[Context, int], float]

_WHEN = {PREFLOP: "preflop", FLOP: "on the flop", TURN: "on the turn", RIVER: "on the river"}
_ENDINGS = {"BeforeFlop": PREFLOP, "Preflop": PREFLOP, "Flop": FLOP, "Turn": TURN, "River": RIVER}


def each_street(
    pattern: str, endings: str, unit: Unit, bounds: Bounds | None = None
) -> Callable[[OnStreet], OnStreet]:
    """Declare `pattern` once for each ending, with `{when}` in its docstring filled in."""

    def register(read: OnStreet) -> OnStreet:
        def reader(street: int) -> Callable[[Context], float]:
            return lambda spot: read(spot, street)

        for ending in endings.split():
            street = _ENDINGS[ending.removeprefix("On")]
            doc = (read.__doc__ or "").format(when=_WHEN[street])
            declare(pattern.format(ending), reader(street), doc, unit, bounds)
        return read

    return register


@each_street("NumberOfRaises{}", "BeforeFlop OnFlop OnTurn", Unit.COUNT, NOT_NEGATIVE)
def raises_on(spot: Context, street: int) -> float:
    """Opponents' raises {when}, as `Raises` counts them."""
    turn = spot.last_turn(street) if spot.defines("Raises") else None
    return rounds(spot)[street].raises if turn is None else turn["Raises"]


_RAISE_COUNTS = ("", "NumberOfRaisesBeforeFlop", "NumberOfRaisesOnFlop", "NumberOfRaisesOnTurn")


@each_street("Raises{}", "BeforeFlop OnFlop OnTurn", Unit.TRUTH)
def raised_on(spot: Context, street: int) -> bool:
    """An opponent raised {when}. It is true or false, not a count."""
    return spot[_RAISE_COUNTS[street]] > 0


@each_street("BotRaised{}", "BeforeFlop OnFlop OnTurn", Unit.TRUTH)
def hero_raised_on(spot: Context, street: int) -> bool:
    """You bet or raised {when}."""
    return rounds(spot)[street].hero_raised


@each_street("BotCalled{}", "BeforeFlop OnFlop OnTurn OnRiver", Unit.TRUTH)
def hero_called_on(spot: Context, street: int) -> bool:
    """You called {when}."""
    return Button.CALL in rounds(spot)[street].buttons


@each_street("BotChecked{}", "Preflop OnFlop OnTurn OnRiver", Unit.TRUTH)
def hero_checked_on(spot: Context, street: int) -> bool:
    """You checked {when}."""
    return Button.CHECK in rounds(spot)[street].buttons


@each_street("BotsActions{}", "Preflop OnFlop OnTurn", Unit.COUNT, NOT_NEGATIVE)
def heros_actions_on(spot: Context, street: int) -> int:
    """Your calls, bets and raises {when}."""
    return paying_actions(rounds(spot)[street])


@each_street("BotsLast{}Action", "Preflop Flop Turn", Unit.ACTION, ANY_ACTION)
def last_action_on(spot: Context, street: int) -> int:
    """Your last action {when}, named as in `BotsLastAction`; `None` until you act there."""
    buttons = rounds(spot)[street].buttons
    return ACTION_CODES[buttons[-1] if buttons else Button.NONE]


@each_street("NoBetting{}", "OnFlop OnTurn", Unit.TRUTH)
def no_bet_on(spot: Context, street: int) -> bool:
    """Nobody, you included, has bet {when}. It is true before that street."""
    return not rounds(spot)[street].largest_bet


@each_street("NoVillainBetOrRaised{}", "OnFlop OnTurn", Unit.TRUTH)
def no_opponent_bet_on(spot: Context, street: int) -> bool:
    """No opponent has bet or raised {when}. It is true before that street."""
    return not rounds(spot)[street].raisers


@each_street("OpponentCalled{}", "OnFlop OnTurn", Unit.TRUTH)
def bet_was_called_on(spot: Context, street: int) -> bool:
    """You made the first bet {when}, nobody raised, and that street is over."""
    summary = rounds(spot)[street]
    return street < spot.street and summary.hero_bet and not summary.raisers
