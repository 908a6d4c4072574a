"""The session: earlier hands and the clock."""

from datetime import datetime

from ohscript.game.moves import FLOP, RIVER, STREET_NAMES, TURN
from ohscript.game.table import MAX_CHAIRS
from ohscript.symbols.context import Context
from ohscript.symbols.depends import BETTING, EARLIER_TURNS, SESSION
from ohscript.symbols.registry import Unit, declare, symbol
from ohscript.symbols.session_history import RECENT_HANDS
from ohscript.symbols.table.seating import NOT_NEGATIVE

_SECONDS_IN_A_DAY = 24 * 60 * 60


@symbol("handsplayed", Unit.COUNT, NOT_NEGATIVE, depends=SESSION)
def hands_played(spot: Context) -> int:
    """Hands finished since you sat down: 0 in the first."""
    return spot.history.hands_played


@symbol("handsplayed_headsup", Unit.COUNT, NOT_NEGATIVE, depends=SESSION)
def headsup_in_a_row(spot: Context) -> int:
    """How many of the latest finished hands in a row were dealt heads-up."""
    return spot.history.headsup_in_a_row


@symbol("maxnplayersdealt", Unit.COUNT, (2, MAX_CHAIRS), depends=SESSION)
def most_dealt(spot: Context) -> int:
    """The most players dealt into one hand of this session."""
    return max(spot.history.most_dealt, len(spot.betting.order))


@symbol("balanceatstartofsession", Unit.MONEY, NOT_NEGATIVE, depends=SESSION)
def first_balance(spot: Context) -> float:
    """Your `balance` at the session's first turn, so without that hand's blind and ante."""
    return spot.history.balances(spot.betting, spot.hero)[0]


@symbol("maxbalance", Unit.MONEY, NOT_NEGATIVE, depends=SESSION)
def highest_balance(spot: Context) -> float:
    """Your highest `balance` at any turn of this session."""
    return spot.history.balances(spot.betting, spot.hero)[1]


def _declare_share_seeing(street: int) -> None:
    def share(spot: Context) -> float:
        dealt = sum([hand.dealt for hand in spot.history.recent])
        return dealt and sum([hand.opponents[street] for hand in spot.history.recent]) / dealt

    name = STREET_NAMES[street]
    doc = (
        f"Opponents who saw the {name}, as a share of all players dealt, you included, "
        f"in the last {RECENT_HANDS} hands."
    )
    declare(f"{name}pct", share, doc, Unit.SHARE, depends=SESSION)


for _street in (FLOP, TURN, RIVER):
    _declare_share_seeing(_street)


@symbol("avgbetspf", Unit.BETS, NOT_NEGATIVE, depends=SESSION)
def average_preflop_bets(spot: Context) -> float:
    """The largest preflop bet in whole big blinds, averaged over the last 15 hands."""
    recent = spot.history.recent
    return len(recent) and sum([int(hand.preflop_bets) for hand in recent]) / len(recent)


@symbol("tablepfr", Unit.SHARE, depends=SESSION)
def share_raised(spot: Context) -> float:
    """The share of the last 15 hands in which the preflop bet went above the big blind."""
    recent = spot.history.recent
    return len(recent) and sum([hand.preflop_bets > 1 for hand in recent]) / len(recent)


def _seconds_since(spot: Context, then: datetime | None, given: float | None) -> int:
    now = spot.host.time
    if given is not None:
        return max(0, int(given))
    if now is None or then is None:
        return 0
    if (now.tzinfo is None) != (then.tzinfo is None):
        now, then = now.replace(tzinfo=None), then.replace(tzinfo=None)
    return max(0, int((now - then).total_seconds()))


def _hand_start(spot: Context) -> datetime | None:
    return next(iter(spot.turn_times), spot.host.time)


def _session_start(spot: Context) -> datetime | None:
    return spot.history.started or _hand_start(spot)


@symbol("elapsed", Unit.SECONDS, NOT_NEGATIVE, SESSION | EARLIER_TURNS)
def session_seconds(spot: Context) -> int:
    """Seconds since the session began: the host's `elapsed`, or else by the host's `time`."""
    return _seconds_since(spot, _session_start(spot), spot.host.elapsed)


@symbol("elapsedhand", Unit.SECONDS, NOT_NEGATIVE, BETTING | EARLIER_TURNS)
def hand_seconds(spot: Context) -> int:
    """Seconds into this hand: the host's `elapsedhand`, or else since your first turn in it."""
    return _seconds_since(spot, _hand_start(spot), spot.host.elapsedhand)


@symbol("elapsedauto", Unit.SECONDS, NOT_NEGATIVE, SESSION | EARLIER_TURNS)
def idle_seconds(spot: Context) -> int:
    """Seconds since your last turn: the host's `elapsedauto`, or else by the host's `time`."""
    last = next(reversed(spot.turn_times), spot.history.last_acted)
    return _seconds_since(spot, last or _session_start(spot), spot.host.elapsedauto)


@symbol("elapsedtoday", Unit.SECONDS, (0, _SECONDS_IN_A_DAY - 1))
def seconds_today(spot: Context) -> int:
    """Seconds since midnight by the host's `time`, which is the table's local clock."""
    now = spot.host.time
    return 0 if now is None else now.hour * 3600 + now.minute * 60 + now.second
