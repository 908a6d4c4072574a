"""Reading histories. ohscript plays each hand through the rules too; a PHHS loader need not."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from time import process_time
from typing import Any

from pokerkit import HandHistory

from benchmarks.hands import pokerstars_hands
from benchmarks.measure import Row, hands_a_second
from ohscript.histories import parse_hands, phh_text

ROUNDS = 11
HANDS = 400


def as_phhs(text: str) -> str:
    return "".join(phh_text(hand, number) for number, hand in enumerate(parse_hands(text), 1))


def race(text: str, peer: Callable[[str], Iterable[Any]]) -> tuple[float, float]:
    start = process_time()
    ours = {hand.id: hand.table for hand in parse_hands(text)}
    middle = process_time()
    with warnings.catch_warnings(action="ignore"):
        theirs = {str(hand.hand): hand.starting_stacks for hand in peer(text)}
    end = process_time()
    assert ours.keys() == theirs.keys(), "the two readers find different hands"
    for number, table in ours.items():
        stacks = [table.money(seat.stack) for seat in table.seats if seat and seat.dealt]
        assert sorted(map(float, stacks)) == sorted(map(float, theirs[number])), number
    return (middle - start) / HANDS, (end - middle) / HANDS


def rows() -> Iterator[Row]:
    hands = pokerstars_hands()
    texts = ["".join(islice(hands, HANDS)) for _ in range(ROUNDS)]
    rounds = [race(text, HandHistory.from_pokerstars) for text in texts]
    yield Row("Reading PokerStars text", "pokerkit", rounds, hands_a_second)
    rounds = [race(as_phhs(text), HandHistory.loads_all) for text in texts]
    yield Row("Reading PHHS", "pokerkit", rounds, hands_a_second)
