"""The progress bar of commands that run for long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from ohscript.cli.output import console

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 0.7
_REFRESH_SECONDS = 0.1
SORTING = "sorting the hands by time"

Advance = Callable[[float, str], None]


@contextmanager
def progress_bar(total: float | None, *, streaming: bool = False) -> Iterator[Advance]:
    """Gives `advance(done, text)`. A bar appears on a terminal once a run proves long.

    With `streaming`, results are printed meanwhile, and no bar is drawn among them.
    """
    if not sys.stderr.isatty() or (streaming and sys.stdout.isatty()):
        yield lambda done, text: None
        return
    due = time.monotonic() + QUIET_SECONDS
    bar: Progress | None = None

    def advance(done: float, text: str) -> None:
        nonlocal due, bar
        if time.monotonic() >= due:
            bar = bar or stack.enter_context(_new_bar(total))
            bar.update(bar.task_ids[0], completed=done, description=text, refresh=True)
            due = time.monotonic() + _REFRESH_SECONDS

    with ExitStack() as stack:
        yield advance


def _new_bar(total: float | None) -> "Progress":
    from rich import progress

    bar = progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.TimeRemainingColumn(),
        console=console(sys.stderr),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("", total=total or None)
    return bar
