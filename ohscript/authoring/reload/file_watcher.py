"""Tells when any of a few files may have changed, however an editor saves it."""

import os
import threading
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from ohscript.runtime.layers import formulas_in

# Network drives send no events, and neither does a folder that was deleted and made again.
POLL_SECONDS = 0.5
# A writer that never closes the file must not hold up its content for ever.
LONGEST_WRITE_SECONDS = 2.0


class FileWatcher(FileSystemEventHandler):
    """Watches the files' folders, since saving by rename or deletion replaces the file itself."""

    def __init__(self, listed_folders: Iterable[Path]) -> None:
        """A formula file that appears in one of `listed_folders`, or leaves it, is a change too."""
        self._listed_folders = list(listed_folders)
        self._paths: list[Path] = []
        self._names: set[str] = set()
        self._changed = threading.Event()
        self._open: Counter[str] = Counter()  # how many readers and writers have each file open
        self._written: dict[str, float] = {}  # when each file that is still open was last written
        self._stamps = self._current_stamps()
        self._observer = Observer()
        self._observer.start()

    def follow(self, paths: Iterable[Path]) -> None:
        """Watches these files from now on. The paths are absolute."""
        paths = list(paths)
        if paths == self._paths:
            return
        self._paths = paths
        places = {place for path in paths for place in _link_and_target(path)}
        self._names = {os.path.normcase(place) for place in places}
        self._stamps = self._current_stamps()
        for folder in {place.parent for place in places}:
            # Without a watch, as when the system has none left, polling still sees the change.
            with suppress(OSError):
                if folder.is_dir():  # on Windows a missing one fails later, in another thread
                    self._observer.schedule(self, os.fspath(folder))

    def on_any_event(self, event: FileSystemEvent) -> None:
        paths = (os.path.normcase(os.fsdecode(path)) for path in (event.src_path, event.dest_path))
        for name in self._names.intersection(paths):
            if event.event_type == "opened":
                self._open[name] += 1
            elif event.event_type == "closed_no_write":
                self._open[name] = max(0, self._open[name] - 1)
            elif event.event_type == "modified":
                if self._open[name]:
                    self._written[name] = time.monotonic()
                self._changed.set()
            else:
                if event.event_type != "created":
                    del self._open[name]
                    self._written.pop(name, None)
                self._changed.set()

    @property
    def is_being_written(self) -> bool:
        """Whether a writer still has a file open. Only Linux tells."""
        latest = max(self._written.copy().values(), default=None)
        return latest is not None and time.monotonic() - latest < LONGEST_WRITE_SECONDS

    def wait(self, seconds: float = POLL_SECONDS) -> bool:
        """Whether something has changed since the last call, or does within `seconds`."""
        signalled = self._changed.wait(max(0, seconds))
        if signalled:
            self._changed.clear()
        before, self._stamps = self._stamps, self._current_stamps()
        return signalled or before != self._stamps

    def wake(self) -> None:
        self._changed.set()

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()

    def _current_stamps(self) -> list[object]:
        listed = (file for folder in self._listed_folders for file in formulas_in(folder))
        return [*map(_stamp, self._paths), *((file, os.path.realpath(file)) for file in listed)]


def _link_and_target(path: Path) -> tuple[Path, Path]:
    """The same place twice, unless `path` is a link."""
    return Path(os.path.realpath(path.parent), path.name), Path(os.path.realpath(path))


def _stamp(path: Path) -> tuple[int, ...]:
    """Changes whenever the file is saved or replaced."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino
