"""The Winning Poker Network (Americas Cardroom) since 2019."""

import re

from ohscript.errors import HistoryError
from ohscript.game.moves import CALL, CHECK, FOLD, Post
from ohscript.histories import lines
from ohscript.histories.formats import Sign, history_format
from ohscript.histories.headers import game_in, note_table, note_time, note_tournament
from ohscript.histories.money import amount
from ohscript.histories.patterns import pattern
from ohscript.histories.record import ADD, BOTH_BLINDS, TO, RawHand, Record

_HEADER = pattern(r"Hand #(\d+) - (.{0,400})")
_TABLE = pattern(r"(?m)^ *(?:Table )?'?(.*?)'? (\d\d?)-max.*Seat #(\d{1,4}) is the button")
_SEAT = pattern(r"(?m)^ *Seat (\d{1,4}): (.*) \(([^()\n]*?\d)(?:, [^()\n]*)?\)([^()\n]*)$")
_STAKES = pattern(r"SUM/SUM")
_TOTAL = pattern(r"Total pot SUM[^|\n]*(.*)")
_RESULT = pattern(r"(?m)^ *Seat (\d{1,4}): (.*)")
_WON = pattern(r" and won SUM")

_LAYOUT = lines.Layout(
    " ",
    phrases=(
        (r"folds$", FOLD),
        (r"checks$", CHECK),
        (r"calls SUM", CALL),
        (r"bets SUM", ADD),
        (r"caps SUM", lines.reaches_cap),
        (r"raises .+? to SUM", TO),
        (r"posts (?:the )?small blind SUM", Post.SMALL_BLIND),
        (r"posts (?:the )?big blind SUM", Post.BIG_BLIND),
        (r"posts (?:the )?ante SUM", Post.ANTE),
        (r"posts dead SUM", BOTH_BLINDS),
        (r"(?:posts (?:the )?)?straddles? SUM", lines.straddles_to),
        (r"posts SUM", Post.EXTRA_BLIND),
        (r"shows \[(.+?)\]", lines.shows),
        (r"collected SUM from", lines.wins),
        (r"sits out|waits for", lines.sits_out),
    ),
    notices=(
        (r"\*\*\* (?:FLOP|TURN|RIVER)(?: 1)? \*\*\* *(\[.*\])", lines.street),
        (r"\*\*\* (?=\w+ ([2-9]))(FLOP|TURN|RIVER) . \*\*\*(.*)", lines.other_street),
        (r"Dealt to (.*) \[(.*?)\]", lines.dealt_to),
        (r"Uncalled bet \(SUM\) returned", lines.returned),
    ),
)


@history_format(
    "WPN (Americas Cardroom) since 2019",
    Sign("Hand #", r"Hand #\d+ - "),
    hero="`Dealt to`",
    last_action=r"\*\*\* SUMMARY \*\*\*",
)
def read(raw: RawHand, record: Record) -> None:
    body, _, summary = raw.text.partition("*** SUMMARY ***")
    header = _HEADER.match(body)
    if not header:
        raise HistoryError("its first line is not whole")
    record.id, description = header.groups()
    note_time(record, description)
    description = re.sub(r"\d{4}/\d\d?/\d.*", "", description)
    record.variant, record.limit = game_in(description.rpartition("Tournament #")[2])
    if stakes := _STAKES.findall(description):
        record.small_blind, record.big_blind = map(amount, stakes[-1])
    table = _TABLE.search(body, 0, 1200)
    title = table[1] if table else ""
    if table:
        record.chairs, record.button = int(table[2]), int(table[3])
    note_table(record, "WPN", title)
    if "Blitz" in title:
        record.host["rush"] = True
    if "Tournament #" in description:
        note_tournament(record, table=title if title.isdecimal() else "")
    lines.read_seats(record, _SEAT.findall(body))
    _LAYOUT.read(body.split("\n"), record)
    lines.check_single_board(record)
    _read_summary(record, summary)


def _read_summary(record: Record, summary: str) -> None:
    """A pot that is won without a showdown has no `collected` line."""
    collected = bool(record.won)
    names = {number: name for name, (number, _) in record.seats.items()}
    for number, result in _RESULT.findall(summary):
        name = names.get(int(number), "")
        result = result.removeprefix(name)[:300]
        if shown := re.search(r" (?:showed|mucked) \[(.+?)\]", result):
            lines.shows(record, name, shown[1])
        for won in [] if collected else _WON.findall(result):
            lines.wins(record, name, won)
    if total := _TOTAL.search(summary):
        record.finished, record.uncalled_inside = bool(record.won), None
        record.total_pot, record.rake = amount(total[1]), lines.sum_of(total[2])
        if record.total_pot == sum(record.won.values()):
            record.total_pot += record.rake
        if not record.total_pot:
            lines.cancelled(record)
