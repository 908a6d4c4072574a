"""A whole replay on two processes and on one. This is by the clock, so it needs two idle cores."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from time import perf_counter

from benchmarks.hands import phhs_hands
from benchmarks.measure import Row, duration

ROUNDS = 3
HANDS = 20_000


def replay(path: Path, jobs: int) -> tuple[bytes, float]:
    words = [sys.executable, "-m", "ohscript", "replay", "six-max", path, "--all-players"]
    start = perf_counter()
    run = subprocess.run([*words, "--summary", f"--jobs={jobs}"], capture_output=True, check=True)
    return run.stdout, perf_counter() - start


def rows() -> Iterator[Row]:
    rounds = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "long.phhs")
        path.write_text("".join(islice(phhs_hands(), HANDS)), encoding="utf-8")
        for _ in range(ROUNDS):
            (report, two), (same_report, one) = replay(path, 2), replay(path, 1)
            assert report == same_report, "the number of jobs changes the report"
            rounds.append((two, one))
    yield Row("`--jobs 2`", "`--jobs 1`", rounds, duration)
