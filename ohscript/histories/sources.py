"""Where history text comes from: files, folders, zip and gzip files, and standard input."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from ohscript.errors import FileError
from ohscript.files import StrPath, encoding_of, matching, unreadable

STANDARD_INPUT = "-"
_CHUNK = 1 << 18
_MOST_NESTED = 3
_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"


class Text(NamedTuple):
    """One file's text, in pieces. Lines end in LF, and no-break spaces are spaces."""

    file: str
    chunks: Iterator[str]
    named: bool = True  # asked for by name, not met in a folder or an archive


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("cp1252", "replace"), error.end


# A file can be plain ASCII for megabytes before its first accent shows the encoding.
codecs.register_error("ohscript-cp1252", _as_cp1252)


def plain(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:  # PartyPoker puts one between hands
        text = text.replace("\0", "")
    if not text.isascii():
        text = text.replace("\ufeff", "").replace("\xa0", " ").replace("\u202f", " ")
    return text


class Sources:
    """The texts of some paths, and how far through their bytes the reading is."""

    def __init__(self, paths: Iterable[StrPath]) -> None:
        names = matching(*(os.fspath(path) for path in paths))
        self._files = [found for name in names for found in _files_of(name)]
        self.total_bytes = sum(size for _, size, _ in self._files)  # standard input counts as 0
        self._finished_bytes = 0
        self._open: IO[bytes] | None = None

    @property
    def files(self) -> list[str]:
        return [name for name, _, _ in self._files if name != STANDARD_INPUT]

    @property
    def bytes_read(self) -> int:
        file = self._open
        within = file.tell() if file and not file.closed and file.seekable() else 0
        return self._finished_bytes + within

    def __iter__(self) -> Iterator[Text]:
        self._finished_bytes = 0
        for name, size, named in self._files:
            if name == STANDARD_INPUT:
                yield from _unpack(sys.stdin.buffer, "standard input", named, 0)
                continue
            try:
                self._open = Path(name).open("rb")  # noqa: SIM115
            except OSError as error:
                if named:
                    raise unreadable(name, error) from None
                yield _failure(name, f"cannot be read: {error.strerror}", named)
            else:
                with self._open:
                    yield from _unpack(self._open, name, named, 0)
            self._finished_bytes += size


def _files_of(name: str) -> Iterator[tuple[str, int, bool]]:
    """Each file's name and size, and whether it was asked for by name."""
    path = Path(name)
    if name == STANDARD_INPUT:
        yield name, 0, True
        return
    try:
        if not path.is_dir():
            yield name, path.stat().st_size, True
            return
    except OSError as error:
        raise unreadable(name, error) from None

    def refuse(error: OSError) -> None:
        raise FileError(f"{error.filename}: cannot be read: {error.strerror}")

    found = False
    for folder, folders, files in os.walk(name, onerror=refuse):
        folders[:] = sorted(entry for entry in folders if not _is_hidden(entry))
        for file in sorted(Path(folder, entry) for entry in files if not _is_hidden(entry)):
            if file.is_file():
                found = True
                yield str(file), file.stat().st_size, False
    if not found:
        raise FileError(f"{name}: the folder has no files")


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__MACOSX")) and name not in (".", "..")


class _Resumed(io.RawIOBase):
    """A stream whose first bytes have been looked at."""

    def __init__(self, start: bytes, rest: IO[bytes]) -> None:
        self._start, self._rest = start, rest

    def read(self, size: int = -1) -> bytes:
        data, self._start = self._start[:size], self._start[size:]
        return data or self._rest.read(size)


def _damage() -> tuple[type[Exception], ...]:
    """What reading an archive can raise. A password is a RuntimeError."""
    import lzma
    import zipfile
    import zlib

    return (
        OSError,
        EOFError,
        ValueError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
    )


def _unpack(stream: IO[bytes], name: str, named: bool, depth: int) -> Iterator[Text]:
    try:
        start = stream.read(len(_ZIP))
        rest = _Resumed(start, stream)
        if not start.startswith((_ZIP, _GZIP)):
            # Unlike `read`, `read1` hands over what it has before it meets damage.
            yield Text(name, _decoded(start, getattr(stream, "read1", stream.read)), named)
        elif depth == _MOST_NESTED:
            yield _failure(name, f"archives are nested more than {_MOST_NESTED} deep", named)
        elif start == _ZIP and depth == 0 and stream.seekable():
            yield from _members(stream, name, depth)
        elif start == _ZIP:
            yield from _spooled_members(rest.read, name, depth)
        else:
            import gzip

            with gzip.open(rest) as inner:
                yield from _unpack(inner, name, named, depth + 1)  # type: ignore[arg-type]
    except _damage() as error:
        yield _failure(name, f"cannot be read: {error}", named)


def _spooled_members(read: Callable[[int], bytes], name: str, depth: int) -> Iterator[Text]:
    """A zip's directory is at its end, so one that arrives as a stream is first kept on disk."""
    import tempfile

    with tempfile.TemporaryFile() as copy:
        for data in iter(partial(read, _CHUNK), b""):
            if copy.write(data) and copy.tell() > 1 << 30:
                raise ValueError("a zip file over 1 GB must be given by its own name")
        yield from _members(copy, name, depth)


def _members(stream: IO[bytes], name: str, depth: int) -> Iterator[Text]:
    """Members are read where they lie: their names never reach the file system."""
    import zipfile

    with zipfile.ZipFile(stream) as archive:
        for member in archive.infolist():
            if member.is_dir() or any(map(_is_hidden, member.filename.split("/"))):
                continue
            inner_name = f"{name}/{member.filename}"
            # The other methods unpack a whole block at once, however large it turns out.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                yield _failure(inner_name, "is not packed with deflate: unpack it first", False)
            elif member.flag_bits & 1:
                yield _failure(inner_name, "needs a password: unpack it first", False)
            else:
                with archive.open(member) as inner:
                    yield from _unpack(inner, inner_name, False, depth + 1)


def _failure(name: str, reason: str, named: bool) -> Text:
    def fail() -> Iterator[str]:
        yield ""
        raise FileError(reason)

    return Text(name, fail(), named)


def _decoded(start: bytes, read: Callable[[int], bytes]) -> Iterator[str]:
    encoding = encoding_of(start)
    if encoding.startswith("utf-16") and (0 in start[2:] or start[0] >= 0xFE):
        decoder = codecs.getincrementaldecoder(encoding)("replace")
    else:
        decoder = codecs.getincrementaldecoder("utf-8")("ohscript-cp1252")
    lines = io.IncrementalNewlineDecoder(decoder, translate=True)
    try:
        while data := start + read(_CHUNK):
            start = b""
            yield plain(lines.decode(data))
    except _damage() as error:
        raise FileError(f"cannot be read to its end: {error}") from None
    yield plain(lines.decode(b"", final=True))
