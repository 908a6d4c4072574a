"""Game states as JSON. `state_shape.py` has the fields."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from typing import Any

from msgspec import UNSET

from ohscript.cards import cards_text, parse_cards
from ohscript.errors import CardError, StateError
from ohscript.files import text_of
from ohscript.game.betting import Betting
from ohscript.game.host import NO_HOST
from ohscript.game.moves import BOARD, CALL, RAISE, Action, Move, Post
from ohscript.game.state import GameState
from ohscript.game.state_shape import VERSION, ActionFields, DealFields, PostFields, StateFields
from ohscript.game.table import NO_CHAIR, SMALLEST_UNIT, Seat, Table, number_text
from ohscript.json_input import as_parsed, converted, parsed

_STAKES = ("small_blind", "big_blind", "ante", "big_bet")
_POSTS = tuple(Post)
_MOVE_KINDS = (*Action, *Post)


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
    fields = _fields(source)
    betting = Betting(_table(fields))
    for index, entry in enumerate(fields.log):
        with _at(f"log[{index}]"):
            _make_move(betting, entry)
    if (actor := fields.to_act) is not None:
        if actor not in betting.order or not betting.playing >> actor & 1 or betting.finished:
            raise StateError(f"`to_act` is chair {actor}, which cannot act")
        betting.give_turn(actor)
    with _at("cards"):
        hole = parse_cards(fields.cards)
    return GameState(betting, fields.hero, hole, NO_HOST.updated(fields.host)).checked()


def _fields(source: str | bytes | Mapping[str, Any]) -> StateFields:
    if isinstance(source, bytes):
        source = text_of(source)
    if isinstance(source, str):
        data = parsed(source.removeprefix("\ufeff"), "the state", StateError)
    else:
        data = as_parsed(source, "the state", StateError)
    # First, since another version may have other fields.
    version = data.get("version") if isinstance(data, dict) else None
    if type(version) is int and version != VERSION:
        raise StateError(f"this state has version {version}; this ohscript reads version {VERSION}")
    return converted(data, StateFields, "a JSON state", StateError)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except (StateError, CardError) as error:
        raise StateError(f"{place}: {error}") from None


def _chips(money: Decimal, table: Table, place: str) -> int:
    with _at(place):
        return table.chips(money)


def _table(fields: StateFields) -> Table:
    if not (fields.unit.is_finite() and SMALLEST_UNIT <= fields.unit <= 10**12):
        raise StateError("`unit`, the smallest chip, must be above 0")
    table = Table((), fields.button, 0, 0, unit=fields.unit)
    seats: list[Seat | None] = [None] * len(fields.seats)
    for chair, seat in enumerate(fields.seats):
        if seat is not None:
            stack = _chips(seat.stack, table, f"seats[{chair}].stack")
            seats[chair] = Seat(seat.name, stack, seat.dealt, seat.sitting_out)
    stakes: dict[str, Any] = {name: _chips(getattr(fields, name), table, name) for name in _STAKES}
    return table._replace(
        seats=tuple(seats),
        variant=fields.variant,
        limit=fields.limit,
        hand_id=fields.hand,
        raise_caps=fields.raise_caps,
        full_blind=fields.full_blind,
        **stakes,
    )


def _make_move(betting: Betting, entry: dict[str, Any]) -> None:
    if "board" in entry:
        deal = converted(entry, DealFields, "a deal", StateError)
        betting.deal(parse_cards(deal.board), lenient=deal.irregular)
    elif "action" not in entry:
        raise StateError("`action` is missing, or `board` for a deal")
    elif entry["action"] in _POSTS:
        post = converted(entry, PostFields, "a post", StateError)
        chair = NO_CHAIR if post.chair is None else post.chair
        betting.post(post.action, chair, _chips(post.amount, betting.table, "amount"))
    elif entry["action"] not in _MOVE_KINDS:
        kinds = ", ".join(_MOVE_KINDS)
        raise StateError(f"`action` must be one of {kinds}, not `{entry['action']!s:.60}`")
    elif "amount" in entry:
        raise StateError("an action has no `amount`; `to` is the player's total for the street")
    else:
        _act(betting, converted(entry, ActionFields, "a move", StateError))


def _act(betting: Betting, move: ActionFields) -> None:
    if move.to is UNSET and move.action is RAISE:
        raise StateError("`to` is missing from a raise")
    total = 0 if move.to is UNSET else _chips(move.to, betting.table, "to")
    betting.act(move.chair, move.action, total, lenient=move.irregular)
    if total and total != betting.bets[move.chair]:
        raise StateError(f"a {move.action} puts nothing in, so it cannot have that `to`")
