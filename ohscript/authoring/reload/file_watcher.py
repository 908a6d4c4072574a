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

# Network drives send no events, and neither does a folder that was deleted and made again.
POLL_SECONDS = 0.5
# A writer that never closes the file must not hold up its content for ever.
LONGEST_WRITE_SECONDS = 2.0


class FileWatcher(FileSystemEventHandler):
    """Watches the files' folders, since saving by rename or deletion replaces the file itself."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths = [path.absolute() for path in paths]
        places = {place for path in self._paths for place in _places(path)}
        self._names = {os.path.normcase(place) for place in places}
        self._changed = threading.Event()
        self._open: Counter[str] = Counter()  # by readers and writers
        self._written: dict[str, float] = {}  # when each file that is still open was last written
        self._marks = self._current_marks()
        self._observer = Observer()
        self._observer.start()
        for folder in {place.parent for place in places}:
            # Without a watch, as when the system has none left, polling still sees the change.
            with suppress(OSError):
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
        before, self._marks = self._marks, self._current_marks()
        return signalled or before != self._marks

    def wake(self) -> None:
        self._changed.set()

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()

    def _current_marks(self) -> list[tuple[int, ...]]:
        return [_mark(path) for path in self._paths]


def _places(path: Path) -> tuple[Path, Path]:
    """A link, and the file that it leads to."""
    return Path(os.path.realpath(path.parent), path.name), Path(os.path.realpath(path))


def _mark(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino
