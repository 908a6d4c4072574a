"""Six players who fold half the time (or check for free), call 35% and raise the minimum 15%."""

import random
from collections.abc import Iterator
from time import process_time

import pokerkit

import ohscript
from benchmarks.measure import Row, hands_a_second

ROUNDS = 15
OUR_HANDS, THEIR_HANDS = 1000, 150
POLICY = "WHEN f$draw < 0.5 Fold FORCE WHEN f$draw < 0.85 Call FORCE WHEN Others Raise FORCE"


def our_actions(player: ohscript.Strategy, seed: int) -> int:
    table = {"seats": 6, "duplicate": False, "all_in_equity": False}
    coverage = ohscript.match([player, player], OUR_HANDS, seed=seed, **table).coverage
    return sum(count.fired for rules in coverage.values() for count in rules)


def pokerkit_actions(seed: int) -> int:
    draw, actions = random.Random(seed).random, 0
    game = pokerkit.NoLimitTexasHoldem(tuple(pokerkit.Automation), True, 0, (50, 100), 100)
    for _ in range(THEIR_HANDS):
        state = game(10_000, 6)
        while state.status:
            luck, actions = draw(), actions + 1
            if luck < 0.5 and state.checking_or_calling_amount:
                state.fold()
            elif luck >= 0.85 and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            else:
                state.check_or_call()
    return actions


def rows() -> Iterator[Row]:
    streets = "".join(f"##f${name}##\n{POLICY}\n" for name in ("preflop", "flop", "turn", "river"))
    player = ohscript.loads(f"{streets}##f$draw##\nrandom")
    ours = theirs = 0.0
    rounds = []
    for seed in range(ROUNDS):
        start = process_time()
        ours += our_actions(player, seed) / OUR_HANDS
        middle = process_time()
        theirs += pokerkit_actions(seed) / THEIR_HANDS
        rounds.append(((middle - start) / OUR_HANDS, (process_time() - middle) / THEIR_HANDS))
    assert abs(ours / theirs - 1) < 0.05, f"the hands differ in length: {ours} and {theirs}"
    yield Row("6-max self-play", "pokerkit", rounds, hands_a_second)
