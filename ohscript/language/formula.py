"""A formula file as the parser leaves it: sections that know their place in the text."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from ohscript.errors import Diagnostic, Severity
from ohscript.language import packing
from ohscript.language.tree import Body, Name, walk

Dialect = Literal["current", "shanky", "winholdem", "2012"]
SectionKind = Literal["function", "list", "debug", "text"]

COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)


class Span(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Comment(NamedTuple):
    """A comment's text without its marks. The offsets include the marks."""

    text: str
    start: int
    end: int


class ParsedBody(NamedTuple):
    """All that follows from a body's text alone."""

    packed: bytes = packing.pack(None)
    reads: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()
    faults: tuple[Diagnostic, ...] = ()


class SourceFile:
    """A file's text, with LF line ends."""

    def __init__(self, text: str, file: str) -> None:
        self.text = text
        self.file = file

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def offset(self, line: int, column: int = 1) -> int:
        starts = self._line_starts
        return starts[line - 1] + column - 1 if line <= len(starts) else len(self.text)

    def line_text(self, line: int) -> str:
        return self._lines[line - 1]

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def locate(self, found: Diagnostic) -> Diagnostic:
        """Adds the file, line and column to a finding whose offsets count from the file's start."""
        line, column = self.position(found.start)
        text = self.line_text(line)
        length = max(1, min(found.end - found.start, len(text) - column + 1))
        return found._replace(
            file=self.file, line=line, column=column, length=length, source_line=text
        )


class Section:
    """A function, a hand list, the watch list or free text.

    name:     what formulas call it, in today's spelling: `##f$alli##` gives `f$allin`.
    role:     the standard function that it is in a decision. That is its name, except in a file
              with `f$swag`: there `f$flop`, `f$check` and the like have none, and a generated
              section has the role `f$betsize`.
    header:   the offsets, in the file, of its name as written.
    offset:   where `body` starts in the file; None if the body is generated and not in the file.
    broken:   it has a syntax error. Its tree holds what could be read, and must not be run.
    """

    def __init__(
        self,
        source: SourceFile,
        name: str,
        kind: SectionKind,
        dialect: Dialect,
        header: tuple[int, int],
        body: str,
        offset: int | None,
    ) -> None:
        self.source = source
        self.name = self.role = name
        self.kind = kind
        self.dialect = dialect
        self.header = header
        self.body = body
        self.offset = offset
        self.parsed = ParsedBody()
        self.broken = False

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name} at {self.file}:{self.line}>"

    @property
    def file(self) -> str:
        return self.source.file

    @property
    def line(self) -> int:
        """The header's line."""
        return self.source.position(self.header[0])[0]

    @property
    def reads(self) -> tuple[str, ...]:
        """Each name that it evaluates, once. Unlike `tree`, this costs nothing."""
        return self.parsed.reads

    @property
    def sets(self) -> tuple[str, ...]:
        """Each name that follows a SET, once."""
        return self.parsed.sets

    @cached_property
    def tree(self) -> Body:
        """An expression, `WhenRules`, `Watches` for `f$debug`, or None for an empty body."""
        return packing.unpack(self.parsed.packed)

    def uses(self, name: str) -> list[Name]:
        """Every place where `name` is read or set."""
        return self._uses.get(name, [])

    @cached_property
    def _uses(self) -> dict[str, list[Name]]:
        places: dict[str, list[Name]] = {}
        for node in walk(self.tree):
            if isinstance(node, Name):
                places.setdefault(node.name, []).append(node)
        return places

    @cached_property
    def code(self) -> str:
        """The body with its comments turned to blanks, so that offsets and lines hold."""
        return blank_comments(self.body)

    def comments(self) -> Iterator[Comment]:
        for found in COMMENT.finditer(self.body):
            text = found[0][2:] if found[0][1] == "/" else found[0][2:].removesuffix("*/")
            yield Comment(text, *found.span())

    def text(self, span: Span) -> str:
        """A node's source text, on one line and without comments."""
        return " ".join(self.code[span.start : span.end].split())

    def file_offset(self, offset: int) -> int:
        return self.header[0] if self.offset is None else self.offset + offset

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column in the file of an offset into the body."""
        return self.source.position(self.file_offset(offset))

    def diagnostic(
        self,
        span: Span | None,
        code: str,
        message: str,
        severity: Severity = "error",
        help: str = "",
        fix: str | None = None,
    ) -> Diagnostic:
        """A finding at a node or any other span of the body; at the header for None."""
        start, end = self.header
        if span is not None and self.offset is not None:
            start, end = self.offset + span.start, self.offset + span.end
        return self.source.locate(Diagnostic.at(code, message, start, end, help, severity, fix))

    def holds(self, found: Diagnostic) -> bool:
        """Whether a finding is in its header or its body."""
        end = self.file_offset(len(self.body))
        return found.file == self.file and self.header[0] <= found.start <= end

    def locate(self, found: Diagnostic) -> Diagnostic:
        """Places a finding whose offsets count from the start of the body."""
        return self.source.locate(found.moved(self.file_offset(0)))


class LibraryLine(NamedTuple):
    """The file name in `// ohscript: library lists.ohf`, and its offsets in the naming file."""

    name: str
    start: int
    end: int


class FormulaFile(NamedTuple):
    """`sections` is in file order, repeats included: of two with one name the later counts."""

    source: SourceFile
    dialect: Dialect
    sections: tuple[Section, ...]
    diagnostics: tuple[Diagnostic, ...]
    library_lines: tuple[LibraryLine, ...] = ()
    is_part_of_bot: bool = False  # the bot's library lines brought it in, so others do not share it

    @property
    def file(self) -> str:
        return self.source.file

    @property
    def definitions(self) -> dict[str, Section]:
        """The functions, lists and watch list that count, by name."""
        return {section.name: section for section in self.sections if section.kind != "text"}

    def section_at(self, offset: int) -> Section | None:
        """The section whose header or body holds an offset into the file."""
        written = (section for section in reversed(self.sections) if section.offset is not None)
        return next((section for section in written if section.header[0] <= offset), None)


def blanked(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def blank_comments(text: str) -> str:
    return COMMENT.sub(lambda found: blanked(found[0]), text)


def unclosed_comment(body: str) -> list[Diagnostic]:
    if "/*" not in body:
        return []
    *_, last = COMMENT.finditer(body)
    if last[0].startswith("//") or last[0][2:].endswith("*/"):
        return []
    message = "this comment is never closed"
    advice = "end it with `*/` before the next section; a comment cannot hide a header"
    return [Diagnostic.at("unclosed-comment", message, last.start(), last.start() + 2, advice)]
