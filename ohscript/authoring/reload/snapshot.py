"""Reads all the files of a bot at one moment, so that two moments can be compared."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ohscript.errors import Error
from ohscript.files import StrPath, read_bytes, text_of
from ohscript.language import FormulaFile, parse_formula
from ohscript.language.reader import MAX_FILE_SIZE
from ohscript.runtime import layers

_LOAD_FORMULA = "loadformula$"


class BotPaths:
    """Where a bot's files are. The paths are absolute, so that they outlast the current folder."""

    def __init__(
        self,
        bot: StrPath,
        libraries: Iterable[StrPath],
        tablemap: StrPath | None,
        also: Iterable[StrPath],
    ) -> None:
        libraries = [libraries] if isinstance(libraries, str) else libraries
        # For each folder that the user spelt, that spelling.
        self._spellings: dict[Path, Path] = {}
        self.libraries = [self._absolute(layers.formula_path(path)) for path in libraries]
        self.bot = self._absolute(layers.formula_path(bot))
        self.tablemap = None if tablemap is None else Path(tablemap).absolute()
        self.also = [Path(path).absolute() for path in also]

    def _absolute(self, path: StrPath) -> Path:
        absolute = Path(path).absolute()
        self._spellings[absolute.parent] = Path(path).parent
        return absolute

    def shown(self, path: Path) -> str:
        """The name for messages and rules: relative, if the user's path to it was."""
        for folder in path.parents:
            if folder in self._spellings:
                return os.fspath(self._spellings[folder] / path.relative_to(folder))
        return os.fspath(path)


class FilesSnapshot:
    """The files are found as `load` finds them, so the set follows each edit.

    contents:   every file that was looked for, with its bytes or why it could not be read.
    layers:     the bot and its libraries; empty if `error` says why they could not be read.
    neighbours: the names of the files that `loadformula$` can switch to.
    """

    def __init__(self, paths: BotPaths, earlier: "FilesSnapshot | None" = None) -> None:
        """What has the same bytes as in `earlier` is not parsed again."""
        self._paths = paths
        self._parsed: dict[tuple[Path, bytes], FormulaFile] = {}
        self._parsed_earlier = earlier._parsed if earlier else {}
        self.contents: dict[Path, bytes | Error] = {}
        self.layers: list[FormulaFile] = []
        self.neighbours: list[str] = []
        self.error: Error | None = None
        try:
            self.layers = layers.read_layers(paths.bot, paths.libraries, self.formula)
            self._read_neighbours()
            if paths.tablemap:
                self.data(paths.tablemap)
        except Error as error:
            self.error = error
        # Two snapshots with equal `inputs` load the same bot. A link can change while no file's
        # bytes do, and then only the errors tell.
        self.inputs = (self._bytes(), str(self.error), [file.diagnostics for file in self.layers])
        for path in paths.also:
            # A link among a stranger's files could lead anywhere.
            if not path.is_symlink():
                with suppress(Error):
                    self.data(path)

    def data(self, path: Path) -> bytes:
        if path not in self.contents:
            try:
                self.contents[path] = read_bytes(path, MAX_FILE_SIZE)
            except Error as error:
                self.contents[path] = error
        if isinstance(found := self.contents[path], Error):
            raise found
        return found

    def formula(self, path: StrPath) -> FormulaFile:
        key = Path(path), self.data(Path(path))
        if key not in self._parsed:
            known = self._parsed_earlier.get(key)
            self._parsed[key] = known or parse_formula(text_of(key[1]), self._paths.shown(key[0]))
        return self._parsed[key]

    def is_same_as(self, other: "FilesSnapshot") -> bool:
        return self.inputs == other.inputs and self._bytes() == other._bytes()

    def lacks_a_file_of(self, other: "FilesSnapshot") -> bool:
        return not other._bytes().keys() <= self._bytes().keys()

    def _bytes(self) -> dict[Path, bytes]:
        return {path: data for path, data in self.contents.items() if isinstance(data, bytes)}

    def _read_neighbours(self) -> None:
        pending = list(_loadformula_files(self.layers))
        while pending:
            if (name := pending.pop()) in self.neighbours:
                continue
            # Play warns of one that is missing, when it asks for it.
            with suppress(Error):
                path = layers.neighbour_path(self._paths.bot, name)
                files = layers.neighbour_layers(self.layers, path, self.formula)
                self.neighbours.append(name)
                pending += _loadformula_files(files)


def _loadformula_files(files: Sequence[FormulaFile]) -> Iterator[str]:
    for name in (name for file in files for section in file.sections for name in section.reads):
        if name.startswith(_LOAD_FORMULA):
            yield name.removeprefix(_LOAD_FORMULA).replace("$", ".")
