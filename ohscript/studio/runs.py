"""The Improve view's runs. They belong to the studio, so every tab sees the same ones."""

import threading
from collections.abc import Callable

from ohscript.authoring.reload.hot_reload import FormulaVersion
from ohscript.errors import Error
from ohscript.studio.background import BackgroundJob, Report, Steps


class Runs:
    """The last run of each tool, of which one at most is under way."""

    def __init__(self) -> None:
        self._by_tool: dict[str, tuple[FormulaVersion, BackgroundJob]] = {}
        self._lock = threading.Lock()

    def start(self, tool: str, version: FormulaVersion, job: Callable[[], Steps]) -> None:
        """`version` is the save that it plays."""
        with self._lock:
            if any(earlier.is_running for _, earlier in self._by_tool.values()):
                raise Error("a run is under way: stop it first")
            self._by_tool[tool] = version, BackgroundJob(job)

    def stop(self) -> None:
        with self._lock:
            for _, job in self._by_tool.values():
                job.stop()

    def latest(self) -> dict[str, tuple[FormulaVersion, Report]]:
        with self._lock:
            return {tool: (version, job.latest) for tool, (version, job) in self._by_tool.items()}
