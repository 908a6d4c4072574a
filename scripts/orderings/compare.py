"""How much of ProPokerTools' top percents ours hold, given a folder of their ordering files."""

import argparse
import re
from pathlib import Path

import numpy as np

from ohscript.cards import RANK_LETTERS, Card
from ohscript.ranges.counting.classes import hand_classes
from ohscript.ranges.counting.orderings import entry_points
from ohscript.ranges.games import GAMES

PERCENTS = (5, 15, 25, 50)
ORDERINGS = {"10": "full", "6": "6h", "3": "3h", "vs-random": "vr", "equity-squared": "es"}

_HAND = re.compile(r"[2-9TJQKAx()]+")


def example_of(line: str) -> list[Card]:
    """Cards in one pair of parentheses share a suit, and so do those of `AxKx`."""
    groups = [line.replace("x", "")] if "x" in line else re.findall(r"\(\w+\)|\w", line)
    return [
        16 * suit + RANK_LETTERS.index(rank)
        for suit, group in enumerate(groups)
        for rank in group.strip("()")
    ]


def overlaps(file: Path) -> list[float]:
    """For each of PERCENTS, the share of their combos that ours hold. The name tells the game."""
    name, _, table = file.stem.partition("-")
    game = GAMES[name]
    classes = hand_classes(game.hole)
    lines = file.read_text(encoding="ascii").split("\n")
    hands = [line.strip() for line in lines if _HAND.fullmatch(line.strip())]
    theirs = np.array([classes.class_of(example_of(hand)) for hand in hands])
    if sorted(theirs) != list(range(len(classes))):
        raise SystemExit(f"{file} does not list every class once")
    ours = entry_points(game, ORDERINGS[table])[theirs]
    sizes = classes.sizes[theirs]
    shares = []
    for percent in PERCENTS:
        top = 100 * np.cumsum(sizes) <= percent * sizes.sum()
        shares.append(float(sizes[top & (ours <= 100 * percent)].sum() / sizes[top].sum()))
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with files such as holdem-10.txt")
    print("| Ordering |", *(f"Top {percent}% |" for percent in PERCENTS))
    for file in sorted(parser.parse_args().folder.glob("*.txt")):
        print(f"| {file.stem} |", *(f"{share:.1%} |" for share in overlaps(file)))


if __name__ == "__main__":
    main()
