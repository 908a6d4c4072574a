"""Game, limits and streets."""

from ohscript.game.game_type import GameType, game_type
from ohscript.game.moves import PREFLOP, STREET_NAMES
from ohscript.game.table import Limit
from ohscript.symbols.context import Context
from ohscript.symbols.registry import Unit, constant, declare, numbered, symbol
from ohscript.symbols.table.rounds import STREETS
from ohscript.symbols.table.seating import NOT_NEGATIVE

_LIMIT_NUMBERS = {Limit.NO_LIMIT: 0, Limit.POT_LIMIT: 1, Limit.FIXED_LIMIT: 2}
_USUAL_PRIZE_MULTIPLIER = 2

for _street, _name in STREET_NAMES.items():
    constant(_name, _street, f"{_street}, the value of `betround` on that street.", Unit.STREET)


@symbol("betround currentround", Unit.STREET, (1, 4))
def street(spot: Context) -> int:
    """The street: 1 preflop, 2 flop, 3 turn, 4 river."""
    return spot.street


@symbol("previousround", Unit.STREET, (1, 3))
def previous_street(spot: Context) -> int:
    """The street before this one. Preflop it is 1."""
    return max(PREFLOP, spot.street - 1)


@symbol("sblind", Unit.MONEY, NOT_NEGATIVE)
def small_blind(spot: Context) -> float:
    """The table's small blind, posted or not."""
    return spot.table.small_blind / spot.chips_per_unit


@symbol("bblind", Unit.MONEY, NOT_NEGATIVE)
def big_blind(spot: Context) -> float:
    """The table's big blind."""
    return spot.table.big_blind / spot.chips_per_unit


@symbol("ante", Unit.MONEY, NOT_NEGATIVE)
def ante(spot: Context) -> float:
    """The table's ante. Where the big blind pays for everybody, the whole of that ante."""
    return spot.table.ante / spot.chips_per_unit


@symbol("bet", Unit.MONEY, NOT_NEGATIVE)
def bet(spot: Context) -> float:
    """One bet on this street: the big blind, or the big bet on a fixed-limit turn and river."""
    return spot.table.bet_size(spot.street) / spot.chips_per_unit


@numbered("bet", STREETS, Unit.MONEY, NOT_NEGATIVE)
def bet_on(spot: Context, street: int) -> float:
    """`bet` on that street."""
    return spot.table.bet_size(street) / spot.chips_per_unit


@symbol("lim", Unit.NUMBER, (0, 2))
def limit(spot: Context) -> int:
    """The betting limit: 0 no-limit, 1 pot-limit, 2 fixed-limit."""
    return _LIMIT_NUMBERS[spot.table.limit]


def _declare_limit(name: str, limit: Limit, words: str) -> None:
    declare(name, lambda spot: spot.table.limit is limit, f"The game is {words}.", Unit.TRUTH)


_declare_limit("isnl", Limit.NO_LIMIT, "no-limit")
_declare_limit("ispl", Limit.POT_LIMIT, "pot-limit")
_declare_limit("isfl", Limit.FIXED_LIMIT, "fixed-limit")


def _type(spot: Context) -> GameType:
    return game_type(spot.host, spot.host.nchairs or len(spot.table.seats))


@symbol("istournament", Unit.TRUTH)
def is_tournament(spot: Context) -> bool:
    """This is a tournament. Unless the game state says, the title, buy-in or entrants tell."""
    return _type(spot).tournament


@symbol("ismtt", Unit.TRUTH)
def is_multi_table(spot: Context) -> bool:
    """This is a multi-table tournament."""
    return _type(spot).mtt


@symbol("isdon", Unit.TRUTH)
def is_double_or_nothing(spot: Context) -> bool:
    """This is a tournament with equal prizes, such as a double-or-nothing."""
    return _type(spot).double_or_nothing


@symbol("issng", Unit.TRUTH)
def is_sit_and_go(spot: Context) -> bool:
    """This is a tournament, but neither `ismtt` nor `isdon`."""
    return bool(spot["istournament"]) and not (spot["ismtt"] or spot["isdon"])


@symbol("prizepool", Unit.MONEY, NOT_NEGATIVE)
def prize_pool(spot: Context) -> float:
    """The prize pool as the host gives it, or else `buyin` times `prizepoolmultiplier`."""
    return spot.host.prizepool or spot["buyin"] * spot["prizepoolmultiplier"]


@symbol("prizepoolmultiplier", Unit.NUMBER, NOT_NEGATIVE)
def prize_multiplier(spot: Context) -> float:
    """The prize pool in buy-ins, as in a jackpot sit-and-go. 2 if the host does not say."""
    host, buyin = spot.host, spot["buyin"]
    derived = host.prizepool / buyin if buyin else 0
    return host.prizepoolmultiplier or derived or _USUAL_PRIZE_MULTIPLIER
