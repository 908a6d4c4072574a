"""Following a long run, and stopping it early."""

from collections.abc import Callable, Generator
from contextlib import closing
from threading import Event
from typing import NamedTuple


class Progress(NamedTuple):
    done: float  # from 0 to 1
    text: str


Steps = Generator[Progress, None, None]
OnProgress = Callable[[float, str], object]


def follow(steps: Steps, progress: OnProgress | None = None, stop: Event | None = None) -> None:
    """Takes the steps until they end or `stop` is set, and tells `progress` of each."""
    with closing(steps):
        for step in steps:
            if progress:
                progress(*step)
            if stop and stop.is_set():
                return
