"""PartyPoker: the old layout, with amounts in square brackets, and the new, with a summary."""

import re
from contextlib import suppress
from datetime import datetime

from ohscript.errors import HistoryError
from ohscript.game.moves import BOARD, CALL, CHECK, DEAD_POSTS, FOLD, Action, Post
from ohscript.histories import lines
from ohscript.histories.formats import Sign, history_format
from ohscript.histories.headers import game_in, note_button, note_table, note_tournament
from ohscript.histories.joiners import forget_empty_stacks, seat_joiners
from ohscript.histories.ledger import tally
from ohscript.histories.money import ONE, Amount, amount
from ohscript.histories.patterns import pattern
from ohscript.histories.posts import all_ins_to_posts, half_blind, is_post, settle_posts
from ohscript.histories.record import ADD, BOTH_BLINDS, TO, Event, RawHand, Record

_HEADER = pattern(r"\*+ Hand History [Ff]or Game ([\w-]+).*\s+(.{0,400})")
_SEAT = pattern(r"(?m)^ *[Ss]eat ?(\d{1,4}): (.*?)\(([^()\n]*\d[^()\n]*)\)(?: - .*| *)$")
_LEVEL = r"(?:Blinds(?:-Antes)?|Stakes) ?\(([^/()]+)/([^()-]+?)(?: ?- ?([^()]+))?\)"
_BRACKETED = r" *[\[(] *([^\[\]()]+?) *[\])]"
_RUN_TOGETHER = pattern(r"(?<=[a-z\]]\.)(?=\S[^\n.]{0,40} wins )")
_POT = pattern(r"(?:Main|Side) Pot ?\d*: *SUM")
_RAKE = pattern(r"(?:Rake|Jackpot[\w ]{0,20}): *SUM")
_MONTHS = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"


def _level(record: Record, small: str, big: str, ante: str | None) -> None:
    record.small_blind, record.big_blind, record.ante = (
        amount(small),
        amount(big),
        amount(ante or "0"),
    )


def _has_no_chips_left(record: Record, name: str) -> None:
    """An all-in of millions can be written a chip or two short of the stack."""
    number, stack = record.seats.get(name, (0, None))
    paid = sum([entry.paid for entry in tally(record).entries if entry.name == name])
    if stack and 0 < stack - paid <= _rounding(stack):
        record.seats[name] = (number, paid)


def _rounding(chips: Amount) -> Amount:
    """Tournament chips are right to about seven digits."""
    return chips // (500_000 * ONE) * ONE


def _balance(record: Record, name: str, cashed_out: str | None, rest: str) -> None:
    record.side_deals |= bool(cashed_out)
    if collected := pattern(r"collected SUM").search(rest):
        (record.cash_out if cashed_out else record.win)(name, amount(collected[1].rstrip(",")))
    if shown := re.search(r"\[ ?((?:\w\w,? ?)+)\]", rest):
        lines.shows(record, name, shown[1])


_LAYOUT = lines.Layout(
    " ",
    phrases=(
        (r"folds\.?$|could not respond in time.*fold", FOLD),
        (r"checks\.?$", CHECK),
        (r"calls" + _BRACKETED, CALL),
        (r"(?:bets|raises)" + _BRACKETED, ADD),
        (r"raises .+? to SUM", TO),
        (r"is all-In" + _BRACKETED, lines.all_in),
        (r"posts small blind" + _BRACKETED, Post.SMALL_BLIND),
        (r"posts (?:big|button) blind" + _BRACKETED, Post.BIG_BLIND),
        (r"posts big blind \+ dead" + _BRACKETED, BOTH_BLINDS),
        (r"posts ante(?: of)?" + _BRACKETED, Post.ANTE),
        (r"posts dead(?: blind)?" + _BRACKETED, Post.DEAD),
        (r"(?:posts )?straddles?" + _BRACKETED, Post.STRADDLE),
        (r"(?:shows|doesn't show|does not show|mucks) *\[(.+?)\]", lines.shows),
        (r"wins (?:Lo |Hi )?\(? ?SUM(?!.*(?i:bounty|knock|eliminat|tournament))", lines.wins),
        (r"is all-In\.?$", _has_no_chips_left),
        (
            r"(?i)cash-?out |shows.* for low|forward folds",
            lines.nothing,
        ),  # notes on what another line says
        (r"is sitting out|sits out", lines.sits_out),
        (r"(Cashed out +)?balance (.*)", _balance),
    ),
    notices=(
        (r"(?i)\*\* Dealing (?:Flop|Turn|River) \*\*[ :]*\[(.*?)\]", lines.street),
        (r"(?i)\*\* Dealing (2nd|Second) (Flop|Turn|River)[^\[]*(.*)", lines.other_street),
        (r"Dealt to (.*) \[(.*?)\]", lines.dealt_to),
        (_LEVEL, _level),
        (r"(?i)(?:the )?(?:game|hand) .{0,30}cancell?ed", lines.cancelled),
    ),
    joiners=r"folds$|checks$|posts |(?:calls|bets|raises|is all-In|shows) +[\[(\d]"
    r"|wins \W?\d|balance ",
)


@history_format(
    "PartyPoker, old and new",
    Sign("Hand History", r"\*{5} Hand History [Ff]or Game \w"),
    hero="`Dealt to`",
    notes="Blinds that are not written are worked out from the button and the calls",
    last_action=r"\*\* Summary \*\*|\n[^:\n]* wins \W{0,2}\d",
)
def read(raw: RawHand, record: Record) -> None:
    text = _RUN_TOGETHER.sub("\n", raw.text)
    header = _HEADER.match(text)
    if not header:
        raise HistoryError("its first lines are not whole")
    record.id = header[1]
    _read_header(record, header[2], text[header.end() : header.end() + 1000])
    lines.read_seats(record, _SEAT.findall(text))
    posts, dealing, actions = text[header.end() :].partition("** Dealing down cards")
    _LAYOUT.read(posts.split("\n"), record)
    if dealing:
        all_ins_to_posts(record)
    _LAYOUT.read(actions.split("\n"), record)
    record.finished, record.uncalled_inside = bool(record.won), True
    if record.host["tournament"]:
        record.rake = 0
    forget_empty_stacks(record)
    seat_joiners(record)
    if record.host["tournament"] and not any(_is_blind(event) for event in record.events):
        _post_unwritten_blinds(record)
    settle_posts(record)
    _post_missing_blinds(record)
    summary = text.partition("** Summary **")[2]
    if pots := [amount(pot) for pot in _POT.findall(summary)]:
        # They are given after rake, and without the uncalled bet that the winnings hold.
        rake = record.listed_fees = sum(map(amount, _RAKE.findall(summary)))
        if record.host["tournament"]:
            record.rounding = _rounding(sum(pots))
        if not tally(record).makes(sum(pots)):
            lines.check_pot(record, sum(pots) + rake, record.rounding)


def _read_header(record: Record, header: str, below: str) -> None:
    record.variant, record.limit = game_in(header.rpartition(" - ")[0] or header)
    stakes = pattern(r"SUM/SUM").match(header)
    if stakes or "Stakes" in header:
        record.limit = record.limit or "fl"  # the oldest files name only the other two
    if level := re.search(_LEVEL, header):
        _level(record, *level.groups())
    elif stakes:
        record.small_blind, record.big_blind = map(amount, stakes.groups())
    note_button(record, below)
    if chairs := re.search(r"Total number of players ?: \d+/(\d\d?)", below):
        record.chairs = int(chairs[1])
    table = re.search(r"(?m)^Table (.*?) *\( ?(?:Real|Play) Money", below)
    title = table[1] if table else ""
    note_table(record, "PartyPoker", title)
    if "fastforward" in f"{header} {title}".lower():
        record.host["rush"] = True
    if re.search(r"Trny|Tourney|Tournament", header):
        buy_in = re.search(r"Buyin ([^)]*)|(\S+)(?: [A-Z]{3})? Buy-in", header)
        number = re.search(r"Table #(\d+)", title)
        note_tournament(
            record,
            buy_in[1] or buy_in[2] if buy_in else "",
            header + title,
            number[1] if number else "",
        )
    if time := re.search(rf"({_MONTHS})\w* (\d\d?),? (\d\d?):(\d\d):(\d\d) \S+ (\d{{4}})", header):
        day, hour, minute, second, year = map(int, time.groups()[1:])
        with suppress(ValueError):
            month = _MONTHS.index(time[1]) // 4 + 1
            record.host["time"] = datetime(year, month, day, hour, minute, second)


def _is_blind(event: Event) -> bool:
    return event[0] is Post.SMALL_BLIND or event[0] is Post.BIG_BLIND


def _post_unwritten_blinds(record: Record) -> None:
    """The first to act sits after the big blind, which shows whether there is a small one."""
    seats, button = record.seats, record.button or 0
    ring = sorted(seats, key=lambda name: (seats[name][0] <= button, seats[name][0]))
    heard = {event[1] for event in record.events} | record.won.keys() | record.holes.keys()
    # A player who has just been moved here is seated but not dealt in, unless a blind is all in.
    silent = {name for name in ring if name not in heard and record.finished}
    deep = {name for name in silent if (seats[name][1] or 0) > record.big_blind + record.ante}
    ring = [name for name in ring if seats[name][1] != 0 and name not in deep]
    if len(ring) < 2:
        return
    small, big = record.small_blind, record.big_blind
    if record.limit == "fl":
        small, big = half_blind(small), small
    actors = [event[1] for event in record.events if not isinstance(event[0], Post)]
    blinds = [(Post.SMALL_BLIND, ring[0], small), (Post.BIG_BLIND, ring[1], big)]
    if len(ring) == 2:
        blinds = [(Post.SMALL_BLIND, ring[1], small), (Post.BIG_BLIND, ring[0], big)]
    elif (actors[:1] == [ring[1]] and actors[1:2] != [ring[0]]) or actors[:2] == ring[1:3]:
        blinds = [(Post.BIG_BLIND, ring[0], big)]
    antes = [event for event in record.events if isinstance(event[0], Post)]
    actions = [event for event in record.events if not isinstance(event[0], Post)]
    if record.ante and not antes:
        antes = [(Post.ANTE, name, record.ante) for name in ring]
    record.events = [*antes, *blinds, *actions]


def _post_missing_blinds(record: Record) -> None:
    """A player who checks, or calls exactly a blind short, has a post that was not written."""
    seen = {
        name for kind, name, _ in record.events if isinstance(kind, Post) and kind not in DEAD_POSTS
    }
    missing: list[Event] = []
    for entry in tally(record).entries:
        if entry.kind is BOARD:
            break
        if isinstance(entry.kind, Action) and entry.name not in seen:
            seen.add(entry.name)
            short = max(entry.faced, record.big_blind) - entry.total
            if entry.kind in (CHECK, CALL) and not entry.all_in and short:
                if short == record.big_blind:
                    missing.append((Post.BIG_BLIND, entry.name, short))
                elif short == record.small_blind:
                    missing.insert(0, (Post.SMALL_BLIND, entry.name, short))
    small = [post for post in missing if post[0] is Post.SMALL_BLIND]
    if missing:
        posts = [event for event in record.events if is_post(event[0])]
        actions = [event for event in record.events if not is_post(event[0])]
        record.events = [*small, *posts, *missing[len(small) :], *actions]
        settle_posts(record)
