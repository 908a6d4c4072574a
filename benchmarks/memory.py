"""That a replay of many files takes time in step with their number, and little memory.

    python -m benchmarks.memory [FILES]

The default, a million hands in 10,000 files, takes minutes and 2 GB of disk. Not on Windows.
"""

import os
import re
import subprocess
import sys
import tempfile
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path

from benchmarks.hands import pokerstars_hands

FILES, HANDS_A_FILE = 10_000, 100
TABLES = 4  # played at once, so that the hands of their files interleave
MOST_MEGABYTES = 200
TIME = re.compile(r"\d{4}/\d\d/\d\d \d+:\d\d:\d\d")
FORMULA = "##f$preflop##\nWHEN pt_vpip_raischair > 0.3 Call FORCE\nWHEN Others Fold FORCE\n"


def write_files(folder: Path, count: int) -> None:
    """Names sort by table and not by time, and every other file runs backwards."""
    source = pokerstars_hands()
    for number in range(count):
        sitting, table = divmod(number, TABLES)
        start = datetime(2020, 1, 1) + timedelta(hours=3 * sitting, seconds=table)
        hands = [
            TIME.sub(f"{start + timedelta(minutes=minute):%Y/%m/%d %H:%M:%S}", hand)
            for minute, hand in enumerate(islice(source, HANDS_A_FILE))
        ]
        text = "".join(hands[::-1] if number % 2 else hands)
        (folder / f"table {table}, {sitting}.txt").write_text(text, encoding="utf-8")


def replay(files: int) -> tuple[float, float]:
    """CPU seconds and peak megabytes of the whole command, with a formula that reads statistics."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, formula = Path(scratch, "hands"), Path(scratch, "bot.ohf")
        folder.mkdir()
        write_files(folder, files)
        formula.write_text(FORMULA)
        command = [sys.executable, "-m", "ohscript", "replay", formula, folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            report = process.stdout.read()
            usage = os.wait4(process.pid, 0)[2]
    assert f"{files * HANDS_A_FILE:,} hands" in report, report
    peak = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return usage.ru_utime + usage.ru_stime, peak


def main(files: int) -> None:
    for count in (files // 100, files // 10, files):
        hands = count * HANDS_A_FILE
        seconds, peak = replay(count)
        print(
            f"{hands:>9,} hands in {count:>6,} files: {seconds:6.1f} s, "
            f"{seconds / hands * 1e6:4.0f} µs a hand, peak {peak:.0f} MB",
            flush=True,
        )
        assert peak < MOST_MEGABYTES


if __name__ == "__main__":
    main(max(100, int(sys.argv[1])) if sys.argv[1:] else FILES)
