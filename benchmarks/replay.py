"""Replay beside pokerkit, on two processes, and over a million hands.

    python benchmarks/replay.py [speed] [jobs] [memory] [--history FILE.phhs]

`speed` takes turns with pokerkit on the same hands, in CPU time, and gives the median round.
`jobs` is the whole command in clock time, so it needs two idle cores. `memory` takes minutes, and
runs only when named. Without --history the hands are dealt here: six players who fold 70% of the
time (or check for free), call 15% and raise 15%.
"""

import argparse
import gzip
import io
import json
import random
import re
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout
from decimal import Decimal
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import ohscript
from ohscript import cli
from ohscript.cards import cards_text
from ohscript.game.dealer import Dealer, shuffled
from ohscript.game.moves import RAISE, Action
from ohscript.game.table import Seat, Table
from ohscript.histories import parse_hands, phh_text
from ohscript.tools.replay import Options, Replay

FORMULA = "starter"
ROUNDS = 5
HANDS_PER_ROUND = 1000
HANDS_FOR_JOBS = 20_000
MEMORY_MARKS = (100_000, 250_000, 500_000, 1_000_000)
MEGABYTE = 1 << 20


def dealt_hands(count: int) -> Iterator[str]:
    draw = random.Random(1).random

    def player(state: ohscript.GameState) -> tuple[Action, int]:
        fold, passive, *more = state.legal_actions
        luck = draw()
        if luck < 0.15 and more:
            return RAISE, state.betting.options(state.hero).min_raise
        return (passive if luck < 0.3 or not state.to_call else fold), 0

    seats = tuple(Seat(f"Player{chair + 1}", 10_000) for chair in range(6))
    for number in range(count):
        table = Table(seats, number % 6, 50, 100, unit=Decimal(1), hand_id=str(number))
        yield phh_text(Dealer.seeded(table, number).play(player))


def hands_of(history: Path | None) -> list[str]:
    if history is None:
        return list(dealt_hands(ROUNDS * HANDS_PER_ROUND))
    return re.split(r"(?m)^\[\d+\]\n", history.read_text(encoding="utf-8"))[1:]


def write_history(path: Path, hands: Sequence[str]) -> None:
    """Each hand gets an id of its own, so that none is passed over as seen before."""
    texts = (re.sub(r"(?m)^hand = .*", f"hand = {n}", hand) for n, hand in enumerate(hands))
    path.write_text("".join(f"[{n}]\n{text}\n" for n, text in enumerate(texts)), encoding="utf-8")


def pokerkit_turns(path: Path) -> int:
    """Reads the file and steps through every state, with no strategy to ask."""
    import pokerkit

    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        return sum(
            action is not None and action.split()[1] in ("f", "cc", "cbr")
            for history in pokerkit.HandHistory.load_all(file)
            for _, action in history.state_actions
        )


def our_output(path: Path, *words: str) -> str:
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = cli.main(["replay", FORMULA, str(path), *words, "--format", "json"])
    assert status == 0, err.getvalue()
    return out.getvalue()


def speed(folder: Path, hands: Sequence[str]) -> None:
    path = folder / "round.phhs"
    names = Counter(name for hand in hands for name in next(parse_hands(hand)).players)
    hero = names.most_common(1)[0][0]
    ways = {
        "one player, the report": ("--hero", hero, "--summary"),
        "one player, a JSON row per turn": ("--hero", hero),
        "all players, the report": ("--all-players", "--summary"),
        "all players, a JSON row per turn": ("--all-players",),
    }
    seconds: dict[str, list[float]] = {name: [] for name in ("pokerkit", *ways)}
    stream = cycle(hands)
    for _ in range(ROUNDS):
        write_history(path, list(islice(stream, HANDS_PER_ROUND)))
        start = process_time()
        turns = pokerkit_turns(path)
        seconds["pokerkit"].append(process_time() - start)
        outputs = []
        for name, words in ways.items():
            start = process_time()
            outputs.append(our_output(path, *words))
            seconds[name].append(process_time() - start)
        assert turns == json.loads(outputs[2])["decisions"] == outputs[3].count("\n")
    for name, times in seconds.items():
        ratio = median(
            theirs / ours for theirs, ours in zip(seconds["pokerkit"], times, strict=True)
        )
        print(f"{name:<34} {HANDS_PER_ROUND / median(times):>7,.0f} hands/s  {ratio:5.1f}x")


def jobs(folder: Path, hands: Sequence[str]) -> None:
    path = folder / "long.phhs"
    write_history(path, list(islice(cycle(hands), HANDS_FOR_JOBS)))
    words = [sys.executable, "-m", "ohscript", "replay", "six-max", path, "--all-players"]
    seconds, outputs = [], []
    for count in ("1", "2"):
        start = perf_counter()
        run = subprocess.run(
            [*words, "--summary", "--jobs", count], capture_output=True, check=True
        )
        seconds.append(perf_counter() - start)
        outputs.append(run.stdout)
    assert outputs[0] == outputs[1]
    one, two = seconds
    print(f"--jobs 1: {one:.1f} s; --jobs 2: {two:.1f} s; {one / two:.2f}x")


def memory(folder: Path, _: Sequence[str]) -> None:
    """Short heads-up hands from an ACPC log, keeping all that the page needs."""
    import resource

    path = folder / "million.log.gz"
    decks = [shuffled(seed, 4) for seed in range(997)]
    deals = cycle(f"{cards_text(deck[:2])}|{cards_text(deck[2:])}" for deck in decks)
    with gzip.open(path, "wt", compresslevel=1) as file:
        for number, deal in enumerate(islice(deals, MEMORY_MARKS[-1])):
            file.write(f"STATE:{number}:r{200 + number % 9000}f:{deal}:-100|100:Ann|Bea\n")
    options = Options(players=["Ann"], rows="disagreements", examples=300, views=300)
    replay = Replay(ohscript.load(FORMULA), [path], options=options)
    seen = replay.reading._seen
    for _events in replay.run():
        if replay.hands in MEMORY_MARKS:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            peak *= 1 if sys.platform == "darwin" else 1024
            ids = sys.getsizeof(seen) + sum(map(sys.getsizeof, seen))
            print(
                f"{replay.hands:>9,} hands: peak {peak / MEGABYTE:.0f} MB, of which ids seen "
                f"{ids / MEGABYTE:.0f} MB; {sys.getallocatedblocks() - len(seen):,} other objects",
                flush=True,
            )
    assert replay.hands == MEMORY_MARKS[-1]


def main() -> None:
    parts = {part.__name__: part for part in (speed, jobs, memory)}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=" ".join(parts))
    parser.add_argument("--history", type=Path, help="a PHHS file in which all cards are known")
    arguments = parser.parse_args()
    chosen = arguments.parts or ["speed", "jobs"]
    if unknown := set(chosen) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    hands = [] if chosen == ["memory"] else hands_of(arguments.history)
    with tempfile.TemporaryDirectory() as folder:
        for name in chosen:
            parts[name](Path(folder), hands)


if __name__ == "__main__":
    main()
