"""Amounts as rooms write them, held as whole billionths so that no sum is ever rounded."""

import re
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from functools import lru_cache

from ohscript.errors import HistoryError

Amount = int
ONE: Amount = 10**9
_CENT = ONE // 100
_LARGEST = 10**13

_WRITTEN = re.compile(
    r"[^\d.,-]{0,6}(?:(?<=[a-z])\. ?)?(\d[\d.,' ]{0,24}|[.,]\d{1,9})(k\b|K\b|M\b)?[^\d]{0,8}"
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,' ])(?:\d{2,3}\1)*\d{3}")
_DECIMALS = re.compile(r"(.*?)[.,](\d+)")
_MULTIPLES = {None: 1, "k": 1000, "K": 1000, "M": 1_000_000}


@lru_cache(maxsize=4096)
def amount(text: str) -> Amount:
    """Reads `$1,945.51`, `1 192,65€`, `3.000 $` (three thousand) and `6.02k`."""
    if text.isdecimal() and len(text) < 14:
        return int(text) * ONE
    whole, _, cents = text.lstrip("$€£₮").partition(".")
    if len(cents) == 2 and len(whole) < 12 and (digits := whole + cents).isdecimal():
        return int(digits) * _CENT
    found = _WRITTEN.fullmatch(text.strip())
    if found:
        whole, fraction = found[1].rstrip(" ."), ""
        grouped = not found[2] and _THOUSANDS.fullmatch(whole)
        if not grouped and (parts := _DECIMALS.fullmatch(whole)):
            whole, fraction = parts.groups()
        if not whole or whole.isdecimal() or _THOUSANDS.fullmatch(whole):
            digits = re.sub(r"\D", "", whole)
            return from_number(Decimal(f"0{digits}.{fraction}") * _MULTIPLES[found[2]])
    raise HistoryError(f"`{text[:40]}` is not an amount")


def from_number(number: object) -> Amount:
    """From a number of TOML or JSON. The noise in a float's last digits is dropped."""
    if type(number) is int and 0 <= number < _LARGEST:
        return number * ONE
    return _from_digits(str(number))


@lru_cache(maxsize=4096)
def _from_digits(text: str) -> Amount:
    with suppress(InvalidOperation):
        if 0 <= (number := Decimal(text)) < _LARGEST:
            return int(round(number, 8) * ONE)
    raise HistoryError(f"`{text[:40]}` is not an amount")


def as_money(value: Amount) -> Decimal:
    return Decimal(value // ONE) if value % ONE == 0 else Decimal(value) / ONE


def money_text(value: Amount) -> str:
    return f"{as_money(value):f}"
