"""When a hand began, from a glance at its text, so that hands can be sorted before any is parsed.

A time is aware where the text gives its zone, and naive where it does not.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

_HEADING = 600  # every room gives the time within so many characters of a hand's start

# Rooms write `ET` and `CET` all year round, so most abbreviations stand for a place.
# Those that several places share, such as `IST` and `CST`, are left out.
_ZONES = {
    "UTC": "UTC GMT Z",
    "America/New_York": "ET EST EDT Eastern",
    "America/Chicago": "CT CDT",
    "America/Denver": "MT MDT",
    "America/Los_Angeles": "PT PST PDT Pacific",
    "America/Sao_Paulo": "BRT BRST",
    "Europe/London": "BST",
    "Europe/Lisbon": "WET WEST",
    "Europe/Paris": "CET CEST MEZ MESZ",
    "Europe/Athens": "EET EEST",
    "Europe/Moscow": "MSK MSD",
    "Asia/Tokyo": "JST",
    "Australia/Sydney": "AET AEDT",
}
_PLACES = {word: place for place, words in _ZONES.items() for word in words.split()}
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905

_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?)(?:[.,]\d+)?)?"
_AFTER = r"(?: ?(?P<half>[AP]M)\b)?(?P<zone>[+-]\d\d:?\d\d\b|[ /(]{0,2}[A-Z][A-Za-z]*)?"
_YEAR_FIRST = r"(?P<year>\d{4})[/.-](?P<month>\d\d?)[/.-](?P<day>\d\d?)"
_DAY_FIRST = r"\b(?P<day>\d\d?)[ ./-](?P<month>\d\d?|[A-Za-z]{3})[ ./-](?P<year>\d{4})"
_FORMS = (
    rf"{_YEAR_FIRST}[ T-]+{_CLOCK}{_AFTER}",
    rf"{_DAY_FIRST},? {_CLOCK}{_AFTER}",
    rf"\b(?P<month>[A-Z][a-z]{{2,8}}) (?P<day>\d\d?),? {_CLOCK}(?P<zone> \S+)? (?P<year>\d{{4}})",
    rf"(?P<zone>[A-Z]+ )?{_CLOCK} {_YEAR_FIRST}",
)
# The commonest form, at the end of a first line. It is read several times faster than the others.
_USUAL = re.compile(r"[ \[](\d{4}/\d\d/\d\d) (\d\d?:\d\d:\d\d)(?: ([A-Z]+)\]?)?\n")
_IN_BRACKETS = re.compile(r"\[(\d{4}/[^\]\n]{10,20} ET)\]")
_OHH_DATE = re.compile(r'"start_date_utc"\s*:\s*(?:"([^"]*)"|(\d+))')
_OHH_TOURNAMENT = re.compile(r'"tournament_info"\s*:\s*\{(?:[^{}]|\{[^{}]*\})*+\}')
_OHH_LOCAL = re.compile(r'"_time": "([^"]+)"')
_PHH_FIELD = re.compile(
    r"""\n[ \t]*(_?time|time_zone\w*|day|month|year)[ \t]*=[ \t]*["']?([\w:./+-]+)"""
)


def start_of(form: str, text: str) -> datetime | None:
    """`form` and `text` are a `RawHand`'s."""
    if form == "ohh":
        return _ohh_start(text)
    if form == "phh":
        return _phh_start(text)
    end = text.find("\n", 0, _HEADING) + 1
    if usual := _USUAL.search(text, max(end - 28, 0), end):
        day, clock, zone = usual.groups()
        try:
            time = datetime.fromisoformat(f"{day.replace('/', '-')} {clock.zfill(8)}")
        except ValueError:
            pass
        else:
            return datetime.combine(time, time.time(), zone_named(zone))
    # PokerStars repeats the player's own time in Eastern Time, which leaves no doubt of the zone.
    eastern = _IN_BRACKETS.search(text, 0, end)
    return time_in(eastern[1] if eastern else text[:_HEADING])


def time_in(text: str) -> datetime | None:
    """The first date with a time of day. Day comes before month, unless only the reverse fits."""
    found = next(filter(None, (re.search(form, text) for form in _FORMS)), None)
    if not found:
        return None
    parts = found.groupdict("")
    try:
        year, day, hour, minute = (int(parts[name]) for name in ("year", "day", "hour", "minute"))
        name = parts["month"]
        month = int(name) if name.isdecimal() else _MONTHS.index(name[:3].lower()) + 1
        # A clock with AM and PM is American, and so is the order of its date.
        half, is_day_first = parts.get("half"), found.start("day") < found.start("month")
        if is_day_first and name.isdecimal() and (month > 12 or (half and day <= 12)):
            day, month = month, day
        if half:
            hour = hour % 12 + 12 * (half == "PM")
        zone = zone_named(parts["zone"].strip(" /("))
        second = min(int(parts["second"] or 0), 59)  # a leap second is 60
        return datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError:
        return None


@lru_cache(maxsize=64)
def zone_named(name: str | None) -> tzinfo | None:
    """By an abbreviation, a name such as `Europe/Paris`, or an offset such as `-05:00`."""
    if not name:
        return None
    with suppress(ValueError, KeyError, OSError):
        if offset := re.fullmatch(r"([+-])(\d\d):?(\d\d)", name):
            sign, hours, minutes = offset.groups()
            return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
        if name in _PLACES or "/" in name:
            return ZoneInfo(_PLACES.get(name, name))
    return None


def in_utc(time: datetime | None) -> datetime | None:
    """None without a zone, and in the hour that comes twice when the clocks go back."""
    if time and time.tzinfo and time.utcoffset() == time.replace(fold=1).utcoffset():
        with suppress(OverflowError):
            return time.astimezone(UTC)
    return None


def ohh_date(written: str) -> datetime | None:
    """`start_date_utc`: any form of ISO 8601, a date as rooms write it, or Unix time."""
    written = written.strip()
    if re.fullmatch(r"\d{10}(?:\d{3})?", written):
        return datetime.fromtimestamp(int(written[:10]), UTC)
    try:
        time: datetime | None = datetime.fromisoformat(written.upper())
    except ValueError:
        time = time_in(written.upper()) or time_in(f"{written} 0:00")
    return time and in_utc(time.replace(microsecond=0, tzinfo=time.tzinfo or UTC))


def _ohh_start(text: str) -> datetime | None:
    # A tournament has a start of its own.
    date = _OHH_DATE.search(_OHH_TOURNAMENT.sub("", text))
    written = date[1] or date[2] or "" if date else ""
    if '"_dealt"' in text and not written.endswith("Z"):  # our own export, of an unknown zone
        local = _OHH_LOCAL.search(text)
        return time_in(local[1] if local else written)
    return ohh_date(written)


def _phh_start(text: str) -> datetime | None:
    """PHH calls a time without a zone UTC, but writers put the room's own clock there."""
    fields = dict(_PHH_FIELD.findall(f"\n{text}"))
    if "time" not in fields and "_time" in fields:
        return time_in(fields["_time"])
    try:
        day = datetime(int(fields["year"]), int(fields["month"]), int(fields["day"]))
        time = datetime.fromisoformat(f"{day.date()} {fields.get('time', '00:00')[:8]}")
    except (KeyError, ValueError, OverflowError):
        return None
    zone = zone_named(fields.get("time_zone")) or zone_named(fields.get("time_zone_abbreviation"))
    return time.replace(tzinfo=zone if "time" in fields else None)
