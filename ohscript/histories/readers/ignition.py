"""Ignition, Bovada and Bodog. Players are named by position, and hero's name ends in `[ME]`."""

import re

from ohscript.cards import Card
from ohscript.game.moves import CALL, CHECK, FOLD, Post
from ohscript.histories import lines
from ohscript.histories.formats import Sign, history_format
from ohscript.histories.headers import game_in, note_table, note_time, note_tournament, usual_limit
from ohscript.histories.ledger import tally
from ohscript.histories.money import amount
from ohscript.histories.patterns import pattern
from ohscript.histories.posts import all_ins_to_posts
from ohscript.histories.record import ADD, BOTH_BLINDS, TO, RawHand, Record, cards

_HEADER = pattern(r"([A-Za-z]+).*? Hand #(\w+):?(.{0,300})")
_SEAT = pattern(r"(?m)^ *Seat (\d{1,6}): (.*) \(([^()\n]+) in chips\)")
_LEVEL = r"Level \d+ \(([\d.,]+)/([\d.,]+)|Stakes: (\S+)-(\S+?),"
_TIMED_OUT = r"(?: chip info)?(?: ?\((?:timeout|disconnect\w*)\))?"
_REPEATED_LINE = pattern(r"(?m)^(.* : (?!Hand [Rr]esult).*\n)\1+")
_REPEATED_RESULT = pattern(r"(?m)^(.* : Hand [Rr]esult.*\n)\1+")
_ME = " [ME]"


def _returned(record: Record, name: str, text: str) -> None:
    """The part of an ante that nobody could match comes back before the deal."""
    if record.events and record.events[-1][:2] == (Post.ANTE, name) and not record.holes:
        record.events[-1] = (Post.ANTE, name, record.events[-1][2] - amount(text))
    else:
        lines.returned(record, text)


def _sits_out(record: Record, name: str) -> None:
    if not record.holes:
        record.away.add(name)


_LAYOUT = lines.Layout(
    " : ",
    phrases=(
        (r"(?:Card dealt to a spot|Mucks|Does not show) \[(.+?)\]", lines.shows),
        (r"Folds?\b", FOLD),
        (r"Checks?\b", CHECK),
        (rf"Calls?{_TIMED_OUT} SUM", CALL),
        (rf"(?:Raises|All-in ?\(raise[^()]*\)){_TIMED_OUT} (?:\S+ to )?SUM", TO),
        (rf"(?:Bets|All-in){_TIMED_OUT} SUM", ADD),
        (r"(?i)(?:Ante/)?Small blind SUM", Post.SMALL_BLIND),
        (r"(?i)Big blind(?:/Bring in)? SUM", Post.BIG_BLIND),
        (r"Ante chip SUM", Post.ANTE),
        (r"Posts dead chip SUM", BOTH_BLINDS),
        (r"Posts chip SUM", Post.EXTRA_BLIND),
        (r"Return uncalled portion of bet SUM", _returned),
        (r"(?i)Hand result(?:-Side pot)? SUM", lines.wins),
        (r"Showdown|Set dealer|Draw for dealer", lines.nothing),
        (r"Sitout|Seat sit out", _sits_out),
    ),
    notices=((r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\* *(\[.*\])", lines.street),),
)


@history_format(
    "Ignition, Bovada, Bodog",
    Sign("Hand #", r"(?:Ignition|Bovada|Bodog)[\w. ]{0,12} Hand #\w"),
    hero="`[ME]`",
    notes="Names are positions and change with every hand, so statistics by name mean little",
    last_action=r"\*\*\* SUMMARY \*\*\*",
)
def read(raw: RawHand, record: Record) -> None:
    body, marker, summary = raw.text.replace(" " + _ME, _ME).partition("*** SUMMARY ***")
    # Without street lines, one player's two checks in a row are real.
    if "*** FLOP" in body or "Board [" not in summary:
        body = _without_repeats(body, summary)
    _read_header(record, body[:600])
    _read_seats(record, body)
    posts, dealing, actions = body.partition("*** HOLE CARDS ***")
    _LAYOUT.read(posts.split("\n"), record)
    all_ins_to_posts(record)
    _LAYOUT.read(actions.split("\n"), record)
    board = re.search(r"Board \[(.*?)\]", summary)
    if board and not record.board:
        _mark_streets(record, cards(board[1]))
    record.limit = record.limit or usual_limit(record)
    record.finished, record.uncalled_inside = bool(marker), None
    if total := re.search(r"Total Pot\(([^()\n]+)\)(?:.*Rake \(([^()\n]+)\))?", summary):
        record.total_pot = amount(total[1])
        record.rake = amount(total[2]) if total[2] else 0 if record.host["tournament"] else None
    if marker and not dealing:
        lines.cancelled(record)
    # In Zone Poker the text can end where hero folds and moves on.
    record.may_stop_early = bool(marker) and "rush" in record.host and not record.won


def _without_repeats(body: str, summary: str) -> str:
    """Some files write a line several times over. But two equal wins may be real."""
    body = _REPEATED_LINE.sub(r"\1", body)
    total = re.search(r"Total Pot\(([^()\n]+)\)", summary)
    if total and _REPEATED_RESULT.search(body):
        won = sum(map(amount, pattern(r" : Hand [Rr]esult\D*? SUM").findall(body)))
        return _REPEATED_RESULT.sub(r"\1", body) if won > amount(total[1]) else body
    return body


def _read_header(record: Record, top: str) -> None:
    header = _HEADER.match(top)
    room, record.id, description = header.groups() if header else ("", "", "")
    record.variant, record.limit = game_in(description.replace("ZonePoker", " "))
    note_time(record, description)
    if level := re.search(_LEVEL, top):
        record.small_blind, record.big_blind = map(amount, filter(None, level.groups()))
        record.states_blinds = "Level" in description
    table = re.search(r"(?:TBL|ID)#(\w+)", description)
    note_table(record, room, table[1] if table else "")
    if "Zone" in description:
        record.host["rush"] = True
    if "Tournament" in description:
        note_tournament(record, table=record.host["title"])


def _read_seats(record: Record, body: str) -> None:
    """A tournament's numbers can be those of the entries. The lines are in the table's order."""
    seats = _SEAT.findall(body)
    numbers = [int(seat[0]) for seat in seats]
    are_seats = numbers == sorted(numbers) and max(numbers, default=0) <= 9
    if not are_seats:
        seats = [(str(number), *seat[1:]) for number, seat in enumerate(seats, 1)]
    lines.read_seats(record, seats)
    if are_seats and (spot := re.search(r"Set dealer[^\[\n]*\[(\d)\]", body)):
        record.button = None if int(spot[1]) in numbers else int(spot[1])
    for name, (number, _) in record.seats.items():
        if name.endswith(_ME):
            record.hero = name
        if name.startswith("Dealer"):
            record.button = number


def _mark_streets(record: Record, board: tuple[Card, ...]) -> None:
    """The oldest files have no street lines: a street ends when nobody has yet to act."""
    record.check_length()
    events, record.events = record.events, []
    able = {name for _, name, _ in events} | set(record.holes)
    waiting = set(able)
    for event in events:
        record.events.append(event)
        entry = tally(record).entries[-1]
        if entry.kind is FOLD or entry.all_in:
            able.discard(entry.name)
        if entry.total > entry.faced:
            waiting = set(able)
        if not isinstance(event[0], Post) or entry.all_in:
            waiting.discard(entry.name)
        if not waiting:
            shown = len(record.board)
            record.deal(board[shown : max(3, shown + 1)])
            waiting = set(able)
    record.deal(board[len(record.board) :])
