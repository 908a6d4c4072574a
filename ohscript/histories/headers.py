"""What rooms say in a hand's first lines: the game, the limit, the stakes and the time."""

import re
from datetime import datetime
from functools import lru_cache

from ohscript.errors import HistoryError
from ohscript.game.moves import BOARD, RAISE
from ohscript.histories.ledger import tally
from ohscript.histories.money import ONE, amount
from ohscript.histories.record import Record

# The first that matches names the game.
_GAMES = (
    (r"short ?deck|6\+|six plus", "shortdeck"),
    (r"courchevel", "courchevel"),
    (r"fusion", "fusion"),
    (r"(?:showtime|swap|split|tempest) (?:hold|omaha)|l double hold", "novelty"),
    (r"(?:5|five)[ -]?c(?:ard)?\.? ?(?:omaha|plo)|(?:plo|omaha)[ -]?5\b|big o\b", "omaha5"),
    (r"(?:6|six)[ -]?c(?:ard)?\.? ?(?:omaha|plo)|(?:plo|omaha)[ -]?6\b", "omaha6"),
    (r"omaha|\bplo", "omaha"),
    (r"hold ?['’`]?em|\bnlh", "holdem"),
    (r"stud", "stud"),
    (r"razz", "razz"),
    (r"badugi", "badugi"),
    (r"draw|2-7", "draw"),
)
_HIGH_LOW = r"hi(?:gh)?[ /-]?lo|h/l|hl\b|(?:omaha|plo)[ /]?8|8 or better"
_LIMITS = (
    (r"no[ -]?limit|\bnlh?e?\b", "nl"),
    (r"pot[ -]?limit|\bpl\b|\bplo", "pl"),
    (r"limit|fixed|\bfl\b", "fl"),
)
_TIME = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)[ T-]+(\d\d?):(\d\d?)(?::(\d\d?))?")
_DAY_FIRST = re.compile(r"(\d\d?)[ ./-](\d\d?)[ ./-](\d{4}) (\d\d?):(\d\d?)(?::(\d\d?))?")
_BUY_IN_PART = re.compile(r"\d(?:[\d.,]*\d)?")


@lru_cache(maxsize=256)
def game_in(text: str) -> tuple[str, str]:
    """The variant and the limit that a text names. Either may be empty."""
    text = text.lower()
    variant = next((name for pattern, name in _GAMES if re.search(pattern, text)), "")
    if variant.startswith(("omaha", "stud")) and re.search(_HIGH_LOW, text):
        variant += "_hilo"
    return variant, next((name for pattern, name in _LIMITS if re.search(pattern, text)), "")


def count_hole_cards(record: Record, count: int) -> None:
    """The number of cards dealt tells five-card Omaha from a header that only says Omaha."""
    if record.variant in ("", "omaha", "omaha_hilo") and count in (4, 5, 6):
        record.variant = f"omaha{count if count > 4 else ''}{record.variant[5:]}"
    elif not record.variant and count == 2:
        record.variant = "holdem"


def usual_limit(record: Record) -> str:
    """For a room that leaves it out: no-limit, but pot-limit for Omaha with no bet over the pot."""
    if not record.variant.startswith("omaha"):
        return "nl"
    pot = 0
    for entry in tally(record).entries:
        pot_raise = pot + 2 * max(entry.faced, record.big_blind) - (entry.total - entry.paid)
        if entry.kind is RAISE and entry.total > pot_raise + record.small_blind:
            return "nl"
        pot += 0 if entry.kind is BOARD else entry.paid
    return "pl"


def note_time(record: Record, text: str) -> None:
    """A time that cannot be read is left out: no decision is lost for it."""
    try:
        record.host["time"] = datetime.fromisoformat(text[:19].replace("/", "-"))
        return
    except ValueError:
        found = _TIME.search(text)
    if found:
        year, month, day, hour, minute, second = map(int, found.groups("0"))
    elif found := _DAY_FIRST.search(text):
        day, month, year, hour, minute, second = map(int, found.groups("0"))
    else:
        return
    try:
        record.host["time"] = datetime(year, month, day, hour, minute, second)
    except ValueError:
        return


def note_table(record: Record, site: str, title: str) -> None:
    """It is a cash game unless `note_tournament` follows."""
    record.host |= {"sitename": site, "title": title, "tournament": False}


def note_button(record: Record, text: str) -> None:
    if button := re.search(r"Seat (\d{1,4}) is the button", text):
        record.button = int(button[1])


def note_tournament(record: Record, buy_in: str = "", name: str = "", table: str = "") -> None:
    """`buy_in` is a sum such as `$10+$1`. Only a tournament of several has a `table` above 1."""
    host = record.host
    host["tournament"] = True
    if total := _buy_in(buy_in):
        host["buyin"] = total
    if table.lstrip("0") not in ("", "1") or "MTT" in name:
        host["mtt"] = True
    if name and re.search(r"(?i)double.or.nothing|double up|quitte ou double", name):
        host["double_or_nothing"] = True


@lru_cache(maxsize=64)
def _buy_in(text: str) -> float:
    try:
        return sum(map(amount, _BUY_IN_PART.findall(text))) / ONE
    except HistoryError:
        return 0
