"""Parsed bodies, kept in memory and in the user's cache folder.

The key is the body's whole text with its kind and dialect, so a hit is never wrong. On disk each
formula file has one entry: a stamp of the parser, a checksum and plain data. An entry is replaced
whole, so processes can share the folder, and any trouble with one only costs a parse.
"""

import marshal
import os
import sys
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from ohscript import files
from ohscript.errors import Diagnostic, Error
from ohscript.language.formula import Dialect, ParsedBody, SectionKind
from ohscript.version import VERSION

Key = tuple[str, SectionKind, Dialect]

MEMORY_LIMIT = 8 * files.MEGABYTE
DISK_LIMIT = 256 * files.MEGABYTE
MAX_ENTRIES = 200


class BodyCache:
    def __init__(self) -> None:
        self._memory: dict[Key, ParsedBody] = {}
        self._size = 0

    def parse_all(self, keys: Iterable[Key], file: str = "") -> dict[Key, ParsedBody]:
        """The bodies of one file, parsed. Without a file name nothing goes to the disk."""
        wanted = dict.fromkeys(keys)
        found = {key: parsed for key in wanted if (parsed := self._memory.get(key))}
        missing = [key for key in wanted if key not in found]
        if not missing:
            return found
        # With most of a file in memory this is a reload, and parsing the edit beats the disk.
        use_disk = bool(file) and _weight(missing) > _weight(found)
        stored = _read(file) if use_disk else {}
        for key in missing:
            found[key] = stored.get(key) or _parse(key)
        if use_disk and any(key not in stored for key in missing):
            _write(file, found)
        self._size += _weight(missing)
        if self._size > MEMORY_LIMIT + _weight(found):
            self._memory, self._size = {}, _weight(found)
        self._memory.update(found)
        return found


def _weight(keys: Iterable[Key]) -> int:
    return sum(len(key[0]) + 100 for key in keys)


def _parse(key: Key) -> ParsedBody:
    from ohscript.language.bodies import parse_body

    return parse_body(*key)


@cache
def _stamp() -> bytes:
    """Changes with the version, and with any edit to the parser between versions."""
    folder = Path(__file__).parent
    sources = sorted([*folder.glob("*.*"), *(folder / "dialects").glob("*.py")])
    edits = [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, sources)]
    return f"ohscript {VERSION} {sys.hexversion} {zlib.crc32(repr(edits).encode())}\n".encode()


def _entry(file: str) -> Path:
    place = os.fsencode(Path(file).absolute())
    return files.cache_folder() / "formulas" / f"{zlib.crc32(place):08x}.sections"


def _read(file: str) -> dict[Key, ParsedBody]:
    try:
        data = files.read_bytes(_entry(file), DISK_LIMIT)
        payload = memoryview(data)[len(_stamp()) + 4 :]
        if not data.startswith(_stamp() + zlib.crc32(payload).to_bytes(4)):
            return {}
        return {
            key: ParsedBody(packed, reads, sets, tuple(Diagnostic(*fault) for fault in faults))
            for key, packed, reads, sets, faults in marshal.loads(payload)
        }
    except (Error, OSError, ValueError, EOFError, TypeError):
        return {}


def _write(file: str, bodies: dict[Key, ParsedBody]) -> None:
    payload = marshal.dumps(
        [(key, *parsed[:3], tuple(map(tuple, parsed.faults))) for key, parsed in bodies.items()]
    )
    with suppress(Error, OSError, ValueError):
        entry = _entry(file)
        entry.parent.mkdir(parents=True, exist_ok=True)
        with files.replacing(entry) as output:
            output.write(_stamp() + zlib.crc32(payload).to_bytes(4))
            output.write(payload)
        _prune(entry.parent)


def _prune(folder: Path) -> None:
    entries = [(entry.stat(), entry) for entry in folder.glob("*.sections*")]
    entries.sort(key=lambda pair: pair[0].st_mtime_ns, reverse=True)
    total = 0
    for count, (status, entry) in enumerate(entries, 1):
        total += status.st_size
        if count > MAX_ENTRIES or total > DISK_LIMIT:
            entry.unlink(missing_ok=True)


BODIES = BodyCache()
