"""Answers another program's requests: a line in, an object out."""

from dataclasses import dataclass
from typing import Annotated, Any

from ohscript.authoring.reload.hot_reload import FormulaVersion, HotReload
from ohscript.errors import Error
from ohscript.files import MEGABYTE, text_of
from ohscript.game.spot_edits import check_turn, in_hand
from ohscript.game.state import GameState
from ohscript.json_input import Fields, converted, parsed, wanted
from ohscript.runtime.decision import decision_fields
from ohscript.runtime.session import Session, WarningHandler
from ohscript.runtime.setup import Setup
from ohscript.runtime.step import continues

MAX_REQUEST = MEGABYTE
MAX_TABLES = 10_000
_REMEMBERED_HANDS = 10_000

_BESIDE_A_STATE = ("id", "table", "given", "why")
_HAND_ID = "a hand's id; the text of a finished hand goes in `history`"

Reply = dict[str, object]
_Name = Annotated[str | int | None, wanted("text or a whole number")]


class _Request(Fields):
    id: _Name = None
    table: _Name = ""
    spot: Annotated[str | None, wanted("spot text")] = None
    state: Annotated[dict[str, Any] | str | None, wanted("a JSON state, or spot text")] = None
    hand: Annotated[str | int | None, wanted(_HAND_ID)] = None
    given: Annotated[dict[str, Any] | None, wanted("an object of names and numbers")] = None
    why: bool = False
    history: Annotated[str | None, wanted("the text of a hand history")] = None
    close: bool | None = None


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

    def _act(self, request: _Request) -> Reply:
        table = str(request.table)
        if request.close is not None:
            return {"closed": request.close and self._seats.pop(table, None) is not None}
        if request.history is not None:
            return self._record(table, request.history)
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

    def _decide(self, table: str, sent: GameState, request: _Request) -> Reply:
        check_turn(sent)
        seat = self._seat(table)
        same_hand = seat.last is not None and continues(seat.last, sent) >= 0
        version = seat.version if same_hand else self._live.latest
        seat.session.reload(version.strategy)
        state = self._setup._replace(tablemap=version.tablemap).apply(sent)
        given = {**(self._setup.given or {}), **(request.given or {})}
        more: Reply = {}
        if request.why:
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
    request = parsed(line, "the request")
    if isinstance(request, str):
        return {"spot": request}
    if not isinstance(request, dict):
        raise Error("a request is spot text or a JSON object")
    if "seats" in request or "version" in request:
        beside = {name: request.pop(name) for name in _BESIDE_A_STATE if name in request}
        return {**beside, "state": request}
    return request


def _checked(sent: dict[str, Any]) -> _Request:
    present = {name: value for name, value in sent.items() if value is not None}
    request = converted(present, _Request, "a request")
    if "\n" in str(request.hand):
        raise Error(f"`hand` must be {_HAND_ID}")
    if len(present.keys() & {"spot", "state", "history", "close"}) != 1:
        raise Error("a request has exactly one of `spot`, `state`, `history` and `close`")
    return request


def _state(request: _Request) -> GameState:
    source = request.state if request.state is not None else request.spot or ""
    if isinstance(source, str) and not source.lstrip().startswith("{"):
        state = GameState.parse(source)
    else:
        state = GameState.from_json(source)
    return state if request.hand is None else in_hand(state, str(request.hand))
