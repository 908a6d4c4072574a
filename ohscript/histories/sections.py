"""Divides a text at the signs of the formats, so that one file or pipe may mix any of them.

A section is one hand of a room, or a whole document such as a PokerNow log. It is handed on in
fragments, since a document may be of any size.
"""

import re
from collections.abc import Iterator
from functools import cache

from ohscript.histories.formats import LONGEST_HEADER, UNCLAIMED, Document, Format, blocks, formats
from ohscript.histories.patterns import pattern
from ohscript.histories.sources import Text

_BEFORE_CLUE = 64  # a sign begins at most this far before its clue
_SEAT_LINE = pattern(r"\nSeat \d+:")
# The start of a line that goes on inside a comment, a string of TOML or an element of XML.
_QUOTING = pattern(r"\s*#|.*= ?'[^']*$|.*<\w[^<>]*>[^<>]+$")


class FormatSection:
    __slots__ = ("form", "line")

    def __init__(self, form: Format | None, line: int) -> None:
        self.form = form  # None if no format is known
        self.line = line


def fragments(text: Text) -> Iterator[tuple[FormatSection, str]]:
    """The text in order, each fragment with the section that it belongs to."""
    section, line = FormatSection(None, 1), 1
    document: Document | None = None
    in_long_quote = False
    for block, end in blocks(text):
        done = 0
        for start, form in _signs(block, end, document is not None):
            if document or form is None or form.document:
                if not _ends_section(section.form, form, block, start):
                    continue
                if document and in_long_quote != _toggles_quote(document, block[done:start]):
                    continue
                start = _with_preamble(block, done, start, form, is_top=section.form is None)
            fragment = block[done:start]
            yield section, fragment
            line += fragment.count("\n")
            section, done, in_long_quote = FormatSection(form, line), start, False
            document = form.document if form else None
        fragment = block[done:end]
        yield section, fragment
        line += fragment.count("\n")
        in_long_quote ^= document is not None and _toggles_quote(document, fragment)


def _signs(block: str, end: int, near_document: bool) -> list[tuple[int, Format | None]]:
    """Where each sign begins. Within a document, a seat line is the sign of an unknown room."""
    found: dict[int, Format | None] = {}
    for clue in _clues():
        # Single characters are found far faster, and one that is missing rules out the clue.
        place = block.find(clue) if all(map(block.__contains__, clue)) else -1
        while place >= 0:
            start, form = _sign_around(block, place, clue)
            if form and start < end:
                found.setdefault(start, form)
                near_document = near_document or form.document is not None
            place = block.find(clue, place + len(clue))
    if near_document:
        for seat in _SEAT_LINE.finditer(block, 0, end):
            found.setdefault(seat.start() + 1, None)
    return sorted(found.items())


def _sign_around(block: str, place: int, clue: str) -> tuple[int, Format | None]:
    left = place - _BEFORE_CLUE if place > _BEFORE_CLUE else 0
    right = block.find("\n", place, place + LONGEST_HEADER) + 1 or place + LONGEST_HEADER
    line_start = block.rfind("\n", left, place) + 1 or left
    for either, forms in _patterns(clue):
        sign = either.match(block, line_start, right)  # as nearly always, and quick to try
        if not sign or sign.end() <= place:
            sign = either.search(block, left, right)
            while sign and sign.end() <= place:  # the sign of an earlier clue
                sign = either.search(block, sign.end(), right)
        if sign and sign.lastindex and sign.start() <= place:
            return sign.start(), forms[sign.lastindex - 1]
    return place, None


def refused_room(text: str) -> str:
    """The room that an unclaimed text is from, if it is one that is known."""
    for either, forms in _patterns(UNCLAIMED):
        if (sign := either.search(text, 0, 10 * LONGEST_HEADER)) and sign.lastindex:
            return forms[sign.lastindex - 1].title
    return ""


@cache
def _clues() -> list[str]:
    return sorted({sign.clue for form in formats().values() for sign in form.signs} - {UNCLAIMED})


@cache
def _patterns(clue: str) -> list[tuple[re.Pattern[str], list[Format]]]:
    """One pattern for each rank of the signs with this clue. A match's group tells the format."""
    signs = [
        (sign, form) for form in formats().values() for sign in form.signs if sign.clue == clue
    ]
    patterns: list[tuple[re.Pattern[str], list[Format]]] = []
    for rank in sorted({sign.rank for sign, _ in signs}, reverse=True):
        ranked = [(sign, form) for sign, form in signs if sign.rank == rank]
        either = re.compile("|".join(f"({sign.pattern})" for sign, _ in ranked), re.MULTILINE)
        patterns.append((either, [form for _, form in ranked]))
    return patterns


def _ends_section(current: Format | None, form: Format | None, block: str, start: int) -> bool:
    """For a sign that is a document's, or that stands within one."""
    document = current.document if current else None
    if form is None:
        return document is not None
    if form is current and document and not document.one_sign_each:
        return False
    line_start = block.rfind("\n", 0, start) + 1
    if block.count('"', line_start, start) % 2:  # within a string, or chat
        return False
    return not _QUOTING.match(block[max(line_start, start - LONGEST_HEADER) : start])


def _toggles_quote(document: Document, text: str) -> bool:
    return sum(map(text.count, document.long_quotes)) % 2 == 1


def _with_preamble(block: str, earliest: int, start: int, form: Format | None, is_top: bool) -> int:
    """Where the section begins whose sign is at `start`."""
    if form is None:  # an unknown room's header: the lines since the last blank one
        gap = block.rfind("\n\n", max(earliest, start - LONGEST_HEADER), start)
        return start if gap < 0 else gap + 2
    if not form.document or not form.document.preamble:
        return start
    if is_top and not _SEAT_LINE.search(block, earliest, start):
        return earliest
    while start > earliest:
        previous = max(block.rfind("\n", 0, start - 1) + 1, earliest)
        if not pattern(form.document.preamble).match(block[previous:start]):
            break
        start = previous
    return start
