"""How `sit-and-go`, `fixed-limit` and `omaha` do. The last three parts need OPENHOLDEM_DIR or git.

python -m benchmarks.other_strategies [push-or-fold] [sit-and-go] [fixed-limit] [omaha]
"""

import math
import os
import sys
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import ohscript
from benchmarks.decisions import DEFAULT_BOTS
from benchmarks.release import RELEASE, released_formula
from ohscript.cards import mask_of
from ohscript.native.margins import HOLDINGS, Margins
from ohscript.ranges.starting_hands import HANDS, class_of

# The strategies were tuned on seeds below 100.
SEED = 2101
STACKS = [tenths / 10 for tenths in range(11, 101)]

Array = NDArray[np.float64]


@cache
def _matchups() -> tuple[Array, Array]:
    """By two starting hands: the ways to deal them, and the first's edge summed over those."""
    masks = np.array([mask_of(hole) for hole in HOLDINGS], np.uint64)
    members = np.eye(len(HANDS))[[HANDS.index(class_of(int(mask))) for mask in masks]]
    margins = Margins(0)
    edges = np.array([margins.against(hand) for hand in members.T]).T
    return members.T @ (masks[:, None] & masks == 0) @ members, members.T @ edges


def _share_played(strategy: ohscript.Strategy, spot: str, action: str) -> Array:
    rows = {row["hand"]: row["frequencies"] for row in strategy.chart(spot).rows()}
    if others := {name for shares in rows.values() for name in shares} - {action, "fold"}:
        raise ValueError(f"in `{spot}` it does not only {action} or fold, but also {others}")
    return np.array([rows[hand].get(action, 0) for hand in HANDS])


def push_or_fold_loss(strategy: ohscript.Strategy, stack: float) -> float:
    """What the best response wins heads-up, in bb/100 over both seats, by counting."""
    table, (deals, edges) = f"2max 50/100 {stack:g}bb tournament", _matchups()
    pushes = _share_played(strategy, f"{table}; SB AhKh", "all-in")
    calls = _share_played(strategy, f"{table}; BB AhKh; SB all-in", "call")
    as_pusher = np.maximum(stack * edges @ calls + deals @ (1 - calls), -deals.sum(axis=1) / 2)
    as_caller = deals @ (1 - pushes) / 2 + np.maximum(stack * edges @ pushes, -deals @ pushes)
    return float(100 * (as_pusher.sum() + as_caller.sum()) / 2 / deals.sum())


def public_bots() -> Path:
    return Path(os.environ["OPENHOLDEM_DIR"])


def default_bot() -> ohscript.Strategy:
    """OpenHoldem's own: it plays Termita in a tournament, and Winngy in fixed-limit."""
    folder = public_bots() / DEFAULT_BOTS
    parts = ("Gecko_NL_6Max_FR_BSS", "Termita_SNG", "Winngy_PT_Limit")
    libraries = [folder / f"{name}.ohf" for name in ("DefaultBot", *parts)]
    return ohscript.load(libraries.pop(), libraries=libraries)


def win_rate(name: str, opponent: ohscript.Strategy, trials: int, **table: Any) -> str:
    row = ohscript.match([name, opponent], trials, seed=SEED, **table).standings[0]
    return f"{row.roi if table.get('sng') else row.bb_per_100:+.1f} ± {row.ci95:.1f}"


def push_or_fold() -> Iterator[tuple[object, ...]]:
    yield "Stacks, bb", "Worst at", "Loss to the best response, bb/100"
    strategy = ohscript.load("sit-and-go")
    for top, stacks in groupby(STACKS, math.ceil):
        loss, stack = max((push_or_fold_loss(strategy, stack), stack) for stack in stacks)
        yield f"{top - 1} to {top}", stack, f"{loss:.2f}"


def sit_and_go() -> Iterator[tuple[object, ...]]:
    yield "Seats, the others Termita", "Tournaments", "ROI, %"
    for seats, count in ((2, 1000), (6, 600), (9, 900)):
        yield seats, count, win_rate("sit-and-go", default_bot(), count, sng=True, seats=seats)


def fixed_limit() -> Iterator[tuple[object, ...]]:
    yield "Opponents", "Seats", "Hands", "bb/100"
    for seats in (2, 6, 10):
        rate = win_rate("fixed-limit", default_bot(), 18_000, limit="fl", seats=seats)
        yield "Winngy", seats, 18_000, rate
    folders = ("DemoBots/OH-Script/Fixed Limit", "DemoBots/OpenPPL/Fixed_Limit")
    files = (path for name in folders for path in sorted((public_bots() / name).glob("*.o*")))
    for file in files:
        opponent = ohscript.load(file, lenient=True)
        yield file.stem, 6, 6000, win_rate("fixed-limit", opponent, 6000, limit="fl", seats=6)


def omaha() -> Iterator[tuple[object, ...]]:
    yield f"Seats, the others {RELEASE}'s omaha", "Hands", "bb/100"
    old = ohscript.loads(released_formula("omaha"))
    for seats in (2, 6, 9):
        yield seats, 60_000, win_rate("omaha", old, 60_000, game="omaha", seats=seats)


PARTS = {
    "push-or-fold": push_or_fold,
    "sit-and-go": sit_and_go,
    "fixed-limit": fixed_limit,
    "omaha": omaha,
}


def main() -> None:
    for part in sys.argv[1:] or PARTS:
        for number, cells in enumerate(PARTS[part]()):
            print(f"| {' | '.join(map(str, cells))} |", flush=True)
            if not number:
                print("|---" * len(cells) + "|")
        print()


if __name__ == "__main__":
    main()
