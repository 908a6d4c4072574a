"""Reads the stakes from a window title, by a table map's patterns."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from ohscript.game.table import Limit

_CURRENCIES = str.maketrans({"€": "$", "£": "$", "¢": "c", "\xa0": " "})
_TIDYING = (
    (re.compile(r"(\s)\s+"), r"\1"),
    (re.compile(r"(?<=[0-9]) (?=[0-9]{3}(?![0-9])|c)"), ""),
    (re.compile(r"^[.,]"), ""),
    (re.compile(r"(?<=[0-9]),(?=[0-9])"), "."),
)
_FRAME_NUMBER = re.compile(r"\[.{6}\]\Z")
_DIGITS_AND_DOTS = re.compile(r"[0-9.]+")

_AMOUNTS = {
    "s": "small_blind",
    "b": "big_blind",
    "B": "big_bet",
    "a": "ante",
    "y": "buyin",
    "z": "prizepool",
    "Z": "prizepoolmultiplier",
}
# A fixed-limit game is named after its two bets, and any other after its blinds.
_STAKES = {False: {"v": "small_blind", "V": "big_blind"}, True: {"v": "big_blind", "V": "big_bet"}}
_FIELDS = {
    **dict.fromkeys((*_AMOUNTS, "v", "V", "f"), re.compile(r"[0-9$,.ckm]*")),
    "d": re.compile(r"[0-9$,km]*"),
    "h": re.compile(r"[0-9-]*"),
    "R": re.compile(r"[ivxlcIVXLC]*"),
    "L": re.compile(r"(?:(?:no|pot|fixed)[ -]?limit|[npf]l|limit)?", re.IGNORECASE | re.ASCII),
}
_TAGGED = re.compile(r"<[^<>]*>[^<>]*<[^<>]*>")  # two HTML tags and the text between them
_LIMITS = {"n": Limit.NO_LIMIT, "p": Limit.POT_LIMIT}
_NUMBER = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)([ckm]?)")
_FACTORS = {"": Decimal(1), "c": Decimal("0.01"), "k": Decimal(1000), "m": Decimal(1_000_000)}
_LONGEST_NUMBER = 30
_PART = re.compile(r"\^\*[^^]*|\^.|.", re.DOTALL)
_NOTHING = Decimal(0)


class Stakes(NamedTuple):
    """What a title says. Amounts are money, and 0 where it says nothing."""

    limit: Limit | None = None
    small_blind: Decimal = _NOTHING
    big_blind: Decimal = _NOTHING
    big_bet: Decimal = _NOTHING
    ante: Decimal = _NOTHING
    buyin: Decimal = _NOTHING
    prizepool: Decimal = _NOTHING
    prizepoolmultiplier: Decimal = _NOTHING
    hand: str = ""


def cleaned(title: str) -> str:
    """The title as patterns see it, with every number written one way."""
    title = _FRAME_NUMBER.sub("", title).translate(_CURRENCIES).strip()
    for pattern, replacement in _TIDYING:
        title = pattern.sub(replacement, title)
    return _TAGGED.sub("", _DIGITS_AND_DOTS.sub(_without_thousands_marks, title))


def _without_thousands_marks(number: re.Match[str]) -> str:
    whole, dot, fraction = number[0].rpartition(".")
    return whole.replace(".", "") + (dot if len(fraction) <= 2 else "") + fraction


def match(pattern: str, title: str) -> list[tuple[str, str]] | None:
    """Each field's letter and text, in order; None if the cleaned title does not fit."""
    fields, place = [], 0
    for part in _PART.findall(pattern):
        if place == len(title):
            break
        if part.startswith("^*"):
            start = title.find(part[2:], place)
            place = len(title) if start < 0 else start + len(part[2:])
        elif part[1:] in _FIELDS and (found := _FIELDS[part[1]].match(title, place)):
            fields.append((part[1], found[0]))
            place = found.end()
        elif title.startswith(part, place):
            place += len(part)
        else:
            return None
    return fields


def unknown_fields(pattern: str) -> list[str]:
    parts = _PART.findall(pattern)
    return [part for part in parts if part[0] == "^" and part[1:2] not in (*_FIELDS, "*")]


def read_stakes(texts: Iterable[tuple[str, str]], *, fixed_limit: bool = False) -> Stakes:
    """From pairs of a pattern and its text, the first to give a value winning.

    `fixed_limit` stands where no text names the limit.
    """
    fields = [field for pattern, text in texts for field in match(pattern, cleaned(text)) or ()]
    named = next((text for letter, text in fields if letter == "L" and text), "")
    limit = _LIMITS.get(named[0].lower(), Limit.FIXED_LIMIT) if named else None
    meanings = _AMOUNTS | _STAKES[limit is Limit.FIXED_LIMIT if limit else fixed_limit]
    amounts = dict.fromkeys(_AMOUNTS.values(), _NOTHING)
    for letter, text in fields:
        if letter in meanings:
            amounts[meanings[letter]] = amounts[meanings[letter]] or _amount(text)
    big_blind = amounts["big_blind"] = amounts["big_blind"] or 2 * amounts["small_blind"]
    amounts["small_blind"] = amounts["small_blind"] or big_blind / 2
    amounts["big_bet"] = amounts["big_bet"] or 2 * big_blind
    hands = (text.replace("-", "") for letter, text in fields if letter == "h")
    return Stakes(limit, **amounts, hand=next(filter(None, hands), ""))


def _amount(text: str) -> Decimal:
    found = _NUMBER.search(text.replace("$", "").replace(",", ""))
    if not found or len(found[1]) > _LONGEST_NUMBER:
        return _NOTHING
    return Decimal(found[1]) * _FACTORS[found[2]]
