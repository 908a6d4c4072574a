"""The command in a process of its own, for what only a process has: memory, pipes and signals."""

import os
import subprocess
import sys

import pytest

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and signals")

_CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, ({0} << 20, {0} << 20))
from ohscript.cli import entry_point
sys.exit(entry_point())
"""


def start(*words, environment=(), megabytes=1024, **streams):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-c", _CAPPED.format(megabytes), *map(str, words)],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"} | dict(environment),
        **pipes | streams,
    )


def finish(process, typed=None):
    """Its status, output and messages."""
    with process:
        try:
            out, err = process.communicate(typed, timeout=300)
        finally:
            process.kill()
    assert b"Traceback" not in err
    return process.returncode, out, err.decode(errors="replace")
