"""A loaded formula, with its libraries."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ohscript.errors import Diagnostic, FileError, FormulaError
from ohscript.files import StrPath, shipped_folder
from ohscript.game.state import GameState
from ohscript.language import FormulaFile, parse_formula, read_formula
from ohscript.runtime.program import Program
from ohscript.runtime.session import Session, WarningHandler
from ohscript.symbols.context import Plugin
from ohscript.symbols.statistics.tally import Statistics

CUSTOM_LIBRARY = "custom_function_library.ohf"
FORMULA_SUFFIXES = (".ohf", ".oppl")


class Strategy:
    """It never changes: what a formula remembers lives in a `Session`."""

    def __init__(
        self, files: Sequence[FormulaFile], path: Path | None = None, *, lenient: bool = False
    ) -> None:
        """Use `load` or `loads`."""
        self._program = Program(files)
        self._path = path
        self._lenient = lenient
        self._neighbours: dict[str, Strategy] = {}
        found = self._program.diagnostics
        if lenient and all(file.sections for file in files):
            found = tuple(map(_forgiven, found))
        if any(finding.severity == "error" for finding in found):
            raise FormulaError(found)
        self._diagnostics = found

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """The warnings and notes from loading."""
        return self._diagnostics

    @property
    def name(self) -> str:
        return self._path.stem if self._path else "formula"

    @property
    def files(self) -> tuple[str, ...]:
        """Its layers, the bot last."""
        return tuple(file.file for file in self._program.files)

    def session(
        self,
        seed: int = 0,
        *,
        player: str | None = None,
        statistics: Statistics | None = None,
        opponent_ranges: Mapping[int, Any] | None = None,
        plugins: Mapping[str, Plugin] | None = None,
        on_warning: WarningHandler | None = None,
    ) -> Session:
        """One player at one table. See `Session` for the arguments."""
        return Session(
            self,
            seed,
            player=player,
            statistics=statistics,
            opponent_ranges=opponent_ranges,
            plugins=plugins,
            on_warning=on_warning,
        )

    def _neighbour(self, file_name: str) -> "Strategy":
        """Another formula of this one's folder, on the same libraries, for `loadformula$`."""
        if file_name not in self._neighbours:
            if self._path is None:
                raise FileError("only a formula that was loaded from a file can load another")
            path = self._path.parent / file_name
            real = Path(os.path.realpath(path))  # `resolve` raises on a loop of links
            inside = real.parent == self._path.parent.resolve() and os.path.isfile(real)  # noqa: PTH113
            if not inside or real.suffix.lower() not in FORMULA_SUFFIXES:
                raise FileError(
                    f"`{file_name}` is not an .ohf or .oppl file in the formula's folder"
                )
            layers = (*self._program.files[:-1], read_formula(path))
            neighbour = self._neighbours[file_name] = Strategy(layers, path, lenient=self._lenient)
            neighbour._neighbours = self._neighbours
        return self._neighbours[file_name]

    def __reduce__(self) -> tuple[Any, ...]:
        # Worker processes get the text, so all play one version whatever happens to the files.
        texts = [(file.source.text, file.file) for file in self._program.files]
        return _from_texts, (tuple(texts), self._path, self._lenient)

    def __repr__(self) -> str:
        return f"<Strategy {self.name}>"


def program_of(strategy: Strategy) -> Program:
    """For the tools that look inside a formula."""
    return strategy._program


def load(path: StrPath, libraries: Iterable[StrPath] = (), *, lenient: bool = False) -> Strategy:
    """A formula file, or one of the shipped strategies by name, on top of `libraries`.

    A library may be a folder, whose formula files load in the order of their names.
    With `lenient`, a function that has an error reads 0, and the error becomes a warning.
    """
    files = read_layers(path, libraries)
    return Strategy(files, Path(files[-1].file).absolute(), lenient=lenient)


def loads(text: str, libraries: Iterable[StrPath] = (), *, lenient: bool = False) -> Strategy:
    """As `load`, from a formula's text. A library of more than one line is text too."""
    layers: list[FormulaFile] = []
    for library in [libraries] if isinstance(libraries, str) else libraries:
        if isinstance(library, str) and "\n" in library:
            layers.append(parse_formula(library, f"library {len(layers) + 1}"))
        else:
            layers += map(read_formula, _paths([library]))
    return Strategy([*layers, parse_formula(text, "formula")], lenient=lenient)


def evaluate(
    expression: str, state: GameState, given: Mapping[str, float] | None = None, *, seed: int = 0
) -> float:
    """The value of an expression of built-in and OpenPPL symbols."""
    return no_formula().session(seed).evaluate(expression, state, given)


@cache
def no_formula() -> Strategy:
    return Strategy(())


def layer_paths(path: StrPath, libraries: Iterable[StrPath] = ()) -> list[StrPath]:
    """The files of a bot, later ones winning: `libraries`, the custom library, the bot."""
    bot = _formula_path(path)
    custom = Path(bot).parent / CUSTOM_LIBRARY
    # A link could lead a stranger's formula out of its folder.
    has_custom = custom.is_file() and not custom.is_symlink() and Path(bot).name != CUSTOM_LIBRARY
    return [*_paths(libraries), *([custom] if has_custom else []), bot]


def read_layers(path: StrPath, libraries: Iterable[StrPath] = ()) -> list[FormulaFile]:
    return [read_formula(layer) for layer in layer_paths(path, libraries)]


def shipped_strategies() -> dict[str, Path]:
    return {path.stem: path for path in sorted(shipped_folder("formulas").glob("*.ohf"))}


def _paths(libraries: Iterable[StrPath]) -> list[StrPath]:
    if isinstance(libraries, str):
        libraries = [libraries]
    paths: list[StrPath] = []
    for path in libraries:
        if not os.path.isdir(path):  # noqa: PTH112
            paths.append(_formula_path(path))
        elif inside := [f for f in Path(path).iterdir() if f.suffix.lower() in FORMULA_SUFFIXES]:
            paths += sorted(inside, key=lambda file: file.name.lower())
        else:
            raise FileError(f"{os.fspath(path)}: the folder has no .ohf or .oppl file")
    return paths


def _formula_path(path: StrPath) -> StrPath:
    if not os.fspath(path):
        raise FileError("the formula's file name is empty")
    return path if os.path.exists(path) else shipped_strategies().get(os.fspath(path), path)  # noqa: PTH110


def _forgiven(finding: Diagnostic) -> Diagnostic:
    if finding.severity != "error":
        return finding
    return finding._replace(severity="warning", message=f"{finding.message}; its section reads 0")


def _from_texts(texts: Iterable[tuple[str, str]], path: Path | None, lenient: bool) -> Strategy:
    return Strategy([parse_formula(text, file) for text, file in texts], path, lenient=lenient)
