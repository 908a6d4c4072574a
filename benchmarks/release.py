"""This tree beside the last release, in one run, on one core, in CPU time.

    python -m benchmarks.release [WORD...]

It needs git, and builds the release in a temporary folder. Words pick workloads by name. Gecko
needs OPENHOLDEM_DIR, and its single decision ../shared. The whole run takes about ten minutes.
Not on Windows.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.decisions import DEFAULT_BOTS
from benchmarks.decisions import HANDS as RECORDED_HANDS
from benchmarks.hands import pokerstars_hands
from benchmarks.measure import duration, times
from ohscript.cards import DECK, cards_text

RELEASE = "3469500"
ROOT = Path(__file__).parent.parent
BOTS = Path(os.environ.get("OPENHOLDEM_DIR", "")).resolve() / DEFAULT_BOTS
HANDS, REPLAYED, BOARDS = 100_000, 10_000, 20
RIVER_BET = "WHEN IsRiver AND f$equity >= 0.55 AND f$equity <= 0.72 BetHalfPot FORCE\n"
EDITS = {
    "preflop": ("InCutOff AND listOpenCutoff", "InCutOff AND listOpenButton"),
    "river": ("WHEN Others Check", f"{RIVER_BET}WHEN Others Check"),
}

# Runs in either tree. The first command only brings in the modules and fills the formula cache.
TIMER = """
import contextlib, gc, io, json, resource, sys, time
from ohscript import cli
gc.set_threshold(20_000)  # as the command does
first, *timed = json.loads(sys.argv[1])
with contextlib.redirect_stdout(io.StringIO()):
    assert cli.main(first) == 0
    start = time.process_time()
    assert not any([cli.main(words) for words in timed])
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print((time.process_time() - start) / len(timed), peak >> (20 if sys.platform == "darwin" else 10))
"""
# Each tree's own benchmark of Gecko, whose first row has `prwin` pinned.
DECIDER = """
import pathlib, sys
from benchmarks import decisions
decisions.HANDS = pathlib.Path(sys.argv[1])
print(min(ours for ours, _ in next(decisions.rows()).rounds))
"""
DECISION = "One Gecko decision, `prwin` pinned"


class Workload(NamedTuple):
    name: str
    commands: list[list[str]]  # the first is not timed
    now_also: Sequence[str] = ()  # options that ask this tree for the same work as the release does


def match(name: str, *words: str, until: Sequence[str] = ("--hands", str(HANDS))) -> Workload:
    command = ["match", *words, "--seats", "6"]
    return Workload(name, [[*command, "--hands", "6"], [*command, *until]])


def charts(street: str) -> Workload:
    commands = []
    for number in range(BOARDS + 1):
        cards = Random(number).sample(DECK, 5)
        board = cards_text(cards[:3])
        if street == "river":
            board += f"; {cards_text(cards[3:4])}; {cards_text(cards[4:])}"
        spot = f"6max; CO; CO raise 2.5, BB call; {board}"
        commands.append(["chart", "six-max.ohf", "--spot", spot])
    return Workload(f"Every combo on a new {street}", commands, ["--all-hands"])


def workloads(folder: Path, release: Path) -> Iterator[Workload]:
    """Writes their files into `folder`. `six-max` is the release's, on both sides."""
    old = (release / "formulas/six-max.ohf").read_text()
    (folder / "six-max.ohf").write_text(old)
    yield match(f"`match`, six of `six-max`, {HANDS:,} hands", "six-max.ohf", "six-max.ohf")
    if BOTS.is_dir():
        # One file, since the release would put a library under the opponents too.
        parts = "DefaultBot.ohf", "Gecko_NL_6Max_FR_BSS.ohf"
        joined = b"\n".join((BOTS / part).read_bytes() for part in parts)
        (folder / "gecko.ohf").write_bytes(joined)
        yield match("The same, Gecko against five", "gecko.ohf", "six-max.ohf", "--lenient")
    for street, (before, after) in EDITS.items():
        (folder / f"{street}.ohf").write_text(old.replace(before, after))
        words = "--compare", "six-max.ohf", f"{street}.ohf", "six-max.ohf"
        yield match(f"A {street} edit to ±0.5 bb/100", *words, until=("--until-ci", "0.5"))
    yield from map(charts, ("flop", "river"))
    for name, count in (("few.txt", 10), ("hands.txt", REPLAYED)):
        (folder / name).write_text("".join(islice(pokerstars_hands(), count)), encoding="utf-8")
    replays = [["replay", "six-max.ohf", name, "--summary"] for name in ("few.txt", "hands.txt")]
    yield Workload(f"Replay of PokerStars text, one player, {REPLAYED:,} hands", replays)


def printed(tree: Path, folder: Path, script: str, argument: str) -> str:
    cache = folder / f"cache of {tree.name}"
    settings = {"PYTHONPATH": tree, "OHSCRIPT_CACHE_DIR": cache, "OPENHOLDEM_DIR": BOTS.parents[2]}
    words = [sys.executable, "-c", script, argument]
    environment = os.environ | {name: str(path) for name, path in settings.items()}
    run = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


def timed(tree: Path, folder: Path, commands: list[list[str]]) -> tuple[float, int]:
    """CPU seconds a command, and peak megabytes."""
    seconds, peak = printed(tree, folder, TIMER, json.dumps(commands)).split()
    return float(seconds), int(peak)


def decision_seconds(trees: Sequence[Path], folder: Path) -> list[float]:
    """The best of three turns each, since they differ by less than the machine drifts."""
    hands = str(RECORDED_HANDS.resolve())
    turns = [[float(printed(tree, folder, DECIDER, hands)) for tree in trees] for _ in range(3)]
    return [min(seconds) for seconds in zip(*turns, strict=True)]


def show(name: str, now: float, then: float) -> None:
    print(f"| {name} | {duration(now)} | {duration(then)} | {times(then / now)} |", flush=True)


def released_formula(name: str) -> str:
    """The text of a shipped strategy as it was released."""
    command = ["git", "show", f"{RELEASE}:formulas/{name}.ohf"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def build_release(folder: Path) -> Path:
    (release := folder / "release").mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=release, check=True)
    build = [sys.executable, "setup.py", "build_ext", "--inplace"]
    subprocess.run(build, cwd=release, check=True, capture_output=True)
    return release


def main(words: Sequence[str]) -> None:
    def is_wanted(name: str) -> bool:
        return not words or any(word.lower() in name.lower() for word in words)

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        release = build_release(folder)
        print(f"| Work | Now | Commit {RELEASE} | Ratio |\n|---|---|---|---|", flush=True)
        for name, commands, now_also in workloads(folder, release):
            if is_wanted(name):
                now, _ = timed(ROOT, folder, [[*command, *now_also] for command in commands])
                then, _ = timed(release, folder, commands)
                show(name, now, then)
        if is_wanted(DECISION) and BOTS.is_dir() and RECORDED_HANDS.is_file():
            show(DECISION, *decision_seconds((ROOT, release), folder))
        for hands in (HANDS, 10 * HANDS) * is_wanted("memory"):
            long = match("", "six-max.ohf", "six-max.ohf", until=("--hands", str(hands)))
            _, peak = timed(ROOT, folder, long.commands)
            print(f"| Peak memory of a match of {hands:,} hands | {peak} MB | | |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
