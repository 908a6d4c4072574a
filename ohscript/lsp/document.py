"""One version of an open file, loaded on its libraries, with the editor's way to count places."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from ohscript.authoring.lint import check
from ohscript.errors import Diagnostic
from ohscript.language import Dialect, FormulaFile, Section
from ohscript.language.edits import Edit
from ohscript.language.formula import SourceFile
from ohscript.language.lexer import Token, tokenize
from ohscript.runtime.program import Program

BYTE_ORDER_MARK = "\ufeff"


class Document:
    def __init__(
        self,
        uri: str,
        layers: Sequence[FormulaFile],
        codec: PositionCodec,
        *,
        has_mark: bool = False,
    ) -> None:
        """The last of `layers` is the open file. `has_mark` if the editor counts its BOM."""
        self.uri = uri
        self.file = layers[-1]
        self.source = self.file.source
        self.program = Program(layers)
        self._units = codec.client_num_units
        self._mark_units = self._units(BYTE_ORDER_MARK) if has_mark else 0

    @cached_property
    def findings(self) -> list[Diagnostic]:
        return check(self.program)

    def section_at(self, offset: int) -> Section | None:
        """The section whose header or body holds an offset."""
        written = (
            section for section in reversed(self.file.sections) if section.offset is not None
        )
        return next((section for section in written if section.header[0] <= offset), None)

    def offset(self, position: types.Position) -> int:
        start = self.source.offset(position.line + 1)
        wanted = max(0, position.character - (0 if position.line else self._mark_units))
        line = self.source.text[start : start + wanted].partition("\n")[0]
        if line.isascii():
            return start + len(line)
        units = 0
        for column, character in enumerate(line):
            if units >= wanted:
                return start + column
            units += self._units(character)
        return start + len(line)

    def position(self, offset: int, source: SourceFile | None = None) -> types.Position:
        source = source or self.source
        line, column = source.position(offset)
        text = source.line_text(line)
        units = column - 1 if text.isascii() else self._units(text[: column - 1])
        if line == 1 and source is self.source:
            units += self._mark_units
        return types.Position(line - 1, units)

    def range(self, start: int, end: int, source: SourceFile | None = None) -> types.Range:
        return types.Range(self.position(start, source), self.position(end, source))

    def text_edit(self, edit: Edit, source: SourceFile | None = None) -> types.TextEdit:
        return types.TextEdit(self.range(edit.start, edit.end, source), edit.text)

    def uri_of(self, source: SourceFile) -> str:
        return self.uri if source is self.source else Path(source.file).absolute().as_uri()


def tokens_of(section: Section) -> Sequence[Token]:
    """A function's tokens. Unlike its tree, they miss nothing of a half-written one."""
    has_code = section.kind in ("function", "debug") and section.offset is not None
    return _tokens(section.code, section.dialect) if has_code else ()


@lru_cache(maxsize=4096)
def _tokens(code: str, dialect: Dialect) -> Sequence[Token]:
    return tokenize(code, dialect)
