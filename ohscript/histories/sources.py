"""Where history text comes from: files, folders, archives and standard input."""

import codecs
import io
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from ohscript.errors import FileError
from ohscript.files import MEGABYTE, StrPath, encoding_of, matching, unreadable

STANDARD_INPUT = "-"
_CHUNK = 1 << 18
_MOST_NESTED = 3
_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"
_TAR, _TAR_MARK_AT = b"ustar", 257
_START = 512  # enough of a file to tell an archive by
_NOT_UNPACKED = {b"BZh9": "bzip2", b"\xfd7zXZ": "xz", b"7z\xbc\xaf": "7-Zip", b"Rar!\x1a": "RAR"}


class Text(NamedTuple):
    """One file's text, in pieces. Lines end in LF, and no-break spaces are spaces."""

    file: str
    chunks: Iterator[str]
    named: bool = True  # asked for by name, not met in a folder or an archive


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
    visited = set()  # links can lead to a folder twice, or round in a circle
    for folder, folders, files in os.walk(name, onerror=refuse, followlinks=True):
        if (real := Path(folder).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(entry for entry in folders if not _is_hidden(entry))
        for file in sorted(Path(folder, entry) for entry in files if not _is_hidden(entry)):
            if file.is_file():
                found = True
                yield str(file), file.stat().st_size, False
            elif not file.exists():  # a link to nothing, which is reported when it is opened
                yield str(file), 0, False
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
        # Unlike `read`, `read1` hands over what it has before it meets damage.
        return data or getattr(self._rest, "read1", self._rest.read)(size)


def _damage() -> tuple[type[Exception], ...]:
    """What reading an archive can raise. A password is a RuntimeError."""
    import lzma
    import tarfile
    import zipfile
    import zlib

    return (
        OSError,
        EOFError,
        ValueError,
        RuntimeError,
        tarfile.TarError,
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
    )


def _unpack(stream: IO[bytes], name: str, named: bool, depth: int) -> Iterator[Text]:
    try:
        start = stream.read(_START)
        rest = _Resumed(start, stream)
        is_tar = start.startswith(_TAR, _TAR_MARK_AT)
        if packer := next((by for mark, by in _NOT_UNPACKED.items() if start.startswith(mark)), ""):
            yield _failure(name, f"is packed with {packer}: unpack it first", named)
        elif not (is_tar or start.startswith((_ZIP, _GZIP))):
            yield Text(name, _decoded(rest), named)
        elif depth == _MOST_NESTED:
            yield _failure(name, f"archives are nested more than {_MOST_NESTED} deep", named)
        elif is_tar:
            yield from _tar_members(rest, name, depth)
        elif start.startswith(_ZIP) and depth == 0 and stream.seekable():
            yield from _zip_members(stream, name, depth)
        elif start.startswith(_ZIP):
            yield from _spooled_members(rest, name, depth)
        else:
            import gzip

            with gzip.open(rest) as inner:
                yield from _unpack(inner, name, named, depth + 1)  # type: ignore[arg-type]
    except _damage() as error:
        yield _failure(name, f"cannot be read: {error}", named)


def _spooled_members(stream: _Resumed, name: str, depth: int) -> Iterator[Text]:
    """A zip's directory is at its end, so one that arrives as a stream is first kept on disk."""
    import tempfile

    with tempfile.TemporaryFile() as copy:
        while data := stream.read(_CHUNK):
            if copy.write(data) and copy.tell() > 1 << 30:
                raise ValueError("a zip file over 1 GB must be given by its own name")
        yield from _zip_members(copy, name, depth)


def _zip_members(stream: IO[bytes], name: str, depth: int) -> Iterator[Text]:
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


def _tar_members(stream: _Resumed, name: str, depth: int) -> Iterator[Text]:
    """As in a zip file, nothing is written to disk. Links only repeat members, and are left."""
    import tarfile

    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for member in archive:
            hidden = any(map(_is_hidden, member.name.split("/")))
            if member.isfile() and not hidden and (inner := archive.extractfile(member)):
                inner_name = f"{name}/{member.name.removeprefix('./')}"
                yield from _unpack(inner, inner_name, False, depth + 1)
        # tarfile takes a damaged or cut-off member header for the archive's end.
        if archive.fileobj.read(_START) != bytes(_START):
            raise ValueError("the archive is cut off or damaged")


def _failure(name: str, reason: str, named: bool) -> Text:
    def fail() -> Iterator[str]:
        yield ""
        raise FileError(reason)

    return Text(name, fail(), named)


def _decoded(stream: _Resumed) -> Iterator[str]:
    """A file can be ASCII for megabytes, so the first piece that is not gives the encoding."""
    decoder = None
    for data in _pieces(stream):
        if decoder is None:
            encoding = encoding_of(data)
            if data.isascii() and not encoding.startswith("utf-16"):
                yield plain(data.decode("ascii"))
                continue
            characters = codecs.getincrementaldecoder(encoding)("replace")
            decoder = io.IncrementalNewlineDecoder(characters, translate=True)
        yield plain(decoder.decode(data))
    if decoder:
        yield plain(decoder.decode(b"", final=True))


def _pieces(stream: _Resumed) -> Iterator[bytes]:
    """Large pieces that end with a line if they can, and so not within a character or a CRLF."""
    held = b""
    try:
        while data := stream.read(_CHUNK):
            held += data
            end = len(held) if len(held) > MEGABYTE else held.rfind(b"\n") + 1
            if end and len(held) >= _CHUNK:
                yield held[:end]
                held = held[end:]
    except _damage() as error:
        yield held
        raise FileError(f"cannot be read to its end: {error}") from None
    yield held
