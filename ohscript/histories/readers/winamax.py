"""Winamax."""

import re

from ohscript.errors import HistoryError
from ohscript.game.moves import CALL, CHECK, FOLD, Post
from ohscript.histories import lines
from ohscript.histories.formats import Sign, history_format
from ohscript.histories.headers import count_hole_cards, game_in, note_time, note_tournament
from ohscript.histories.ledger import tally
from ohscript.histories.money import ONE, amount
from ohscript.histories.patterns import pattern
from ohscript.histories.record import ADD, BOTH_BLINDS, DOES_NOT_ADD_UP, TO, RawHand, Record

_HEADER = pattern(r"Winamax Poker - (.*) HandId: #([\d-]+)(?: - ([^()\n]*)\(([^()\n]*)\)(.*))?")
_TABLE = pattern(r"Table:? '(.*)' (\d\d?)-max.*Seat #(\d{1,4}) is the button")
_SEAT = pattern(r"(?m)^ *Seat (\d{1,4}): (.*) \(([^()\n]*?)(?:, [^()\n]*)?\) *$")
_TOTAL = pattern(r"Total pot SUM *(.*)")


_LAYOUT = lines.Layout(
    " ",
    phrases=(
        (r"folds$", FOLD),
        (r"checks$", CHECK),
        (r"calls SUM", CALL),
        (r"bets SUM", ADD),
        (r"raises .+? to SUM", TO),
        (r"posts small blind SUM.* out of position", BOTH_BLINDS),
        (r"posts big blind SUM.* out of position", Post.EXTRA_BLIND),
        (r"posts small blind SUM", Post.SMALL_BLIND),
        (r"posts big blind SUM", Post.BIG_BLIND),
        (r"posts ante SUM", Post.ANTE),
        (r"(?:posts )?straddles? SUM", lines.straddles_to),
        (r"shows \[(.+?)\]", lines.shows),
        (r"collected SUM from", lines.wins),
        (r"denies (?:big|small) blind", lines.sits_out),
    ),
    notices=(
        (r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*:? *(\[.*\])", lines.street),
        (r"Dealt to (.*) \[(.*?)\]", lines.dealt_to),
        (r"(?:Hold-up|Escape) to Pot ?: total SUM", lines.house_money),
        (r"Uncalled bet (?:of )?\(?SUM\)? returned", lines.returned),
    ),
)


@history_format(
    "Winamax",
    Sign("Winamax Poker - ", r"Winamax Poker - .{0,300}? HandId: #"),
    hero="`Dealt to`",
    last_action=r"\*\*\* SUMMARY \*\*\*",
)
def read(raw: RawHand, record: Record) -> None:
    body, _, summary = raw.text.partition("*** SUMMARY ***")
    header = _HEADER.match(body, 0, 600)
    if not header:
        raise HistoryError("its first line is not whole")
    event, record.id, game, stakes, time = header.groups("")
    record.variant, record.limit = game_in(game)
    if "/" in stakes:
        *_, record.small_blind, record.big_blind = map(amount, stakes.split("/"))
    note_time(record, time)
    record.host |= {"sitename": "Winamax", "tournament": False}
    if table := _TABLE.search(body, 0, 1200):
        record.host["title"], record.chairs, record.button = table[1], int(table[2]), int(table[3])
    if event.startswith(("Go Fast", "HOLD-UP", "ESCAPE")):
        record.host["rush"] = True
    if event.startswith("Tournament"):
        buy_in = re.search(r"buyIn: (.*?)(?: level|$)", event)
        note_tournament(record, buy_in[1] if buy_in else "", event)
        if re.search(r"#0*[1-9]\d*$", record.host.get("title", "")):
            record.host["mtt"] = True
    lines.read_seats(record, _SEAT.findall(body.partition("*** ")[0]))
    posts, _, actions = body.partition("*** PRE-FLOP ***")
    _LAYOUT.read(posts.split("\n"), record)
    _refuse_early_raises(record)
    _LAYOUT.read(actions.split("\n"), record)
    count_hole_cards(record, max(map(len, record.holes.values()), default=0))
    if total := _TOTAL.search(summary):
        record.finished, record.uncalled_inside = True, True
        record.rake = lines.sum_of(total[2])
        record.total_pot = amount(total[1]) + record.rake
        if rounded := re.fullmatch(r"\d+\.?(\d*)([kM])\D?", total[1]):
            record.rounding = amount(f"1{rounded[2]}") // 10 ** len(rounded[1]) + ONE
        if not actions and not record.holes:
            lines.cancelled(record)


def _refuse_early_raises(record: Record) -> None:
    """Such chips are listed as a post, but the text does not say how many of them are live."""
    for place, entry in enumerate(tally(record).entries):
        if record.events[place][0] is TO:
            record.events[place] = (Post.STRADDLE, entry.name, entry.paid)
            record.fault = (DOES_NOT_ADD_UP, f"{entry.name} raises before the cards are dealt")
