"""Follows a formula's files as they are saved, and always has a version that loads."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self
from weakref import WeakSet

from ohscript.authoring.reload.file_watcher import FileWatcher
from ohscript.errors import Diagnostic, Error
from ohscript.files import StrPath, read_bytes, text_of
from ohscript.language import FormulaFile, parse_formula, read_formula
from ohscript.language.reader import MAX_FILE_SIZE
from ohscript.runtime.layers import CUSTOM_LIBRARY, layer_paths
from ohscript.runtime.session import Session
from ohscript.runtime.strategy import Strategy, no_formula

if TYPE_CHECKING:
    from ohscript.tablemap import TableMap

SETTLE_SECONDS = 0.04
# A file that is missing or does not load is most often halfway through a save.
PATIENCE_SECONDS = 0.3
_BURST_SECONDS = 0.002

_Contents = dict[str, bytes | None]


class FormulaVersion(NamedTuple):
    """The last save that loaded. `error` is why a later one did not, if there is one.

    `number` counts the saves that loaded, from 1.
    """

    number: int
    strategy: Strategy
    tablemap: "TableMap | None" = None
    error: Error | None = None

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """Of the last save, whether it loaded or not."""
        if self.error is None:
            return self.strategy.diagnostics
        return getattr(self.error, "diagnostics", (Diagnostic("unreadable", str(self.error)),))


class HotReload:
    """Loads a formula as `load` does, and again whenever it, a library or its table map is saved.

        with HotReload("bot.ohf") as live:
            session = live.follow(live.strategy.session())
            ...  # each new hand is played by the latest version that loads

    on_change:    gets each new `FormulaVersion`, on the watching thread; for a broken save too.
    also:         more files whose saves call `on_change`.
    settle:       seconds for which the files must stay the same before they count as saved.
    start_broken: if the formula does not load at first, start with version 0, an empty formula.
    """

    def __init__(
        self,
        path: StrPath,
        libraries: Iterable[StrPath] = (),
        *,
        tablemap: StrPath | None = None,
        lenient: bool = False,
        on_change: Callable[[FormulaVersion], object] | None = None,
        also: Iterable[StrPath] = (),
        settle: float = SETTLE_SECONDS,
        start_broken: bool = False,
    ) -> None:
        *layers, self._bot = _names(layer_paths(path, libraries))
        custom = os.fspath(Path(self._bot).parent / CUSTOM_LIBRARY)
        self._libraries = [layer for layer in layers if layer != custom]
        self._unnamed = {custom, *_names(also)}
        first_map = None if tablemap is None else _load_tablemap(tablemap)
        self._lenient, self._on_change, self._settle = lenient, on_change, settle
        self._inputs = [
            *self._libraries,
            custom,
            self._bot,
            *([first_map.file] if first_map else []),
        ]
        self._files = [*self._inputs, *self._unnamed - {custom}]
        self._parsed: dict[str, tuple[bytes | None, FormulaFile]] = {}
        self._sessions: WeakSet[Session] = WeakSet()
        self._lock = threading.Lock()
        self._closing = False

        self._latest = FormulaVersion(0, no_formula(), first_map)
        self._loaded: list[bytes | None] = []
        self._seen = self._contents()
        self._publish(self._next_version(self._seen), self._seen)
        # No save will mend a misspelt name.
        is_misspelt = any(self._seen[file] is None for file in (*self._libraries, self._bot))
        if self._latest.error and (is_misspelt or not start_broken):
            raise self._latest.error
        self._watcher = FileWatcher(map(Path, self._files))
        self._thread = threading.Thread(target=self._watch, name="ohscript reload", daemon=True)
        self._thread.start()

    @property
    def latest(self) -> FormulaVersion:
        return self._latest

    @property
    def strategy(self) -> Strategy:
        return self._latest.strategy

    def follow(self, session: Session) -> Session:
        """Have `session` start each new hand with the latest version. Returns it."""
        with self._lock:
            self._sessions.add(session)
            session.reload(self._latest.strategy)
        return session

    def close(self) -> None:
        self._closing = True
        self._watcher.wake()
        if threading.current_thread() is not self._thread:
            self._thread.join()
        self._watcher.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _watch(self) -> None:
        # A save may have come between the first load and the watcher's start.
        pending = True
        while not self._closing:
            try:
                pending = not self._take_save() if pending else self._watcher.wait()
            except Exception:
                logging.getLogger("ohscript").exception("while reloading %s", self._bot)
                pending = False

    def _take_save(self) -> bool:
        """False if the files are still changing."""
        watcher = self._watcher
        if watcher.wait(_BURST_SECONDS) or watcher.is_being_written:
            return False
        started, contents = time.monotonic(), self._contents()
        if contents == self._seen:
            return True
        # Loading does not wait for the files to settle; only using the result does.
        version = self._next_version(contents)
        vanished = any(self._seen[file] is not None and contents[file] is None for file in contents)
        quiet = max(self._settle, PATIENCE_SECONDS if version.error or vanished else 0)
        if watcher.wait(started + quiet - time.monotonic()) or self._contents() != contents:
            return False
        self._seen = contents
        self._publish(version, contents)
        if self._on_change:
            self._on_change(version)
        return True

    def _contents(self) -> _Contents:
        contents: _Contents = dict.fromkeys(self._files)
        for file in contents:
            # A link among a stranger's files could lead anywhere.
            if file in self._unnamed and os.path.islink(file):  # noqa: PTH114
                continue
            with suppress(Error):
                contents[file] = read_bytes(file, MAX_FILE_SIZE)
        return contents

    def _next_version(self, contents: _Contents) -> FormulaVersion:
        number, strategy, tablemap, _ = self._latest
        if [contents[file] for file in self._inputs] == self._loaded:
            return FormulaVersion(number, strategy, tablemap)
        try:
            layers = _names(layer_paths(self._bot, self._libraries))
            files = [self._layer(file, contents) for file in layers]
            strategy = Strategy(files, Path(self._bot).absolute(), lenient=self._lenient)
            if tablemap and tablemap.data != (data := contents[tablemap.file]):
                # Reading a file that could not be read says why.
                data = read_bytes(tablemap.file, MAX_FILE_SIZE) if data is None else data
                tablemap = type(tablemap)(data, tablemap.file)
        except Error as error:
            return self._latest._replace(error=error)
        return FormulaVersion(number + 1, strategy, tablemap)

    def _layer(self, file: str, contents: _Contents) -> FormulaFile:
        data = contents.get(file)
        if data is None:
            return read_formula(file)
        if file not in self._parsed or self._parsed[file][0] != data:
            self._parsed[file] = data, parse_formula(text_of(data), file)
        return self._parsed[file][1]

    def _publish(self, version: FormulaVersion, contents: _Contents) -> None:
        if version.error is None:
            self._loaded = [contents[file] for file in self._inputs]
        with self._lock:
            for session in self._sessions:
                session.reload(version.strategy)
            self._latest = version


def _names(paths: Iterable[StrPath]) -> list[str]:
    return [os.fspath(path) for path in paths]


def _load_tablemap(source: StrPath) -> "TableMap":
    from ohscript.tablemap import load_tablemap

    return load_tablemap(source)
