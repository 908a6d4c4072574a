"""What PHH and Open Hand History cannot say, kept in fields that begin with an underscore.

Other programs ignore these fields. With them, a converted hand reads back exactly.
"""

from datetime import datetime
from decimal import Decimal

from ohscript.cards import cards_text
from ohscript.errors import HistoryError
from ohscript.game.host import NO_HOST
from ohscript.game.moves import Post
from ohscript.histories.fields import Fields, amount_field, field, items
from ohscript.histories.money import ONE, as_money, from_number
from ohscript.histories.record import HOUSE, SKIP_KINDS, Event, Record, cards

_HOST_FIELDS = ("tournament", "mtt", "double_or_nothing", "rush", "buyin", "prizes", "network")


def common_extras(record: Record) -> dict[str, object]:
    extras: dict[str, object] = {
        f"_{name}": record.host[name] for name in _HOST_FIELDS if name in record.host
    }
    if record.away:
        extras["_sitting_out"] = sorted(record.away)
    if record.chip != ONE:
        extras["_chip"] = as_money(record.chip)
    if record.side_deals:
        extras["_side_deals"] = True
    if record.listed_fees or (record.side_deals and record.listed_fees is not None):
        extras["_rake"] = as_money(record.listed_fees)
    if record.withheld:
        extras["_withheld"] = as_money(record.withheld)
    if record.cash_outs:
        extras["_cash_outs"] = [[name, as_money(paid)] for name, paid in record.cash_outs.items()]
    if record.other_boards:
        extras["_other_boards"] = list(map(cards_text, record.other_boards.values()))
    if record.own_cards and record.hero is None:
        extras["_own_cards"] = cards_text(record.own_cards)
    if record.fault:
        extras["_skipped"] = list(record.fault)
    return extras


def time_extra(record: Record, written: datetime | None) -> dict[str, object]:
    """The table's own clock, which formulas read, unless it is the time that is `written`."""
    local = record.host.get("time")
    if local == (written and written.replace(tzinfo=None)):
        return {}
    return {"_time": local.isoformat() if local else ""}


def posts_extra(posts: list[Event]) -> list[list[object]]:
    return [
        [kind.value, as_money(paid)] if name == HOUSE else [kind.value, name, as_money(paid)]
        for kind, name, paid in posts
    ]


def read_extras(fields: Fields, record: Record) -> None:
    """Call this after the seats and posts are read."""
    if not any(name.startswith("_") for name in fields):
        return
    record.away.update(items(fields, "_sitting_out", str))
    record.chip = amount_field(fields, "_chip") or ONE
    record.side_deals = field(fields, "_side_deals", bool, record.side_deals)
    record.full_blind = field(fields, "_full_blind", bool, record.full_blind)
    record.limit = field(fields, "_limit", str, record.limit)
    record.variant = field(fields, "_variant", str, record.variant)
    record.big_bet = amount_field(fields, "_big_bet") or record.big_bet
    _read_payout(fields, record)
    if "_hero" in fields:
        record.hero = field(fields, "_hero", str)
    if "_own_cards" in fields:
        record.own_cards = cards(field(fields, "_own_cards", str))
    if "_time" in fields:
        _read_time(field(fields, "_time", str), record)
    if "_button" in fields:
        record.button = field(fields, "_button", int)
    said = {name: fields[f"_{name}"] for name in _HOST_FIELDS if f"_{name}" in fields}
    host = NO_HOST.updated(said)
    record.host.update({name: getattr(host, name) for name in said})
    match fields.get("_raise_caps"):
        case [int(preflop), int(later)]:
            record.raise_caps = (preflop, later)
    match fields.get("_stakes"):
        case [small, big, ante]:
            record.small_blind, record.big_blind, record.ante = map(from_number, (small, big, ante))
    match fields.get("_skipped"):
        case [str(kind), str(reason)] if kind in SKIP_KINDS:
            record.fault = (kind, reason)
    for seat in items(fields, "_not_dealt", list):
        match seat:
            case [int(number), str(name), int() | Decimal() as stack]:
                record.seat(number, name, from_number(stack))
            case _:
                raise HistoryError("each item of `_not_dealt` is a seat, a name and a stack")
    if "_posts" in fields:
        actions = [event for event in record.events if not isinstance(event[0], Post)]
        record.events = [*map(_post, items(fields, "_posts", list)), *actions]


def _read_payout(fields: Fields, record: Record) -> None:
    if "_rake" in fields:
        record.listed_fees = amount_field(fields, "_rake")
    record.withheld = amount_field(fields, "_withheld")
    for run, board in enumerate(items(fields, "_other_boards", str), 2):
        record.other_boards = {**record.other_boards, str(run): cards(board)}
    for deal in items(fields, "_cash_outs", list):
        match deal:
            case [str(name), int() | Decimal() as paid]:
                size = from_number(str(paid).removeprefix("-"))
                record.cash_outs = {**record.cash_outs, name: -size if "-" in str(paid) else size}
            case _:
                raise HistoryError("each item of `_cash_outs` is a name and an amount")


def _read_time(written: str, record: Record) -> None:
    record.host.pop("time", None)
    if written:
        try:
            record.host["time"] = datetime.fromisoformat(written)
        except ValueError:
            raise HistoryError("`_time` is not a date and a time") from None


def _post(post: list[object]) -> Event:
    match post:
        case [str(kind), paid] if kind == Post.DEAD:
            return Post.DEAD, HOUSE, from_number(paid)
        case [str(kind), str(name), paid] if kind in list(Post):
            return Post(kind), name, from_number(paid)
    raise HistoryError("each item of `_posts` is a kind of post, a name and an amount")
