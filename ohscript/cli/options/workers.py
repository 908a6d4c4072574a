"""The options and the progress bar of commands that run for long."""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from ohscript.cli.output import console
from ohscript.tools.workers.blocks import Workers

if TYPE_CHECKING:
    from rich.progress import Progress

MOST_JOBS = 256
QUIET_SECONDS = 0.7
_REFRESH_SECONDS = 0.1

Advance = Callable[[float, str], None]


def add_worker_options(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--jobs",
        type=_job_count,
        default=1,
        metavar="N",
        help="work in N processes; 0 uses every core (default: 1)",
    )
    where.add_argument("--scheduler", metavar="ADDRESS", help="work on this Dask cluster")


def _job_count(text: str) -> int:
    if not text.isdecimal() or int(text) > MOST_JOBS:
        raise argparse.ArgumentTypeError(f"write a number from 0 to {MOST_JOBS}, not {text!r}")
    return int(text) or os.cpu_count() or 1


def read_workers(arguments: argparse.Namespace) -> Workers:
    return Workers(arguments.jobs, arguments.scheduler)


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
