"""Makes sense of a room's blinds: their sizes, which of them are live, and who has no seat line."""

from itertools import product

from ohscript.errors import HistoryError
from ohscript.game.moves import BOARD, Post
from ohscript.game.table import MAX_CHAIRS
from ohscript.histories.ledger import tally
from ohscript.histories.money import ONE, Amount
from ohscript.histories.record import ADD, BOTH_BLINDS, HOUSE, Event, Record

_SMALL, _BIG = Post.SMALL_BLIND, Post.BIG_BLIND


def half_blind(big: Amount) -> Amount:
    """The small blind that goes with `big`, for a hand in which nobody posts it."""
    return big // 2 - big // 2 % (ONE if big % ONE == 0 and big > ONE else ONE // 100)


def settle_posts(record: Record) -> None:
    """Afterwards the stakes are set, and each post is of the kind that it really is."""
    events = record.events
    if len(events) > 2 and record.limit != "fl":
        (first, _, small), (second, _, big), (third, _, _) = events[:3]
        is_usual = first is _SMALL and second is _BIG and not _is_post(third)
        if is_usual and small == record.small_blind and big == record.big_blind:
            return
    posts = [event for event in events if _is_post(event[0]) and event[2]]
    actions = [event for event in events if not _is_post(event[0])]
    _settle_stakes(record, posts)
    record.events = [*_true_kinds(record, posts), *actions]


def _is_post(kind: object) -> bool:
    return type(kind) is Post or kind is BOTH_BLINDS


def _settle_stakes(record: Record, posts: list[Event]) -> None:
    """A blind that is posted in full outranks the header, which may give a buy-in or bet sizes."""
    left = {name: stack for name, (_, stack) in record.seats.items() if stack is not None}
    full: dict[object, Amount] = {}
    short: dict[object, Amount] = {}
    for kind, name, paid in posts:
        if name in left:
            left[name] -= paid
        if kind not in short:
            (full if left.get(name, 1) > 0 else short).setdefault(kind, paid)
    small, big = record.small_blind, record.big_blind
    if record.limit == "fl" and big and big != full.get(_BIG, short.get(_BIG)):
        gives_blinds = _BIG not in full and (full.get(_SMALL) == small or record.states_blinds)
        if not gives_blinds:
            small, big, record.big_bet = 0, small, big
    if _BIG in full and full[_BIG] not in (big, small + big):
        small, big, record.big_bet = 0, full[_BIG], 0
    if not big:
        big = _first_limp(record) or 2 * full.get(_SMALL, 0)
        big = max([big, *(paid for kind, _, paid in posts if kind in (_SMALL, _BIG))])
    posted = full.get(_SMALL, 0)
    record.small_blind = small or (posted if 0 < posted <= big else half_blind(big))
    record.big_blind = big
    antes = [paid for kind, _, paid in posts if kind is Post.ANTE]
    record.ante = max(antes, default=record.ante)


def _first_limp(record: Record) -> Amount:
    for entry in tally(record).entries:
        if entry.kind is BOARD or entry.kind == "raise":
            break
        if entry.kind == "call" and not entry.all_in:
            return entry.total
    return 0


def _true_kinds(record: Record, posts: list[Event]) -> list[Event]:
    """A table has one small and one big blind. Others are from players who join or come back."""
    big, regular = record.big_blind, _regular_blinds(record, posts)
    lone_ante = sum([kind is Post.ANTE for kind, _, _ in posts]) == 1
    settled: list[Event] = []
    for place, (kind, name, paid) in enumerate(posts):
        if kind is Post.ANTE and lone_ante:
            kind = Post.TABLE_ANTE
        elif kind is _SMALL and place not in regular:
            kind = BOTH_BLINDS if paid > big else Post.DEAD
        elif kind is _BIG and place not in regular:
            kind = BOTH_BLINDS if paid > big else Post.EXTRA_BLIND
        if kind is BOTH_BLINDS or (kind is _BIG and paid > big):
            live = big if paid >= big else 0
            settled.append((Post.DEAD, name, paid - live))
            kind, paid = _BIG if kind is _BIG else Post.EXTRA_BLIND, live
        settled.append((kind, name, paid))
    return [post for post in settled if post[2]]


def _regular_blinds(record: Record, posts: list[Event]) -> list[int]:
    """The places of the table's own two blinds: neighbours, or else the first to be posted."""
    smalls, bigs = (
        [place for place, post in enumerate(posts) if post[0] is kind][:MAX_CHAIRS]
        for kind in (_SMALL, _BIG)
    )
    if len(smalls) == len(bigs) == 1 and smalls < bigs:
        return smalls + bigs
    for small, big in product(smalls, bigs):
        if _sits_before(record, posts[small][1], posts[big][1]):
            return [small, big]
    return [small for small in smalls[:1] if not bigs or small < bigs[0]] + bigs[:1]


def all_ins_to_posts(record: Record) -> None:
    """Before the deal, an all-in is the post whose turn it is. Call this at the deal."""
    events = record.events
    ante = max([paid for kind, _, paid in events if kind is Post.ANTE], default=0)
    record.check_length()
    for place, (kind, name, paid) in enumerate(events):
        if kind is not ADD:
            continue
        earlier, everything = ({event[0] for event in part} for part in (events[:place], events))
        if paid <= ante and all(event[1] != name for event in events[:place]):
            kind = Post.ANTE
        elif _BIG not in everything and (_SMALL in earlier or place == len(events) - 1):
            kind = _BIG
        else:
            kind = Post.EXTRA_BLIND if _SMALL in everything or _BIG in earlier else _SMALL
        events[place] = (kind, name, paid)


def _sits_before(record: Record, name: str, other: str) -> bool:
    playing = {event[1] for event in record.events}
    ring = sorted(playing.intersection(record.seats), key=lambda player: record.seats[player][0])
    return name != other and other in ring and ring[ring.index(other) - 1] == name


def seat_joiners(record: Record) -> None:
    """Seats those who play without a seat line, where the order of the first round puts them."""
    seats, events = record.seats, record.events
    if all(name in seats or name == HOUSE for _, name, _ in events):
        return
    actors = [name for kind, name, _ in events if kind is not BOARD and not _is_post(kind)]
    blinds = [name for kind, name, _ in events if kind is _SMALL or kind is _BIG]
    ring = list(dict.fromkeys(actors + blinds))
    if len(ring) > MAX_CHAIRS or not set(ring) & set(seats):
        raise HistoryError("those who play are not those who are seated")
    for name in [name for name in ring if name not in seats]:
        place = ring.index(name)
        others = [seats[other][0] for other in ring[place:] + ring[:place] if other in seats]
        number = _free_seat(record, after=others[-1], before=others[0], is_blind=name in blinds)
        paid = sum([entry.paid for entry in tally(record).entries if entry.name == name])
        seats[name] = (number, paid if name in record.all_in else None)


def _free_seat(record: Record, after: int, before: int, is_blind: bool) -> int:
    taken = {number for number, _ in record.seats.values()}
    count = min(max(record.chairs or MAX_CHAIRS, *taken), MAX_CHAIRS)
    gap = [(after + step) % count + 1 for step in range((before - after - 1) % count)]
    free = [number for number in gap if number not in taken]
    if record.button in free and record.button and not is_blind:
        return record.button
    if free:
        return free[-1 if is_blind else 0]
    for name, (number, stack) in record.seats.items():
        record.seats[name] = (number + (number > after), stack)
    if record.button and record.button > after:
        record.button += 1
    return after + 1
