"""Typed values from a TOML table or a JSON object that anybody may have written."""

from collections.abc import Mapping
from typing import Any, TypeVar

from ohscript.errors import HistoryError
from ohscript.histories.money import Amount, from_number

Value = TypeVar("Value")
Fields = Mapping[str, Any]

_KINDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


def field(fields: Fields, name: str, kind: type[Value], default: Value | None = None) -> Value:
    """A field without a default must be there."""
    value = fields.get(name)
    if type(value) is kind:
        return value
    if value is None and default is not None:
        return default
    if kind is int and isinstance(value, str) and value.isdecimal() and len(value) < 10:
        value = int(value)
    if not isinstance(value, kind):
        raise HistoryError(
            f"`{name}` {'is missing' if value is None else 'is not ' + _KINDS[kind]}"
        )
    return value


def items(fields: Fields, name: str, kind: type[Value], count: int | None = None) -> list[Value]:
    """A list, empty if it is absent. `count` is the number of players, if it has one for each."""
    values = field(fields, name, list, [])
    if kind is not object and not {kind}.issuperset(map(type, values)):
        raise HistoryError(f"each item of `{name}` must be {_KINDS[kind]}")
    if values and count is not None and len(values) != count:
        raise HistoryError(f"`{name}` has {len(values)} items for {count} players")
    return values


def amount_field(fields: Fields, name: str) -> Amount:
    return from_number(fields.get(name) or 0)
