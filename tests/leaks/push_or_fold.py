"""A game whose answers are known: heads-up with 10bb, against a player who is always all in.

Hero can fold, or play for 20bb against any two cards. So the best response plays a hand whose
equity is above 9.5 / 20 from the small blind, and above 9 / 20 from the big blind.
"""

import ohscript
from ohscript.ranges.starting_hands import HANDS

EQUITY = "##f$prwin_number_of_opponents##\n1\n##f$equity##\nprwin + prtie / 2\n"
BEST = f"""##f$preflop##
WHEN InSmallBlind AND f$equity > 0.475 RaiseMax FORCE
WHEN InBigBlind AND f$equity > 0.45 Call FORCE
WHEN Others Fold FORCE
{EQUITY}"""
SHOVER = ohscript.loads("##f$preflop##\nRaiseMax")


def search(strategy, hands=1000, **options):
    return ohscript.leaks(strategy, [SHOVER], hands, stack=10, **options)


def exact_rate(strategy):
    """In bb/100, by counting the 1,326 holdings. A limp is shoved on, and decided again."""
    total, judge = 0, ohscript.loads(BEST).session()
    for hand in HANDS:
        cards = f"{hand[0]}h{hand[1]}{'h' if hand[2:] == 's' else 'd'}"
        all_in = 20 * judge.evaluate("f$equity", cards) - 10
        combos = {"": 6, "s": 4, "o": 12}[hand[2:]]
        for seat, before, blind in (("SB", "", 0.5), ("BB", "; SB raise 10", 1)):
            session, spot = strategy.session(), f"2max 10bb; {seat} {cards}{before}"
            decision = session.decide(ohscript.GameState.parse(spot))
            if decision.action != "fold" and not decision.all_in:
                blind = max(1, decision.chips / decision.state.table.big_blind)
                first = f"raise {blind:g}" if decision.chips else "call"
                again = ohscript.GameState.parse(f"{spot}; SB {first}, BB raise 10")
                decision = session.decide(again)
            total += combos * (-blind if decision.action == "fold" else all_in)
    return 100 * total / 1326 / 2
