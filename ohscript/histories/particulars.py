"""What other programs want in an export and no formula reads: the currency and the tournament.

They are looked up in a hand's own text when it is exported, so that reading does not pay for them.
"""

import re
from contextlib import suppress
from decimal import Decimal

from ohscript.errors import HistoryError
from ohscript.histories.money import amount, as_money, from_number
from ohscript.histories.record import Record

NO_CURRENCY = "XXX"  # ISO 4217's code for that

_SYMBOLS = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "CNY"}
_SPEEDS = ("Semi-Turbo", "Super-Turbo", "Hyper-Turbo", "Ultra-Turbo", "Turbo")
_SYMBOL = "[$€£₹¥]"
_SUM = rf"{_SYMBOL}?(\d[\d.,]*)\s?{_SYMBOL}?"


def _heading(record: Record) -> str:
    """The lines before the seats, where no player's name can mislead."""
    return re.split(r"Seat \d+ ?:|<player", record.source[1][:600], maxsplit=1)[0]


def currency(record: Record) -> str:
    """Of a cash game's chips, or of a tournament's buy-in."""
    form, text = record.source
    if form in ("phh", "ohh"):
        stated = re.search(r"""\bcurrency"?\s*[=:]\s*["']([A-Z]{3})["']""", text)
        return stated[1] if stated else NO_CURRENCY
    if code := re.search(r"\b(?:USD|EUR|GBP|CAD|INR|CNY|SEK|RSD)\b", _heading(record)):
        return code[0]
    if record.host.get("tournament"):  # some rooms put a dollar sign on its chips too
        text = f" {record.host.get('title', '')} {text}" if record.host.get("buyin") else ""
    symbol = re.search(rf"""(?<=[ ("\[])({_SYMBOL})\d|\d ?({_SYMBOL})(?=[ /)"\]])""", text)
    return _SYMBOLS[symbol[1] or symbol[2]] if symbol else NO_CURRENCY


def tournament_number(record: Record) -> str:
    ways = r"""Tournament [#(]|Trny: ?|"tournament_number"\s*:\s*"|Table: .{0,99}?\((?=\d+\)#)"""
    found = re.search(rf"(?:{ways})(\w[\w#-]*)", record.source[1])
    return found[1] if found else ""


def tournament_name(record: Record) -> str:
    found = re.search(r'Tournament "(.*?)" buyIn', _heading(record))
    return found[1] if found else str(record.host.get("title", ""))


def tournament_speed(record: Record) -> str:
    words = f"{record.host.get('title', '')} {_heading(record)}".lower().replace(" ", "-")
    return next((speed for speed in _SPEEDS if speed.lower() in words), "Normal")


def buy_in_parts(record: Record) -> tuple[Decimal, Decimal, Decimal]:
    """For the prize pool, for bounties, and for the room. All is the first unless the text says."""
    whole = from_number(record.host.get("buyin", 0))
    parts = [whole, 0, 0]
    if found := re.search(rf"{_SUM} ?\+ ?(?:{_SUM} ?\+ ?)?{_SUM}", _heading(record)):
        with suppress(HistoryError):
            stated = [amount(part) for part in found.groups("0")]
            parts = stated if sum(stated) == whole else parts
    return as_money(parts[0]), as_money(parts[1]), as_money(parts[2])
