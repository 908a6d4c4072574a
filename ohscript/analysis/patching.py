"""A changed copy of a formula: to play before it is saved, and to write beside the original.

Edits count offsets in the text of the formula's own file, the last of its layers, as it was loaded.
"""

from collections.abc import Iterable
from pathlib import Path

from ohscript import files
from ohscript.errors import FileError
from ohscript.language import FormulaFile, parse_formula
from ohscript.language.edits import Edit, edited, with_saved_line_ends
from ohscript.language.reader import MAX_FILE_SIZE
from ohscript.runtime.layers import custom_library
from ohscript.runtime.program import Program
from ohscript.runtime.strategy import Strategy


def own_file(strategy: Strategy) -> FormulaFile:
    return strategy.program.files[-1]


def added_sections(program: Program, sections: Iterable[str]) -> list[Edit]:
    """Puts sections, each with its header, at the end of the file."""
    text = program.files[-1].source.text.rstrip("\x1a")  # DOS's mark for the end stays last
    added = "".join(f"\n{section}\n" for section in sections)
    new_line = "" if text.endswith("\n") else "\n"
    return [Edit(len(text), len(text), new_line + added)] if added else []


def patched(strategy: Strategy, edits: Iterable[Edit]) -> Strategy:
    """The strategy after the edits, on the same libraries."""
    *libraries, own = strategy.program.files
    changed = parse_formula(edited(own.source.text, _in_order(edits)), own.file)
    return Strategy([*libraries, changed], strategy.path, lenient=strategy.program.lenient)


def patched_bytes(strategy: Strategy, edits: Iterable[Edit]) -> bytes:
    """The changed file, in the encoding and with the line ends of the original."""
    own, edits = own_file(strategy), _in_order(edits)
    if strategy.path is None:
        return edited(own.source.text, edits).encode()
    before = files.read_bytes(strategy.path, MAX_FILE_SIZE)
    if files.text_of(before) != own.source.text:
        raise FileError(f"{own.file} has changed since it was loaded, so no copy is written")
    encoding, keep = files.lossless_codec(before)
    try:
        saved = before.decode(encoding, keep)
    except UnicodeDecodeError:
        raise FileError(f"{own.file} is cut off in the middle of a character") from None
    return edited(saved, with_saved_line_ends(edits, saved, own.source)).encode(encoding, keep)


def check_copy(strategy: Strategy, path: files.StrPath) -> None:
    """A formula that is there may hold work, so none is replaced."""
    if Path(path).exists():
        raise FileError(f"{path} already exists; choose another name for the copy, or remove it")
    if not Path(path).parent.is_dir():
        raise FileError(f"{path}: cannot be written: there is no such folder")
    # A formula finds its parts, its custom library and `loadformula$`'s files by its folder.
    if strategy.path is None or Path(path).resolve().parent == strategy.path.resolve().parent:
        return
    loads_others = any(name.startswith("loadformula$") for name in strategy.program.mentioned)
    if own_file(strategy).library_lines or custom_library(strategy.path) or loads_others:
        raise FileError(
            f"{path}: {own_file(strategy).file} loads files beside it, "
            "so its copy must be in the same folder"
        )


def write_copy(strategy: Strategy, edits: Iterable[Edit], path: files.StrPath) -> None:
    check_copy(strategy, path)
    with files.replacing(path) as file:
        file.write(patched_bytes(strategy, edits))


def _in_order(edits: Iterable[Edit]) -> list[Edit]:
    """Insertions at one place keep the order in which they are given."""
    return sorted(edits, key=lambda edit: (edit.start, edit.end))
