"""Sorts the unparsed hands of any number of files by the clock, in bounded memory.

The hands wait in a temporary SQLite database, which moves to disk once it outgrows its cache.
"""

import marshal
import sqlite3
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from math import inf

from ohscript.errors import FileError
from ohscript.game.table import new_tuple
from ohscript.histories.clock import start_of
from ohscript.histories.record import RawHand

_CACHE_KILOBYTES = 16_000
_EPOCH = datetime(1970, 1, 1)
_SETUP = f"""
    PRAGMA page_size = 16384;
    PRAGMA cache_size = -{_CACHE_KILOBYTES};
    PRAGMA journal_mode = OFF;
    CREATE TABLE texts (number INTEGER PRIMARY KEY, hand BLOB);
    CREATE TABLE times (number INTEGER PRIMARY KEY, time REAL, rank INTEGER);
"""
_HANDS_AT_ONCE = 100


class Timeline:
    """Iterating gives the hands oldest first, and can be repeated.

    A hand without a time stays beside its neighbours in the file. Files without any time come
    last. Hands of the same second keep the order of their file, reversed if it runs backwards.
    """

    def __init__(self, files: Iterable[Iterable[RawHand]]) -> None:
        self.count = 0
        with _explained():
            self._database = sqlite3.connect("", check_same_thread=False)
            weakref.finalize(self, self._database.close)
            self._database.executescript(_SETUP)
            for hands in files:
                self._add_file(hands)
            self._database.execute("CREATE INDEX by_clock ON times (time, rank)")

    def __iter__(self) -> Iterator[RawHand]:
        query = "SELECT hand FROM times CROSS JOIN texts USING (number) ORDER BY time, rank"
        with _explained():
            for (hand,) in self._database.execute(query):
                yield new_tuple(RawHand, marshal.loads(hand))

    def _add_file(self, hands: Iterable[RawHand]) -> None:
        first = self.count
        earliest = time = inf  # `earliest` is the first time that the file gives
        forwards = 0  # steps forwards in time, less those backwards
        insert, stream = self._database.executemany, iter(hands)
        while batch := list(islice(stream, _HANDS_AT_ONCE)):
            times = []
            for number, raw in enumerate(batch, self.count):
                if start := raw.format and start_of(raw.format, raw.text):
                    before, time = time, _seconds(start, time, backwards=forwards < 0)
                    if before == inf:
                        earliest = time
                    else:
                        forwards += (time > before) - (time < before)
                times.append((number, time, number))
            insert("INSERT INTO times VALUES (?, ?, ?)", times)
            texts = [marshal.dumps(tuple(raw)) for raw in batch]
            insert("INSERT INTO texts VALUES (?, ?)", enumerate(texts, self.count))
            self.count += len(batch)
        run = self._database.execute
        run("UPDATE times SET time = ? WHERE number >= ? AND time = ?", (earliest, first, inf))
        if forwards < 0:
            last = self.count - 1
            run("UPDATE times SET rank = ? - number WHERE number >= ?", (first + last, first))


def _seconds(start: datetime, before: float, *, backwards: bool) -> float:
    """A time without a zone is taken as UTC."""
    if start.tzinfo is None:
        return (start - _EPOCH).total_seconds()
    seconds = start.timestamp()
    # When the clocks go back an hour comes twice. The hand before tells which of them this is.
    if seconds < before < inf:
        repeated = start.replace(fold=1).timestamp()
        return repeated if repeated <= before or not backwards else seconds
    return seconds


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise FileError(
            f"the hands cannot be sorted in the folder for temporary files: {error}"
        ) from None
