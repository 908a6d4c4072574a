"""Loads an open file on its libraries: as they stand in the editor, or else on the disk now."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from pygls.uris import to_fs_path
from pygls.workspace import TextDocument, Workspace

from ohscript.errors import Error
from ohscript.files import StrPath, read_text
from ohscript.language import FormulaFile, parse_formula
from ohscript.language.reader import MAX_FILE_SIZE
from ohscript.runtime.layers import custom_library, library_paths, stack_layers

# Unchanged text gives the same object, by which the server sees that nothing has changed.
_parse = lru_cache(maxsize=256)(parse_formula)


class OpenFiles:
    """The editor's files at one moment. `warn` gets each library that cannot be read."""

    def __init__(self, workspace: Workspace, warn: Callable[[str], object]) -> None:
        self._warn = warn
        self._by_path = {
            _identity(path): document
            for document in workspace.text_documents.values()
            if (path := _path_of(document))
        }

    def editing(self, path: StrPath) -> TextDocument | None:
        return self._by_path.get(_identity(path))

    def layers(self, document: TextDocument, libraries: Iterable[str]) -> list[FormulaFile]:
        """The last is `document`. No file comes twice, or a rename would edit it twice."""
        path = _path_of(document)

        def read(file: StrPath) -> FormulaFile:
            # The editor may have one file open under two paths, each with its own text.
            opened = document if file == path else self.editing(file)
            text = opened.source if opened else read_text(file, MAX_FILE_SIZE)
            return _parse(text, os.fspath(file))

        below: list[StrPath] = []
        for library in self._library_files(libraries, path):
            # A library that is itself being edited sits only on those before it.
            if path and _identity(library) == _identity(path):
                break
            with self._warning_of_errors():
                read(library)
                below.append(library)
        files = stack_layers(below, path or _parse(document.source, ""), read)
        last_place = {_identity(file.file): index for index, file in enumerate(files)}
        return [files[index] for index in sorted(last_place.values())]

    def _library_files(self, libraries: Iterable[str], bot: str | None) -> list[StrPath]:
        paths: list[StrPath] = []
        for library in libraries:
            with self._warning_of_errors():
                paths += library_paths([library])
        with self._warning_of_errors():
            paths += custom_library(bot) if bot else []
        return paths

    @contextmanager
    def _warning_of_errors(self) -> Iterator[None]:
        """One bad library must not cost the open file its diagnostics."""
        try:
            yield
        except Error as error:
            self._warn(str(error))


def _path_of(document: TextDocument) -> str | None:
    return to_fs_path(document.uri) if document.uri.startswith("file:") else None


def _identity(path: StrPath) -> str:
    """The same for every spelling of a file's path."""
    return os.path.normcase(os.path.realpath(path))
