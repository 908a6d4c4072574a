"""How soon an edit to one function of a large bot is live, beside a cold load of that bot.

    python -m benchmarks.reload [FORMULA [LIBRARY...]]

Without a formula it writes one of 300 KB. A cold load is `load` and the first decision, in a new
process with an empty cache. An edit is live once a following session has decided by it.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from queue import SimpleQueue
from statistics import median

import ohscript
from ohscript.authoring.reload.hot_reload import SETTLE_SECONDS, FormulaVersion, HotReload
from ohscript.game.spot_edits import in_hand

SIZE = 300_000
COLD_LOADS = 5
EDITS = 25
SPOT = "6max; BTN AhKh; CO raise 3, BTN call; Qh7h2c: CO bet 4"
EDITED = "f$ini_function_on_my_turn"

_TRUTHS = ("HaveTopPair", "HaveFlushDraw", "HaveSet", "InButton", "PairOnBoard", "IsRiver")
_NUMBERS = ("AmountToCall", "PotSize", "StackSize", "Opponents", "nouts", "nsuitedcommon")
_ACTIONS = ("Call", "RaisePot", "Fold", "RaiseBy 60%", "RaiseHalfPot")
_HANDS = [f"{a}{b}{s}" for a, b in zip("AKQJT9876543", "KQJT98765432", strict=True) for s in "so"]


def large_bot() -> str:
    """Functions of twenty rules, and a list for every fifth, as in the largest public bots."""
    draw, sections = random.Random(1), list[str]()
    count = 0
    while sum(map(len, sections)) < SIZE:
        if count % 5 == 0:
            sections.append(f"##list{count // 5}##\n{' '.join(draw.sample(_HANDS, 15))}\n")
        rules = (
            f"WHEN {draw.choice(_TRUTHS)} AND ({draw.choice(_NUMBERS)} > {draw.randrange(99)} "
            f"OR list{draw.randint(0, count // 5)}) {draw.choice(_ACTIONS)} FORCE\n"
            for _ in range(20)
        )
        sections.append(f"##f$plan{count}##\n{''.join(rules)}")
        count += 1
    calls = "".join(f"WHEN f$plan{n} = 1 Call FORCE\n" for n in range(0, count, 10))
    return "".join(sections) + f"##f$preflop##\n{calls}##f$flop##\n{calls}"


def cold_load(bot: str, *libraries: str) -> None:
    state, load = ohscript.GameState.parse(SPOT), ohscript.load
    wall, cpu = time.perf_counter(), time.process_time()
    load(bot, libraries, lenient=True).session(on_warning=len).decide(state)
    print(time.perf_counter() - wall, time.process_time() - cpu)


def time_cold_load(bot: Path, libraries: list[str]) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as cache:
        command = [sys.executable, __file__, "--cold", str(bot), *libraries]
        output = subprocess.check_output(command, env={**os.environ, "OHSCRIPT_CACHE_DIR": cache})
    wall, cpu = map(float, output.split())
    return wall, cpu


def time_edits(bot: Path, libraries: list[str]) -> list[tuple[float, float]]:
    state, original = ohscript.GameState.parse(SPOT), bot.read_bytes()
    saves: SimpleQueue[FormulaVersion] = SimpleQueue()
    times = []
    with HotReload(bot, libraries, lenient=True, on_change=saves.put) as live:
        session = live.follow(live.strategy.session(on_warning=len))
        session.decide(state)
        for number in range(1, EDITS + 1):
            terms = " + ".join(f"0 * (pot > {n} AND call < {number})" for n in range(40))
            edit = f"\n##{EDITED}##\n{terms} + {number}\n".encode()
            turn = in_hand(state, str(number))
            wall, cpu = time.perf_counter(), time.process_time()
            bot.write_bytes(original + edit)
            saves.get(timeout=60)
            session.decide(turn)
            times.append((time.perf_counter() - wall, time.process_time() - cpu))
            assert session.evaluate(EDITED, turn) == number
    return times


def main(words: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["OHSCRIPT_CACHE_DIR"] = folder
        bot = Path(folder, "bot.ohf")
        if words:
            shutil.copyfile(words[0], bot)
        else:
            bot.write_text(large_bot())
        print(f"{bot.stat().st_size / 1000:.0f} KB; medians, in ms")
        colds = [time_cold_load(bot, words[1:]) for _ in range(COLD_LOADS)]
        edits = time_edits(bot, words[1:])
    cold_wall, cold_cpu = (1000 * median(column) for column in zip(*colds, strict=True))
    live_wall, live_cpu = (1000 * median(column) for column in zip(*edits, strict=True))
    print(f"{'':14}{'clock':>8}{'CPU':>8}")
    print(f"{'cold load':14}{cold_wall:8.0f}{cold_cpu:8.0f}")
    print(f"{'save to live':14}{live_wall:8.0f}{live_cpu:8.0f}")
    print(f"{'ratio':14}{cold_wall / live_wall:8.1f}{cold_cpu / live_cpu:8.1f}")
    print(f"The clock includes {1000 * SETTLE_SECONDS:.0f} ms of waiting for the file to settle.")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--cold"]:
        cold_load(*sys.argv[2:])
    else:
        main(sys.argv[1:])
