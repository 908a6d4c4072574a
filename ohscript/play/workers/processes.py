"""Local worker processes, any of which may be killed at any moment.

The standard process pool and loky's share one pipe among their workers, so a worker that dies in
the middle of a result leaves them waiting for ever: loky 3.7 hangs on `die_while_answering` in
tests/workers. Here each worker has a pipe of its own, served by a thread, so a death is the end of
that pipe and costs one block.
"""

import multiprocessing
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

T = TypeVar("T")

# The only way to start a process that every system has, and the only one safe beside threads.
_CONTEXT = multiprocessing.get_context("spawn")


class Processes(Executor):
    """A call whose worker dies raises `BrokenExecutor`, and the next gets a new worker."""

    def __init__(self, count: int) -> None:
        self._threads = ThreadPoolExecutor(count)
        self._own = threading.local()
        self._lock = threading.Lock()
        self._started: list[tuple[BaseProcess, Any]] = []
        self._closed = False

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> "Future[T]":
        return self._threads.submit(self._call, (fn, args, kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Work that is under way is abandoned."""
        with self._lock:
            self._closed = True
        for process, _ in self._started:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process, pipe in self._started:
            pipe.close()
            process.join()

    def _call(self, call: object) -> Any:
        try:
            pipe = self._own.pipe = getattr(self._own, "pipe", None) or self._start()
            pipe.send(call)
            failed, outcome = pipe.recv()
        except (EOFError, OSError):
            self._own.pipe = None
            raise BrokenExecutor("a worker process stopped") from None
        if failed:
            raise outcome
        return outcome

    def _start(self) -> Any:
        with self._lock:
            if self._closed:
                raise EOFError
            hold_back_interrupts()
            ours, theirs = _CONTEXT.Pipe()
            with theirs:
                process = _CONTEXT.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
            self._started.append((process, ours))
        # On Windows, a worker that dies before it has taken up its end leaves the pipe open.
        if ours not in connection.wait([ours, process.sentinel]):
            raise EOFError
        ours.recv()
        return ours


def hold_back_interrupts() -> None:
    """A worker inherits this thread's mask, so Ctrl-C cannot catch it while it starts."""
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # which clears the mask
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        pipe.send("ready")
        while True:
            function, args, kwargs = pipe.recv()
            try:
                reply = False, function(*args, **kwargs)
            except Exception as error:
                error.add_note(f"In a worker:\n{traceback.format_exc()}")
                reply = True, error
            pipe.send(reply)
