"""A folder to start from: a shipped strategy, its spot tests and a sample history."""

import os
from pathlib import Path

from ohscript.authoring.spot_tests.run import spots_file_of
from ohscript.errors import FileError
from ohscript.files import read_bytes, replacing, shipped_folder
from ohscript.language.reader import MAX_FILE_SIZE
from ohscript.runtime.layers import shipped_strategies

STARTER = "starter"
BOT = "bot.ohf"
HISTORY = "session.txt"

_SPOTS = """\
# Spot tests for bot.ohf, one a line. `ohscript test bot.ohf` runs these, and the ones in its
# `// spot:` comments. After => comes fold, check, call, raise, raise 3 (big blinds), all-in,
# or an expression and its value.
AhKh on Qh7h2c => HaveNutFlushDraw = true
"""


def start_folder(folder: Path, strategy: str = STARTER) -> list[Path]:
    """Writes all of the files, or none if any is there already."""
    formula = shipped_strategies()[strategy]
    spots = _SPOTS.encode()
    if spots_file_of(formula).exists():
        spots += read_bytes(spots_file_of(formula), MAX_FILE_SIZE)
    contents = {
        folder / BOT: read_bytes(formula, MAX_FILE_SIZE),
        spots_file_of(folder / BOT): spots,
        folder / HISTORY: read_bytes(shipped_folder("examples") / HISTORY, MAX_FILE_SIZE),
    }
    if taken := next(filter(os.path.lexists, contents), None):
        raise FileError(f"{taken} exists already, and nothing was written: name a new folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"{folder}: the folder cannot be made: {error.strerror}") from None
    for path, data in contents.items():
        with replacing(path) as file:
            file.write(data)
    return list(contents)
