"""Prints the tables of `docs/strategies.md`: how strong the shipped strategies are.

    python -m benchmarks.strength [PART ...] [--jobs N] [--scale 0.1]

The public bots need OPENHOLDEM_DIR, a checkout of github.com/OpenHoldem/openholdembot. Pluribus's
hands need ../shared or --pluribus, and the first `six-max` needs this repository's git history.
"""

import argparse
import os
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from math import sqrt
from pathlib import Path
from typing import Any, NamedTuple

import ohscript
from benchmarks.decisions import DEFAULT_BOTS
from benchmarks.release import ROOT, released_formula
from ohscript import Strategy

# No strategy was tuned on this seed. Tune on others, so that these figures stay a fair test.
SEED = 2024
PLURIBUS = ROOT.parent / "shared/histories/pluribus/pluribus.phhs"
OPENHOLDEM = Path(os.environ.get("OPENHOLDEM_DIR") or ROOT / "no-openholdem")
TRANSLATED = "DemoBots/OpenPPL_old_style_translated/No Limit"
NO_LIMIT_BOTS = {
    "Gecko, the older demo": "DemoBots/OH-Script/No Limit/Gecko_NL_6Max.ohf",
    "Lavezzi": f"{TRANSLATED}/BSS/Lavezzi_6max/Rev023.oPPL",
    "Snowman": "DemoBots/OH-Script/No Limit/snowman ring.sng.mtt.ohf",
    "Subiendolo": f"{TRANSLATED}/BSS/NL_6max_BSS_by_Subiendolo.txt",
    "CardCoaches, for middle stacks": f"{TRANSLATED}/MSS/NL_MSS_CardCoaches_By_StephH.txt",
    "DonkeyBot, for short stacks": f"{TRANSLATED}/SSS/NL_SSS_Basic_PokerStrategy_By_DonkeyBot.txt",
    "Zulu": "DemoBots/OH-Script/No Limit/Zulu_FooFighter-NL_version_5.5.ohf",
}

Table = Iterator[Iterable[object]]  # the headings, and then the rows


class Run(NamedTuple):
    scale: float
    jobs: int
    pluribus: Path

    def size(self, usual: int) -> int:
        return max(1, round(usual * self.scale))

    def match(self, strategy: str, opponent: Strategy | str, hands: int, **table: Any) -> Any:
        """The strategy's standing at a table of that opponent."""
        players = [strategy, opponent]
        result = ohscript.match(players, self.size(hands), seed=SEED, jobs=self.jobs, **table)
        return result.standings[0]


@cache
def first_release(name: str) -> Strategy:
    return ohscript.loads(released_formula(name))


def default_bot(file: str) -> Strategy:
    folder = OPENHOLDEM / DEFAULT_BOTS
    return ohscript.load(folder / file, [folder / "DefaultBot.ohf"])


def is_there(path: Path) -> bool:
    if not path.exists():
        print(f"some rows are left out: there is no {path}", file=sys.stderr)
    return path.exists()


def interval(value: float, ci95: float | None) -> str:
    return f"{value:+.1f} ± {'?' if ci95 is None else f'{ci95:.1f}'}"


def cash_cells(row: Any) -> list[str]:
    style = " / ".join("-" if share is None else f"{100 * share:.0f}" for share in row.style)
    return [f"{row.hands:,}", interval(row.bb_per_100, row.ci95), style]


def six_max(run: Run) -> Table:
    yield "Five of", "Hands", "bb/100", "VPIP / PFR / 3-bet"
    opponents: list[tuple[str, Strategy | str, int]] = [
        ("The first `six-max`", first_release("six-max"), 300_000),
        ("`starter`", "starter", 60_000),
    ]
    if is_there(OPENHOLDEM):
        gecko = default_bot("Gecko_NL_6Max_FR_BSS.ohf")
        opponents.insert(0, ("Gecko, OpenHoldem's default bot", gecko, 300_000))
        for name, file in NO_LIMIT_BOTS.items():
            opponents.append((name, ohscript.load(OPENHOLDEM / file), 30_000))
    for name, opponent, hands in opponents:
        yield name, *cash_cells(run.match("six-max", opponent, hands, seats=6))


def tables(run: Run) -> Table:
    yield "Seats", "Stacks", "Hands", "bb/100", "VPIP / PFR / 3-bet"
    for seats, stack in ((2, 100), (3, 100), (10, 100), (6, 15), (6, 40), (6, 200)):
        row = run.match("six-max", first_release("six-max"), 30_000, seats=seats, stack=stack)
        yield seats, f"{stack} bb", *cash_cells(row)


def exploit(run: Run) -> Table:
    """Each seed trains another opponent, and some are better than others."""
    yield "Seed", "From `six-max`", "From the first `six-max`"
    for seed in range(SEED, SEED + 3):
        results = (
            ohscript.exploit(strategy, run.size(10_000), seed=seed, jobs=run.jobs)
            for strategy in ("six-max", first_release("six-max"))
        )
        yield seed, *(interval(result.bb_per_100, result.ci95) for result in results)


def pluribus(run: Run) -> Table:
    yield "Street", "Decisions", "`six-max` agrees", "The first `six-max`"
    if not is_there(run.pluribus):
        return
    new, old = (
        ohscript.replay(strategy, run.pluribus, hero="Pluribus", seed=SEED).to_dict()["by_street"]
        for strategy in ("six-max", first_release("six-max"))
    )
    for street, before in zip(new, old, strict=True):
        yield street["name"].title(), f"{street['decisions']:,}", *map(agreement, (street, before))


def agreement(street: dict[str, Any]) -> str:
    share = street["agreed"] / street["decisions"]
    return f"{100 * share:.0f}% ± {196 * sqrt(share * (1 - share) / street['decisions']):.0f}"


PARTS = {part.__name__.replace("_", "-"): part for part in (six_max, tables, exploit, pluribus)}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.strength")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--jobs", type=int, default=1, help="processes; 0 uses every core")
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of hands")
    parser.add_argument("--pluribus", type=Path, default=PLURIBUS, help="its hands, as PHHS")
    arguments = parser.parse_args()
    run = Run(arguments.scale, arguments.jobs, arguments.pluribus)
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in arguments.parts or PARTS:
        print(f"\n{part}\n")
        for number, row in enumerate(PARTS[part](run)):
            cells = list(map(str, row))
            print(f"| {' | '.join(cells)} |", flush=True)
            if number == 0:
                print(f"{'|---' * len(cells)}|")


if __name__ == "__main__":
    main()
