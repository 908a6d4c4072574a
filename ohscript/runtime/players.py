"""Tells a bot from a library. A library loads without error, but would fold every hand."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from ohscript.errors import Error
from ohscript.files import read_text
from ohscript.language import FormulaFile, Section, parse_formula
from ohscript.language.reader import MAX_FILE_SIZE
from ohscript.runtime import standard
from ohscript.runtime.layers import formulas_in, is_formula_inside
from ohscript.runtime.program import Program
from ohscript.symbols import registry

_PLAYING = frozenset(
    {
        *standard.STREET_FUNCTIONS.values(),
        *standard.FALLBACKS.values(),
        *standard.ACTION_FUNCTIONS,
        standard.SELECT_FORMULA,
    }
)


def require_player(program: Program) -> None:
    """Raises unless one of the program's files has a street or action function."""
    if _plays(program.definitions.values()):
        return
    library = program.files[-1]
    advice = "add one, such as `##f$preflop##`, or load it with --library beneath a bot"
    if caller := _caller_beside(library):
        name, command = Path(caller.file).name, _files_to_play(caller, library)
        advice = f"{name} beside it calls it, so play {command}"
    raise Error(f"{library.file} is not a player, as it has no street or action function: {advice}")


def _files_to_play(caller: FormulaFile, library: FormulaFile) -> str:
    if _has_library_line(caller, library):
        return f'"{caller.file}"'
    # OpenHoldem's DefaultBot.ohf has empty sections for its bots to replace, so it goes beneath.
    if _placeholders(caller) & library.definitions.keys():
        return f'"{library.file}" --library "{caller.file}"'
    return f'"{caller.file}" --library "{library.file}"'


def _placeholders(file: FormulaFile) -> set[str]:
    """The sections that the file reads but leaves empty."""
    empty = {name for name, section in file.definitions.items() if not section.code.strip()}
    return empty & _names_read(file)


def _names_read(file: FormulaFile) -> set[str]:
    return {name for section in file.sections for name in section.reads}


def _plays(sections: Iterable[Section]) -> bool:
    return any(section.role in _PLAYING for section in sections)


def _caller_beside(library: FormulaFile) -> FormulaFile | None:
    """The player in the library's folder that names it, or else needs most of its sections."""
    path = Path(library.file)
    if not path.is_file():
        return None
    offered = library.definitions.keys() - registry.symbols().keys() - standard.DEFAULTS.keys()
    callers: list[tuple[bool, int, FormulaFile]] = []
    for other in formulas_in(path.parent):
        if other.name == path.name or not is_formula_inside(path.parent, other):
            continue
        with suppress(Error):
            text = read_text(other, MAX_FILE_SIZE)
            # Parsing a whole folder of bots is slow, so look at the words first.
            if path.name not in text and offered.isdisjoint(re.findall(r"[\w$]+", text)):
                continue
            file = parse_formula(text, str(other))
            lacking = (_names_read(file) - file.definitions.keys()) | _placeholders(file)
            needed = len(lacking & offered)
            is_named = _has_library_line(file, library)
            if (is_named or needed) and _plays(file.sections):
                callers.append((is_named, needed, file))
    return max(callers, key=lambda caller: caller[:2])[2] if callers else None


def _has_library_line(bot: FormulaFile, library: FormulaFile) -> bool:
    name = PureWindowsPath(Path(library.file).name)
    return any(PureWindowsPath(line.name) == name for line in bot.library_lines)
