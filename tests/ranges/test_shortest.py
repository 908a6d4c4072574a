import random

import pytest

from ohscript.cli.reports.grid import HAND_ROWS
from ohscript.ranges.range import Range
from ohscript.ranges.shortest import shortest_text


@pytest.mark.parametrize(
    ("text", "shortest"),
    [
        ("AA KK QQ AKs", "QQ+,AKs"),
        ("AKs AKo AQs AQo", "AQ+"),
        ("22 33 44 A5s A4s A3s A2s", "44-,A5s-A2s"),
        ("T9s 98s 87s", "T9s-87s"),
        ("KQ KJ KT", "KQ-KT"),
        ("KQ KJ KT A2s", "A2s,KT+"),
        ("A,K", "K*+"),
        ("100%", "*"),
        ("generic=*!7x2y", "*!72o"),
        ("AK!As", "AK!As"),
        ("(TT+,AJ+)!As", "(TT+,AJ+)!As"),
        ("AA,KK@50,QQ@50", "AA,QQ+@50"),
        ("AA:KK", ""),
    ],
)
def test_shortest(text, shortest):
    assert shortest_text(Range(text)) == shortest


def test_blocked_hands_may_be_included():
    assert shortest_text(Range("AA,QQ", board="KsKh2c", dead="Kd")) == "QQ+"


@pytest.mark.parametrize("seed", range(8))
def test_it_reads_back_as_the_same_range(seed):
    chance = random.Random(seed)
    classes = [hand for row in HAND_ROWS for hand in row]
    terms = chance.sample(classes, chance.randint(1, 160)) + chance.sample(
        list(Range("*")), 4 * seed
    )
    text = ",".join(term + chance.choice(["", "", "@40" * (seed % 2)]) for term in terms)
    board = "Ks7h2d" if seed % 3 == 0 else ""
    hands = Range(text, board=board, dialect="common")
    shortest = shortest_text(hands)
    assert Range(shortest, board=board).weights() == hands.weights()
    assert len(shortest) <= len(text)
