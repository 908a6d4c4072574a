"""Loading OpenHoldem's own bot, Gecko, and deciding by it.

It needs OPENHOLDEM_DIR, a checkout of github.com/OpenHoldem/openholdembot, and the recorded hands
in ../shared. OpenHoldem is a Windows program, so its times are recorded ones, scaled by a
yardstick loop that is timed in the same rounds.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import ohscript
from benchmarks.measure import Row, cpu_seconds, duration
from ohscript.histories import parse_hands

PEER = "OpenHoldem 14"
ROUNDS = 21
HANDS = Path(__file__).parent.parent.parent / "shared/vectors/hands.jsonl.gz"
DEFAULT_BOTS = "##_OpenHoldem_Release_Directory_##/bot_logic/DefaultBot"
# OpenHoldem's seconds, on a machine where the yardstick took 68 ms.
YARDSTICK, DECISION, TRIALS, LOADING = 0.068, 0.0008, 0.007, 0.020

# The first formula brings in ohscript's modules, so that only the loading is timed.
LOAD = """
import sys, time, ohscript
from ohscript.symbols.registry import symbols
symbols(), ohscript.load("fixed-limit")
start = time.process_time()
ohscript.load(sys.argv[1], sys.argv[2:])
print(time.process_time() - start)
"""


def yardstick() -> int:
    total = 0
    for i in range(1_000_000):
        total += i & 7
    return total


def scaled(recorded: float) -> float:
    return recorded * cpu_seconds(yardstick) / YARDSTICK


def deciding(files: Sequence[Path]) -> Iterator[Row]:
    with gzip.open(HANDS, "rt") as lines:
        hands = [hand for hand in map(json.loads, lines) if "'NT'" in hand.get("phh", "")][:300]
    turns = (next(parse_hands(hand["phh"])).turns(hand["hero"]) for hand in hands)
    states = [turn.state.replace(tournament=False) for hand in turns for turn in hand]
    strategy = ohscript.load(files[0], files[1:])

    def decide(given: dict[str, float] | None) -> None:
        session = strategy.session()
        for state in states:
            session.decide(state, given)

    for name, given, recorded in (
        ("`prwin` pinned", {"prwin": 0.5, "prtie": 0.01, "prlos": 0.49}, DECISION),
        ("with its 50,000 trials", None, DECISION + TRIALS),
    ):
        decide(given)  # compiles the functions
        rounds = [
            (cpu_seconds(decide, given) / len(states), scaled(recorded)) for _ in range(ROUNDS)
        ]
        yield Row(f"A Gecko decision, {name}", PEER, rounds, duration)


def loading(files: Sequence[Path]) -> Iterator[Row]:
    def load(cache: str) -> float:
        words, settings = [sys.executable, "-c", LOAD, *files], {"OHSCRIPT_CACHE_DIR": cache}
        return float(subprocess.check_output(words, env=os.environ | settings))

    cold, cached = [], []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as cache:
            cold.append((load(cache), scaled(LOADING)))
            cached.append((load(cache), scaled(LOADING)))
    yield Row("Loading Gecko, cached", PEER, cached, duration, is_slower=True)
    yield Row("Loading Gecko, cold", PEER, cold, duration, is_slower=True)


def rows() -> Iterator[Row]:
    folder = Path(os.environ.get("OPENHOLDEM_DIR", "")) / DEFAULT_BOTS
    if not (folder.is_dir() and HANDS.is_file()):
        print("Gecko is left out: it needs OPENHOLDEM_DIR and ../shared", file=sys.stderr)
        return
    files = folder / "Gecko_NL_6Max_FR_BSS.ohf", folder / "DefaultBot.ohf"
    yield from deciding(files)
    yield from loading(files)
