"""Search the readers for an input that gives a traceback, a hang or runaway memory.

  python -m fuzz                                 every target, ten minutes each
  python -m fuzz history --seeds my-histories    also start from these files
  python -m fuzz spot --replay FILE              run one input, and show its traceback

Inputs worth keeping and finds go to build/fuzz/TARGET. The status is 1 while any find is there.
"""

import argparse
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

NAMES = ("formula", "range", "spot", "tablemap", "history", "vary")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m fuzz", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(NAMES))
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--jobs", type=int, default=2, help="targets at once")
    parser.add_argument("--seeds", type=Path, action="append", default=[], metavar="FOLDER")
    parser.add_argument("--folder", type=Path, default=Path("build", "fuzz"))
    parser.add_argument("--replay", type=Path, metavar="FILE")
    parser.add_argument("--in-process", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if set(arguments.targets) - set(NAMES) or (arguments.replay and len(arguments.targets) != 1):
        parser.error(f"name a target: {', '.join(NAMES)}")
    return arguments


def _is_clean(name: str, arguments: argparse.Namespace) -> bool:
    folder = arguments.folder / name
    folder.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "fuzz", name, "--in-process", f"--folder={arguments.folder}"]
    command += [f"--seconds={arguments.seconds}", *(f"--seeds={each}" for each in arguments.seeds)]
    log = folder / "log.txt"
    with log.open("wb") as output:
        status = subprocess.run(command, stdout=output, stderr=output, check=False).returncode
    runs = re.search(rb"number_of_executed_units: (\d+)", log.read_bytes())
    finds = sorted(file for file in folder.glob("finds/*") if file.suffix != ".txt")
    summary = f"{name}: {int(runs[1]) if runs else 0:,} inputs, {len(finds)} finds"
    print(summary, *finds, *([f"stopped early: see {log}"] if status else []), sep="\n  ")
    return not status and not finds


def main() -> int:
    arguments = _arguments()
    names = arguments.targets or NAMES
    if arguments.replay:
        from fuzz.targets import TARGETS

        TARGETS[names[0]](arguments.replay.read_bytes())
        return 0
    if arguments.in_process:
        from fuzz.search import search

        search(names[0], arguments.folder / names[0], arguments.seconds, arguments.seeds)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        return 0 if all(list(pool.map(lambda name: _is_clean(name, arguments), names))) else 1


if __name__ == "__main__":
    sys.exit(main())
