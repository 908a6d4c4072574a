"""Real histories have odd blinds and actions out of turn. No value may leave its bounds there."""

from itertools import islice

import ohscript
from ohscript.game.moves import Post
from ohscript.runtime.strategy import no_formula
from ohscript.symbols import registry
from ohscript.symbols.statistics.definitions import definitions
from tests.support import ROOT, SHARED, needs_shared

USUAL_POSTS = [Post.SMALL_BLIND, Post.BIG_BLIND]


def is_odd(hand):
    log = hand.betting.log
    posts = [move for move in log if isinstance(move.kind, Post) and move.kind is not Post.ANTE]
    return (
        [move.kind for move in posts] != USUAL_POSTS
        or not all(move.balance for move in posts)
        or any(move.irregular for move in log)
        or hand.table.button not in hand.betting.order
    )


def test_a_turn_that_builds_on_earlier_ones_has_the_values_of_a_fresh_one():
    topics = ("table.history", "table.raisers")
    names = [name for name, s in registry.symbols().items() if s.module.endswith(topics)]
    # Reading `raischair` at each turn leaves a summary of the rounds for the next to go on from.
    building = ohscript.loads("##f$ini_function_on_my_turn##\nraischair").session()
    later_turns = 0
    for hand in ohscript.read_hands(ROOT / "examples" / "session.txt"):
        for number, turn in enumerate(hand.turns()):
            built, fresh = building.look(turn.state), no_formula().session().look(turn.state)
            assert [built[name] for name in names] == [fresh[name] for name in names], turn.state
            building.decide(turn.state)
            later_turns += number > 0
    assert later_turns > 20


@needs_shared
def test_values_stay_within_their_bounds_in_odd_hands():
    symbols = [symbol for symbol in registry.symbols().values() if "table." in symbol.module]
    symbols += [registry.find(f"pt_{name}1") for name in definitions()]
    rooms = [path for path in (SHARED / "histories").glob("*/") if path.name != "pluribus"]
    hands = ohscript.read_hands(sorted(rooms), on_skip=lambda _: None)
    session, outside, turns = ohscript.loads("##notes##").session(), {}, 0
    for hand in islice(filter(is_odd, hands), 100):
        for turn in hand.all_turns():
            look, turns = session.look(turn.state), turns + 1
            for symbol in symbols:
                if symbol.bounds and not symbol.bounds[0] <= look[symbol.name] <= symbol.bounds[1]:
                    outside.setdefault(symbol.name, f"{look[symbol.name]} in {turn.state}")
        session.observe(hand)
    assert outside == {}
    assert turns > 0
