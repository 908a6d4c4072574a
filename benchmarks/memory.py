"""That a long replay takes no more memory than a short one, but for the ids seen.

    python -m benchmarks.memory

It takes minutes, and does not run on Windows.
"""

import gzip
import resource
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import ohscript
from ohscript.analysis.replay import Options, Replay
from ohscript.cards import cards_text
from ohscript.game.dealer import shuffled

MEMORY_MARKS = (100_000, 250_000, 500_000, 1_000_000)
MEGABYTE = 1 << 20


def measure(folder: Path) -> None:
    """Short heads-up hands from an ACPC log, keeping all that the page needs."""
    path = folder / "million.log.gz"
    decks = [shuffled(seed, 4) for seed in range(997)]
    deals = cycle(f"{cards_text(deck[:2])}|{cards_text(deck[2:])}" for deck in decks)
    with gzip.open(path, "wt", compresslevel=1) as file:
        for number, deal in enumerate(islice(deals, MEMORY_MARKS[-1])):
            file.write(f"STATE:{number}:r{200 + number % 9000}f:{deal}:-100|100:Ann|Bea\n")
    options = Options(players=["Ann"], rows="disagreements", examples=300, views=300)
    replay = Replay(ohscript.load("starter"), [path], options=options)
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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch))
