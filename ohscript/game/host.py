"""What only the host program can know about a table."""

import math
from collections.abc import Mapping
from datetime import datetime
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
        host = self
        for name, value in changes.items():
            if name not in self._fields:
                name, value = host._as_field(name, value)
            if name not in self._fields:
                hint = did_you_mean(name, (*self._fields, *_SYMBOL_NAMES))
                raise StateError(f"a game state has no field `{name}`{hint}")
            if value is not getattr(host, name):
                host = host._replace(**{name: _checked(name, _typed(name, value))})
        return host

    def checked(self) -> "Host":
        """For fields that have the right types already: this host, if its values can be."""
        return Host(*map(_checked, self._fields, self))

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


def _typed(name: str, value: object) -> Any:
    """`value` as the type of its field. As in a formula, true and 1 are the same."""
    # Imported here, so that a command that reads only spot text starts without msgspec.
    from ohscript.json_input import as_parsed, converted

    what = f"`{name}`"
    if name == "time" and isinstance(value, str):
        # Not msgspec, which refuses a time without seconds.
        try:
            return datetime.fromisoformat(value)
        except ValueError:
            raise StateError(f"{what} cannot be {value!r:.60}: write 2026-01-31T20:15") from None
    if name == "time" and isinstance(value, datetime):
        return value
    data = _truths_as_numbers(as_parsed(value, what, StateError))
    return converted(data, Host.__annotations__[name], what, StateError, strict=name == "time")


def _truths_as_numbers(data: object) -> object:
    if isinstance(data, list | tuple):
        return [int(item) if isinstance(item, bool) else item for item in data]
    return int(data) if isinstance(data, bool) else data


def _checked(name: str, value: Any) -> Any:
    if value not in (None, ()) and (fault := _fault(name, value)):
        raise StateError(f"`{name}` cannot be {value!r:.60}: {fault}")
    return tuple(sorted(set(value))) if name == "flags" else value


def _fault(name: str, value: Any) -> str | None:
    if name == "flags":
        are_known = all(0 <= flag < FLAG_COUNT for flag in value)
        return None if are_known else f"flags are numbered 0 to {FLAG_COUNT - 1}"
    if name == "nchairs":
        return None if 2 <= value <= MAX_CHAIRS else f"a table has 2 to {MAX_CHAIRS} chairs"
    numbers = value if isinstance(value, tuple) else [value] if isinstance(value, float) else []
    if not all(map(math.isfinite, numbers)):
        return "it takes finite numbers"
    if len(numbers) > (most := MAX_PRIZES if name == "prizes" else MAX_CHAIRS):
        return f"it holds at most {most} numbers"
    if name == "prizes" and (min(value) < 0 or not 0 < sum(value) <= 1 + 1e-9):
        return "prizes are shares of the pool that add up to at most 1: 0.5, 0.3, 0.2"
    return None


NO_HOST = Host()
