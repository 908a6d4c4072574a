"""Cuts a file into hands. Whatever looks like a hand is handed on, to be read or reported."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from ohscript.errors import FileError
from ohscript.game.table import new_tuple
from ohscript.histories.formats import LARGEST_HAND, Format
from ohscript.histories.patterns import pattern
from ohscript.histories.record import RawHand
from ohscript.histories.sections import fragments, refused_room
from ohscript.histories.sources import Text

UNREAD = "unread"  # the reader that reports a stretch; the context names its room, if that is known

_PLAY_WORDS = (
    "folds",
    "posts",
    "calls",
    "checks",
    "bets ",
    ": fold",
    ": post",
    "<action",
    "<event",
    "-- starting",
)
_PLAY = pattern(
    r"""(?im)^[^"#=\n]{0,80}?(?:\b(?:folds?|checks?)\.?[ \t]*$|\b(?:posts?|calls|bets|raises) )"""
    r"|<(?:action|event)\b|-- starting hand #"
)
_HEADER_OR_GAP = pattern(r"(?im)\n[ \t]*\n\s*|^(?=(?!Seat ).{0,60}(?:hand|game) ?(?:#|id|no))")


def raw_hands(text: Text) -> Iterator[RawHand]:
    """A file's hands, unparsed. One that has none, or breaks off, yields a fault."""
    faults: list[str] = []
    is_empty = True

    def until_damage() -> Iterator[str]:
        nonlocal is_empty
        try:
            for chunk in text.chunks:
                is_empty = is_empty and not chunk.strip()
                yield chunk
        except FileError as error:
            faults.append(str(error))

    found = False
    unread: list[RawHand] = []  # these wait, so that a file of nothing else is refused as a whole
    try:
        for raw in _hands(text._replace(chunks=until_damage())):
            if raw.format != UNREAD:
                found = True
                if unread:
                    yield from unread
                    unread = []
                yield raw
            elif not (unread and _continues(unread[-1], raw)):
                unread.append(raw)
    except FileError as error:
        faults.append(str(error))
    if found:
        yield from unread
    elif rooms := " and ".join(dict.fromkeys(raw.context for raw in unread if raw.context)):
        faults.append(f"ohscript does not read the histories of {rooms}")
    else:
        faults.append("it is empty" if is_empty else "no hands in a known format")
    if faults and text.named and not found:
        raise FileError(f"{text.file}: {faults[0]}")
    if faults:
        yield RawHand("", faults[0], text.file, 0)


def _continues(earlier: RawHand, later: RawHand) -> bool:
    """A run of a refused room's hands is reported once."""
    return earlier.context == later.context != ""


def _hands(text: Text) -> Iterator[RawHand]:
    for section, group in groupby(fragments(text), itemgetter(0)):
        form, line, parts = section.form, section.line, map(itemgetter(1), group)
        if form is None:
            whole = _joined(parts)
            if _has_play(whole) or (whole and refused_room(whole)):
                yield _unread(whole, text.file, line)
        elif form.document:
            found = False
            for raw in form.document.split(text._replace(chunks=parts)):
                found = True
                yield raw._replace(line=raw.line + line - 1) if line > 1 else raw
            if not found and line > 1:
                yield RawHand(UNREAD, form.title, text.file, line)
        elif form.read:
            yield from _hand_and_stray(form, _joined(parts), text.file, line)
        else:
            yield RawHand(UNREAD, "", text.file, line, form.title)


def _joined(parts: Iterable[str]) -> str:
    """A text longer than `LARGEST_HAND` is cut short, though still too long."""
    whole = ""
    for part in parts:
        if len(whole) <= LARGEST_HAND:
            whole += part
    return whole


def _hand_and_stray(form: Format, whole: str, file: str, line: int) -> Iterable[RawHand]:
    """A hand, and the play that follows its end under a header that no format knows."""
    last = pattern(form.last_action).search(whole)
    tail = whole[last.end() :].rstrip() if last else ""
    is_bare_summary = len(tail) < 1000 and tail.count("\n") - tail.count("\nSeat ") <= 2
    if not last or is_bare_summary or not _has_play(tail):
        return (new_tuple(RawHand, (form.name, whole, file, line, "")),)
    play = _PLAY.search(whole, last.end())
    assert play
    gap = _HEADER_OR_GAP.search(whole, last.end(), play.start())
    cut = gap.end() if gap else play.start()
    stray = _unread(whole[cut:], file, line + whole.count("\n", 0, cut))
    return RawHand(form.name, whole[:cut], file, line), stray


def _has_play(text: str) -> bool:
    """Whether two lines or more tell of betting."""
    lowered = text.lower()
    for word in _PLAY_WORDS:
        if word in lowered:
            first = _PLAY.search(text)
            return bool(first and _PLAY.search(text, first.end()))
    return False


def _unread(stretch: str, file: str, line: int) -> RawHand:
    start = stretch.lstrip()
    line += stretch.count("\n", 0, len(stretch) - len(start))
    return RawHand(UNREAD, start[:80].partition("\n")[0], file, line, refused_room(start))
