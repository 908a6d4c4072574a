"""Reading histories as a stream in which every hand is either played out or accounted for."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from ohscript.errors import Error, HistoryError, StateError
from ohscript.files import MEGABYTE, StrPath
from ohscript.game.hand import Hand
from ohscript.game.hand_set import HandSet
from ohscript.histories.builder import building
from ohscript.histories.formats import LARGEST_HAND, read_into
from ohscript.histories.posts import settle_posts
from ohscript.histories.record import (
    CUT_OFF,
    DOES_NOT_ADD_UP,
    NOT_A_HISTORY,
    UNREADABLE,
    BadHand,
    RawHand,
    Record,
)
from ohscript.histories.sources import Sources, Text, plain
from ohscript.histories.splitting import raw_hands

if TYPE_CHECKING:
    from ohscript.histories.timeline import Timeline

# A room never gives two hands one id. Shorter ids are those of logs that each count from 1.
_SHORTEST_ROOM_ID = 7
_HANDS_A_REPORT = 100


class Skip(NamedTuple):
    """A hand that formulas cannot be run on, or a file that holds no hands."""

    kind: str  # one of `SKIP_KINDS`
    message: str
    file: str
    line: int
    record: Record | None = None  # what could be read; None for a whole file

    @property
    def id(self) -> str:
        return self.record.id if self.record else ""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        what = f"hand {self.id}" if self.id else "a hand" if self.record else "the file"
        return f"{place}: skipped {what} ({self.kind}): {self.message}"

    def warn(self) -> None:
        # With no registry, Python does not keep the text of each warning for ever.
        warnings.warn_explicit(str(self), SkippedHandWarning, self.file, self.line, __name__)


class SkippedHandWarning(UserWarning):
    """`read_hands`, `replay` or `diff` passed over a hand."""


def parse(raw: RawHand) -> Hand | Skip:
    """One hand from its text. It needs nothing else, so any process can do it."""
    return next(filter(None, _parsing(raw)))


def parse_all(raws: Sequence[RawHand]) -> list[Hand | Skip]:
    """Quicker than one by one: the processor's caches then hold one stage of the work at a time."""
    stages = list(zip_longest(*map(_parsing, raws)))
    return [next(filter(None, steps)) for steps in zip(*stages, strict=True)]


def _parsing(raw: RawHand) -> Iterator[Hand | Skip | None]:
    """Yields None between stages, and then the result."""
    if not raw.format:
        yield Skip(NOT_A_HISTORY, raw.text, raw.file, raw.line)
        return
    record = Record()
    record.source = raw.format, raw.text
    try:
        if len(raw.text) > LARGEST_HAND:
            limit = f"{LARGEST_HAND // MEGABYTE} MB"
            raise BadHand(UNREADABLE, f"it is longer than the limit of {limit} a hand")
        try:
            yield from read_into(record, raw)
        finally:  # a hand that cannot be read to its end is still listed
            if record.dealt is None:
                settle_posts(record)
        yield None
        hand = yield from building(record)
    except Error as error:
        kind = error.kind if isinstance(error, BadHand) else UNREADABLE
        if isinstance(error, StateError):  # the betting rules refuse an action
            kind = DOES_NOT_ADD_UP
        kind, message = record.fault or (kind, str(error))
        yield Skip(kind, message, raw.file, raw.line, record)
        return
    hand.file, hand.line, hand.source = raw.file, raw.line, record.source
    hand.identity = _identity(hand, record)
    yield hand


def _identity(hand: Hand, record: Record) -> int:
    """Leaves out what depends on who saved the hand: the cards seen, and the clock's zone."""
    betting, time = hand.betting, hand.host.time
    # Duplicate matches deal the same cards under the same id, to other players.
    words, cards = [betting.table.hand_id, *hand.chairs], []
    if len(record.id) < _SHORTEST_ROOM_ID or not (time or hand.hero):
        words += hand.host.title, str(time)
        cards = [] if time else [*sorted(hand.holes.items()), hand.own_cards]
    return _hash("\n".join(words), *betting.balances, *betting.board, *cards)


def _hash(label: str, *numbers: object) -> int:
    """Unlike Python's hash of a text, it is the same in every process."""
    return hash((int.from_bytes(label.encode(errors="replace")), *numbers))


def fingerprint(item: Hand | Skip) -> int | None:
    """Equal for two copies of a hand from the same seat."""
    if isinstance(item, Hand):
        cards = (*sorted(item.holes.items()), item.own_cards)
        return _hash(item.hero or "", item.identity or 0, *cards)
    if not (item.record and item.id):
        return None
    record = item.record
    time = record.host.get("time") if len(record.id) < _SHORTEST_ROOM_ID else ""
    amounts = [event[2] for event in record.events]
    return _hash(f"{record.id} {time}", item.kind == CUT_OFF, *record.board, *amounts)


class Reading:
    """The hands of files, folders and archives, in bounded memory. `-` is standard input.

    They come `by_clock`, for which all are first cut out and sorted, or else file by file.
    Iterating gives each `Hand` or `Skip` once. To parse in other processes, send them blocks of
    `raw_hands()` to `parse`, and pass each result's `fingerprint` to `is_new` here.
    """

    def __init__(self, paths: Iterable[StrPath], *, by_clock: bool = True) -> None:
        self.sources = Sources(paths)
        self.duplicates = 0
        self.on_sorting: Callable[[float], object] | None = None  # gets the share read so far
        self._by_clock = by_clock
        self._share_given = 0.0
        self._seen = HandSet()

    @property
    def total_bytes(self) -> int:
        return self.sources.total_bytes

    @property
    def bytes_read(self) -> int:
        """How far the hands given so far go, for a progress bar."""
        if self._by_clock:
            return round(self.total_bytes * self._share_given)
        return self.sources.bytes_read

    @cached_property
    def _timeline(self) -> "Timeline":
        from ohscript.histories.timeline import Timeline

        return Timeline(map(self._cut_out, self.sources))

    def _cut_out(self, text: Text) -> Iterator[RawHand]:
        for number, raw in enumerate(raw_hands(text)):
            if self.on_sorting and number % _HANDS_A_REPORT == 0:
                self.on_sorting(min(1, self.sources.bytes_read / (self.total_bytes or 1)))
            yield raw

    def raw_hands(self) -> Iterator[RawHand]:
        if self._by_clock:
            timeline = self._timeline
            for given, raw in enumerate(timeline, 1):
                self._share_given = given / timeline.count
                yield raw
        else:
            for text in self.sources:
                yield from raw_hands(text)

    def preview(self) -> Iterator[Hand]:
        """The playable hands, repeats too, without using them up. It needs `by_clock`."""
        return (item for item in map(parse, self._timeline) if isinstance(item, Hand))

    def is_new(self, fingerprint: int | None) -> bool:
        if fingerprint is None or self._seen.add(fingerprint):
            return True
        self.duplicates += 1
        return False

    def __iter__(self) -> Iterator[Hand | Skip]:
        return (item for item in map(parse, self.raw_hands()) if self.is_new(fingerprint(item)))


def read_hands(
    path: StrPath | Iterable[StrPath],
    *,
    by_clock: bool = False,
    strict: bool = False,
    on_skip: Callable[[Skip], object] | None = None,
) -> Iterator[Hand]:
    """Streams the hands of a file, folder or archive, or of several. The content gives the format.

    They come file by file, or `by_clock` in the order played.
    A hand that is cut off, does not add up or is of another game is passed to `on_skip`. Without
    one it is a `SkippedHandWarning`, and with `strict` a `HistoryError`.
    """
    return _playable(Reading(path_list(path), by_clock=by_clock), strict, on_skip)


def path_list(path: StrPath | Iterable[StrPath]) -> list[StrPath]:
    return [path] if isinstance(path, str | os.PathLike) else list(path)


def parse_hands(
    text: str, *, strict: bool = False, on_skip: Callable[[Skip], object] | None = None
) -> Iterator[Hand]:
    """As `read_hands`, from the text of a history."""
    return _playable(map(parse, raw_hands(Text("text", iter([plain(text)])))), strict, on_skip)


def _playable(
    items: Iterable[Hand | Skip], strict: bool, on_skip: Callable[[Skip], object] | None
) -> Iterator[Hand]:
    for item in items:
        if isinstance(item, Hand):
            yield item
        elif strict:
            raise HistoryError(str(item))
        elif on_skip:
            on_skip(item)
        else:
            item.warn()
