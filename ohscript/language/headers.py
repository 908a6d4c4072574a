"""Cuts a file at its `##name##` lines, and says what kind of section each one starts."""

import re
from itertools import pairwise
from typing import NamedTuple

from ohscript.errors import Diagnostic, nearest
from ohscript.language.formula import SectionKind

_HEADER_LINE = re.compile(r"\n##([^\n]*)")
_NAME = re.compile(r"[A-Za-z0-9_$]+")


class Piece(NamedTuple):
    """A section before its body is read. Offsets count from the start of the file.

    `header` spans the name as written. `kind` is None if the name is of no known kind.
    """

    name: str
    kind: SectionKind | None
    header: tuple[int, int]
    start: int
    end: int
    fault: Diagnostic | None = None


def cut_at_headers(text: str) -> list[Piece]:
    """The file's sections, after one nameless piece for the text before the first header."""
    # Searching for a line end is far quicker than for a line start; the added one shifts by 1.
    lines = list(_HEADER_LINE.finditer("\n" + text))
    starts = [*(line.start() for line in lines), len(text)]
    pieces = [Piece("", "text", (0, 0), 0, starts[0])]
    for line, (start, end) in zip(lines, pairwise(starts), strict=True):
        name, marks, rest = line[1].partition("##")
        fault = None
        if not marks:
            name = name.rstrip().rstrip("#")
            message = "this header lacks its closing `##`"
            advice = "a header reads `##f$name##`; a comment starts with `//`"
            fault = Diagnostic.at("bad-header", message, start, line.end() - 1, advice)
        elif name and rest.replace("\x1a", "").strip():
            message = "nothing may follow a header on its line"
            place = line.end() - 1 - len(rest.lstrip())
            fault = Diagnostic.at(
                "bad-header", message, place, line.end() - 1, "move it to the next line"
            )
        header = (start + 2, start + 2 + len(name))
        pieces.append(Piece(name, kind_of(name), header, min(line.end(), end), end, fault))
    return pieces


def kind_of(name: str) -> SectionKind | None:
    if "0" <= name[:1] <= "9" or name.lower() in ("notes", "dll"):
        return "text"
    if not _NAME.fullmatch(name) or name == "f$":
        return None
    if name == "f$debug":
        return "debug"
    if name.startswith("f$") or name[0].isupper():
        return "function"
    return "list" if name.startswith("list") else None


def unknown_kind(piece: Piece) -> Diagnostic:
    """Why a header names no section."""
    name = piece.name
    advice = "a function's name starts with `f$` or a capital letter, a list's with `list`"
    if name in ("", "f$"):
        message = "this header has no name"
    elif not _NAME.fullmatch(name):
        message = f"`{name[:60]}` cannot name a section"
        advice = "a name holds only letters, digits, `_` and `$`"
    else:
        message = f"`{name[:60]}` names neither a function nor a list"
        if len(name) < 8 and nearest(name, ["notes"]):
            advice = "did you mean `##notes##`?"
        elif len(name) < 60:
            advice = f"for a function write `##f${name}##`, for a list `##list{name}##`"
    return Diagnostic.at("bad-header", message, *piece.header, advice)
