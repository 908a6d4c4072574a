"""Which files make up a bot, and which of their faults keep it from loading."""

import os
from collections.abc import Iterable
from pathlib import Path

from ohscript.errors import Diagnostic, FileError
from ohscript.files import StrPath, shipped_folder
from ohscript.language import FormulaFile, read_formula
from ohscript.runtime.program import Program

CUSTOM_LIBRARY = "custom_function_library.ohf"
FORMULA_SUFFIXES = (".ohf", ".oppl")


def layer_paths(path: StrPath, libraries: Iterable[StrPath] = ()) -> list[StrPath]:
    """The files of a bot, later ones winning: `libraries`, the custom library, the bot."""
    bot = _formula_path(path)
    custom = Path(bot).parent / CUSTOM_LIBRARY
    # A link could lead a stranger's formula out of its folder.
    has_custom = custom.is_file() and not custom.is_symlink() and Path(bot).name != CUSTOM_LIBRARY
    return [*library_paths(libraries), *([custom] if has_custom else []), bot]


def read_layers(path: StrPath, libraries: Iterable[StrPath] = ()) -> list[FormulaFile]:
    return [read_formula(layer) for layer in layer_paths(path, libraries)]


def shipped_strategies() -> dict[str, Path]:
    return {path.stem: path for path in sorted(shipped_folder("formulas").glob("*.ohf"))}


def library_paths(libraries: Iterable[StrPath]) -> list[StrPath]:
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


def load_findings(program: Program, *, lenient: bool) -> tuple[Diagnostic, ...]:
    """What loading reports. With `lenient`, an error inside a section becomes a warning."""
    if lenient and all(file.sections for file in program.files):
        return tuple(map(_forgiven, program.diagnostics))
    return program.diagnostics


def neighbour_path(formula: Path, file_name: str) -> Path:
    """The file that `loadformula$` names, which must be in the formula's own folder."""
    path = formula.parent / file_name
    real = Path(os.path.realpath(path))  # `resolve` raises on a loop of links
    inside = real.parent == formula.parent.resolve() and os.path.isfile(real)  # noqa: PTH113
    if not inside or real.suffix.lower() not in FORMULA_SUFFIXES:
        raise FileError(f"`{file_name}` is not an .ohf or .oppl file in the formula's folder")
    return path
