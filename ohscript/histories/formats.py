"""The formats, how each is told by its content, and how a file is cut into hands."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib import import_module
from itertools import chain
from typing import NamedTuple

from ohscript.errors import FileError
from ohscript.files import MEGABYTE
from ohscript.histories.record import RawHand, Record
from ohscript.histories.sources import Text

LARGEST_HAND = MEGABYTE
_TOP = 1 << 16  # how much of a file is looked at to tell its format
_LONGEST_HEADER = 512


class Format(NamedTuple):
    name: str  # also its module in `readers`
    clue: str  # plain text that `pattern` needs, and that is far quicker to look for
    pattern: str


# Here the pattern is the start of a hand. It may be glued to the end of a hand that was cut off.
_ROOMS = (
    Format("pokerstars", "PokerStars", r"PokerStars[\w ]{0,20}? (?:Hand|Game) #\d+:"),
    Format("pokerstars", "POKERSTARS", r"POKERSTARS (?:HAND|GAME) #\d+:"),  # sent by e-mail
    Format("pokerstars", "Poker Hand #", r"Poker Hand #[A-Z]{1,4}\d+:"),  # GGPoker
    Format("partypoker", "* Hand History", r"\*\*\*\*\* Hand History [Ff]or Game \w"),
    Format("pacific", "Hand History", r"\*\*\*\*\* [^*\n]{1,40} Hand History for Game \w"),
    Format("winamax", "Winamax Poker - ", r"Winamax Poker - .{0,300}? HandId: #"),
    Format("wpn", "Hand #", r"Hand #\d+ - "),
    Format("wpn_old", "Game started at:", r"Game started at:"),
    *(
        Format("ignition", brand, rf"{brand}[\w. ]{{0,12}} Hand #\w")
        for brand in ("Ignition", "Bovada", "Bodog")
    ),
)
# PokerStars' layout under any other first words. It is tried last, being slow and less sure.
_IMITATION = Format("pokerstars", " #", r"(?m)^[A-Z0-9]\w+(?: \w+){0,3} (?:Hand|Game) #[\w-]+: ")

# Here the pattern is found near the top of the file, which the reader's `split` then cuts up.
OHH = Format("ohh", '"ohh"', r'\{\s{0,100}"ohh"\s{0,100}:')
POKERNOW = Format(
    "pokernow", "", r'(?im)^(?=.{0,40}\bentry\b)(?=.{0,40}\b(?:at|order)\b)[\w ",;\t]{8,60}$'
)
_DOCUMENTS = (
    OHH,
    Format("phh", "variant", r"(?m)^[ \t]*[\"']?variant[\"']?[ \t]*=[ \t]*['\"]"),
    Format("ipoker", "gamecode=", r"<game\s[^<>]{0,200}?gamecode="),
    POKERNOW,
    Format("acpc", "STATE:", r"(?m)^ *STATE:\d+:"),
)


_ROOM_NAMES = frozenset(form.name for form in _ROOMS)
_OVERLONG_LINE = re.compile(r"(?m)^(.{400}).+")


@cache
def _reader(name: str) -> Callable[[RawHand, Record], None]:
    read: Callable[[RawHand, Record], None] = import_module(f"{__package__}.readers.{name}").read
    return read


def read_into(record: Record, raw: RawHand) -> None:
    if len(raw.text) > 5000 and raw.format in _ROOM_NAMES:
        # Nothing that a room's line says lies further in, and patterns are slow on a huge one.
        raw = raw._replace(text=_OVERLONG_LINE.sub(r"\1", raw.text))
    if "\t" in raw.text and raw.format in _ROOM_NAMES:
        raw = raw._replace(text=raw.text.replace("\t", " "))
    _reader(raw.format)(raw, record)


def raw_hands(text: Text) -> Iterator[RawHand]:
    """A file's hands, unparsed. One that has none, or breaks off, yields a fault."""
    faults: list[str] = []

    def until_damage() -> Iterator[str]:
        try:
            yield from text.chunks
        except FileError as error:
            faults.append(str(error))

    chunks, top, found = until_damage(), "", False
    for chunk in chunks:
        top += chunk
        if len(top) > _TOP:
            break
    try:
        for raw in _split(text._replace(chunks=chain([top], chunks)), top):
            found = True
            yield raw
    except FileError as error:
        faults.append(str(error))
    if not found:
        faults.append("no hands in a known format" if top.strip() else "it is empty")
    fault = faults[0] if faults else ""
    if fault and text.named and not found:
        raise FileError(f"{text.file}: {fault}")
    if fault:
        yield RawHand("", fault, text.file, 0)


def _split(text: Text, top: str) -> Iterator[RawHand]:
    starts = []
    for form in (*_ROOMS, *_DOCUMENTS):
        if form.clue in top and (found := re.search(form.pattern, top)):
            starts.append((found.start(), form))
            top = top[: found.start() + _LONGEST_HEADER]  # only an earlier sign can outrank it
    if starts and (first := min(starts)[1]) in _DOCUMENTS:
        hands: Iterator[RawHand] = import_module(f"{__package__}.readers.{first.name}").split(text)
        return hands
    imitated = not starts and re.search(_IMITATION.pattern, top)
    return (raw for raw in cut(text, [_IMITATION] if imitated else _ROOMS) if raw.format)


def cut(text: Text, forms: Iterable[Format]) -> Iterator[RawHand]:
    """Cuts a text at every match of a pattern. What comes before the first has no format.

    A piece longer than `LARGEST_HAND` is cut short, though still too long, and the rest dropped.
    """
    name, piece, line, lines = "", "", 1, 0  # the piece in progress, and its line ends so far
    rest = ""
    for chunk in chain(text.chunks, [None]):
        block = rest + (chunk or "")
        # The block's end may be half a header, so it waits for the next chunk.
        end = len(block)
        if chunk is not None:
            end = max(end - _LONGEST_HEADER, 0)
            end = block.rfind("\n", max(end - _LONGEST_HEADER, 0), end) + 1 or end
        starts = [
            (found.start(), form.name)
            for form in forms
            if form.clue in block
            for found in re.finditer(form.pattern, block)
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
        rest = block[end:]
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
