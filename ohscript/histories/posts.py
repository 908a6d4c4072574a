"""Makes sense of a room's blinds: their sizes, and which of them are live."""

from itertools import product

from ohscript.game.moves import BIG_BLIND, BOARD, CALL, SMALL_BLIND, Post
from ohscript.game.table import MAX_CHAIRS
from ohscript.histories.ledger import tally
from ohscript.histories.money import ONE, Amount
from ohscript.histories.record import ADD, BOTH_BLINDS, Event, Record


def half_blind(big: Amount) -> Amount:
    """The small blind that goes with `big`, for a hand in which nobody posts it."""
    return big // 2 - big // 2 % (ONE if big % ONE == 0 and big > ONE else ONE // 100)


def settle_posts(record: Record) -> None:
    """Afterwards the stakes are set, and each post is of the kind that it really is."""
    events = record.events
    if len(events) > 2 and record.limit != "fl":
        (first, _, small), (second, _, big), (third, _, _) = events[:3]
        is_usual = first is SMALL_BLIND and second is BIG_BLIND and not is_post(third)
        if is_usual and small == record.small_blind and big == record.big_blind:
            return
    posts = [event for event in events if is_post(event[0]) and event[2]]
    actions = [event for event in events if not is_post(event[0])]
    _settle_stakes(record, posts)
    record.events = [*_true_kinds(record, posts), *actions]


def is_post(kind: object) -> bool:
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
    if record.limit == "fl" and big and big != full.get(BIG_BLIND, short.get(BIG_BLIND)):
        gives_blinds = full.get(SMALL_BLIND) == small or record.states_blinds
        if BIG_BLIND in full or not gives_blinds:
            small, big, record.big_bet = 0, small, big
    if BIG_BLIND in full and full[BIG_BLIND] not in (big, small + big):
        small, big, record.big_bet = 0, full[BIG_BLIND], 0
    if not big:
        big = _first_limp(record) or 2 * full.get(SMALL_BLIND, 0)
        big = max([big, *(paid for kind, _, paid in posts if kind in (SMALL_BLIND, BIG_BLIND))])
    posted = full.get(SMALL_BLIND, 0)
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
        elif kind is SMALL_BLIND and place not in regular:
            odd = Post.EXTRA_BLIND if _completes_blind(record, name) else Post.DEAD
            kind = BOTH_BLINDS if paid > big else odd
        elif kind is BIG_BLIND and place not in regular:
            kind = BOTH_BLINDS if paid > big else Post.EXTRA_BLIND
        if kind is BOTH_BLINDS or (kind is BIG_BLIND and paid > big):
            live = big if paid >= big else 0
            settled.append((Post.DEAD, name, paid - live))
            kind, paid = BIG_BLIND if kind is BIG_BLIND else Post.EXTRA_BLIND, live
        settled.append((kind, name, paid))
    return [post for post in settled if post[2]]


def _completes_blind(record: Record, name: str) -> bool:
    """A second small blind is dead, unless the player's first call shows that it counts."""
    for entry in tally(record).entries:
        if entry.kind is BOARD:
            break
        if entry.name == name and not is_post(entry.kind):
            return entry.kind is CALL and entry.total == entry.faced and not entry.all_in
    return False


def _regular_blinds(record: Record, posts: list[Event]) -> list[int]:
    """The places of the table's own two blinds: neighbours, or else the first to be posted."""
    smalls, bigs = (
        [place for place, post in enumerate(posts) if post[0] is kind][:MAX_CHAIRS]
        for kind in (SMALL_BLIND, BIG_BLIND)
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
        elif BIG_BLIND not in everything and (SMALL_BLIND in earlier or place == len(events) - 1):
            kind = BIG_BLIND
        elif SMALL_BLIND in everything or BIG_BLIND in earlier:
            kind = Post.EXTRA_BLIND
        else:
            kind = SMALL_BLIND
        events[place] = (kind, name, paid)


def _sits_before(record: Record, name: str, other: str) -> bool:
    playing = {event[1] for event in record.events}
    ring = sorted(playing.intersection(record.seats), key=lambda player: record.seats[player][0])
    return name != other and other in ring and ring[ring.index(other) - 1] == name
