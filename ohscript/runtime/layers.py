"""Which files make up a bot, and in which order. Of two definitions, the later file's counts.

The user names the bot and its `--library` files. A formula brings in others by itself: the custom
library beside it, its `// ohscript: library` lines, and `loadformula$`. It may be a stranger's,
so those must be formula files inside its own folder, wherever links lead.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PureWindowsPath

from ohscript.errors import Diagnostic, Error, FileError
from ohscript.files import StrPath, shipped_folder
from ohscript.language import FormulaFile, read_formula
from ohscript.language.formula import LibraryLine

CUSTOM_LIBRARY = "custom_function_library.ohf"
FORMULA_SUFFIXES = (".ohf", ".oppl")
BAD_LIBRARY_LINE = "bad-library"
MAX_LIBRARY_DEPTH = 50

# Hot reload and the language server pass their own, to read from a snapshot or from the editor.
ReadFormula = Callable[[StrPath], FormulaFile]


def read_layers(
    path: StrPath, libraries: Iterable[StrPath] = (), read: ReadFormula = read_formula
) -> list[FormulaFile]:
    """`libraries`, the custom library, the bot; and before each, the files that it names."""
    bot = formula_path(path)
    return stack_layers([*library_paths(libraries), *custom_library(bot)], bot, read)


def stack_layers(
    shared: Iterable[StrPath | FormulaFile],
    bot: StrPath | FormulaFile,
    read: ReadFormula = read_formula,
) -> list[FormulaFile]:
    """As `read_layers`, for files that are already chosen. A `FormulaFile` is text with no path."""
    stack = _LayerStack(read)
    for library in shared:
        stack.add(library, is_bot=False)
    stack.add(bot, is_bot=True)
    return stack.files


def neighbour_layers(
    layers: Sequence[FormulaFile], path: Path, read: ReadFormula = read_formula
) -> list[FormulaFile]:
    """The formula at `path`, on the libraries of the bot in `layers` but for that bot's own."""
    stack = _LayerStack(read, [file for file in layers[:-1] if not file.is_part_of_bot])
    stack.add(path, is_bot=True)
    return stack.files


class _LayerStack:
    """Follows library lines. A wrong one becomes an error in its file's diagnostics."""

    def __init__(self, read: ReadFormula, files: Iterable[FormulaFile] = ()) -> None:
        self.files = list(files)
        self._read = read
        # Real paths. A file that two library lines name is loaded once, at its first place.
        self._loaded: set[Path] = set()
        self._loaded_by_line: set[Path] = set()

    def add(self, layer: StrPath | FormulaFile, *, is_bot: bool) -> None:
        if isinstance(layer, FormulaFile):
            message = "only a formula that was loaded from a file can name a library"
            errors = [_line_error(layer, line, message) for line in layer.library_lines]
            self.files.append(layer._replace(diagnostics=(*layer.diagnostics, *errors)))
        elif is_bot or _real(layer) not in self._loaded_by_line:
            self._add_file(self._read(layer), [Path(layer)], is_bot)

    def _add_file(self, file: FormulaFile, chain: list[Path], is_bot: bool) -> None:
        """`chain` is the paths whose library lines led to `file`, and last its own."""
        errors = []
        for line in file.library_lines:
            try:
                path = _named_path(line.name, chain)
                if _real(path) not in self._loaded:
                    self._add_file(self._read(path), [*chain, path], is_bot)
                    self._loaded_by_line.add(_real(path))
            except Error as error:
                errors.append(_line_error(file, line, str(error)))
        self._loaded.add(_real(chain[-1]))
        self.files.append(
            file._replace(
                diagnostics=(*file.diagnostics, *errors), is_part_of_bot=is_bot and len(chain) > 1
            )
        )


def _line_error(file: FormulaFile, line: LibraryLine, message: str) -> Diagnostic:
    return file.source.locate(Diagnostic.at(BAD_LIBRARY_LINE, message, line.start, line.end))


def _named_path(name: str, chain: list[Path]) -> Path:
    """The file that a library line of `chain[-1]` names, from that file's folder."""
    written = PureWindowsPath(name)  # takes both `\\` and `/`, on any system
    if written.suffix.lower() not in FORMULA_SUFFIXES or not name.isprintable():
        raise FileError("a library line names one .ohf or .oppl file, as in `library lists.ohf`")
    # Checked before the disk is touched: to Windows, `\\host\\share` is another computer.
    if written.anchor:
        raise FileError("a library line's path starts at the formula's folder, and stays inside it")
    path = chain[-1].parent.joinpath(*written.parts)
    if not is_formula_inside(chain[0].parent, path):
        raise FileError(f"`{name[:100]}` is not a formula file in the formula's folder or below it")
    real_chain = list(map(_real, chain))
    if _real(path) in real_chain:
        cycle = " -> ".join(each.name for each in (*chain[real_chain.index(_real(path)) :], path))
        raise FileError(f"the library lines form a cycle: {cycle}")
    if len(chain) > MAX_LIBRARY_DEPTH:
        raise FileError(f"library lines nest deeper than the limit of {MAX_LIBRARY_DEPTH}")
    return path


def is_formula_inside(folder: Path, path: Path) -> bool:
    """Whether `path` leads to an .ohf or .oppl file in `folder` or below it. It may be missing."""
    real = _real(path)
    # Opening a pipe or a device could wait for ever.
    is_special = os.path.exists(real) and not os.path.isfile(real)  # noqa: PTH110, PTH113
    is_inside = real.is_relative_to(_real(folder))
    return is_inside and real.suffix.lower() in FORMULA_SUFFIXES and not is_special


def _real(path: StrPath) -> Path:
    return Path(os.path.realpath(path))  # `Path.resolve` raises on a loop of links


def custom_library(bot: StrPath) -> list[Path]:
    """The custom library beside the bot, if there is one."""
    custom = Path(bot).parent / CUSTOM_LIBRARY
    if not os.path.lexists(custom) or _real(custom) == _real(bot):
        return []
    if not is_formula_inside(custom.parent, custom):
        raise FileError(
            f"{custom} does not lead to a formula file in its own folder or below it: "
            "put a copy in its place, or remove it and name the real file with --library"
        )
    return [custom]


def neighbour_path(formula: Path, file_name: str) -> Path:
    """The file that `loadformula$` names, which must be in the formula's own folder."""
    path = formula.parent / file_name
    is_beside = _real(path).parent == _real(formula.parent) and os.path.isfile(path)  # noqa: PTH113
    if not is_beside or not is_formula_inside(formula.parent, path):
        raise FileError(f"`{file_name}` is not an .ohf or .oppl file in the formula's folder")
    return path


def library_paths(libraries: Iterable[StrPath]) -> list[StrPath]:
    if isinstance(libraries, str):
        libraries = [libraries]
    paths: list[StrPath] = []
    for path in libraries:
        if not os.path.isdir(path):  # noqa: PTH112
            paths.append(formula_path(path))
        elif inside := formulas_in(Path(path)):
            paths += inside
        else:
            raise FileError(f"{os.fspath(path)}: the folder has no .ohf or .oppl file")
    return paths


def formulas_in(folder: Path) -> list[Path]:
    """In the order of their names; none if the folder cannot be listed."""
    try:
        inside = [file for file in folder.iterdir() if file.suffix.lower() in FORMULA_SUFFIXES]
    except OSError:
        return []
    # Editors keep locks and drafts in hidden files such as `.#bot.ohf`.
    visible = (file for file in inside if not file.name.startswith("."))
    return sorted(visible, key=lambda file: file.name.lower())


def formula_path(path: StrPath) -> StrPath:
    """`path` itself, unless it is no file and the name of a shipped strategy."""
    if not os.fspath(path):
        raise FileError("the formula's file name is empty")
    return path if os.path.exists(path) else shipped_strategies().get(os.fspath(path), path)  # noqa: PTH110


def shipped_strategies() -> dict[str, Path]:
    return {path.stem: path for path in sorted(shipped_folder("formulas").glob("*.ohf"))}
