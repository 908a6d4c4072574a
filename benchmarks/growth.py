"""Shows that time and memory grow in step with the input: each job at one size and ten times it.

    python -m benchmarks.growth [WORD...] [--scale 0.1]

Each run is the `ohscript` command in a new process with an empty cache. The growth columns leave
out the cost of starting, which is that of the same job at size 1. In step is 10 or less, and
quadratic is 100. The status is 1 if any job grows more than 25 times. Needs a Unix.
"""

import argparse
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
SPOT = "6max 100bb; BTN AhKh; UTG raise 3"
DECIDE = ("decide", "{}", "--spot", SPOT)
MOST_GROWTH = 25
MOST_SECONDS = 600
# Below these, a difference from the cost of starting is noise.
LEAST_SECONDS, LEAST_MEGABYTES = 0.15, 4


def each(template: str, count: int, separator: str = "") -> str:
    return separator.join(template.replace("@", str(number)) for number in range(count))


def preflop(body: str) -> str:
    return f"##f$preflop##\n{body}\n"


def rules(count: int) -> str:
    return preflop(each("WHEN PotSize = 1@ AND StackSize > 20 RaiseTo 3 FORCE\n", count))


def bot(kilobytes: int) -> str:
    """Functions of about 1 KB, in groups of 100 that the street's function asks in turn."""
    lines = each("WHEN PotSize = 1@.# AND (Raises > 1 OR hand$AK) RETURN @ FORCE // why\n", 14)
    names = [f"f$part{number}" for number in range(kilobytes)]
    parts = (f"##{name}##\n{lines.replace('#', name[6:])}" for name in names)
    return preflop("".join(f"WHEN {name} Call FORCE\n" for name in names)) + "".join(parts)


def hands(count: int, cards: int) -> str:
    deck, draw = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"], random.Random(1)
    return ",".join("".join(draw.sample(deck, cards)) for _ in range(count))


def listed(text: str) -> str:
    return f"##listA##\n{text}\n" + preflop("WHEN listA Call FORCE\nWHEN Others Fold FORCE")


def tablemap(count: int) -> str:
    regions = each("r$region@ 1 2 30 40 ffffff 0 N\n", count)
    return (ROOT / "tablemaps" / "6max.tm").read_text("utf-8") + regions


def history(count: int) -> str:
    session = re.split("(?m)^(?=PokerStars)", (ROOT / "examples/session.txt").read_text("utf-8"))[
        1:
    ]
    return "".join(
        re.sub(r"#\d+", f"#{number + 1}", session[number % len(session)], count=1)
        for number in range(count)
    )


def raise_war(count: int) -> str:
    raises = (f"{('BTN', 'BB')[n % 2]} raise {n + 2}" for n in range(count + count % 2))
    return f"2max 1000000bb; BTN AhKh; {', '.join(raises)}"


class Job(NamedTuple):
    name: str
    size: int  # the larger one
    text: Callable[[int], str]
    words: tuple[str, ...] = DECIDE
    status: int = 0


JOBS = (
    Job("formula, KB", 20_000, bot),
    Job("formula, KB: check", 2_000, bot, ("check", "{}")),
    Job("rules", 100_000, rules),
    Job("rules: check", 100_000, rules, ("check", "{}")),
    Job("rules: why", 100_000, rules, (*DECIDE, "--why")),
    Job("terms of a sum", 100_000, lambda n: preflop(each("pot * @", n, " + "))),
    Job("terms of an OR", 100_000, lambda n: preflop(each("pot = 9@", n, " || "))),
    Job(
        "terms of an OR: check",
        10_000,
        lambda n: preflop(each("pot = 9@", n, " || ")),
        ("check", "{}"),
    ),
    Job(
        "terms of an AND: why",
        10_000,
        lambda n: preflop(f"WHEN {each('pot < 9@', n, ' AND ')} Call FORCE"),
        (*DECIDE, "--why"),
    ),
    Job("arms of a ladder", 100_000, lambda n: preflop(each("pot = 9@ ? @ : ", n) + "0")),
    Job(
        "variables",
        50_000,
        lambda n: preflop(each("WHEN pot > 0 SET user_a@\n", n)),
        ("check", "{}"),
    ),
    Job("misspelt names", 20_000, lambda n: each("##f$name@##\nf$nane@\n", n), ("check", "{}"), 1),
    Job("divisions by zero", 20_000, lambda n: preflop(each("@ / (pot - pot)", n, " + "))),
    Job("multiplexed names", 20_000, lambda n: preflop(each("me_re_a@_userchair", n, " + "))),
    Job(
        "lists",
        10_000,
        lambda n: each("##list@##\nAA KK AKs\n", n) + preflop(each("list@", n, " + ")),
    ),
    Job("hands of a list", 100_000, lambda n: listed(hands(n, 2))),
    Job("hands of a range", 20_000, lambda n: hands(n, 2), ("range", "--file", "{}")),
    Job(
        "hands of an Omaha range",
        10_000,
        lambda n: hands(n, 4),
        ("range", "--file", "{}", "--game", "plo4"),
    ),
    Job("table map records", 500_000, tablemap, ("tablemap", "{}")),
    Job("history hands", 20_000, history, ("hands", "{}", "--format", "json")),
    Job("history hands: replay", 20_000, history, ("replay", "starter", "{}", "--jobs", "1")),
    Job("raises in a spot", 1_990, raise_war, ("decide", "starter", "--spot", "-")),
)


def cost(job: Job, size: int) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        path, errors = Path(folder, "input.ohf"), Path(folder, "errors")
        path.write_text(job.text(size), "utf-8")
        # A child starts with its parent's peak, so a small process goes between.
        command = [sys.executable, "-S", __file__, "--measure", sys.executable, "-m", "ohscript"]
        command += [word.replace("{}", str(path)) for word in job.words]
        environment = os.environ | {"OHSCRIPT_CACHE_DIR": folder, "OPENBLAS_NUM_THREADS": "1"}
        with path.open("rb") as source, errors.open("wb") as sink:
            report = subprocess.check_output(command, stdin=source, stderr=sink, env=environment)
        status, seconds, megabytes = map(float, report.split())
        if status != job.status:
            said = errors.read_text("utf-8")[-300:]
            raise RuntimeError(f"status {status:.0f} at size {size:,} after {seconds:.0f} s {said}")
    return seconds, megabytes


def measure(command: Iterable[str]) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    status = subprocess.call(list(command), stdout=subprocess.DEVNULL)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabyte = 1 << (20 if sys.platform == "darwin" else 10)
    print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / megabyte)


def is_in_step(job: Job, scale: float) -> bool:
    size = max(10, round(job.size * scale))
    try:
        start, small, large = (cost(job, count) for count in (1, size // 10, size))
    except RuntimeError as failure:
        print(f"| {job.name} | {failure} |", flush=True)
        return False
    growth = [
        max(0, large[index] - start[index]) / max(least, small[index] - start[index])
        for index, least in enumerate((LEAST_SECONDS, LEAST_MEGABYTES))
    ]
    print(
        f"| {job.name} | {size // 10:,} → {size:,} | {small[0]:.1f} → {large[0]:.1f} "
        f"| {growth[0]:.0f} | {small[1]:.0f} → {large[1]:.0f} | {growth[1]:.0f} |",
        flush=True,
    )
    return max(growth) <= MOST_GROWTH


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the jobs with one of these in the name")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size")
    parser.add_argument("--measure", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        measure(arguments.measure)
        return 0
    print("| Job | Size | CPU seconds | Growth | Peak MB | Growth |\n|---|--:|--:|--:|--:|--:|")
    jobs = [job for job in JOBS if any(word in job.name for word in arguments.words or [""])]
    return 0 if all([is_in_step(job, arguments.scale) for job in jobs]) else 1  # noqa: C419


if __name__ == "__main__":
    sys.exit(main())
