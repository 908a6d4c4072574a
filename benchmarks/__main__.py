"""Prints the table of `docs/performance.md`: each workload beside its fastest installable peer.

Both sides take turns on one thread, in CPU time, and their answers must agree first.
"""

import argparse
import os
import platform
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

from benchmarks.measure import times
from ohscript import native

PARTS = ("decisions", "odds", "histories", "replay", "selfplay", "startup", "jobs")
HEADINGS = ("Work", "ohscript", "Peer", "Its figure", "Ratio", "Portable path")


def machine() -> str:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        processor = next(line for line in lines if "model name" in line).partition(": ")[2]
    python = f"{platform.python_implementation()} {platform.python_version()}"
    return f"{processor}, {os.cpu_count()} cores, the {native.path_name()} path, {python}"


def on_portable_path() -> dict[str, float]:
    """The path is chosen as the core loads, so this takes a process of its own."""
    portable = patch.dict(os.environ, OHSCRIPT_PORTABLE="1")
    with portable, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(import_module("benchmarks.odds").portable_ratios).result()


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    print(f"{machine()}\n\n| {' | '.join(HEADINGS)} |\n{'|---' * len(HEADINGS)}|", flush=True)
    for part in parts:
        portable = on_portable_path() if part == "odds" else {}
        for row in import_module(f"benchmarks.{part}").rows():
            last = times(portable[row.work]) if row.work in portable else ""
            print(f"| {' | '.join((*row.cells(), last))} |", flush=True)


if __name__ == "__main__":
    main()
