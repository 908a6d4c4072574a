"""BetOnline and the other rooms of its network. Seats are numbered from 0."""

import re

from ohscript.errors import HistoryError
from ohscript.game.moves import CALL, CHECK, FOLD, Post
from ohscript.histories import lines
from ohscript.histories.formats import Sign, history_format
from ohscript.histories.headers import game_in, note_table, note_time, note_tournament, usual_limit
from ohscript.histories.joiners import forget_empty_stacks
from ohscript.histories.ledger import tally
from ohscript.histories.money import Amount, amount
from ohscript.histories.patterns import pattern
from ohscript.histories.record import ADD, TO, RawHand, Record, cards, hole_size

_BRANDS = r"(?:BetOnline|PayNoRake|ActionPoker|Gear|Sports[Bb]etting|Tiger ?Gaming)(?:\.\w+)?"
_HEADER = pattern(r"(.*?)(?: Poker)? Game #(\d+): (.{0,300}?) - (\d{4}.*)")
_TABLE = pattern(r"Table '?(.*?)'? (?:(\d\d?)-[Mm]ax,?|\(\w+ Money\)) +Seat #(\d{1,9}) is the")
_SEAT = pattern(r"(?m)^ *Seat (\d\d?): (.*) \(([^()\n]+) in [Cc]hips\)(.*)")
_STAKES = pattern(r"SUM/SUM")
_POT = pattern(r"(?m)^ *Total [Pp]ot SUM(.*)")
_RESULT = pattern(r"Seat (\d\d?): ((?:(?!Seat \d).)*)")
_WON = pattern(r"(?:collected|and won) \(SUM\)")
_SHOWN = pattern(r"(?:showed|mucked) \[(.*?)\]")
_LEAVES = " has left the table"


def _posts_dead(record: Record, name: str, text: str) -> None:
    """The amount is a live big blind. The dead small blind that goes with it is not written."""
    record.events += [(Post.DEAD, name, record.small_blind), (Post.EXTRA_BLIND, name, amount(text))]


_LAYOUT = lines.Layout(
    ": ",
    phrases=(
        (r"(?i)folds\b", FOLD),
        (r"(?i)checks\b", CHECK),
        (r"[Cc]alls SUM", CALL),
        (r"[Rr]aises (?:.+? )?to SUM", TO),
        (r"(?:[Bb]ets|[Rr]aises|[Aa]ll.[Ii]n) SUM", ADD),
        (r"[Pp]osts small blind SUM", Post.SMALL_BLIND),
        (r"[Pp]osts big blind SUM", Post.BIG_BLIND),
        (r"(?:ante processed|[Pp]osts (?:the )?ante) SUM", Post.ANTE),
        (r"post dead SUM", _posts_dead),
        (r"(?:post now|[Pp]osts) SUM", Post.EXTRA_BLIND),
        (r"(?:posts )?straddles? SUM", lines.straddles_to),
        (r"[Ss]hows \[?((?:\w{2,3} ?)+)", lines.shows),
    ),
    notices=(
        (r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\* *(\[.*\])", lines.street),
        (r"Dealt [Tt]o (.*) \[(.*?)\]", lines.dealt_to),
        (r"Uncalled bet \(SUM\) returned", lines.returned),
    ),
)


@history_format(
    "BetOnline and its network",
    Sign("Game #", rf"{_BRANDS}(?: Poker)? Game #\d+:"),
    hero="`Dealt to`",
    notes="Tournaments have no limit: see below. Leaving the table is a fold",
    last_action=r"\*\*\* SUMMARY \*\*\*",
)
def read(raw: RawHand, record: Record) -> None:
    body, _, summary = raw.text.partition("*** SUMMARY ***")
    _read_header(record, body[:1200])
    # The old client, which writes `in Chips`, numbers the seats against the order of play.
    backwards = " in Chips)" in body
    names = {}
    for number, name, stack, marks in _SEAT.findall(body):
        names[number] = name
        record.seat(_seat(int(number), backwards), name, amount(stack))
        if "Sitting out" in marks:
            record.away.add(name)
    if record.button is not None:
        record.button = _seat(record.button, backwards)
    _LAYOUT.read(body.split("\n"), record)
    forget_empty_stacks(record)
    for name in record.seats:
        if f"\n{name}{_LEAVES}" in body:
            _fold_on_leaving(record, name, body)
    _read_game_from_cards(record)
    _read_summary(record, summary, names, [amount(pot) for pot, _ in _POT.findall(body)])
    record.limit = record.limit or usual_limit(record)


def _seat(number: int, backwards: bool) -> int:
    return 10 - number if backwards else number + 1


def _read_header(record: Record, top: str) -> None:
    header = _HEADER.match(top)
    if not header:
        raise HistoryError("its first line is not whole")
    brand, record.id, description, time = header.groups()
    record.variant, record.limit = game_in(description)
    # A tournament's header can be levels behind, so there the posts give the stakes.
    if "Tournament #" not in description and (stakes := _STAKES.search(description)):
        record.small_blind, record.big_blind = map(amount, stakes.groups())
    note_time(record, time)
    table = _TABLE.search(top)
    note_table(record, brand, table[1] if table else "")
    if table:
        record.chairs = int(table[2] or 10)
        record.button = int(table[3]) if len(table[3]) == 1 else None
    if "Tournament #" in description:
        note_tournament(record, table=record.host["title"].rpartition("-")[2])


def _fold_on_leaving(record: Record, name: str, body: str) -> None:
    """A player who leaves with chips in the pot gets no `folds` line."""
    own = [entry for entry in tally(record).entries if entry.name == name]
    if not any(entry.total for entry in own) or own[-1].kind is FOLD or own[-1].all_in:
        return
    before, _, after = body.partition(f"\n{name}{_LEAVES}")
    if "*** SHOW DOWN" not in before and f"\n{name}: " not in after:
        earlier = Record()
        earlier.seats = record.seats
        _LAYOUT.read(before.split("\n"), earlier)
        record.events.insert(len(earlier.events), (FOLD, name, 0))


def _read_game_from_cards(record: Record) -> None:
    """Omaha can be headed `Hold'em`, and then only the table's name tells hi/lo."""
    if record.variant == "holdem" and any(len(hole) == 4 for hole in record.holes.values()):
        record.variant = game_in(f"Omaha {record.host['title']}")[0]


def _read_summary(record: Record, summary: str, names: dict[str, str], sides: list[Amount]) -> None:
    """Each pot has a `Total pot` line, after rake. Those of side pots can precede the summary."""
    if board := re.search(r"Board \[(.*?)\]", summary):
        lines.board_is(record, cards(board[1]))
    for number, result in _RESULT.findall(summary):
        name = names.get(number, "")
        result = result.removeprefix(name)
        shown = _SHOWN.search(result)
        if shown and len(shown[1].split()) == hole_size(record.variant):  # not the best five
            lines.shows(record, name, shown[1])
        if (won := _WON.search(result)) and amount(won[1]):
            lines.wins(record, name, won[1])
    totals = list(dict.fromkeys(_POT.findall(summary)))  # old files write the summary twice
    pots = [*sides, *(amount(pot) for pot, _ in totals)]
    if sum(record.won.values()) < sum(pots):
        _award_unlisted_pots(record, pots)
    record.finished = bool(totals and record.won)
    # A cash game's rake can be written as 0, and is not to be trusted beside several pots.
    rake = lines.sum_of(totals[0][1]) if len(totals) == 1 else 0
    if rake or record.host["tournament"]:
        record.total_pot, record.rake = sum(pots) + rake, rake


def _award_unlisted_pots(record: Record, pots: list[Amount]) -> None:
    """The summary gives only the last pot that each player won, and side pots are paid first."""
    winners = {won: name for name, won in record.won.items()}
    unlisted = 0
    for pot in pots:
        if pot in winners:
            record.win(winners[pot], unlisted)
            unlisted = 0
        else:
            unlisted += pot
