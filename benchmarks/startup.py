"""A whole short command, beside a Python that does nothing. Not on Windows."""

import os
import resource
import subprocess
import sysconfig
import tempfile
import venv
from collections.abc import Iterator
from pathlib import Path

import ohscript
from benchmarks.measure import Row, duration

ROUNDS = 31
COMMAND = "-m", "ohscript", "eval", "pokerval", "--spot", "AhKh on Qh7h2c"


def cpu_of(python: Path, *words: str) -> float:
    paths = str(Path(ohscript.__file__).parent.parent), sysconfig.get_path("purelib")
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.check_output([python, *words], env=settings)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def rows() -> Iterator[Row]:
    # Both run in an empty environment, as what is installed in one slows its Python's start.
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, symlinks=True)
        python = Path(folder, "bin/python")
        rounds = [(cpu_of(python, *COMMAND), cpu_of(python, "-c", "pass")) for _ in range(ROUNDS)]
    work = "`ohscript eval pokerval`"
    yield Row(work, "`python -c pass`", rounds, duration, is_slower=True)
