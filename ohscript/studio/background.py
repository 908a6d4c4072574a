"""A long job in a process of its own, so that the page stays quick and Stop works at once."""

import multiprocessing
import signal
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from typing import Any

from ohscript.errors import Error
from ohscript.play.workers.processes import hold_back_interrupts

Report = dict[str, Any]
# A job yields after each step. What it yields makes a report, and is called only if one is due.
Steps = Generator[Callable[[], Report], None, None]

_REPORT_SECONDS = 0.3
_CONTEXT = multiprocessing.get_context("spawn")


class BackgroundJob:
    """`latest` has the job's last report and a `state`: running, finished, stopped or failed."""

    def __init__(self, job: Callable[[], Steps]) -> None:
        """`job` is pickled."""
        self.latest: Report = {"state": "running"}
        self._was_stopped = False
        self._pipe, theirs = _CONTEXT.Pipe(duplex=False)
        # Not a daemon, since a daemon may not start workers.
        self._process = _CONTEXT.Process(target=_work, args=(job, theirs))
        hold_back_interrupts()
        with theirs:
            self._process.start()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def is_running(self) -> bool:
        return bool(self.latest["state"] == "running")

    def stop(self) -> None:
        """The last report stays. The job's workers end when they find it gone."""
        self._was_stopped = True
        self._process.kill()
        self._listener.join()

    def _listen(self) -> None:
        with self._pipe, suppress(EOFError, OSError):
            while True:
                self.latest = self.latest | self._pipe.recv()
        self._process.join()
        if self.is_running:
            died = {"state": "failed", "failure": "the run ended early; the terminal may say why"}
            self.latest = self.latest | ({"state": "stopped"} if self._was_stopped else died)


def _work(job: Callable[[], Steps], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the studio, which ends this
    report: Callable[[], Report] = dict
    due = 0.0
    # A broken pipe means that the studio has gone.
    with suppress(BrokenPipeError):
        try:
            with closing(job()) as steps:
                for report in steps:
                    if time.monotonic() >= due:
                        pipe.send(report())
                        due = time.monotonic() + _REPORT_SECONDS
            pipe.send(report() | {"state": "finished"})
        except Error as error:
            pipe.send({"state": "failed", "failure": str(error)})
