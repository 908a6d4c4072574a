"""PokerNow's CSV log. Its rows run from newest to oldest, and it does not name hero."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from ohscript.errors import CardError, FileError
from ohscript.game.moves import CHECK, FOLD, Post
from ohscript.game.table import MAX_CHAIRS
from ohscript.histories import lines
from ohscript.histories.clock import in_utc
from ohscript.histories.formats import Document, Sign, history_format, numbered_lines
from ohscript.histories.headers import count_hole_cards, game_in, note_time
from ohscript.histories.money import amount
from ohscript.histories.patterns import pattern
from ohscript.histories.record import TO, RawHand, Record, cards
from ohscript.histories.sources import Text

_COLUMNS = r'(?i:^(?=.{0,40}\bentry\b)(?=.{0,40}\b(?:at|order)\b)[\w ",;\t]{8,60}$)'
_START, _END = "-- starting hand #", "-- ending hand #"
_SEAT = pattern(r'#(\d\d?) "(.{0,100}? [@#] [^\s"]+)" \(([\d.,]+)\)')
_OWN_CARDS = pattern(r"(?m)^Your hand is (.*)")
_SHOWN = pattern(r'(?m)^"(.*)" shows a ([^"\n]*)\.$')
_BIG_BLIND = pattern(r'(?m)" posts a big blind of ([\d.]+)$')
# In every hand, rows that hold these words come in this order.
_STAGES = (_START, " stacks: ", "a small blind", "a big blind", " collected ", _END)


class LogRow(NamedTuple):
    line: int
    entry: str
    time: str
    order: str


_LAYOUT = lines.Layout(
    '" ',
    phrases=(
        (r"folds$", FOLD),
        (r"checks$", CHECK),
        (r"(?:posts a bet of|calls) SUM.*bomb pot", Post.ANTE),
        (r"(?:calls|bets|raises) (?:to |with )?SUM", TO),
        (r"posts a small blind of SUM", Post.SMALL_BLIND),
        (r"posts a big blind of SUM", Post.BIG_BLIND),
        (r"posts an ante of SUM", Post.ANTE),
        (r"posts a straddle of SUM", lines.straddles_to),
        (r"posts a miss\w+ big blind of SUM", Post.EXTRA_BLIND),
        (r"posts a miss\w+ small blind of SUM", Post.DEAD),
        (r"shows a (.*?)\.?$", lines.shows),
        (r"(?:collected|gained|wins) SUM(?: from pot| with |$)", lines.wins),
    ),
    notices=(
        (r"(?i)(?:flop|turn|river): +(.*)", lines.street),
        (r"(?i)(?=.*?\((second))(flop|turn|river) .*?: +(.*)", lines.other_street),
        (r"Uncalled bet of SUM returned", lines.returned),
    ),
)


def split(text: Text) -> Iterator[RawHand]:
    """Hands come oldest first, and only once the whole log has shown who hero is."""
    hands = [
        (rows[0], "\n".join(row.entry for row in rows))
        for rows in _hands(_oldest_first(list(_rows(text))))
    ]
    heroes = sorted({name for _, entries in hands for name in _showing_own_cards(entries)})[:100]
    big_blind = ""
    for first, entries in hands:
        big_blind = posted[1] if (posted := _BIG_BLIND.search(entries)) else big_blind
        context = "\n".join([big_blind, *heroes])
        yield RawHand("pokernow", f"{first.time}\n{entries}", text.file, first.line, context)


def _rows(text: Text) -> Iterator[LogRow]:
    """The columns are found by name, since a spreadsheet may have moved them."""
    numbered = numbered_lines(text)
    top, header = next((row for row in numbered if re.match(_COLUMNS, row[1])), (0, ""))
    delimiter = max(",;\t", key=header.count)
    columns = [name.strip('" ') for name in header.lower().split(delimiter)]
    rows = csv.reader((line for _, line in numbered), delimiter=delimiter)
    try:
        for row in rows:
            cells = dict(zip(columns, map(str.strip, row), strict=False))
            if cells.get("entry"):
                line, time = top + rows.line_num, _as_utc(cells.get("at", ""))
                yield LogRow(line, cells["entry"], time, cells.get("order", ""))
    except csv.Error as error:
        raise FileError(f"line {top + rows.line_num} is not CSV: {error}") from None


def _as_utc(time: str) -> str:
    """The log is in UTC, unless another program has rewritten its times with an offset."""
    if not time.endswith("Z"):
        with suppress(ValueError):
            if utc := in_utc(datetime.fromisoformat(time)):
                return utc.isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return time


def _oldest_first(rows: list[LogRow]) -> list[LogRow]:
    """A spreadsheet may have sorted the rows by time, and rounded `order` to `1.67E+14`."""
    timed = all(re.match(r"\d{4}-\d\d-\d\d[T ]\d\d:", row.time) for row in rows)
    numbered = all(row.order.isdecimal() for row in rows)
    if numbered and len({(row.time * timed, row.order) for row in rows}) == len(rows):
        return sorted(rows, key=lambda row: (row.time * timed, len(row.order), row.order))
    # Many rows share their time, and sorting leaves those as they were: perhaps newest first.
    stages = [
        (row.time, stage)
        for row in rows
        for stage, words in enumerate(_STAGES)
        if words in row.entry
    ]
    steps = [(one == other, b - a) for (one, a), (other, b) in pairwise(stages) if abs(b - a) == 1]
    forwards = sum(step for tied, step in steps if tied and timed) or sum(step for _, step in steps)
    rows = rows if forwards > 0 else rows[::-1]
    return sorted(rows, key=lambda row: row.time) if timed else rows


def _hands(rows: Iterable[LogRow]) -> list[list[LogRow]]:
    """Each hand's rows. Cards can be shown after the row that ends a hand."""
    hands: list[list[LogRow]] = [[]]
    for row in rows:
        if row.entry.startswith(_START):
            hands.append([])
        hands[-1].append(row)
    return [hand for hand in hands if any(row.entry.startswith((_START, _END)) for row in hand)]


def _showing_own_cards(entries: str) -> list[str]:
    try:
        own = {card for text in _OWN_CARDS.findall(entries) for card in cards(text)}
        return [name for name, text in _SHOWN.findall(entries) if own.intersection(cards(text))]
    except CardError:
        return []  # reported when the hand is read


@history_format(
    "PokerNow CSV",
    *(Sign(clue, _COLUMNS) for clue in ("entry", "Entry", "ENTRY")),
    hero="Whoever shows the log's own cards",
    notes="If hero never shows, give `--hero NAME`; `hero_cards` is listed even so. A bomb pot's "
    "bets are antes. Rows may have been sorted in a spreadsheet",
    document=Document(split, one_sign_each=True),
)
def read(raw: RawHand, record: Record) -> None:
    time, _, text = raw.text.partition("\n")
    big_blind, *heroes = raw.context.split("\n")
    number = re.search(r"(?m)^-- (?:start|end)ing hand #(\d+)", text)
    record.id = number[1] if number else ""
    if not text.startswith(_START):
        return
    first, _, rest = text.partition("\n")
    game, _, dealer = first.partition('(dealer: "')
    record.variant, record.limit = game_in(re.sub(r"\(id: \w+\)", "", game))
    record.chairs, record.host["sitename"] = MAX_CHAIRS, "PokerNow"
    note_time(record, time)

    stacks = re.search(r"(?m)^Players? stacks: (.*)", rest)
    seats = _SEAT.findall(stacks[1][:2000]) if stacks else []
    names = _short_names([seat[1] for seat in seats])
    for seat, player, stack in seats:
        record.seat(int(seat), names[player], amount(stack))
        if dealer.startswith(f'{player}"'):
            record.button = int(seat)
        # An id can change during a game, and so can a name.
        if any(_name_and_id(player) & _name_and_id(hero) for hero in heroes):
            record.hero = names[player] if record.hero is None or player in heroes else record.hero
    _LAYOUT.read([_with_short_name(entry, names) for entry in rest.split("\n")], record)
    lines.check_single_board(record)
    if own := _OWN_CARDS.search(rest):
        record.own_cards = cards(own[1])
        count_hole_cards(record, len(record.own_cards))
        if record.hero is not None:
            record.holes[record.hero] = record.own_cards
    if big_blind and "bomb pot" in rest:
        record.big_blind = amount(big_blind)
    record.finished = f"\n{_END}" in text
    record.rake, record.uncalled_inside = None if " rake" in rest.lower() else 0, None


def _name_and_id(player: str) -> set[tuple[int, str]]:
    return set(enumerate(player.rsplit(" @ ", 1)))


def _short_names(players: list[str]) -> dict[str, str]:
    """A player is `name @ id`. The id is kept only where two have one name."""
    short = [player.rsplit(" @ ", 1)[0] for player in players]
    return {
        p: name if short.count(name) == 1 else p for p, name in zip(players, short, strict=True)
    }


def _with_short_name(entry: str, names: dict[str, str]) -> str:
    if not entry.startswith('"'):
        return entry
    player, _, phrase = entry[1:].rpartition('" ')
    return f'{names.get(player, player.rsplit(" @ ", 1)[0])}" {phrase}'
