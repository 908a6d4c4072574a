"""Reading users' files as they save them, and writing without losing anything."""

import codecs
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ohscript.errors import FileError, LimitError, did_you_mean

StrPath = str | os.PathLike[str]
MEGABYTE = 1 << 20

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def encoding_of(data: bytes) -> str:
    """The encoding of a file, from all or the start of it. A byte-order mark stays in the text."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if len(data) >= 2 and (data[0] == 0) != (data[1] == 0):
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(data)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def plain_lines(text: str) -> str:
    """`text` without a byte-order mark, and with every line end as LF."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: StrPath, limit: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise LimitError(f"{os.fspath(path)} is larger than the limit of {limit // MEGABYTE} MB")
    return data


def read_text(path: StrPath, limit: int) -> str:
    data = read_bytes(path, limit)
    return plain_lines(data.decode(encoding_of(data), errors="replace"))


def unreadable(path: StrPath, error: OSError) -> FileError:
    """Why a file did not open, in a user's words."""
    file = Path(path)
    if isinstance(error, FileNotFoundError):
        try:
            neighbours = [entry.name for entry in file.parent.iterdir()]
        except OSError:
            neighbours = []
        return FileError(f"{file}: no such file{did_you_mean(file.name, neighbours)}")
    reason = "it is a folder" if os.path.isdir(file) else error.strerror  # noqa: PTH112
    return FileError(f"{file}: cannot be read: {reason}")


@contextmanager
def replacing(path: StrPath, inputs: Iterable[StrPath] = ()) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole, and never that of an input."""
    target = Path(path).resolve()
    if target.exists() and any(Path(name).exists() and target.samefile(name) for name in inputs):
        raise FileError(f"{os.fspath(path)} is also an input; choose another name for the output")
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("wb") as file:
            yield file
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"{os.fspath(path)}: cannot be written: {error.strerror}") from None
    finally:
        if draft.exists():
            draft.unlink()


def cache_folder() -> Path:
    """Where ohscript keeps what it can rebuild. The folder may be missing or read-only."""
    if chosen := os.environ.get("OHSCRIPT_CACHE_DIR"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("ohscript", appauthor=False)


def shipped_folder(name: str) -> Path:
    """`formulas`, `tablemaps` or `examples`: inside an installed package, beside a checkout's."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
