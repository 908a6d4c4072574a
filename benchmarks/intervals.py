"""How often a comparison's 95% interval covers the truth, on edits whose value is known exactly.

    python -m benchmarks.intervals [RUNS]

Heads-up push-or-fold needs no play to be valued: it follows from the hands' preflop equities.
"""

import sys
from itertools import combinations
from typing import NamedTuple

import ohscript
from ohscript.cards import DECK, hand_class

RUNS = 200
STOPS = {
    "--hands 1000": {"hands": 1000},
    "--until-ci 2": {"until_ci": 2},
    "--until-ci 10": {"until_ci": 10},
}


class Edit(NamedTuple):
    """Both players push and call with `usual`. The new version also pushes `added`, first in."""

    usual: str
    added: str
    stack: int

    def players(self) -> list[ohscript.Strategy]:
        old = (
            f"##listUsual##\n{self.usual}\n##listAdded##\n{self.added}\n"
            "##f$preflop##\nWHEN listUsual RaiseMax FORCE\n"
        )
        more, rest = "WHEN InButton AND listAdded RaiseMax FORCE\n", "WHEN Others Fold FORCE"
        return [ohscript.loads(text + rest) for text in (old, old + more, old)]

    def exact_gain(self) -> float:
        """In bb/100. Each added hand wins the big blind, or is all in, instead of losing 0.5."""
        holes = list(combinations(DECK, 2))
        added, usual = (
            [{*hole} for hole in holes if hand_class(*hole) in hands.split()]
            for hands in (self.added, self.usual)
        )
        called = sum(not mine & theirs for mine in added for theirs in usual)
        ranges = [",".join(hands.split()) for hands in (self.added, self.usual)]
        all_in = self.stack * (2 * ohscript.equity(ranges, exact=True).equity[0] - 1)
        pairs = 1225 * len(added)
        total = 1 * (pairs - called) + all_in * called + 0.5 * pairs
        return 100 * total / (1326 * 1225) / 2  # hero has the button in every other hand

    def covered(self, runs: int, **stop: float) -> int:
        players, truth = self.players(), self.exact_gain()
        gains = (
            ohscript.match(players, compare=True, stack=self.stack, seed=seed, **stop).difference
            for seed in range(runs)
        )
        return sum(abs(gain.bb_per_100 - truth) <= gain.ci95 for gain in gains)


EDITS = {
    "junk into QQ+ and AK": Edit("AA KK QQ AKs AKo", "72s 72o 83s 83o", 100),
    "offsuit queens into AA": Edit("AA", " ".join(f"Q{low}o" for low in "JT98765432"), 200),
    "AQ into JJ+ and AK": Edit("AA KK QQ JJ AKs AKo", "AQs AQo", 40),
}


def main(runs: int) -> None:
    print(f"| Added pushes | Stack | Exact gain | {' | '.join(STOPS)} |")
    for name, edit in EDITS.items():
        shares = " | ".join(f"{edit.covered(runs, **stop) / runs:.1%}" for stop in STOPS.values())
        print(f"| {name} | {edit.stack} | {edit.exact_gain():+.2f} | {shares} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else RUNS)
