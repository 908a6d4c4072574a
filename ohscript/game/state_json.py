"""Game states as JSON. `state.schema.json` beside this file is the published schema."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal, InvalidOperation
from typing import Any, TypeVar

from ohscript.cards import cards_text, parse_cards
from ohscript.errors import CardError, StateError, did_you_mean
from ohscript.files import text_of
from ohscript.game.betting import Betting
from ohscript.game.host import NO_HOST
from ohscript.game.moves import BOARD, CALL, RAISE, Action, Move, Post
from ohscript.game.state import GameState
from ohscript.game.table import (
    CENT,
    NO_CHAIR,
    SMALLEST_UNIT,
    Limit,
    Seat,
    Table,
    Variant,
    number_text,
)

VERSION = 1
T = TypeVar("T")

_STAKES = ("small_blind", "big_blind", "ante", "big_bet")
_STATE_KEYS = (
    *("version", "hand", "variant", "limit", "unit", *_STAKES, "raise_caps", "full_blind"),
    *("seats", "button", "hero", "cards", "log", "to_act", "host"),
)
_MOVE_KINDS: dict[str, Action | Post] = {kind.value: kind for kind in (*Action, *Post)}
_TYPE_NAMES = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def to_json(state: GameState) -> str:
    table = state.table

    def money(chips: int) -> str:
        return number_text(table.money(chips))

    def entry(move: Move) -> dict[str, object]:
        fields: dict[str, object] = {"board": cards_text(move.cards)}
        if move.kind is not BOARD:
            fields = {"chair": None if move.chair == NO_CHAIR else move.chair, "action": move.kind}
        if isinstance(move.kind, Post):
            fields["amount"] = money(move.paid)
        elif move.kind in (CALL, RAISE):
            fields["to"] = money(move.total)
        return fields | {"irregular": True} if move.irregular else fields

    host = {
        name: value.isoformat() if isinstance(value, datetime) else value
        for name, value in state.host._asdict().items()
        if value != getattr(NO_HOST, name)
    }
    return json.dumps(
        {
            "version": VERSION,
            "hand": table.hand_id,
            "variant": table.variant,
            "limit": table.limit,
            "unit": number_text(table.unit),
            **{name: money(getattr(table, name)) for name in _STAKES},
            "raise_caps": table.raise_caps,
            "full_blind": table.full_blind,
            "seats": [
                seat and seat._asdict() | {"stack": money(seat.stack)} for seat in table.seats
            ],
            "button": table.button,
            "hero": state.hero,
            "cards": state.cards,
            "log": [entry(move) for move in state.betting.log],
            "to_act": None if state.betting.actor == NO_CHAIR else state.betting.actor,
            "host": host,
        }
    )


def from_json(source: str | bytes | Mapping[str, Any]) -> GameState:
    fields = _object(_decoded(source), _STATE_KEYS, "a game state")
    version = _get(fields, "version", int)
    if version != VERSION:
        raise StateError(f"this state has version {version}; this ohscript reads version {VERSION}")
    betting = Betting(_table(fields))
    for index, entry in enumerate(_get(fields, "log", list)):
        with _at(f"log[{index}]"):
            _make_move(betting, entry)
    if fields.get("to_act") is not None:
        actor = _get(fields, "to_act", int)
        if actor not in betting.order or not betting.playing >> actor & 1 or betting.finished:
            raise StateError(f"`to_act` is chair {actor}, which cannot act")
        betting.give_turn(actor)
    with _at("cards"):
        hole = parse_cards(_get(fields, "cards", str))
    host = NO_HOST.updated(_get(fields, "host", dict, {}))
    return GameState(betting, _get(fields, "hero", int), hole, host).checked()


def _decoded(source: str | bytes | Mapping[str, Any]) -> object:
    if isinstance(source, Mapping):
        return dict(source)
    if isinstance(source, bytes):
        source = text_of(source)
    try:
        return json.loads(source.removeprefix("\ufeff"), parse_float=_number)
    except RecursionError:
        raise StateError("the state is not valid JSON: it nests too deeply") from None
    except (ValueError, InvalidOperation) as error:
        raise StateError(f"the state is not valid JSON: {error}") from None


def _number(text: str) -> Decimal | int:
    """Many programs write 3 as 3.0, and the schema counts that as a whole number."""
    whole, _, fraction = text.partition(".")
    return int(whole) if fraction and not fraction.strip("0") else Decimal(text)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except (StateError, CardError) as error:
        raise StateError(f"{place}: {error}") from None


def _object(value: object, keys: Collection[str], what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise StateError(f"{what} is a JSON object")
    for key in value:
        if key not in keys:
            raise StateError(f"{what} has no field `{key}`{did_you_mean(str(key), keys)}")
    return value


def _get(fields: dict[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    if key not in fields and default is None:
        raise StateError(f"`{key}` is missing")
    value = fields.get(key, default)
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise StateError(f"`{key}` must be {_TYPE_NAMES[kind]}")
    return value


def _choice(fields: dict[str, Any], key: str, choices: Mapping[str, T], default: str | None) -> T:
    word = _get(fields, key, str, default)
    if word not in choices:
        raise StateError(f"`{key}` is one of {', '.join(choices)}, not `{word}`")
    return choices[word]


def _decimal(fields: dict[str, Any], key: str, default: Decimal | None = None) -> Decimal:
    if key not in fields and default is None:
        raise StateError(f"`{key}` is missing")
    try:
        return Decimal(str(fields.get(key, default)))
    except InvalidOperation:
        raise StateError(f'`{key}` must be an amount, such as 2.5 or "2.50"') from None


def _chips(fields: dict[str, Any], key: str, table: Table, default: Decimal | None = None) -> int:
    money = _decimal(fields, key, default)
    with _at(key):
        return table.chips(money)


def _table(fields: dict[str, Any]) -> Table:
    unit = _decimal(fields, "unit", CENT)
    if not (unit.is_finite() and SMALLEST_UNIT <= unit <= 10**12):
        raise StateError("`unit`, the smallest chip, must be above 0")
    table = Table((), _get(fields, "button", int), 0, 0, unit=unit)
    caps = _get(fields, "raise_caps", list, list(table.raise_caps))
    if len(caps) != 2 or not all(isinstance(cap, int) and cap >= 0 for cap in caps):
        raise StateError("`raise_caps` is two whole numbers: preflop, and later streets")
    seats = []
    for chair, entry in enumerate(_get(fields, "seats", list)):
        with _at(f"seats[{chair}]"):
            seats.append(None if entry is None else _seat(entry, table))
    return table._replace(
        seats=tuple(seats),
        small_blind=_chips(fields, "small_blind", table),
        big_blind=_chips(fields, "big_blind", table),
        ante=_chips(fields, "ante", table, Decimal(0)),
        big_bet=_chips(fields, "big_bet", table, Decimal(0)),
        variant=_choice(fields, "variant", {kind.value: kind for kind in Variant}, "holdem"),
        limit=_choice(fields, "limit", {kind.value: kind for kind in Limit}, "nl"),
        hand_id=_get(fields, "hand", str, ""),
        raise_caps=(caps[0], caps[1]),
        full_blind=_get(fields, "full_blind", bool, False),
    )


def _seat(entry: object, table: Table) -> Seat:
    fields = _object(entry, Seat._fields, "a seat")
    return Seat(
        _get(fields, "name", str, ""),
        _chips(fields, "stack", table),
        _get(fields, "dealt", bool, True),
        _get(fields, "sitting_out", bool, False),
    )


def _make_move(betting: Betting, entry: object) -> None:
    fields = _object(entry, ("chair", "action", "amount", "to", "board", "irregular"), "a move")
    lenient = _get(fields, "irregular", bool, False)
    if "board" in fields:
        _object(fields, ("board", "irregular"), "a deal")
        betting.deal(parse_cards(_get(fields, "board", str)), lenient=lenient)
        return
    kind = _choice(fields, "action", _MOVE_KINDS, None)
    chair = NO_CHAIR if fields.get("chair", 0) is None else _get(fields, "chair", int)
    if isinstance(kind, Post):
        _object(fields, ("chair", "action", "amount"), "a post")
        betting.post(kind, chair, _chips(fields, "amount", betting.table))
    else:
        if "amount" in fields:
            raise StateError("an action has no `amount`; `to` is the player's total for the street")
        total = _chips(fields, "to", betting.table, None if kind is RAISE else Decimal(0))
        betting.act(chair, kind, total, lenient=lenient)
        if total and total != betting.bets[chair]:
            raise StateError(f"a {kind} puts nothing in, so it cannot have that `to`")
