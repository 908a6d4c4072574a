"""What only the host program can know about a table."""

import math
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from ohscript.errors import StateError, did_you_mean
from ohscript.game.table import MAX_CHAIRS

FLAG_COUNT = 20
MAX_PRIZES = 9

_SYMBOL_NAMES = {
    "istournament": "tournament",
    "ismtt": "mtt",
    "isdon": "double_or_nothing",
    "isfinaltable": "final_table",
    "isrush": "rush",
}
_LISTS = {"colourcode": ("colourcodes", 0), "debug": ("debug", -1)}
_NUMBERS = {str(number): number for number in range(FLAG_COUNT)}


class Host(NamedTuple):
    """Fields that share a symbol's name are that symbol's value. None means "not said"."""

    tournament: bool | None = None
    mtt: bool = False
    double_or_nothing: bool = False
    final_table: bool = False
    rush: bool = False
    prizes: tuple[float, ...] = ()  # shares of the prize pool, first place first
    buyin: float = 0
    prizepool: float = 0
    prizepoolmultiplier: float = 0
    mtt_number_entrants: float = 0
    mtt_players_remaining: float = 0
    mtt_paid_places: float = 0
    mtt_my_rank: float = 0
    mtt_largest_stack: float = 0
    mtt_average_stack: float = 0
    mtt_smallest_stack: float = 0
    flags: tuple[int, ...] = ()  # the numbers of those that are on
    title: str = ""
    sitename: str = ""
    network: str = ""
    nchairs: int | None = None  # a table map's, where it differs from the table's
    islobby: bool = False
    ispopup: bool = False
    isautopost: bool = False
    session: float = 0
    attached_hwnd: float = 0
    colourcodes: tuple[float, ...] = ()  # by chair
    debug: tuple[float, ...] = ()
    time: datetime | None = None  # the table's local clock
    elapsed: float | None = None
    elapsedhand: float | None = None
    elapsedauto: float | None = None
    elapsedstart: float = 0
    gamesplayed: float = 0

    def updated(self, changes: Mapping[str, object]) -> "Host":
        """A copy with `changes`, each checked: they come from callers and from JSON.

        A field also goes by its symbol's name, as in `isrush`, `f19` and `colourcode3`.
        """
        checked: dict[str, Any] = {}
        for name, value in changes.items():
            if name not in self._fields:
                name, value = self._replace(**checked)._as_field(name, value)
            if name not in self._fields:
                hint = did_you_mean(name, (*self._fields, *_SYMBOL_NAMES))
                raise StateError(f"a game state has no field `{name}`{hint}")
            default = self._field_defaults[name]
            convert = _CONVERTERS.get(name) or _BY_DEFAULT.get(type(default), _number)
            try:
                checked[name] = None if value is None and default is None else convert(value)
            except (ValueError, OverflowError) as error:
                raise StateError(f"`{name}` cannot be {value!r:.60}: {error}") from None
        return self._replace(**checked)

    def _as_field(self, symbol: str, value: object) -> tuple[str, object]:
        stem = symbol.rstrip("0123456789")
        number = _NUMBERS.get(symbol[len(stem) :], FLAG_COUNT)
        if stem == "f" and number < FLAG_COUNT:
            if value not in (True, False):
                raise StateError(f"`{symbol}` cannot be {value!r:.60}: it is true or false")
            return "flags", {*self.flags, number} if value else {*self.flags} - {number}
        if stem in _LISTS and number < MAX_CHAIRS:
            field, unset = _LISTS[stem]
            values = [*getattr(self, field), *[unset] * MAX_CHAIRS][:MAX_CHAIRS]
            values[number] = value
            return field, values
        return _SYMBOL_NAMES.get(symbol, symbol), value


def _truth(value: object) -> bool:
    if value not in (True, False):
        raise ValueError("it is true or false")
    return bool(value)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("it is text")
    return value


def _number(value: object) -> float:
    if not isinstance(value, int | float | Decimal) or not math.isfinite(value):
        raise ValueError("it takes numbers")
    return float(value)


def _numbers(value: object, most: int = MAX_CHAIRS) -> tuple[float, ...]:
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        raise ValueError("it is a list of numbers")
    numbers = tuple(map(_number, value))
    if len(numbers) > most:
        raise ValueError(f"it holds at most {most} numbers")
    return numbers


def _flags(value: object) -> tuple[int, ...]:
    numbers = _numbers(value, FLAG_COUNT)
    if any(number not in range(FLAG_COUNT) for number in numbers):
        raise ValueError(f"flags are numbered 0 to {FLAG_COUNT - 1}")
    return tuple(sorted({int(number) for number in numbers}))


def _prizes(value: object) -> tuple[float, ...]:
    shares = _numbers(value, MAX_PRIZES)
    if shares and (min(shares) < 0 or not 0 < sum(shares) <= 1 + 1e-9):
        raise ValueError("prizes are shares of the pool that add up to at most 1: 0.5, 0.3, 0.2")
    return shares


def _chair_count(value: object) -> int:
    count = _number(value)
    if count not in range(2, MAX_CHAIRS + 1):
        raise ValueError(f"a table has 2 to {MAX_CHAIRS} chairs")
    return int(count)


def _time(value: object) -> datetime:
    return value if isinstance(value, datetime) else datetime.fromisoformat(_text(value))


_BY_DEFAULT: dict[type, Callable[[object], object]] = {bool: _truth, str: _text, tuple: _numbers}
_CONVERTERS: dict[str, Callable[[object], object]] = {
    "tournament": _truth,
    "flags": _flags,
    "prizes": _prizes,
    "nchairs": _chair_count,
    "time": _time,
}

NO_HOST = Host()
