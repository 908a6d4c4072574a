"""How the six-max strategy does against the baselines, and what narrows the interval.

python -m benchmarks.strength
"""

import ohscript

HANDS, SEED = 12_000, 1
METHODS = {
    "plain": {"duplicate": False, "all_in_equity": False},
    "duplicate": {"duplicate": True, "all_in_equity": False},
    "duplicate and equity": {"duplicate": True, "all_in_equity": True},
}


def main() -> None:
    print(f"| Opponents | Seats | {' | '.join(METHODS)} |\n|---|---|---|---|---|")
    for opponent, seats in (("always-call", 6), ("random", 6), ("starter", 6), ("starter", 2)):
        cells = []
        for method in METHODS.values():
            result = ohscript.match(["six-max", opponent], HANDS, seed=SEED, seats=seats, **method)
            row = result.standings[0]
            cells.append(f"{row.bb_per_100:+.1f} ± {row.ci95:.1f}")
        print(f"| {opponent} | {seats} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
