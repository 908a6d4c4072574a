"""Follows a formula's files as they are saved, and always has a version that loads."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, Self
from weakref import WeakSet

from ohscript.authoring.reload.file_watcher import FileWatcher
from ohscript.authoring.reload.snapshot import BotPaths, FilesSnapshot
from ohscript.errors import Diagnostic, Error, FileError
from ohscript.files import StrPath
from ohscript.runtime.players import require_player
from ohscript.runtime.session import Session
from ohscript.runtime.strategy import Strategy, no_formula

if TYPE_CHECKING:
    from ohscript.tablemap import TableMap

SETTLE_SECONDS = 0.04
# A file that is missing or does not load is usually halfway through a save, so it gets longer.
PATIENCE_SECONDS = 0.3
# One save sends several events in a row. Reading starts after this long without one.
_BURST_SECONDS = 0.002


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
    """Loads a formula as `load` does, and again whenever one of its files or its table map changes.

        with HotReload("bot.ohf") as live:
            session = live.follow(live.strategy.session())
            ...  # each new hand is played by the latest version that loads

    on_change:    gets each new `FormulaVersion`, on the watching thread; for a broken save too.
    also:         more files whose saves call `on_change`.
    settle:       seconds for which the files must stay the same before they count as saved.
    start_broken: if the formula does not load at first, start with version 0, an empty formula.
    needs_player: a formula with no street or action function counts as one that does not load.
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
        needs_player: bool = False,
    ) -> None:
        first_map = None if tablemap is None else _load_tablemap(tablemap)
        self._paths = BotPaths(path, libraries, first_map.file if first_map else None, also)
        self._lenient, self._needs_player = lenient, needs_player
        self._on_change, self._settle = on_change, settle
        self._sessions: WeakSet[Session] = WeakSet()
        self._lock = threading.Lock()
        self._closing = False

        self._latest = FormulaVersion(0, no_formula(), first_map)
        # The files as last reported, and as they were for the last version that loaded.
        self._reported = FilesSnapshot(self._paths)
        self._loaded: FilesSnapshot | None = None
        self._publish(self._next_version(self._reported), self._reported)
        # A file that is missing at the start is a misspelt name, which no save will mend.
        error = self._latest.error
        if error and (isinstance(error, FileError) or not start_broken):
            raise error
        self._watcher = FileWatcher([self._paths.bot.parent, *self._paths.libraries])
        self._watcher.follow(self._reported.contents)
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
                logging.getLogger("ohscript").exception("while reloading %s", self._paths.bot)
                pending = False

    def _take_save(self) -> bool:
        """Loads and reports the files if they have changed. False if they are still changing."""
        watcher = self._watcher
        if watcher.wait(_BURST_SECONDS) or watcher.is_being_written:
            return False
        started, files = time.monotonic(), FilesSnapshot(self._paths, self._reported)
        watcher.follow(files.contents)
        if files.is_same_as(self._reported):
            return True
        # Loading starts at once, and its result is thrown away if the files change meanwhile.
        version = self._next_version(files)
        may_be_half_saved = version.error or files.lacks_a_file_of(self._reported)
        quiet = max(self._settle, PATIENCE_SECONDS if may_be_half_saved else 0)
        if watcher.wait(started + quiet - time.monotonic()):
            return False
        if not FilesSnapshot(self._paths, files).is_same_as(files):
            return False
        self._reported = files
        self._publish(version, files)
        if self._on_change:
            self._on_change(version)
        return True

    def _next_version(self, files: FilesSnapshot) -> FormulaVersion:
        number, strategy, tablemap, _ = self._latest
        if self._loaded and files.inputs == self._loaded.inputs:
            return FormulaVersion(number, strategy, tablemap)
        try:
            strategy = self._load(files)
            if tablemap and self._paths.tablemap:
                data = files.data(self._paths.tablemap)
                if data != tablemap.data:
                    tablemap = type(tablemap)(data, tablemap.file)
        except Error as error:
            return self._latest._replace(error=error)
        return FormulaVersion(number + 1, strategy, tablemap)

    def _load(self, files: FilesSnapshot) -> Strategy:
        if files.error:
            raise files.error
        strategy = Strategy(files.layers, self._paths.bot, lenient=self._lenient)
        if self._needs_player:
            require_player(strategy.program)
        # `loadformula$` files load now, so that a version keeps them whatever is saved later.
        for name in files.neighbours:
            try:
                strategy.neighbour(name, files.formula)
            except Error:
                # One that has never loaded costs nothing: play only warns of it, as after `load`.
                if name in self._latest.strategy._neighbours:
                    raise
        return strategy

    def _publish(self, version: FormulaVersion, files: FilesSnapshot) -> None:
        if version.error is None:
            self._loaded = files
        with self._lock:
            for session in self._sessions:
                session.reload(version.strategy)
            self._latest = version


def _load_tablemap(source: StrPath) -> "TableMap":
    from ohscript.tablemap import load_tablemap

    return load_tablemap(source)
