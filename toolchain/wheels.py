"""Builds the sdist, and from it a wheel for each system, into dist/. `make wheels` runs this.

    python -m toolchain.wheels [PLATFORM_TAG...]

Zig compiles them all on this machine. The headers come from conda-forge's Python for each system,
which micromamba fetches.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from toolchain.zig import CROSS_PYTHON, CROSS_WHEEL, WHEELS

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
OLDEST_PYTHON = "python=3.11"


def fetch_python(tag: str, folder: Path) -> None:
    command = ["micromamba", "create", "--yes", "--quiet", "--no-deps", "--no-pyc"]
    command += ["--prefix", str(folder), "--platform", WHEELS[tag].conda_name]
    command += ["--override-channels", "--channel", "conda-forge", OLDEST_PYTHON]
    subprocess.run(command, check=True)


def build(*words: str | Path, **variables: str) -> None:
    command = [sys.executable, "-m", "build", "--quiet", *map(str, words)]
    subprocess.run(command, env=os.environ | variables, check=True)


def main(tags: list[str]) -> None:
    if unknown := set(tags) - set(WHEELS):
        sys.exit(f"error: no wheel is built for {', '.join(unknown)}: only for {', '.join(WHEELS)}")
    if not shutil.which("micromamba"):
        sys.exit("error: micromamba must be on the path, to fetch each system's Python headers")
    with tempfile.TemporaryDirectory() as name:
        build("--sdist", "--outdir", name, ROOT)
        sdist = next(Path(name).glob("*.tar.gz"))
        for tag in tags:
            # A new copy for each, so that no system's extension ends up in another's wheel.
            folder = Path(name, tag)
            shutil.unpack_archive(sdist, folder)
            source, python = next(folder.iterdir()), folder / "python"
            fetch_python(tag, python)
            variables = {CROSS_WHEEL: tag, CROSS_PYTHON: str(python)}
            build("--wheel", f"-C--build-option=--plat-name={tag}", "-o", DIST, source, **variables)
        shutil.copy(sdist, DIST)


if __name__ == "__main__":
    main(sys.argv[1:] or list(WHEELS))
