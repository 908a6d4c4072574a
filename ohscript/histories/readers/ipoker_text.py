"""iPoker as text, which its older clients and the trackers write."""

import re

from ohscript.errors import HistoryError
from ohscript.game.moves import CALL, CHECK, FOLD, Post
from ohscript.histories import lines
from ohscript.histories.formats import Sign, history_format
from ohscript.histories.headers import (
    count_hole_cards,
    game_in,
    note_table,
    note_time,
    note_tournament,
    usual_limit,
)
from ohscript.histories.ledger import tally
from ohscript.histories.money import amount
from ohscript.histories.patterns import pattern
from ohscript.histories.posts import all_ins_to_posts
from ohscript.histories.readers.ipoker import limit_in, suit_first_cards
from ohscript.histories.record import ADD, TO, RawHand, Record

_HEADER = pattern(r"GAME #(\d+):? (.{0,300}?)(\d{4}[-/]\d\d?[-/]\d.*)")
_STAKES = pattern(r"(?:^| )SUM/SUM")
_TABLE = pattern(r"(?m)^ *Table (?!Size|Info)(.*\S)")
_SEAT = pattern(r"(?m)^ *Seat (\d{1,4}): (.*) \(([^()\n]+) in chips\)(.*)")
_TOTAL = pattern(r"Total pot SUM(.*)")


def _street(record: Record, text: str) -> None:
    lines.board_is(record, suit_first_cards(text))


def _dealt_to(record: Record, name: str, text: str) -> None:
    record.hero, record.holes[name] = name, suit_first_cards(text)


def _shows(record: Record, name: str, text: str) -> None:
    record.show(name, suit_first_cards(text))


_LAYOUT = lines.Layout(
    ": ",
    phrases=(
        (r"Fold\b", FOLD),
        (r"Check\b", CHECK),
        (r"Call SUM", CALL),
        (r"Bet SUM", ADD),
        (r"Raise \(NF\) SUM", TO),
        (r"Raise to SUM", ADD),  # the old client's words, for the chips added
        (r"(?:Raise|All-?in) SUM", lines.all_in),
        (r"(?:Post )?SB (?:Allin )?SUM", Post.SMALL_BLIND),
        (r"(?:Post )?BB (?:Allin )?SUM", Post.BIG_BLIND),
        (r"(?:Post )?Ante (?:Allin )?SUM", Post.ANTE),
        (r"Post Dead SUM", Post.DEAD),
        (r"(?:Post )?Straddle SUM", lines.straddles_to),
        (r"(?:Shows|Mucks) \[(.*?)\]", _shows),
        (r"wins SUM", lines.wins),
    ),
    notices=(
        (r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\* *\[(.*)\]", _street),
        (r"Dealt to (.*) \[(.*?)\]", _dealt_to),
    ),
)


@history_format(
    "iPoker text",
    Sign("GAME #", r"^GAME #\d+:? "),
    hero="`Dealt to`",
    last_action=r"\*\*\* SUMMARY \*\*\*",
)
def read(raw: RawHand, record: Record) -> None:
    _read_header(record, raw.text[:1200])
    for number, name, stack, marks in _SEAT.findall(raw.text):
        record.seat(int(number), name, amount(stack))
        if "DEALER" in marks:
            record.button = int(number)
    posts, _, play = raw.text.partition("*** HOLE CARDS ***")
    _LAYOUT.read(posts.split("\n"), record)
    all_ins_to_posts(record)
    _LAYOUT.read(play.split("\n"), record)
    if record.host["title"] == "HandHQ":
        _forget_made_up_stacks(record)
    count_hole_cards(record, max(map(len, record.holes.values()), default=0))
    record.limit = record.limit or usual_limit(record)
    if total := _TOTAL.search(play):
        record.finished, record.rake = bool(record.won), lines.sum_of(total[2])
        record.total_pot, record.uncalled_inside = amount(total[1]) + record.rake, None


def _read_header(record: Record, top: str) -> None:
    header = _HEADER.match(top)
    if not header:
        raise HistoryError("its first line is not whole")
    record.id, game, time = header.groups()
    record.variant, record.limit = game_in(game)[0], limit_in(game)
    if stakes := _STAKES.search(game):
        record.small_blind, record.big_blind = map(amount, stakes.groups())
    note_time(record, time)
    table = _TABLE.search(top)
    title, _, event = (table[1] if table else "").partition(" (Tournament: ")
    note_table(record, "iPoker", title)
    if chairs := re.search(r"(?m)^ *Table (?:Info: )?Size:? (\d\d?)\b", top):
        record.chairs = int(chairs[1])
    if event or "Tournament" in game:
        name, _, buy_in = event.partition("Buy-In: ")
        note_tournament(record, buy_in, name)


def _forget_made_up_stacks(record: Record) -> None:
    """These observed hands give everybody 100,000. Only an all-in shows a real stack."""
    entries = tally(record).entries
    for name, (number, _) in record.seats.items():
        paid = sum([entry.paid for entry in entries if entry.name == name])
        record.seats[name] = (number, paid if name in record.all_in else None)
