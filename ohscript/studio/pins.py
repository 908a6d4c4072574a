"""A formula's pinned expressions, kept in the user's data folder.

The browser's own storage will not do: it belongs to one port, and each tab would hold a copy.
"""

import hashlib
import os
import threading
from pathlib import Path

from platformdirs import user_data_path

from ohscript import files
from ohscript.errors import FileError


class Pins:
    """One expression a line. Each change starts from the file, which other studios may share."""

    def __init__(self, formula: files.StrPath) -> None:
        folder = os.environ.get("OHSCRIPT_DATA_DIR") or user_data_path("ohscript", appauthor=False)
        name = hashlib.sha256(os.fsencode(Path(formula).resolve())).hexdigest()[:16]
        self._file = Path(folder, "pins", f"{name}.txt")
        self._lock = threading.Lock()

    def read(self) -> list[str]:
        if not self._file.exists():
            return []
        return files.read_text(self._file, files.MEGABYTE).splitlines()

    def change(self, text: str, *, pinned: bool) -> None:
        text = " ".join(text.split())
        with self._lock:
            pins = self.read()
            if not text or (text in pins) == pinned:
                return
            pins = [*pins, text] if pinned else [pin for pin in pins if pin != text]
            try:
                self._file.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                message = f"pins cannot be kept in {self._file.parent}: {error.strerror}"
                raise FileError(f"{message}; set OHSCRIPT_DATA_DIR to another folder") from None
            with files.replacing(self._file) as file:
                file.write("\n".join(pins).encode(errors="replace"))
