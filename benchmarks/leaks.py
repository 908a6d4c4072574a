"""That `leaks`, `tune` and `exploit` find what is known to be there, at their default effort.

    python -m benchmarks.leaks [--seed N] [--jobs N] [PART...]

The parts are six-max, first-six-max (which needs git), oh-script, push-or-fold, tune and exploit.
Each takes two to four minutes of one core. The exit status is 1 if a row falls short.
"""

import argparse
import math
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import process_time
from typing import Any

import ohscript
from benchmarks.release import released_formula
from tests.exploit.exact_values import against_a_caller, against_a_shover
from tests.leaks.push_or_fold import BEST, EQUITY, SHOVER, exact_rate

COMPARED_HANDS = 45_000
# What was measured, and whether that is good enough.
Rows = Iterator[tuple[str, bool]]
Options = dict[str, Any]

# A rule for each street, which goes before all others there.
PLANTS = {
    "six-max": {
        "preflop": "InSmallBlind AND Raises = 1 AND AmountToCall <= 3"
        " AND (issuited OR hand$K OR hand$Q) Call",
        "river": "AmountToCall = 0 AND Position = Last Check",
    },
    "first-six-max": {
        "preflop": "InLatePosition AND Raises = 0 AND (hand$A OR ispair) Fold",
        "river": "AmountToCall > 0 AND AmountToCall <= 25 AND HavePair AND NOT f$monster Call",
    },
}
# Its plants are the two lines that end in "planted".
OH_SCRIPT = """##listBest##
common= QQ+, AK
##listGood##
common= 55+, A8s+, KTs+, QTs+, JTs, AJo+, KQo
##listLate##
common= 22+, A2s+, K7s+, Q8s+, J8s+, T8s+, 98s, 87s, A7o+, KTo+, QTo+, JTo
##f$allin##
betround == preflop && listBest && call > 12 * bblind
##f$betpot_1_1##
   (betround == preflop && listBest)
|| (betround == preflop && Raises == 0 && (listGood || (listLate && StillToAct <= 3)))
##f$betpot_2_3##
   (betround > preflop && call == 0 && f$behind < 0.1)
|| (betround > preflop && f$behind < 0.015)
##f$call##
   (betround == preflop && listGood && call <= 4 * bblind)
|| (betround > preflop && f$behind < (call < 15 * bblind ? 0.12 : 0.05))
|| (betround == preflop && InSmallBlind && call == 3 * bblind && (issuited || hand$K)) // planted
|| (betround == river && call > 0) // planted
##f$behind##
nhandshi / nhands
"""


def with_rules(text: str, rules: dict[str, str]) -> str:
    for street, rule in rules.items():
        planted = f"WHEN {rule} FORCE // planted\nWHEN Others RETURN f$sound_{street} FORCE"
        text = text.replace(f"##f${street}##", f"##f${street}##\n{planted}\n##f$sound_{street}##")
    return text


def gains_by_street(
    old: ohscript.Strategy, new: ohscript.Strategy, opponent: ohscript.Strategy, options: Options
) -> dict[str, tuple[float, float]]:
    match = ohscript.match([old, new, opponent], COMPARED_HANDS, compare=True, seats=6, **options)
    gains = dict.fromkeys(("preflop", "river"), (0.0, 0.0))
    for row in match.difference.by_rule:
        gain, width = gains[row.street]
        gains[row.street] = gain + row.gain, math.hypot(width, row.ci95)
    return gains


def planted_at_six_seats(sound: str, faulty: str, options: Options) -> Rows:
    """Against five of the sound formula. Only the rules written for a planted line are counted."""
    opponent, formula, start = ohscript.loads(sound), ohscript.loads(faulty), process_time()
    result = ohscript.leaks(formula, opponent, seats=6, **options)
    yield f"{len(result.leaks)} leaks in {process_time() - start:.0f} CPU seconds", True
    lines = [n for n, line in enumerate(faulty.split("\n"), start=1) if line.endswith("planted")]
    named = [leak for leak in result.leaks if leak.rule and leak.rule.line in lines]
    costs = gains_by_street(formula, opponent, opponent, options)
    won = gains_by_street(formula, result.patched(named), opponent, options)
    for street, (cost, width) in costs.items():
        places = [str(result.leaks.index(leak) + 1) for leak in named if leak.street == street]
        yield (
            f"{street}: costs {cost:.1f} ± {width:.1f}, is leak {', '.join(places) or 'none'}, "
            f"and its new rules win {won[street][0]:.1f} ± {won[street][1]:.1f}",
            won[street][0] > cost / 2,
        )


def in_openppl(name: str, options: Options) -> Rows:
    if name == "six-max":
        sound = Path(ohscript.load(name).path).read_text(encoding="utf-8")
    else:
        sound = released_formula("six-max")
    return planted_at_six_seats(sound, with_rules(sound, PLANTS[name]), options)


def in_oh_script(options: Options) -> Rows:
    sound = "\n".join(line for line in OH_SCRIPT.split("\n") if not line.endswith("planted"))
    return planted_at_six_seats(sound, OH_SCRIPT, options)


def push_or_fold(options: Options) -> Rows:
    """Every figure but the reported one is exact, by counting."""
    best = ohscript.loads(BEST)
    found = ohscript.leaks(best, SHOVER, stack=10, **options).leaks
    yield f"the best response has {len(found)} leaks", not found
    faulty = ohscript.loads(BEST.replace("0.45 Call", "0.495 Call"))
    result, rate = ohscript.leaks(faulty, SHOVER, stack=10, **options), exact_rate(faulty)
    cost, won = exact_rate(best) - rate, exact_rate(result.patched()) - rate
    said = ", ".join(f"{leak.gain:.2f} ± {leak.ci95:.2f}" for leak in result.leaks)
    yield f"too tight a call costs {cost:.2f}; reported {said}; won {won:.2f}", won > cost / 2


def tune(options: Options) -> Rows:
    """The opponent bets the pot on the river with any cards, so a call needs 1/3 equity."""
    to_the_river = "##f$preflop##\nCall\n##f$flop##\nCheck\n##f$turn##\nCheck\n##f$river##\n"
    bettor = ohscript.loads(f"{to_the_river}BetPot")
    rules = "WHEN f$equity > f$needed Call FORCE\nWHEN Others Fold FORCE\n##f$needed##\n0.6\n"
    caller, start = ohscript.loads(to_the_river + rules + EQUITY), process_time()
    (needed,) = ohscript.tune(caller, bettor, "f$needed=0..1", **options).constants
    seconds, is_near = process_time() - start, abs(needed.new - 1 / 3) < 0.02
    yield f"{needed.new} for 1/3, in {seconds:.0f} CPU seconds. {needed.advice}", is_near


def exploit(options: Options) -> Rows:
    for name, formula, (exact, error), least in (
        ("always-fold", "always-fold", (75, 0), 1),
        ("always all in", SHOVER, (against_a_shover(100), 0), 0.95),
        ("always-call", "always-call", against_a_caller(1500), 2 / 3),
    ):
        result = ohscript.exploit(formula, **options)
        won, width = result.bb_per_100, result.ci95
        is_right = least * exact <= won <= exact + math.hypot(width, error)
        yield f"{name}: {won:.1f} ± {width:.1f} of {exact:.1f} ± {error:.1f}", is_right


PARTS: dict[str, Callable[[Options], Rows]] = {
    **{name: partial(in_openppl, name) for name in PLANTS},
    "oh-script": in_oh_script,
    "push-or-fold": push_or_fold,
    "tune": tune,
    "exploit": exploit,
}


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.leaks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="CPU seconds are right only with 1")
    arguments, status = parser.parse_args(), 0
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in arguments.parts or PARTS:
        for text, is_met in PARTS[part]({"seed": arguments.seed, "jobs": arguments.jobs}):
            print(f"{part}: {text}{'' if is_met else '  FALLS SHORT'}", flush=True)
            status |= not is_met
    return status


if __name__ == "__main__":
    sys.exit(main())
