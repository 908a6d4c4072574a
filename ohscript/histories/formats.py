"""The registry of history formats, and helpers for formats that cut their own text into hands.

Each module in `readers` declares its format with `@history_format` on the function that reads a
hand. `splitting` finds hands by these declarations, and docs/histories.md lists them.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from itertools import chain
from typing import NamedTuple

from ohscript.files import MEGABYTE
from ohscript.histories import readers
from ohscript.histories.record import RawHand, Record
from ohscript.histories.sources import Text

LARGEST_HAND = MEGABYTE
LONGEST_HEADER = 512
_SMALLEST_BLOCK = 1 << 16
# As a sign's clue: it is looked for only in text that no format claims. Each other clue costs a
# pass over every file.
UNCLAIMED = ""

# A reader may pause with `yield`, so that many hands can go through its stages together.
Stages = Iterable[None]
Reader = Callable[[RawHand, Record], Stages | None]


class Sign(NamedTuple):
    """What begins a hand, or a whole document."""

    clue: str  # plain text in every match of `pattern`, which is far quicker to look for
    pattern: str  # within one line, and without capturing groups
    rank: int = 0  # of two signs around one clue, the higher wins, and else the earlier


class Document(NamedTuple):
    """A text of many hands, which runs from its sign to the next sign of another format."""

    split: Callable[[Text], Iterator[RawHand]]  # cuts it into hands
    one_sign_each: bool = False  # its own sign begins another document
    preamble: str = ""  # a pattern for the lines that belong to it though they precede the sign
    long_quotes: tuple[str, ...] = ()  # marks around text of several lines, in which no sign counts


class Format(NamedTuple):
    name: str  # as in `RawHand.format`
    title: str  # what users call it
    signs: tuple[Sign, ...]
    read: Reader | None = None  # None for a room that is recognised only to be refused by name
    hero: str = ""  # for the docs: how the text marks hero
    notes: str = ""  # for the docs
    last_action: str = ""
    document: Document | None = None


_FORMATS: dict[str, Format] = {}
_OVERLONG_LINE = re.compile(r"(?m)^(.{400}).+")


def history_format(
    title: str,
    *signs: Sign,
    hero: str,
    notes: str = "",
    last_action: str = "",
    document: Document | None = None,
) -> Callable[[Reader], Reader]:
    """Declares a format, which takes its module's name.

    Unless it is a `document`, a sign begins each hand, and nobody acts after the pattern
    `last_action`. Play that follows it is reported as a hand with an unknown header.
    """

    def register(read: Reader) -> Reader:
        name = read.__module__.rpartition(".")[2]
        _FORMATS[name] = Format(name, title, signs, read, hero, notes, last_action, document)
        return read

    return register


def refuse_room(title: str, *signs: Sign) -> None:
    """Declares a room whose histories are not read, so that the message can name it."""
    _FORMATS[title] = Format(title, title, signs)


@cache
def formats() -> Mapping[str, Format]:
    """Every format by name. The readers are imported when a history is first looked at."""
    for file in os.listdir(readers.__path__[0]):  # noqa: PTH208
        if file.endswith(".py") and not file.startswith(("_", ".")):
            import_module(f"{readers.__name__}.{file.removesuffix('.py')}")
    return dict(sorted(_FORMATS.items()))


def read_into(record: Record, raw: RawHand) -> Stages:
    form = formats()[raw.format]
    if not form.document:
        if len(raw.text) > 5000:
            # Nothing that a room's line says lies further in, and patterns are slow on a huge one.
            raw = raw._replace(text=_OVERLONG_LINE.sub(r"\1", raw.text))
        if "\t" in raw.text:
            raw = raw._replace(text=raw.text.replace("\t", " "))
    assert form.read
    return form.read(raw, record) or ()


def blocks(text: Text) -> Iterator[tuple[str, int]]:
    """Overlapping blocks of a text, each with the length of its own part.

    The rest, which may end in half a header, also begins the next block.
    """
    rest = ""
    for chunk in chain(text.chunks, [None]):
        block = rest + (chunk or "")
        end = len(block)
        if chunk is not None:
            if end < _SMALLEST_BLOCK:
                rest = block
                continue
            end -= LONGEST_HEADER
            line_start = block.rfind("\n", 0, end) + 1
            end = line_start if end - line_start < LONGEST_HEADER else end
        yield block, end
        rest = block[end:]


def cut(text: Text, patterns: Mapping[str, str]) -> Iterator[RawHand]:
    """Cuts a text at every match of a pattern, whose key becomes the piece's format.

    What comes before the first match has no format. A piece longer than `LARGEST_HAND` is cut
    short, though still too long, and the rest dropped.
    """
    name, piece, line, lines = "", "", 1, 0  # the piece in progress, and its line ends so far
    for block, end in blocks(text):
        starts = [
            (found.start(), key)
            for key, pattern in patterns.items()
            for found in re.finditer(pattern, block)
            if found.start() < end
        ]
        done = 0
        for start, next_name in sorted(starts):
            yield RawHand(name, piece + block[done:start], text.file, line)
            line += lines + block.count("\n", done, start)
            name, piece, lines, done = next_name, "", 0, start
        if len(piece) <= LARGEST_HAND:
            piece += block[done:end]
        lines += block.count("\n", done, end)
    yield RawHand(name, piece, text.file, line)


def numbered_lines(text: Text) -> Iterator[tuple[int, str]]:
    """Each line with its number. One longer than `LARGEST_HAND` is cut short."""
    number, rest = 1, ""
    for chunk in text.chunks:
        *lines, rest = (rest[: LARGEST_HAND + 1] + chunk).split("\n")
        yield from enumerate(lines, number)
        number += len(lines)
    if rest:
        yield number, rest
