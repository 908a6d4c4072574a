"""JSON from outside. msgspec holds it to a type, and its complaints are put in a user's words.

Importing msgspec takes about as long as starting Python, so import this module only where needed.
"""

import json
import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from decimal import Decimal, InvalidOperation
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from ohscript.errors import Error, did_you_mean

T = TypeVar("T")

_TYPE_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
    "datetime": "a time, such as 2026-01-31T20:15",
}


class Fields(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """The base of a JSON object's type."""


def wanted(words: str) -> msgspec.Meta:
    """Annotates a type with what an error says that its value must be."""
    return msgspec.Meta(extra={"wanted": words})


def parsed(text: str | bytes, what: str, fault: type[Exception] = Error) -> Any:
    # Not msgspec's parser, whose errors give no line or column.
    try:
        return json.loads(text, parse_float=_exact_number)
    except RecursionError:
        raise fault(f"{what} is not valid JSON: it nests too deeply") from None
    except (ValueError, InvalidOperation) as error:
        raise fault(f"{what} is not valid JSON: {error}") from None


def _exact_number(text: str) -> Decimal | int:
    """Many programs write 3 as 3.0, and JSON Schema counts that as a whole number."""
    whole, _, fraction = text.partition(".")
    return int(whole) if fraction and not fraction.strip("0") else Decimal(text)


def as_parsed(value: object, what: str, fault: type[Exception] = Error) -> Any:
    """A Python caller's value, with numpy's numbers and any iterables as JSON would have them."""
    try:
        return msgspec.to_builtins(value, builtin_types=(Decimal, datetime), enc_hook=_builtin)
    except (TypeError, RecursionError) as error:
        raise fault(f"{what} is not JSON data: {error}") from None


def _builtin(value: Any) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"it holds {value!r:.60}")


def converted(
    value: object, kind: type[T], what: str, fault: type[Exception] = Error, *, strict: bool = True
) -> T:
    """`value` as a `kind`. An error names the field at fault, or else `what` the whole is."""
    try:
        return msgspec.convert(value, kind, strict=strict)
    except msgspec.ValidationError as error:
        raise fault(_reworded(str(error), kind, what)) from None
    except UnicodeEncodeError as error:
        raise fault(f"{what} cannot hold {error.object!a:.60}: it has half a character") from None


def _reworded(complaint: str, kind: object, what: str) -> str:
    """msgspec writes a cause, then a path such as ` - at `$.seats[0].stack``."""
    found = re.fullmatch(r"(?s)(.*?)(?: - at (?:`key` in )?`\$\.?([\w.\[\]]*)`)?", complaint)
    cause, path = cast(re.Match[str], found).groups("")
    expected, words = _type_at(inspect.type_info(kind), re.findall(r"\w+", path))
    place = f"{what}{path}" if path[:1] in ("", "[") else f"`{path}`"
    if field := re.fullmatch(r"(?s)Object (missing required|contains unknown) field `(.*)`", cause):
        name = field[2][:60]
        if field[1] == "missing required":
            return f"`{name}` is missing from {place}"
        hint = did_you_mean(name, [known.name for known in getattr(expected, "fields", ())])
        return f"{place} has no field `{name}`{hint}"
    if isinstance(expected, inspect.EnumType):
        words = f"one of {', '.join(member.value for member in expected.cls)}"
    if not words and (named := re.match(r"Expected `(\w+)", cause)):
        words = _TYPE_WORDS.get(named[1])
    return f"{place} must be {words}" if words else f"{place}: {cause}"


def _type_at(kind: inspect.Type, steps: list[str]) -> tuple[inspect.Type, str | None]:
    """The type that a path leads to, and the nearest `wanted` words at its end."""
    match kind, steps:
        case inspect.Metadata(), _:
            inner, words = _type_at(kind.type, steps)
            is_at_end = not steps or isinstance(inner, inspect.TupleType)
            return inner, (kind.extra or {}).get("wanted", words) if is_at_end else words
        case inspect.UnionType(), _:
            return _type_at(kind.types[0], steps)
        case inspect.StructType(), [name, *rest]:
            return _type_at(next(field.type for field in kind.fields if field.name == name), rest)
        case inspect.CollectionType(), [_, *rest]:
            return _type_at(kind.item_type, rest)
    return kind, None
