"""That a forked comparison agrees with two plain matches, with and without memory.

python -m benchmarks.forks [HANDS]
"""

import math
import sys
from itertools import count, product
from typing import NamedTuple

import ohscript

HANDS = 30_000
STACK = 20  # short, so that the plain matches are precise enough to tell
EDITS = {
    "preflop": "WHEN IsPreflop AND Raises = 0 AND InButton RaiseTo 4 FORCE",
    "flop": "WHEN IsFlop AND AmountToCall = 0 BetPot FORCE",
    "river": "WHEN IsRiver AND AmountToCall = 0 BetPot FORCE",
}


class Gain(NamedTuple):
    gain: float
    ci95: float

    def __str__(self) -> str:
        return f"{self.gain:+.1f} ± {self.ci95:.1f}"


def edited(rule: str) -> ohscript.Strategy:
    """A simple player who sees many rivers, with one more rule on top."""
    rules = (
        f"{rule}\n"
        "WHEN IsPreflop AND Raises = 0 AND (hand$A OR ispair) RaiseTo 3 FORCE\n"
        "WHEN IsPreflop AND AmountToCall <= 2 Call FORCE\n"
        "WHEN IsPostflop AND AmountToCall = 0 AND HaveTopPair BetHalfPot FORCE\n"
        "WHEN IsPostflop AND HavePair Call FORCE\n"
        "WHEN Others Fold FORCE\n"
    )
    return ohscript.loads("".join(f"##f${at}##\n{rules}" for at in (*EDITS, "turn")))


OPPONENTS = {
    "plain": edited(""),
    # It calls down a player whom it has seen bet or raise as often as only the edits do.
    "with memory": edited(
        "WHEN pt_hands_headsupchair > 200 AND (pt_pfr_headsupchair > 0.4 "
        "OR pt_flop_afq_headsupchair > 0.7 OR pt_river_afq_headsupchair > 0.7)"
        " AND AmountToCall > 0 Call FORCE"
    ),
}
CASES = list(product(EDITS, OPPONENTS))


def forked_and_plain(street: str, opponent: str, hands: int) -> tuple[Gain, Gain]:
    old, new, other = edited(""), edited(EDITS[street]), OPPONENTS[opponent]
    # No two runs share cards, so that one lucky run cannot tilt several rows.
    seeds = count(3 * CASES.index((street, opponent)))
    forked = ohscript.match(
        [old, new, other], hands, seed=next(seeds), compare=True, stack=STACK
    ).difference
    before, after = (
        ohscript.match([version, other], hands, seed=next(seeds), stack=STACK).standings[0]
        for version in (old, new)
    )
    plain = Gain(after.bb_per_100 - before.bb_per_100, math.hypot(before.ci95, after.ci95))
    return Gain(forked.bb_per_100, forked.ci95), plain


def main(hands: int) -> None:
    print("| Edit | Opponent | Forked | Two plain matches |")
    for street, opponent in CASES:
        forked, plain = forked_and_plain(street, opponent, hands)
        print(f"| {street} | {opponent} | {forked} | {plain} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else HANDS)
