"""Writes ohscript/odds/preflop_odds.tsv: each starting hand against 2 to 10 random hands.

Run `python scripts/preflop_odds.py`. It takes some four minutes.
"""

from ohscript.files import replacing
from ohscript.native import against_any
from ohscript.odds.prwin import MOST_IN_TABLE, TABLE_FILE
from ohscript.ranges.starting_hands import HANDS, one_combo_of

TRIALS = 10_000_000
OPPONENTS = range(2, MOST_IN_TABLE + 1)


def main() -> None:
    rows = [["hand", *(f"{word}{count}" for count in OPPONENTS for word in ("win", "tie"))]]
    for number, hand in enumerate(HANDS):
        rows.append([hand])
        for count in OPPONENTS:
            hole, seed = one_combo_of(hand), 100 * number + count
            win, tie, _ = against_any.sampled(hole, 0, count, TRIALS, seed)
            rows[-1] += f"{win:.5f}", f"{tie:.5f}"
    with replacing(TABLE_FILE) as file:
        file.write("".join("\t".join(row) + "\n" for row in rows).encode())
    print(f"wrote {TABLE_FILE}")


if __name__ == "__main__":
    main()
