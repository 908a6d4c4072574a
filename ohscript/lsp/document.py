"""One version of an open file, loaded on its libraries, with the editor's way to count places."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec, TextDocument

from ohscript.authoring.lint import check
from ohscript.errors import Diagnostic
from ohscript.language import FormulaFile
from ohscript.language.edits import Edit
from ohscript.language.formula import SourceFile
from ohscript.runtime.program import Program

BYTE_ORDER_MARK = "\ufeff"


class OpenFormula:
    def __init__(
        self,
        uri: str,
        layers: Sequence[FormulaFile],
        codec: PositionCodec,
        opened: Mapping[str, TextDocument],
    ) -> None:
        """The last of `layers` is the open file. `opened` has the layers that the editor holds."""
        self.uri = uri
        self.file = layers[-1]
        self.source = self.file.source
        self.program = Program(layers)
        self._units = codec.client_num_units
        self._uris = {file: text.uri for file, text in opened.items()}
        # An editor that keeps a byte-order mark in its text counts it as a column.
        self._mark_units = {
            file: self._units(BYTE_ORDER_MARK)
            for file, text in opened.items()
            if text.source.startswith(BYTE_ORDER_MARK)
        }

    @cached_property
    def findings(self) -> list[Diagnostic]:
        return check(self.program, quick=True)

    def offset(self, position: types.Position) -> int:
        start = self.source.offset(position.line + 1)
        mark_units = 0 if position.line else self._mark_units.get(self.source.file, 0)
        wanted = max(0, position.character - mark_units)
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
        if line == 1:
            units += self._mark_units.get(source.file, 0)
        return types.Position(line - 1, units)

    def range(self, start: int, end: int, source: SourceFile | None = None) -> types.Range:
        return types.Range(self.position(start, source), self.position(end, source))

    def text_edit(self, edit: Edit, source: SourceFile | None = None) -> types.TextEdit:
        return types.TextEdit(self.range(edit.start, edit.end, source), edit.text)

    def uri_of(self, source: SourceFile) -> str:
        return self._uris.get(source.file) or Path(source.file).resolve().as_uri()
