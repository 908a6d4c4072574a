"""Reading users' files as they save them, and writing without losing anything."""

import codecs
import errno
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ohscript.errors import FileError, LimitError, did_you_mean

StrPath = str | os.PathLike[str]
MEGABYTE = 1 << 20

# A run reads such files without their being named: for `loadformula$`, or beside an ACPC log.
_READ_UNNAMED = (".ohf", ".oppl", ".spots", ".game")
_STANDARD_INPUT = 0
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251")


def encoding_of(data: bytes) -> str:
    """The encoding of a text, from all or a part of it."""
    # Loading chardet and its models takes 85 ms, which would add a third to `ohscript decide`.
    if data.isascii() and b"\0" not in data:
        return "utf-8"
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=_ENCODINGS, compat_names=False
    )
    return found["encoding"] or "utf-8"


def lossless_codec(data: bytes) -> tuple[str, str]:
    """An encoding and an error handler that write back every byte, a byte-order mark too."""
    encoding = encoding_of(data).removesuffix("-sig")
    if encoding == "utf-16":
        encoding += "-be" if data.startswith(codecs.BOM_UTF16_BE) else "-le"
    return encoding, "surrogatepass" if encoding.startswith("utf-16") else "surrogateescape"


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
    return text_of(read_bytes(path, limit))


def text_of(data: bytes) -> str:
    return plain_lines(data.decode(encoding_of(data), errors="replace"))


def matching(*names: str) -> list[str]:
    """The names, with wildcards expanded: the Windows shells leave that to the program."""
    found: list[str] = []
    for name in names:
        path, matches = Path(name), []
        if {"*", "?"} & set(path.name) and not os.path.lexists(name):
            matches = sorted(map(str, path.parent.glob(re.sub(r"\*+", "*", path.name))))
        found += matches or [name]
    return found


def unreadable(path: StrPath, error: OSError) -> FileError:
    """Why a file did not open, in a user's words."""
    file = Path(path)
    # To Windows, a wildcard that matched nothing is an invalid name.
    if error.errno in (errno.ENOENT, errno.EINVAL):
        try:
            neighbours = sorted(entry.name for entry in file.parent.iterdir())
        except OSError:
            neighbours = []
        # Windows hides the endings of names.
        whole = next((name for name in neighbours if name.rpartition(".")[0] == file.name), None)
        hint = f"; did you mean `{whole}`?" if whole else did_you_mean(file.name, neighbours)
        return FileError(f"{file}: no such file{hint}")
    reason = "it is a folder" if os.path.isdir(file) else error.strerror  # noqa: PTH112
    return FileError(f"{file}: cannot be read: {reason}")


@contextmanager
def output_file(path: StrPath | None, inputs: Iterable[StrPath]) -> Iterator[BinaryIO | None]:
    """As `replacing`, for a page or a history that may be asked for."""
    if path is None:
        yield None
        return
    with replacing(path, inputs) as file:
        if Path(path).suffix.lower() in _READ_UNNAMED and os.path.lexists(path):
            raise FileError(
                f"{os.fspath(path)} may be an input; choose another name for the output"
            )
        yield file


@contextmanager
def replacing(path: StrPath, inputs: Iterable[StrPath] = ()) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole, and never that of an input."""
    try:
        status = _status(path)
        # A pipe or a device, such as /dev/stdout, can only be written to, never replaced.
        is_stream = status and not stat.S_ISREG(status.st_mode)
        if status and not is_stream and _is_among(path, status, inputs):
            raise FileError(
                f"{os.fspath(path)} is also an input; choose another name for the output"
            )
        with Path(path).open("wb") if is_stream else _draft_of(Path(path), status) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        reason = "it is a folder" if os.path.isdir(path) else error.strerror  # noqa: PTH112
        raise FileError(f"{os.fspath(path)}: cannot be written: {reason}") from None


def _is_among(path: StrPath, file: os.stat_result, inputs: Iterable[StrPath]) -> bool:
    sources: list[StrPath | int] = [*inputs, _STANDARD_INPUT]
    for source in sources:
        with suppress(OSError):
            other = os.stat(source)  # noqa: PTH116
            if file.st_ino and other.st_ino:
                same = os.path.samestat(file, other)
            # Some network drives on Windows give every file the inode 0.
            elif isinstance(source, int):
                same = (file.st_size, file.st_mtime_ns) == (other.st_size, other.st_mtime_ns)
            else:
                same = Path(path).resolve() == Path(source).resolve()
            if same:
                return True
    return False


def _status(path: StrPath) -> os.stat_result | None:
    try:
        return Path(path).stat()
    except FileNotFoundError:
        return None


@contextmanager
def _draft_of(path: Path, old: os.stat_result | None) -> Iterator[BinaryIO]:
    if old and not old.st_mode & stat.S_IWUSR:
        raise PermissionError(errno.EACCES, "it is read-only")
    target = path.resolve()
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
        if old:
            draft.chmod(old.st_mode)
        draft.replace(target)
    finally:
        with suppress(OSError):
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
