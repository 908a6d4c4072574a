"""Decisions, self-play, loading and start-up.

    python benchmarks/decisions.py [gecko] [selfplay] [startup]

`gecko` needs OPENHOLDEM_DIR, a checkout of github.com/OpenHoldem/openholdembot, and the recorded
hands in ../shared. OpenHoldem is a Windows program, so its times are recorded ones, scaled by a
yardstick loop that is timed in the same rounds. All times are CPU time, and medians of the rounds.
"""

import gzip
import json
import os
import random
import subprocess
import sys
import sysconfig
import tempfile
import venv
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import process_time

import ohscript
from ohscript.histories import parse_hands

ROUNDS = 9
HANDS = Path(__file__).parent.parent.parent / "shared/vectors/hands.jsonl.gz"
DEFAULT_BOTS = "##_OpenHoldem_Release_Directory_##/bot_logic/DefaultBot"
# OpenHoldem 14's seconds, on a machine where the yardstick took 68 ms.
YARDSTICK, DECISION, TRIALS, LOADING = 0.068, 0.0008, 0.007, 0.020

POLICY = "WHEN f$draw < 0.5 Fold FORCE WHEN f$draw < 0.85 Call FORCE WHEN Others Raise FORCE"
# The first formula brings in ohscript's modules, so that only the loading is timed.
LOAD = """
import sys, time, ohscript
from ohscript.symbols.registry import symbols
symbols(), ohscript.load("fixed-limit")
start = time.process_time()
ohscript.load(sys.argv[1], sys.argv[2:])
print(time.process_time() - start)
"""


def timed(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def yardstick() -> int:
    total = 0
    for i in range(1_000_000):
        total += i & 7
    return total


def row(work: str, ours: str, peer: str, theirs: str, ratio: str, aim: str) -> None:
    print(f"| {work} | {ours} | {peer} | {theirs} | {ratio} | {aim} |", flush=True)


def gecko() -> None:
    folder = Path(os.environ.get("OPENHOLDEM_DIR", "")) / DEFAULT_BOTS
    if not (folder.is_dir() and HANDS.is_file()):
        print("Gecko is left out: it needs OPENHOLDEM_DIR and ../shared", file=sys.stderr)
        return
    files = folder / "Gecko_NL_6Max_FR_BSS.ohf", folder / "DefaultBot.ohf"
    with gzip.open(HANDS, "rt") as lines:
        hands = [hand for hand in map(json.loads, lines) if "'NT'" in hand.get("phh", "")][:300]
    turns = (next(parse_hands(hand["phh"])).turns(hand["hero"]) for hand in hands)
    states = [turn.state.replace(tournament=False) for hand in turns for turn in hand]
    strategy = ohscript.load(files[0], files[1:])

    def decide(given: dict[str, float] | None) -> None:
        session = strategy.session()
        for state in states:
            session.decide(state, given)

    pinned = {"prwin": 0.5, "prtie": 0.01, "prlos": 0.49}
    for name, given, baseline, aim in (
        ("`prwin` pinned", pinned, DECISION, "10x"),
        ("with its 50,000 trials", None, DECISION + TRIALS, "20x"),
    ):
        decide(given)  # compiles the functions
        rounds = [
            (
                timed(lambda g=given: decide(g)) / len(states),
                baseline * timed(yardstick) / YARDSTICK,
            )
            for _ in range(ROUNDS)
        ]
        ours, theirs = (f"{1e6 * median(side):,.0f} µs" for side in zip(*rounds, strict=True))
        ratio = median(theirs / ours for ours, theirs in rounds)
        row(f"A Gecko decision, {name}", ours, "OpenHoldem 14", theirs, f"{ratio:.1f}x", aim)

    def load(cache: str) -> float:
        words, settings = [sys.executable, "-c", LOAD, *files], {"OHSCRIPT_CACHE_DIR": cache}
        return float(subprocess.check_output(words, env=os.environ | settings))

    loads = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as cache:
            loads.append((load(cache), load(cache), LOADING * timed(yardstick) / YARDSTICK))
    cold, cached, theirs = map(median, zip(*loads, strict=True))
    for name, seconds, aim in (("cached", cached, 2), ("cold", cold, 40)):
        figures = f"{1000 * seconds:.0f} ms", "OpenHoldem 14", f"{1000 * theirs:.0f} ms"
        row(
            f"Loading Gecko, {name}", *figures, f"{seconds / theirs:.1f}x as long", f"within {aim}x"
        )


def pokerkit_actions(hands: int, seed: int) -> int:
    import pokerkit

    draw, actions = random.Random(seed).random, 0
    game = pokerkit.NoLimitTexasHoldem(tuple(pokerkit.Automation), True, 0, (50, 100), 100)
    for _ in range(hands):
        state = game(10_000, 6)
        while state.status:
            luck, actions = draw(), actions + 1
            if luck < 0.5 and state.checking_or_calling_amount:
                state.fold()
            elif luck >= 0.85 and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            else:
                state.check_or_call()
    return actions


def selfplay() -> None:
    streets = "".join(f"##f${name}##\n{POLICY}\n" for name in ("preflop", "flop", "turn", "river"))
    player = ohscript.loads(f"{streets}##f$draw##\nrandom")
    counts, rounds = [0.0, 0.0], []

    def ours(seed: int) -> None:
        table = {"seats": 6, "duplicate": False, "all_in_equity": False}
        rules = ohscript.match([player, player], 1500, seed=seed, **table).coverage.values()
        counts[0] += sum(count.fired for listed in rules for count in listed) / 1500

    def theirs(seed: int) -> None:
        counts[1] += pokerkit_actions(250, seed) / 250

    for seed in range(ROUNDS):
        rounds.append((1500 / timed(lambda s=seed: ours(s)), 250 / timed(lambda s=seed: theirs(s))))
    assert abs(counts[0] / counts[1] - 1) < 0.05, f"the hands differ in length: {counts}"
    our_rate, their_rate = (f"{median(side):,.0f} hands/s" for side in zip(*rounds, strict=True))
    ratio = median(one / other for one, other in rounds)
    row("6-max self-play", our_rate, "pokerkit", their_rate, f"{ratio:.1f}x", "15x")


def startup() -> None:
    """Both run in an empty environment, as what is installed in one slows its Python's start."""
    import resource

    paths = os.pathsep.join(
        (str(Path(ohscript.__file__).parent.parent), sysconfig.get_path("purelib"))
    )

    def cpu(*words: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.check_output([python, *words], env=os.environ | {"PYTHONPATH": paths})
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    command = "-m", "ohscript", "eval", "pokerval", "--spot", "AhKh on Qh7h2c"
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, symlinks=True)
        python = Path(folder, "bin/python")
        rounds = [(cpu(*command), cpu("-c", "pass")) for _ in range(3 * ROUNDS)]
    ours, bare = map(median, zip(*rounds, strict=True))
    figures = f"{1000 * ours:.0f} ms", "`python -c pass`", f"{1000 * bare:.0f} ms"
    row("`ohscript eval pokerval`", *figures, f"{ours / bare:.1f}x as long", "within 8x")


if __name__ == "__main__":
    # An installed package has its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for part in (gecko, selfplay, startup):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
