"""Errors and diagnostics. They are data: only the command line prints them."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

Severity = Literal["error", "warning", "note"]

DIAGNOSTIC_COLUMNS = ("file", "line", "column", "severity", "code", "message", "help")


class Diagnostic(NamedTuple):
    """One finding about a user's text. Lines and columns count from 1; 0 means no place.

    start, end: the text that it is about, as offsets into the file with LF line ends.
    length:     how much of that text is on its first line, which is what gets underlined.
    fix:        the text to put between `start` and `end`, where the correction is certain.
    group:      findings of one file with the same code and group are shown once, with a count.
    is_dead:    whether the text that it marks can never run. An editor greys that out.
    """

    code: str
    message: str
    severity: Severity = "error"
    file: str = ""
    line: int = 0
    column: int = 0
    length: int = 1
    source_line: str = ""
    help: str = ""
    start: int = 0
    end: int = 0
    fix: str | None = None
    group: str = ""
    is_dead: bool = False

    @classmethod
    def at(
        cls,
        code: str,
        message: str,
        start: int,
        end: int,
        help: str = "",
        severity: Severity = "error",
        fix: str | None = None,
    ) -> "Diagnostic":
        """A finding in a piece of text. Whoever knows that text's file adds the line and column."""
        length = max(1, end - start)
        return cls(code, message, severity, length=length, help=help, start=start, end=end, fix=fix)

    def moved(self, by: int) -> "Diagnostic":
        return self._replace(start=self.start + by, end=self.end + by)

    @property
    def place(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)

    def to_dict(self) -> dict[str, object]:
        return {column: getattr(self, column) for column in DIAGNOSTIC_COLUMNS}

    def __str__(self) -> str:
        heading = f"{self.severity}[{self.code}]: {self.message}"
        lines = [f"{self.place}: {heading}" if self.place else heading]
        if self.source_line and self.column:
            lines += self._excerpt()
        if self.help:
            lines.append(f"  help: {self.help}")
        return "\n".join(lines)

    def _excerpt(self, width: int = 120) -> list[str]:
        start = 0 if self.column <= width - 20 else self.column - width // 2
        shown = self.source_line[start : start + width].replace("\t", " ").rstrip()
        indent = self.column - 1 - start
        carets = "^" * max(1, min(self.length, len(shown) - indent))
        number = f"{self.line or '':>5}"
        return [f"{number} | {shown}", f"{' ' * len(number)} | {' ' * indent}{carets}"]


class Error(Exception):
    """The base of every error that ohscript raises."""


class FileError(Error):
    """A file cannot be read or written."""


class CardError(Error, ValueError):
    """Text that names no card, or a card that appears twice."""


class StateError(Error, ValueError):
    """A spot, JSON state or action that cannot happen at a poker table."""


class HistoryError(Error, ValueError):
    """A hand history, or one hand in it, that cannot be read."""


class LimitError(Error):
    """An input or a decision went past one of the documented limits."""


class FormulaError(Error, ValueError):
    """A formula does not load. `diagnostics` holds every finding, warnings included."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(str(found) for found in self.diagnostics if found.severity == "error")


class FormulaWarning(UserWarning):
    """Something that a formula's author should know, found while it ran."""


class RangeError(Error, ValueError):
    """Bad range text. `position` is an offset into `text`; `suggestion` is a fixed spelling."""

    names_definition = False  # whether its message says in which saved range the fault lies

    def __init__(
        self,
        kind: str,
        message: str,
        text: str = "",
        position: int = 0,
        length: int = 1,
        suggestion: str = "",
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.message = message
        self.text = text
        self.position = position
        self.length = length
        self.suggestion = suggestion

    def __reduce__(self) -> tuple[Any, ...]:
        fields = (self.kind, self.message, self.text, self.position, self.length, self.suggestion)
        return type(self), fields

    @property
    def diagnostic(self) -> Diagnostic:
        line_start = self.text.rfind("\n", 0, self.position) + 1
        return Diagnostic(
            self.kind,
            self.message,
            file="range" if self.text else "",
            line=self.text.count("\n", 0, self.position) + 1 if self.text else 0,
            column=self.position - line_start + 1 if self.text else 0,
            length=self.length,
            source_line=self.text[line_start:].partition("\n")[0],
            help=f"write `{self.suggestion}`" if self.suggestion else "",
            start=self.position,
            end=self.position + self.length,
            fix=self.suggestion or None,
        )

    def __str__(self) -> str:
        return str(self.diagnostic)


def missing_extra(feature: str, extra: str) -> Error:
    return Error(f'{feature} needs its extra: pip install ".[{extra}]" in the source folder')


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` most likely misspells, ignoring case and underscores."""
    from difflib import get_close_matches

    def fold(name: str) -> str:
        return name.lower().replace("_", "")

    spellings = {fold(choice): choice for choice in choices if choice != word}
    if fold(word) in spellings:
        return spellings[fold(word)]
    close = get_close_matches(fold(word), spellings, n=1, cutoff=0.72)
    return spellings[close[0]] if close else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A suggestion to append to a message, or nothing."""
    guess = nearest(word, choices)
    return f"; did you mean `{guess}`?" if guess else ""
