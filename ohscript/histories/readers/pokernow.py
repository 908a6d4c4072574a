"""PokerNow's CSV log. Its rows run from newest to oldest, and it does not name hero."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from tempfile import SpooledTemporaryFile

from ohscript.errors import CardError, FileError
from ohscript.files import MEGABYTE
from ohscript.game.moves import CHECK, FOLD, Post
from ohscript.game.table import MAX_CHAIRS
from ohscript.histories import lines
from ohscript.histories.formats import LARGEST_HAND, Document, Sign, history_format, numbered_lines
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
_SIZE_BYTES = 4

Row = tuple[int, str, str]  # line, entry, time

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
    """Hands come oldest first. They wait on disk until the whole log has shown who hero is."""
    rows = _rows(text)
    first = list(islice(rows, 200))
    times = [time for _, _, time in first if re.match(r"\d{4}-", time)]
    newest_first = times[:1] >= times[-1:]
    heroes: set[str] = set()
    with SpooledTemporaryFile(4 * MEGABYTE) as spool:
        for hand in _hands(chain(first, rows), newest_first):
            entries = "\n".join(entry for _, entry, _ in hand)
            heroes.update(_showing_own_cards(entries) if len(heroes) < 100 else ())
            data = json.dumps([hand[0][0], f"{hand[0][2]}\n{entries}"]).encode()
            size = len(data).to_bytes(_SIZE_BYTES)
            spool.write(data + size if newest_first else size + data)
        end, place, big_blind = spool.tell(), 0, ""
        while place < end:
            spool.seek(end - _SIZE_BYTES if newest_first else place)
            length = int.from_bytes(spool.read(_SIZE_BYTES))
            if newest_first:
                end = spool.seek(end - _SIZE_BYTES - length)
            else:
                place += _SIZE_BYTES + length
            line, entries = json.loads(spool.read(length))
            big_blind = posted[1] if (posted := _BIG_BLIND.search(entries)) else big_blind
            yield RawHand(
                "pokernow", entries, text.file, line, "\n".join([big_blind, *sorted(heroes)])
            )


def _rows(text: Text) -> Iterator[Row]:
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
                yield top + rows.line_num, cells["entry"], cells.get("at", "")
    except csv.Error as error:
        raise FileError(f"line {top + rows.line_num} is not CSV: {error}") from None


def _hands(rows: Iterable[Row], newest_first: bool) -> Iterator[list[Row]]:
    """Each hand's rows, oldest first. Cards can be shown after the row that ends a hand."""
    hand: list[Row] = []
    size = 0
    for row in rows:
        starts = row[1].startswith(_START)
        if starts and not newest_first:
            yield from _if_hand(hand)
            hand, size = [], 0
        if size <= LARGEST_HAND or starts:
            hand.append(row)
            size += len(row[1]) + 1
        if starts and newest_first:
            yield hand[::-1]
            hand, size = [], 0
    yield from _if_hand(hand[::-1] if newest_first else hand)


def _if_hand(rows: list[Row]) -> list[list[Row]]:
    return [rows] if any(entry.startswith((_START, _END)) for _, entry, _ in rows) else []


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
    notes="If hero never shows, give `--hero NAME`. A bomb pot's bets are antes",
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
