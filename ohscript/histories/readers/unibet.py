"""Unibet."""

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
)
from ohscript.histories.money import amount
from ohscript.histories.patterns import pattern
from ohscript.histories.record import ADD, TO, RawHand, Record, cards

_HEADER = pattern(r"(?:Unibet Hand|Game) #(\d+)(.{0,400})")
_STAKES_AND_GAME = pattern(r" - SUM/SUM - (.*)")
_CLOCK_THEN_DATE = pattern(r"(\d\d?:\d\d:\d\d) (\d{4}/\d\d?/\d\d?)")
_TABLE = pattern(r'Table "(.*)" (\d\d?)-max|: Table (.*?) - ')
_SEAT = pattern(r"(?m)^ *Seat (\d{1,4}): (.*) \(([^()\n]*\d[^()\n]*)\)( *\([a-z ]+\))? *$")
_ACCOUNT = pattern(r"\[Unibet_\w+\]")  # follows hero's name
_TOTAL = pattern(r"Total pot SUM(.*)")


def _has_button(record: Record, name: str) -> None:
    record.button = record.seats[name][0]


def _dealt_to(record: Record, name: str, text: str) -> None:
    record.holes[name] = cards(text)


_LAYOUT = lines.Layout(
    " ",
    phrases=(
        (r"folds\b", FOLD),
        (r"checks\b", CHECK),
        (r"calls SUM", CALL),
        (r"bets SUM", ADD),
        (r"raises .+? to SUM", TO),
        (r"posts small blind SUM", Post.SMALL_BLIND),
        (r"posts big blind SUM", Post.BIG_BLIND),
        (r"posts (?:the )?ante SUM", Post.ANTE),
        (r"posts (?:new player's|missed big) blind SUM", Post.EXTRA_BLIND),
        (r"posts (?:dead|missed small|dead small) blind SUM", Post.DEAD),
        (r"(?:posts )?straddles? SUM", lines.straddles_to),
        (r"(?:shows|mucks) \[(.+?)\]", lines.shows),
        (r"wins SUM(?: from .*pot.*)?$", lines.wins),
        (r"has the button", _has_button),
    ),
    notices=(
        (r"\*\*\* (?:Flop|Turn|River) \*\*\* *(\[.*\])", lines.street),
        (r"Dealt to (.*) \[(.*?)\]", _dealt_to),
        (r"Uncalled bet returned to .*: SUM", lines.returned),
    ),
)


@history_format(
    "Unibet",
    Sign("Hand #", r"Unibet Hand #\d"),
    Sign("Game #", r"^Game #\d+[:,] (?:Table|Tournament) "),
    hero="`[Unibet_…]` after the name",
    notes="The account in brackets is no part of the name",
    last_action=r"\*\*\* Summary \*\*\*",
)
def read(raw: RawHand, record: Record) -> None:
    body, _, summary = _ACCOUNT.sub("", raw.text).partition("*** Summary ***")
    _read_header(record, body[:1200])
    lines.read_seats(record, _SEAT.findall(body))
    _LAYOUT.read(body.replace(", and is all-in", "").split("\n"), record)
    if marked := re.search(rf"Seat \d+: (.*){_ACCOUNT.pattern}", raw.text):
        record.hero = marked[1]
    elif len(record.holes) == 1 or body.count("\nDealt to ") == 1:
        record.hero = next(iter(record.holes), None)
    count_hole_cards(record, max(map(len, record.holes.values()), default=0))
    if total := _TOTAL.search(summary):
        record.finished, record.uncalled_inside = True, None
        record.total_pot, record.rake = amount(total[1]), lines.sum_of(total[2])


def _read_header(record: Record, top: str) -> None:
    header = _HEADER.match(top)
    game = header and _STAKES_AND_GAME.search(header[2])
    if not header or not game:
        raise HistoryError("its first line is not whole")
    record.id, description = header.groups()
    record.small_blind, record.big_blind = amount(game[1]), amount(game[2])
    record.variant, record.limit = game_in(game[3].partition(" - ")[0])
    if time := _CLOCK_THEN_DATE.search(description):
        note_time(record, f"{time[2]} {time[1]}")
    table = _TABLE.search(top)
    note_table(record, "Unibet", table[1] or table[3] or "" if table else "")
    record.chairs = int(table[2] or 0) if table else 0
    if event := re.search(r"Tournament #\d+, (.*?) - ", description):
        note_tournament(record, event[1])
