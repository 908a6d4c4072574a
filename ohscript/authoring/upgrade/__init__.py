"""Rewrites an old formula file in today's dialect, so that it plays as before.

The result is a list of small edits to the text, so comments and layout stay as they are.
"""

import os
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ohscript import files
from ohscript.authoring.upgrade.bodies import body_edits
from ohscript.authoring.upgrade.layout import layout_edits, new_names
from ohscript.errors import Diagnostic, FileError, FormulaError
from ohscript.language import FormulaFile, parse_formula
from ohscript.language.edits import Edit, edited, with_saved_line_ends
from ohscript.language.reader import MAX_FILE_SIZE
from ohscript.runtime.layers import read_layers
from ohscript.runtime.load_findings import load_findings
from ohscript.runtime.program import Program


class Upgrade(NamedTuple):
    """`before` and `after` are the file's bytes, in its own encoding and with its line ends."""

    path: Path
    before: bytes
    after: bytes
    old: FormulaFile
    new: FormulaFile
    edits: tuple[Edit, ...]
    errors: tuple[Diagnostic, ...]  # errors that the old file has too, such as typos

    def write(self) -> Path:
        """Replace the file, and return the backup of the old one. No backup is overwritten."""
        if files.read_bytes(self.path, MAX_FILE_SIZE) != self.before:
            raise FileError(f"{self.path} changed while it was being upgraded; try again")
        names = (f"{self.path.name}.bak{number if number > 1 else ''}" for number in count(1))
        backup = next(path for path in map(self.path.with_name, names) if not os.path.lexists(path))
        # The backup is finished before the file is replaced. A read-only file gets no backup.
        with files.replacing(self.path) as new, files.replacing(backup) as old:
            # Set before anything is written, so that a private bot is never readable by others.
            for draft in (new, old):
                shutil.copymode(self.path, draft.name)
            new.write(self.after)
            new.flush()
            old.write(self.before)
        return backup


def upgrade(path: files.StrPath, libraries: Iterable[files.StrPath] = ()) -> Upgrade:
    *below, bot = read_layers(path, libraries)
    before = files.read_bytes(bot.file, MAX_FILE_SIZE)
    encoding, keep = files.lossless_codec(before)
    try:
        saved = before.decode(encoding, keep)
    except UnicodeDecodeError:
        raise FileError(f"{bot.file} is cut off in the middle of a character") from None
    old = parse_formula(saved, bot.file)
    if not old.sections and not old.library_lines:
        raise FormulaError(old.diagnostics)
    # Only reading the layers finds the errors in its library lines.
    old = old._replace(diagnostics=bot.diagnostics)
    program = Program([*below, old])
    edits = upgrade_edits(program, old)
    after = edited(saved, with_saved_line_ends(edits, saved, old.source))
    errors = tuple(found for found in load_findings(program) if found.severity == "error")
    new = parse_formula(after)
    return Upgrade(Path(bot.file), before, after.encode(encoding, keep), old, new, edits, errors)


def upgrade_edits(program: Program, file: FormulaFile) -> tuple[Edit, ...]:
    """The edits for one of a program's files, in the order of its text."""
    renamed = new_names(program, file)
    edits = [*layout_edits(file, renamed), *body_edits(program, file, renamed)]
    changes = (edit for edit in edits if file.source.text[edit.start : edit.end] != edit.text)
    return tuple(sorted(changes, key=lambda edit: (edit.start, edit.end)))
