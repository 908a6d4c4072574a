"""From a record's seats, blinds and amounts to the `Table` that its hand is played at."""

from decimal import Decimal
from math import gcd
from operator import itemgetter
from zlib import crc32

from ohscript.errors import HistoryError
from ohscript.game.moves import BIG_BLIND, BOARD, DEAD_POSTS, SMALL_BLIND
from ohscript.game.table import MAX_CHAIRS, Limit, Seat, Table, Variant, new_tuple
from ohscript.histories.money import ONE, Amount, as_money
from ohscript.histories.record import Record

UNKNOWN_STACK_BLINDS = 1000

PLAYABLE = {variant.value: variant for variant in Variant}
_LIMITS = {limit.value: limit for limit in Limit}
_STACK = itemgetter(1)
_UNITS = {ONE // 10**places: Decimal(1).scaleb(-places) for places in (0, *range(2, 10))}


def dealt_in(record: Record) -> list[str]:
    """The names of those who got cards, as the seats are listed. Seated is not dealt in."""
    if record.dealt is not None:
        return list(record.dealt)
    events = record.events
    active, seats = {name for kind, name, _ in events if kind not in DEAD_POSTS}, record.seats
    if 0 in map(_STACK, seats.values()):
        seats = {name: seat for name, seat in seats.items() if seat[1] != 0}
    if active.issuperset(seats):
        return list(seats)
    if not record.finished and not record.board:
        return [name for name in seats if name in active or name not in record.away]
    active.update(record.holes, [name for name, won in record.won.items() if won])
    active.update(name for _, name, paid in events if paid and paid == seats.get(name, (0, 0))[1])
    return [name for name in seats if name in active]


def stable_id(record: Record) -> str:
    """The hand's id. One that has none is named after how it began, never after its cards."""
    if record.id:
        return record.id
    start = [(name, seat[1]) for name, seat in record.seats.items()]
    moves = [(kind.value, name, amount) for kind, name, amount in record.events]
    return str(crc32(ascii((start, moves)).encode()))


def set_table(record: Record) -> tuple[Table, dict[str, int], Amount]:
    """The table, each player's chair, and the amount that one chip is."""
    seats, events = record.seats, record.events
    small, big, ante = record.small_blind, record.big_blind, record.ante
    if not big:
        raise HistoryError("the big blind is neither stated nor posted")
    amounts = [paid for kind, _, paid in events if paid and kind is not BOARD]
    stacks = filter(None, map(_STACK, seats.values()))
    # Halves of a split pot do not make the chips smaller; a rake does.
    won = sum(record.won.values())
    won = 0 if won % (ONE // 100) else won
    step = gcd(record.chip, ONE, small, big, ante, record.big_bet, won, *stacks, *amounts)
    for chip in _UNITS:
        if step % chip == 0:
            break

    dealt = dealt_in(record)
    chairs, count, button = _chairs(record, dealt)
    row: list[Seat | None] = [None] * count
    everyone, away = len(dealt) == len(seats), record.away
    for name, chair in chairs.items():
        stack = seats[name][1]
        if stack is None:
            stack = max(UNKNOWN_STACK_BLINDS * big, 2 * sum(amounts))
        seat = name or f"seat {chair + 1}", stack // chip, everyone or name in dealt, name in away
        row[chair] = new_tuple(Seat, seat)
    limit = _LIMITS.get(record.limit)
    if limit is None:
        raise HistoryError("the text does not say whether this is no-limit, pot-limit or limit")
    if small > big:
        raise HistoryError(f"the small blind, {as_money(small)}, is above the big blind")
    # House rules are noted only where they matter, so one hand is one table in every format.
    big_bet, raise_caps = 0, Table._field_defaults["raise_caps"]
    if record.limit == "fl":
        big_bet = 0 if record.big_bet == 2 * big else record.big_bet // chip
        raise_caps = record.raise_caps
    fields = (
        tuple(row),
        button,
        small // chip,
        big // chip,
        ante // chip,
        _UNITS[chip],
        PLAYABLE[record.variant],
        limit,
        stable_id(record),
        big_bet,
        raise_caps,
        record.full_blind and not _big_blind_is_whole(record, big),
    )
    return new_tuple(Table, fields), chairs, chip


def _big_blind_is_whole(record: Record, big: Amount) -> bool:
    for kind, name, paid in record.events:
        if kind is BIG_BLIND and paid >= big:
            stack = record.seats.get(name, (0, None))[1]
            return stack is None or stack >= big + record.ante
    return False


def _chairs(record: Record, dealt: list[str]) -> tuple[dict[str, int], int, int]:
    """Each player's chair, the number of chairs, and the button's chair."""
    chairs = {name: number - 1 for name, (number, _) in record.seats.items()}
    taken = sorted(chairs.values())
    if len(dealt) < 2:
        raise HistoryError("fewer than two players are dealt in")
    if len(set(taken)) < len(taken):
        raise HistoryError("two players have the same seat")
    button = _button(record, chairs, dealt)
    count = max(record.chairs, taken[-1] + 1, button + 1)
    # Some rooms number the six seats of a table 1, 3, 5, 6, 8 and 10.
    if taken[0] < 0 or button < 0 or count > MAX_CHAIRS or 0 < record.chairs < count:
        if len(taken) > MAX_CHAIRS:
            raise HistoryError(f"there are {len(taken)} players; a table has at most {MAX_CHAIRS}")
        button = (sum([chair <= button for chair in taken]) - 1) % len(taken)
        chairs = {name: taken.index(chair) for name, chair in chairs.items()}
        count = max(len(taken), record.chairs if record.chairs <= MAX_CHAIRS else 0)
    return chairs, count, button


def _button(record: Record, chairs: dict[str, int], dealt: list[str]) -> int:
    """The button's chair: as stated, unless the order of play shows that it is elsewhere."""
    events, stated = record.events, None if record.button is None else record.button - 1
    if stated is not None and record.dealt is not None:
        return stated
    if stated is not None and len(dealt) > 2:
        for kind, name, _ in events:
            if kind is SMALL_BLIND:
                if chairs.get(name) == (stated + 1) % (record.chairs or MAX_CHAIRS):
                    return stated
                break
    ring = sorted([chairs[name] for name in dealt])
    posters = {kind: chairs[name] for kind, name, _ in events[::-1] if name in dealt}
    small, big = posters.get(SMALL_BLIND), posters.get(BIG_BLIND)
    kinds = [event[0] for event in events]
    after_flop = events[kinds.index(BOARD) + 1 :][:1] if record.board else []
    opener = next((chairs[name] for _, name, _ in after_flop if name in dealt), None)
    if len(ring) == 2:
        first = opener if opener is not None else big if small is None else sum(ring) - small
    else:
        first = big if small is None else small
    if first is None and stated is None:
        raise HistoryError("neither the button nor a blind is named")
    if stated is not None and (len(ring) > 2 or first is None):
        order = sorted(ring, key=lambda chair: (chair <= stated, chair))
        # A joiner between the button and the small blind acts last at some rooms, first at others.
        if small is None or small == order[0] or opener in order[: order.index(small)]:
            return stated
    assert first is not None
    return ring[ring.index(first) - 1]
