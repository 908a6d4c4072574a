"""The proofs across functions, held to what fires when every case is played."""

from itertools import product
from random import Random

import pytest

import ohscript
from ohscript import GameState
from ohscript.authoring.lint.reach import dead_rules
from tests.game.random_hands import random_states
from tests.play.generated import KINDS, generated_formula

STREETS = {"preflop": "AhKh", "flop": "AhKh on 2c3d9s"}
SPOTS = [GameState.parse(spot) for spot in STREETS.values()]
# Each limit, and a value on either side of it.
PINS = [
    {"f0": first, "f1": second, "pot": pot}
    for first, second, pot in product((0, 1), (0, 1), (1, 2, 3, 5, 6))
]


def tangled(seed):
    """Four functions that call those below them, and read only what `PINS` and `SPOTS` vary."""
    random = Random(seed)

    def term(level):
        words = ["f0", "f1", "IsFlop", "betround = 1", "pot > 2", "5 <= pot", "pot < 2", "pot > 5"]
        words += [f"f$g{n}{test}" for n in range(level, 4) for test in ("", " = 2", " > 1")]
        return f"{random.choice(('', 'NOT '))}({random.choice(words)})"

    def condition(level):
        return random.choice((" AND ", " OR ")).join(
            term(level) for _ in range(random.randint(1, 2))
        )

    def body(level):
        values = ("0", "1", "2", *(f"f$g{n}" for n in range(level, 4)))
        if random.random() < 0.3:
            arms = (f"({condition(level)}) ? {random.choice(values)} :\n" for _ in range(2))
            return f"{''.join(arms)}{random.choice(values)}\n"
        rules = (f"WHEN {condition(level)} RETURN {random.choice(values)} FORCE" for _ in range(4))
        *rules, last = rules
        return "\n".join((*rules, f"WHEN {term(level)}" * (random.random() < 0.4), last, ""))

    text = "".join(f"##f${street}##\n{body(0)}" for street in STREETS)
    text += "".join(f"##f$g{n}##\n{body(n + 1)}" for n in range(4))
    return ohscript.loads(text + "##DefaultPreflop##\n0\n##DefaultFlop##\n0\n")


def fired(strategy, states, pins=({},)):
    decisions = (strategy.session().decide(state, given) for state in states for given in pins)
    return {firing for decision in decisions for firing in decision.turn.trail}


@pytest.mark.parametrize("seed", range(40))
def test_the_rules_proved_dead_are_those_that_no_case_fires(seed):
    strategy = tangled(seed)
    program, played = strategy.program, fired(strategy, SPOTS, PINS)
    functions = [
        name for name in program.reachable() if name.startswith(("f$g", "f$pre", "f$flop"))
    ]
    rules = {(name, index) for name in functions for index in range(len(program.steps(name)))}
    assert dead_rules(program).keys() == rules - played


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", KINDS)
def test_no_rule_that_fires_is_proved_dead(kind):
    strategy = generated_formula(kind, 0)
    assert not dead_rules(strategy.program).keys() & fired(strategy, random_states(Random(1), 6))


@pytest.mark.parametrize(
    ("rules", "pinned"),
    [
        ("WHEN Random < 50 Fold FORCE\nWHEN Random < 50 Call FORCE", ""),
        ("WHEN user_a Fold FORCE\nWHEN f$set AND user_a Call FORCE", ""),
        ("WHEN me_re_n = 0 AND me_inc_n Fold FORCE\nWHEN me_re_n != 0 Call FORCE", ""),
        ("WHEN NOT listAces Fold FORCE\nWHEN listKings Call FORCE", ""),  # in Omaha
        ("WHEN IsFlop Call FORCE", "IsFlop"),
        ("WHEN f$off Call FORCE", "f$off"),
    ],
)
def test_what_can_change_or_is_pinned_proves_nothing(rules, pinned):
    others = "##f$set##\nWHEN Others SET user_a\nWHEN Others RETURN 1 FORCE\n##f$off##\n0\n"
    text = f"##listAces##\nAA\n##listKings##\nKK\n{others}##f$preflop##\n{rules}"
    program = ohscript.loads(text).program
    last = "f$preflop", rules.count("WHEN") - 1
    assert last not in dead_rules(program, {pinned})
    assert (last in dead_rules(program)) == bool(pinned)
