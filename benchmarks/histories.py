"""How fast histories are read beside pokerkit, and that memory does not grow with their length.

    python benchmarks/histories.py [--text POKERSTARS_FILE] [--hands N]
    python benchmarks/histories.py --memory 100000 1000000

Times are CPU time, the best of several interleaved runs. Both readers must first find the same
hands. ohscript also plays every hand through the betting rules; pokerkit's PHHS loader does not.
"""

import argparse
import gzip
import re
import subprocess
import sys
import tempfile
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

from ohscript.cards import DECK, card_name
from ohscript.files import shipped_folder
from ohscript.histories import parse_hands, phh_text

RUNS = 5
CARD = re.compile(r"(?<=[\[ ])[2-9TJQKA][hdcs](?=[\] ])")

# Run in a process of its own, so that the peak is that of the reading alone.
MEASURE = """
import resource, sys
from ohscript.histories import Reading, parse
reading = Reading(sys.argv[1:2])
hands = sum(1 for _ in (reading if sys.argv[2] == "ids" else map(parse, reading.raw_hands())))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(hands, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10))
"""


def varied_hands() -> Iterator[str]:
    """The example session over and over, with new ids, cards and stacks, so no cache knows it."""
    hands = (shipped_folder("examples") / "session.txt").read_text().split("\n\n\n")
    names, random = [card_name(card) for card in DECK], Random(1)
    for number in range(sys.maxsize):
        text = re.sub(r"#\d+:", f"#{number + 1}:", hands[number % len(hands)], count=1)
        other = dict(zip(names, random.sample(names, len(names)), strict=True))
        text = CARD.sub(lambda card, other=other: other[card[0]], text)
        if "all-in" not in text:
            text = re.sub(
                r"\$[\d.]+(?= in chips)", lambda _: f"${random.uniform(100, 200):.2f}", text
            )
        yield text.rstrip() + "\n\n\n\n"


def compare(label: str, ours: Callable[[], Iterable], theirs: Callable[[], Iterable]) -> None:
    stacks = {
        hand.id: sorted(float(hand.table.money(s.stack)) for s in hand.table.seats if s and s.dealt)
        for hand in ours()
    }
    found = {str(hand.hand): sorted(map(float, hand.starting_stacks)) for hand in theirs()}
    if not found or any(stacks.get(number) != row for number, row in found.items()):
        raise SystemExit(f"{label}: the two readers disagree")
    best = {ours: float("inf"), theirs: float("inf")}
    for _ in range(RUNS):
        for read in best:
            start = time.process_time()
            deque(read(), maxlen=0)
            best[read] = min(best[read], time.process_time() - start)
    our_rate, their_rate = len(stacks) / best[ours], len(stacks) / best[theirs]
    print(
        f"{label:16} ohscript {our_rate:7,.0f} hands/s   pokerkit {their_rate:6,.0f} hands/s   "
        f"{our_rate / their_rate:4.1f}x   (pokerkit read {len(found):,} of {len(stacks):,})"
    )


def speed(source: Path | None, count: int) -> None:
    from pokerkit import HandHistory

    warnings.simplefilter("ignore")
    if source:
        hands = re.split(r"(?=PokerStars (?:Hand|Game) #)", source.read_text("utf-8-sig"))[1:]
        text = "".join(hand.rstrip() + "\n\n\n\n" for hand in hands[:count])
    else:
        text = "".join(islice(varied_hands(), count))
    phhs = "".join(phh_text(hand, number) for number, hand in enumerate(parse_hands(text), 1))
    compare("PokerStars text", lambda: parse_hands(text), lambda: HandHistory.from_pokerstars(text))
    compare("PHHS", lambda: parse_hands(phhs), lambda: HandHistory.loads_all(phhs))


def memory(counts: list[int]) -> None:
    """The set of hands seen is meant to grow, so it is measured apart, at the first size."""
    hands = list(islice(varied_hands(), 6000))
    runs = [(count, "nothing") for count in counts] + [(counts[0], "ids")]
    with tempfile.TemporaryDirectory() as folder:
        for count, keeping in runs:
            path = Path(folder, "hands.txt.gz")
            with gzip.open(path, "wt", compresslevel=1) as file:
                for number in range(count):
                    file.write(hands[number % len(hands)].replace("#", f"#{number}0000", 1))
            command = [sys.executable, "-c", MEASURE, str(path), keeping]
            read, peak = subprocess.check_output(command, text=True).split()
            print(
                f"{int(read):>9,} hands, keeping {keeping}: peak {float(peak):.1f} MB", flush=True
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--text", type=Path, help="PokerStars hands (default: the example, varied)")
    parser.add_argument("--hands", type=int, default=600)
    parser.add_argument("--memory", type=int, nargs="+", metavar="HANDS", help="not on Windows")
    arguments = parser.parse_args()
    if arguments.memory:
        memory(arguments.memory)
    else:
        speed(arguments.text, arguments.hands)
