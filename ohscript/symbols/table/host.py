"""What the host supplies: site, tournament standings and flags."""

from collections.abc import Callable
from operator import attrgetter

from ohscript.game.host import FLAG_COUNT, Host
from ohscript.game.table import MAX_CHAIRS
from ohscript.symbols.context import Context
from ohscript.symbols.registry import (
    BadName,
    Symbol,
    Unit,
    constant,
    declare,
    family,
    numbered,
    symbol,
)
from ohscript.symbols.table.seating import CHAIRS, NOT_NEGATIVE


def _supplied(name: str, unit: Unit, doc: str, field: str = "") -> None:
    field = field or name
    bounds = None if unit is Unit.TRUTH else NOT_NEGATIVE
    doc = f"{doc} Set by the host as `{field}`."
    declare(name, attrgetter(f"host.{field}"), doc, unit, bounds)


_supplied("buyin", Unit.MONEY, "The tournament's buy-in.")
_supplied("isfinaltable", Unit.TRUTH, "This is a tournament's final table.", "final_table")
_supplied("isrush", Unit.TRUTH, "This is a fast-fold game.", "rush")
_supplied("mtt_number_entrants", Unit.COUNT, "Players who entered the tournament.")
_supplied("mtt_players_remaining", Unit.COUNT, "Players left in the tournament.")
_supplied("mtt_paid_places", Unit.COUNT, "Places that the tournament pays.")
_supplied("mtt_my_rank", Unit.COUNT, "Your place in the tournament by chips, from 1.")
_supplied("mtt_largest_stack", Unit.MONEY, "The chip leader's stack.")
_supplied("mtt_average_stack", Unit.MONEY, "The tournament's average stack.")
_supplied("mtt_smallest_stack", Unit.MONEY, "The tournament's shortest stack.")
_supplied("islobby", Unit.TRUTH, "The table map is for a lobby.")
_supplied("ispopup", Unit.TRUTH, "The table map is for a pop-up window.")
_supplied("isautopost", Unit.TRUTH, "Your blinds are posted automatically.")
_supplied("session", Unit.NUMBER, "A number that tells this instance from others.")
_supplied("attached_hwnd", Unit.NUMBER, "The table's window handle.")
_supplied("elapsedstart", Unit.SECONDS, "Seconds since the host program started.")
_supplied("gamesplayed", Unit.COUNT, "Tables joined since the host program started.")

constant("version", 14.1, "14.1, the OpenHoldem version whose language this is.")


@symbol("nchairs", Unit.COUNT, (2, MAX_CHAIRS))
def chair_count(spot: Context) -> int:
    """Chairs at the table, taken or not. A table map's count replaces the game state's."""
    return spot.host.nchairs or len(spot.table.seats)


@numbered("colourcode", CHAIRS, Unit.NUMBER)
def colour_code(spot: Context, chair: int) -> float:
    """The colour with which that chair's player is marked. Set by the host as `colourcodes`."""
    codes = spot.host.colourcodes
    return codes[chair] if chair < len(codes) else 0


@numbered("debug", range(10), Unit.NUMBER)
def debug_value(spot: Context, index: int) -> float:
    """Ten spare numbers, -1 unless the host sets `debug`."""
    values = spot.host.debug
    return values[index] if index < len(values) else -1


@numbered("f", range(FLAG_COUNT), Unit.TRUTH)
def flag(spot: Context, number: int) -> bool:
    """That flag is on. `--flag 3` turns `f3` on."""
    return number in spot.host.flags


@symbol("flagbits", Unit.BITS, (0, (1 << FLAG_COUNT) - 1))
def flag_bits(spot: Context) -> int:
    """The flags that are on: bit 0 is `f0`."""
    return sum([1 << number for number in spot.host.flags])


@symbol("fmax", Unit.NUMBER, (-1, FLAG_COUNT - 1))
def highest_flag(spot: Context) -> int:
    """The highest flag that is on, or -1."""
    return max(spot.host.flags, default=-1)


def text_after_prefix(name: str, example: str) -> str:
    """What follows the first `$`, which must not be empty."""
    prefix, _, text = name.partition("$")
    if not text:
        raise BadName(f"`{name}` needs some text after the `$`, as in `{prefix}${example}`")
    return text


def _contains(name: str, example: str, whole: Callable[[Host], str]) -> Symbol:
    part = text_after_prefix(name, example)
    return Symbol(name, lambda spot: part in whole(spot.host), "", Unit.TRUTH, (0, 1))


@family("sitename$", "sitename$<text>", lambda: ["sitename$stars"])
def site_name(name: str) -> Symbol:
    """The site's name contains the text. Write the text in lower case."""
    return _contains(name, "stars", lambda host: host.sitename.lower())


@family("network$", "network$<text>", lambda: ["network$ipoker"])
def network(name: str) -> Symbol:
    """The poker network's name contains the text. Write the text in lower case."""
    return _contains(name, "ipoker", lambda host: host.network.lower())


@family("title$", "title$<text>", lambda: ["title$Turbo"])
def title(name: str) -> Symbol:
    """The table's window title contains the text, with the same capitals."""
    return _contains(name, "Turbo", lambda host: host.title)
