"""Betclic's own client, which it has had since leaving iPoker."""

import re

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
from ohscript.histories.record import ADD, TO, RawHand, Record

_FIELD = pattern(r"(?m)^ *([A-Za-z &]+): *(.*\S)")
_SEAT = pattern(r"(?m)^ *Seat (\d{1,4}): (.*) \(([^()\n]*?)(?:, [^()\n]*)?\)(?: \[(.*)\])? *$")
_CLOCK = pattern(r"(?m)^ *\d\d:\d\d:\d\d - ")

_LAYOUT = lines.Layout(
    ": ",
    phrases=(
        (r"Folds\b", FOLD),
        (r"Checks\b", CHECK),
        (r"Calls SUM", CALL),
        (r"Bets SUM", ADD),
        (r"Raises to SUM", TO),
        (r"Posts SB SUM", Post.SMALL_BLIND),
        (r"Posts BB SUM", Post.BIG_BLIND),
        (r"Posts Ante SUM", Post.ANTE),
        (r"(?:Posts )?Straddles? SUM", lines.straddles_to),
        (r"(?:shows |mucks )?\[(.+?)\]", lines.shows),
        (r"wins (?:main|(?:\w+ )?side) pot(?: \d+)? of SUM", lines.wins),
    ),
    notices=((r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\* *(\[.*\])", lines.street),),
)


@history_format(
    "Betclic",
    Sign("*** HEADER ***", r"\*\*\* HEADER \*\*\*"),
    hero="`[Hero]`",
    last_action=r"\*\*\* SUMMARY \*\*\*",
)
def read(raw: RawHand, record: Record) -> None:
    header, _, body = raw.text.partition("*** PLAYERS ***")
    _read_header(record, dict(_FIELD.findall(header)))
    seats, _, play = body.partition("***")
    for number, name, stack, marks in _SEAT.findall(seats):
        record.seat(int(number), name, amount(stack))
        if "BTN" in marks:
            record.button = int(number)
        if "Hero" in marks:
            record.hero = name
    _LAYOUT.read(_CLOCK.sub("", play).split("\n"), record)
    count_hole_cards(record, max(map(len, record.holes.values()), default=0))
    record.finished, record.uncalled_inside = bool(record.won), None


def _read_header(record: Record, fields: dict[str, str]) -> None:
    record.id = fields.get("Hand ID", "")
    name, mode = fields.get("Game Name", ""), fields.get("Game Mode", "")
    record.variant, record.limit = game_in(fields.get("Game Type", name))
    note_time(record, fields.get("Date & Time", ""))
    note_table(record, "Betclic", name)
    if "Buy In" in fields or (mode and "Cash" not in mode):
        note_tournament(record, fields.get("Buy In", ""), name)
        if mode == "Tournament":
            record.host["mtt"] = True
    if chairs := re.search(r"\b(\d\d?) Max", name):
        record.chairs = int(chairs[1])
    if "/" in fields.get("Blinds", ""):
        record.small_blind, record.big_blind = map(amount, fields["Blinds"].split("/")[:2])
        record.states_blinds = True
    if "Total Pot" in fields:
        record.total_pot = amount(fields["Total Pot"])
    if "Rake" in fields:
        record.rake = amount(fields["Rake"])
