"""What `make fuzz` has found, with the right values; and that its targets still run."""

import json
from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from fuzz.mutations import Mutator
from fuzz.seeds import SEEDS, SESSION
from fuzz.targets import TARGETS
from ohscript import Error, GameState, read_hands
from ohscript.histories import ohh_text, parse_hands

ALL_IN = """PokerStars Hand #1:  Hold'em No Limit ($1/$2 USD) - 2024/03/09 20:00:00 ET
Table 'T' 2-max Seat #1 is the button
Seat 1: Ann ($2 in chips)
Seat 2: Bob ($9 in chips)
Ann: posts small blind $1
Bob: posts big blind $2
*** HOLE CARDS ***
Ann: calls $1 and is all-in
*** FLOP *** [Qh 7h 2c]
*** TURN *** [Qh 7h 2c] [3d]
*** RIVER *** [Qh 7h 2c 3d] [9s]
Bob: checks
*** SHOW DOWN ***
Bob collected $4 from pot
*** SUMMARY ***
Total pot $4 | Rake $0
"""


@pytest.mark.parametrize("name", TARGETS)
def test_each_target_accepts_some_seeds_and_survives_their_mutants(name):
    random, accepted = Random(1), 0
    seeds = [seed.encode() for seed in SEEDS[name]()]
    mutator = Mutator(seeds)
    for seed in random.choices(seeds, k=20):
        for data in (seed, mutator.mutate(seed, random)):
            with suppress(Error):
                TARGETS[name](data)
                accepted += 1
    assert accepted


def test_prizes_that_are_no_round_shares_read_back_the_same():
    state = GameState.parse("3max prizes 65/1; BTN AhKh")
    assert state.host.prizes == pytest.approx((65 / 66, 1 / 66), abs=1e-11)
    assert GameState.parse(str(state)) == state


def test_a_check_after_the_last_bet_is_no_turn():
    (hand,) = parse_hands(ALL_IN, strict=True)
    assert [(turn.state.street, turn.played.action) for turn in hand.all_turns()] == [
        ("preflop", "call")
    ]


def test_an_endless_hand_is_refused():
    skips = []
    endless = ALL_IN.replace("Bob: checks\n", "Bob: checks\n" * 5000)
    raises = ", ".join(f"{('BTN', 'BB')[n % 2]} raise {n + 2}" for n in range(2000))
    assert not list(parse_hands(endless, on_skip=skips.append))
    assert "more than 1,000 actions" in skips[0].message
    with pytest.raises(Error, match="limit of 2,000 moves"):
        GameState.parse(f"2max 9999bb; BTN AhKh; {raises}")


def test_a_skipped_hand_that_deals_to_an_empty_seat_is_converted(cli, tmp_path):
    (hand,) = islice(read_hands(SESSION), 1)
    document = json.loads(ohh_text(hand))
    document["ohh"]["_dealt"] = ["Hero", "Nobody"]
    (tmp_path / "hand.ohh").write_text(json.dumps(document))
    for form in ("phh", "ohh"):
        assert "without a seat" in cli("hands", tmp_path / "hand.ohh", "--to", form).err
