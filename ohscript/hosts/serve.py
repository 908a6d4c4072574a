"""Answers another program's requests: a line in, an object out."""

import json
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any

from ohscript.authoring.reload.hot_reload import FormulaVersion, HotReload
from ohscript.errors import Error, did_you_mean
from ohscript.files import MEGABYTE, text_of
from ohscript.game.spot_edits import check_turn, in_hand
from ohscript.game.state import GameState
from ohscript.runtime.decision import decision_fields
from ohscript.runtime.session import Session, WarningHandler
from ohscript.runtime.setup import Setup
from ohscript.runtime.step import continues

MAX_REQUEST = MEGABYTE
MAX_TABLES = 10_000
_REMEMBERED_HANDS = 10_000

_ACTS = ("spot", "state", "history", "close")
_BESIDE_A_STATE = ("id", "table", "given", "why")
_FIELDS: dict[str, tuple[tuple[type, ...], str]] = {
    "id": ((str, int), "text or a whole number"),
    "table": ((str, int), "text or a whole number"),
    "spot": ((str,), "spot text"),
    "state": ((dict, str), "a JSON state, or spot text"),
    "hand": ((str, int), "a hand's id; the text of a finished hand goes in `history`"),
    "given": ((dict,), "an object of names and numbers"),
    "why": ((bool,), "true or false"),
    "history": ((str,), "the text of a hand history"),
    "close": ((bool,), "true"),
}

Reply = dict[str, object]


@dataclass
class _Seat:
    session: Session
    version: FormulaVersion  # of the current hand
    last: GameState | None = None  # as it was sent, before the table map


class Server:
    """A `Session` for each table id. The statistics on players are common to all tables."""

    def __init__(
        self, live: HotReload, setup: Setup, on_warning: WarningHandler | None = None
    ) -> None:
        self._live = live
        self._setup = setup.with_own_statistics()
        self._on_warning = on_warning
        self._seats: dict[str, _Seat] = {}
        self._recorded: dict[int | None, None] = {}

    def answer(self, line: bytes) -> Reply:
        """A bad request gets `error`, and changes nothing."""
        reply: Reply = {}
        try:
            request = _decoded(line)
            for name in ("id", "table"):
                if type(request.get(name)) in (str, int):
                    reply[name] = request[name]
            return reply | self._act(_checked(request))
        except Error as error:
            return reply | {"error": str(error)}
        except Exception as fault:  # Other tables are waiting, whatever went wrong with this one.
            return reply | {"error": f"a fault in ohscript: {fault!r}"}

    def _act(self, request: dict[str, Any]) -> Reply:
        table = str(request.get("table", ""))
        if "close" in request:
            return {"closed": request["close"] and self._seats.pop(table, None) is not None}
        if "history" in request:
            return self._record(table, request["history"])
        return self._decide(table, _state(request), request)

    def _seat(self, table: str) -> _Seat:
        if table not in self._seats:
            if len(self._seats) >= MAX_TABLES:
                raise Error(f'at most {MAX_TABLES:,} tables may be open: send "close" for one')
            version = self._live.latest
            session = Session(
                version.strategy, self._setup._replace(table=table), None, self._on_warning
            )
            self._seats[table] = _Seat(session, version)
        return self._seats[table]

    def _decide(self, table: str, sent: GameState, request: dict[str, Any]) -> Reply:
        check_turn(sent)
        seat = self._seat(table)
        same_hand = seat.last is not None and continues(seat.last, sent) >= 0
        version = seat.version if same_hand else self._live.latest
        seat.session.reload(version.strategy)
        state = self._setup._replace(tablemap=version.tablemap).apply(sent)
        given = {**(self._setup.given or {}), **request.get("given", {})}
        more: Reply = {}
        if request.get("why"):
            from ohscript.authoring.explain.why import explain

            reasons = explain(seat.session, state, given).reasons
            more["why"] = [reason.fields() for reason in reasons]
        decision = seat.session.decide(state, given)
        seat.version, seat.last = version, sent
        if version.tablemap and decision.amount is not None:
            more["typed_amount"] = version.tablemap.typed_amount(state, decision.amount)
        return {**decision_fields(decision), "version": version.number, **more}

    def _record(self, table: str, text: str) -> Reply:
        from ohscript.histories import parse_hands

        hands = list(parse_hands(text, strict=True))
        if not hands:
            raise Error("`history` holds no hand")
        session, recorded = self._seat(table).session, 0
        for hand in hands:
            # Two seats of one table both report its hands.
            is_new = (mark := hand.identity) not in self._recorded
            session.observe(hand, record=is_new)
            recorded += is_new
            self._recorded[mark] = None
            if len(self._recorded) > _REMEMBERED_HANDS:
                del self._recorded[next(iter(self._recorded))]
        return {"recorded": recorded}


def _decoded(sent: bytes) -> dict[str, Any]:
    if len(sent.removesuffix(b"\n").removesuffix(b"\r")) > MAX_REQUEST:
        raise Error(f"the request is larger than the limit of {MAX_REQUEST // MEGABYTE} MB")
    if b"\0" in sent:
        raise Error("the request is in UTF-16, or is not text: send UTF-8")
    line = text_of(sent).strip()
    if not line.startswith(("{", "[", '"')):
        return {"spot": line}
    try:
        request = json.loads(line, parse_float=Decimal)
    except RecursionError:
        raise Error("the request is not valid JSON: it nests too deeply") from None
    except (ValueError, InvalidOperation) as error:
        raise Error(f"the request is not valid JSON: {error}") from None
    if isinstance(request, str):
        return {"spot": request}
    if not isinstance(request, dict):
        raise Error("a request is spot text or a JSON object")
    if "seats" in request or "version" in request:
        beside = {name: request.pop(name) for name in _BESIDE_A_STATE if name in request}
        return {**beside, "state": request}
    return request


def _checked(request: dict[str, Any]) -> dict[str, Any]:
    request = {name: value for name, value in request.items() if value is not None}
    for name, value in request.items():
        if name not in _FIELDS:
            raise Error(f"a request has no field `{name[:60]}`{did_you_mean(name[:60], _FIELDS)}")
        kinds, wanted = _FIELDS[name]
        if type(value) not in kinds or (name == "hand" and "\n" in str(value)):
            raise Error(f"`{name}` must be {wanted}")
    if sum(name in request for name in _ACTS) != 1:
        raise Error("a request has exactly one of `spot`, `state`, `history` and `close`")
    return request


def _state(request: dict[str, Any]) -> GameState:
    source = request["spot" if "spot" in request else "state"]
    is_text = isinstance(source, str) and not source.lstrip().startswith("{")
    state = GameState.parse(source) if is_text else GameState.from_json(source)
    return in_hand(state, str(request["hand"])) if "hand" in request else state
