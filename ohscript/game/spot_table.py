"""Reads the first part of spot text, such as `6max 100bb 1/2 ante 0.1 UTG=40`."""

import re
from decimal import ROUND_DOWN, Decimal
from typing import NamedTuple

from ohscript.errors import StateError, did_you_mean
from ohscript.game.betting import Betting
from ohscript.game.host import Host
from ohscript.game.positions import position_names, position_spellings
from ohscript.game.spot_words import (
    AMOUNT,
    DEFAULT_BLINDS,
    DEFAULT_DEPTH,
    DRAW,
    NUMBER,
    POSITION,
    default_chairs,
    read_amount,
)
from ohscript.game.table import CENT, MAX_CHAIRS, Limit, Seat, Table, Variant

_MONEY = rf"[$€£]?{NUMBER}"
_LIST = rf"{NUMBER}%?(?:[/,]{NUMBER}%?)*"
_SETTINGS = {
    "chairs": r"(\d\d?)[- ]?max|(hu|heads-?up)",
    "players": r"(\d\d?)[- ]?(?:handed|players)",
    "game": r"((?:nl|pl|fl)(?:he|h|o8|o)?|no-limit|pot-limit|fixed-limit|limit|lhe)",
    "hilo": r"(hi[-/]?lo)",
    "blinds": rf"(?:blinds[ =])?({_MONEY}/{_MONEY})",
    "ante": rf"antes?[ =]({AMOUNT})",
    "bb-ante": rf"bb-?ante[ =]({AMOUNT})",
    "big-bet": rf"big-bet[ =]({AMOUNT})",
    "chip": rf"chip[ =]({_MONEY})",
    "tournament": r"(tournament|sng)",
    "mtt": r"(mtt)",
    "don": r"(don)",
    "cash": r"(cash)",
    "prizes": rf"prizes[ =]({_LIST})",
    "flags": r"flags?[ =](\d\d?(?:[/,]\d\d?)*)",
    DRAW: rf"{DRAW}[ =](\d{{1,9}})",
    "seats": r"seats[ =](\d\d?(?:[/,]\d\d?)+)",
    "button": r"button-seat[ =](\d\d?)",
    "raises": r"raises[ =](\d{1,4}/\d{1,4})",
    "no-sb": r"(no-sb)",
    "no-posts": r"(no-posts)",
    "full-blind": r"(full-blind)",
    "away": rf"away[ =]({POSITION})",
    "undealt": rf"((?:out|waiting)-seat \d\d?={AMOUNT})",
    "stacks": rf"(?:stacks?[ =])?({AMOUNT})",
    "stack": rf"({POSITION}(?: ?= ?| ){AMOUNT})",
}
_REPEATABLE = ("away", "undealt", "stack")
_LIMIT_WORDS = {"n": Limit.NO_LIMIT, "p": Limit.POT_LIMIT}


class SpotTable(NamedTuple):
    betting: Betting  # with the blinds posted
    host: Host
    chairs: dict[str, int]  # by every spelling of a position

    def chair(self, position: str) -> int:
        return _chair(position, self.chairs, self.betting.table)


def read_table(text: str, hole_size: int) -> SpotTable:
    words, repeated = table_settings(text.lower())
    size, order = _chairs(words)
    has_small_blind = "no-sb" not in words
    names = position_names(len(order), small_blind=has_small_blind)
    spellings = position_spellings(len(order), small_blind=has_small_blind)
    chairs = {name: order[index] for name, index in spellings.items()}

    table = _stakes(words, hole_size)
    if DRAW in words:
        table = table._replace(hand_id=f"{DRAW} {words[DRAW]}")
    depth = read_amount(words.get("stacks", str(DEFAULT_DEPTH)), table)
    seats = {chair: Seat(name, depth) for chair, name in zip(order, names, strict=True)}
    table = table._replace(seats=tuple(map(seats.get, range(size))))
    for name, value in repeated:
        if name == "away":
            chair = _chair(value, chairs, table)
            seats[chair] = seats[chair]._replace(sitting_out=True)
            continue
        who, amount = re.split(" ?= ?" if "=" in value else " ", value, maxsplit=1)
        if name == "stack":
            chair = _chair(who, chairs, table)
            seats[chair] = seats[chair]._replace(stack=read_amount(amount, table))
        else:
            chair = int(who.split()[1]) - 1
            if chair in seats or not 0 <= chair < size:
                raise StateError(f"`{value}`: seat {chair + 1} is not a free seat of this table")
            seats[chair] = Seat("", read_amount(amount, table), False, who.startswith("out"))
    button = int(words["button"]) - 1 if "button" in words else order[-1]
    betting = Betting(table._replace(seats=tuple(map(seats.get, range(size))), button=button))
    if betting.order != order:
        raise StateError("`seats` lists the seats clockwise, from the button's left to the button")
    if "no-posts" not in words:
        betting.post_blinds(small_blind=has_small_blind, table_ante="bb-ante" in words)
    return SpotTable(betting, _host(words), chairs)


def table_settings(text: str) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """Those that stand once, by name, and those that may be repeated."""
    words: dict[str, str] = {}
    repeated = []
    while text := text.lstrip(" ,"):
        name, found = _next_setting(text)
        value = found[found.lastindex or 0]
        if name in _REPEATABLE:
            repeated.append((name, value))
        elif words.setdefault(name, value) != value:
            raise StateError(f"the table's {name} is given twice: `{words[name]}` and `{value}`")
        text = text[found.end() :]
    if {"ante", "bb-ante"} <= words.keys():
        raise StateError("a table has `ante` or `bb-ante`, not both")
    return words, repeated


def _next_setting(text: str) -> tuple[str, re.Match[str]]:
    for name, form in _SETTINGS.items():
        if found := re.match(f"(?:{form})(?![^ ,])", text):
            return name, found
    word = text.split()[0]
    hint = did_you_mean(word, _SETTINGS) or "; one reads `6max 100bb 1/2 ante 0.1 UTG=40`"
    raise StateError(f"`{word}` is not understood in the table's description{hint}")


def _chairs(words: dict[str, str]) -> tuple[int, tuple[int, ...]]:
    """The number of chairs, and those dealt in, in deal order."""
    order = tuple(int(seat) - 1 for seat in re.findall(r"\d+", words.get("seats", "")))
    written = words.get("chairs") or words.get("players") or str(max(order, default=5) + 1)
    size = int(written) if written.isdigit() else 2
    players = int(words.get("players", len(order) or size))
    if not 2 <= size <= MAX_CHAIRS:
        raise StateError(f"a table has 2 to {MAX_CHAIRS} chairs, not {size}")
    if not 2 <= players <= size:
        raise StateError(f"a table of {size} chairs takes 2 to {size} players, not {players}")
    order = order or default_chairs(players)
    if len(set(order)) != players or not all(0 <= chair < size for chair in order):
        raise StateError(f"`seats` needs {players} different numbers from 1 to {size}")
    return size, order


def _stakes(words: dict[str, str], hole_size: int) -> Table:
    game = words.get("game", "")
    omaha = game.endswith(("o", "o8")) or (hole_size == 4 and not game.endswith(("h", "he")))
    hilo = "hilo" in words or game.endswith("8")
    variant = Variant.OMAHA_HILO if hilo else Variant.OMAHA if omaha else Variant.HOLDEM
    limit = _LIMIT_WORDS.get((game or ("p" if omaha else "n"))[0], Limit.FIXED_LIMIT)
    unit = Decimal(words["chip"].lstrip("$€£")) if "chip" in words else CENT
    if not unit:
        raise StateError("the smallest chip must be above 0")
    table = Table((), 0, 0, 0, unit=unit, variant=variant, limit=limit)
    blinds = [Decimal(blind) for blind in re.findall(NUMBER, words.get("blinds", ""))]
    small, big = map(table.chips, blinds or DEFAULT_BLINDS)
    table = table._replace(small_blind=small, big_blind=big)
    if not big:
        raise StateError("the big blind must be above 0")
    if "raises" in words:
        preflop, later = map(int, words["raises"].split("/"))
        table = table._replace(raise_caps=(preflop, later))
    return table._replace(
        ante=read_amount(words.get("ante") or words.get("bb-ante", "0"), table),
        big_bet=read_amount(words.get("big-bet", "0"), table),
        full_blind="full-blind" in words,
    )


def _host(words: dict[str, str]) -> Host:
    prizes = [Decimal(prize) for prize in re.findall(NUMBER, words.get("prizes", ""))]
    pool = max(sum(prizes), Decimal(100 if "%" in words.get("prizes", "") else 1))
    tournament = bool(words.keys() & {"tournament", "mtt", "don"} or prizes)
    # Cut to the places that are written back, so that the text reads as the same state.
    shares = [(prize / pool).quantize(Decimal("1e-12"), ROUND_DOWN) for prize in prizes]
    return Host(
        tournament=False if "cash" in words else tournament or None,
        mtt="mtt" in words,
        double_or_nothing="don" in words,
        prizes=tuple(map(float, shares)),
        flags=tuple(map(int, re.findall(r"\d+", words.get("flags", "")))),
    ).checked()


def _chair(position: str, chairs: dict[str, int], table: Table) -> int:
    if position.upper() not in chairs:
        seated = ", ".join(seat.name for seat in table.seats if seat and seat.dealt)
        raise StateError(f"`{position}` is not a position at this table, which has {seated}")
    return chairs[position.upper()]
