"""Ranges as solvers export them. Counts are by hand: a pair has 6 combos, `s` 4 and `o` 12."""

import json
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from ohscript import GameState, Range, equity, loads
from ohscript.cards import DECK, cards_text, hand_class, mask_of, parse_cards
from ohscript.errors import RangeError
from ohscript.ranges.lists import load_lists
from ohscript.ranges.pasteable import pasteable_text
from ohscript.ranges.shortest import shortest_text
from ohscript.ranges.starting_hands import HANDS

EXPORTS = [
    ("AA,KK,QQ:0.5,AKs,AJo:0.25", 34, 2200),
    ("AA:1,KK:1", 12, 1200),
    ("AsKs: 1,AhKh: 0.5,QdQc: 0.25", 3, 175),
    ("AA,A4s:0.0042,KTo:0.3375", 22, 1006.68),
    ("AA:1e-05,\r\nKK:.5,\r\n", 12, 300.006),
    ("AA,KK:0,QQ:0.000", 6, 600),
    ("AA,QQ:75", 12, 1050),
    ("AA,QQ:5", 12, 630),
    ("AA:100 KK:0.5 A5s-A2s:25", 28, 1003),
    ("KK+,[50]AQs,JJ[/50]", 22, 1700),
    ("AA-QQ,[40]A5s-A2s[/40]", 34, 2440),
    ("[12.5]AA,[/12.5][0]KK[/0][25.0]QQ[/25]", 12, 225),
    ("AA@100,A5s@40.5", 10, 762),
    ("AA@100,72o@0", 6, 600),
    ("22+ Ax K2s+ K9o+", 78 + 192 + 44 + 48, 36200),
    ("22+ Qx+ J2s+", 78 + 192 + 176 + 160 + 36, 64200),
    ("22+ Axs Kxo QJs", 78 + 48 + 144 + 4, 27400),
    ("16.1%, 22+ A2s+ A8o+ KJs+ QJs JTs", 214, 21400),
    ("\ufeff2.6%, QQ+, AKs, AKo", 34, 3400),
    ("100.0%, Any two,", 1326, 132600),
    ("Random", 1326, 132600),
    ("22+,55:0.5,[0]22,33[/0]", 66, 6300),
    ("AA,QQ+:0.5", 18, 1200),
    ("22+,55@40.5", 78, 7800),
    ("(QQ+,AK)!As:0.5", 27, 1350),
]


@pytest.mark.parametrize(("text", "count", "weight"), EXPORTS)
def test_an_export_counts_the_same_as_a_range_and_as_a_list(text, count, weight):
    hands = Range(text)
    assert (hands.dialect, len(hands), hands.total_weight) == ("solver", count, weight)
    assert Range(shortest_text(hands)).weights() == hands.weights()
    lists, findings = load_lists({"listPasted": text})
    assert [finding for finding in findings if finding.severity != "note"] == []
    shares = {mask_of(two): lists["listPasted"].share(two) for two in combinations(DECK, 2)}
    assert sum(shares.values()) == pytest.approx(weight / 100)
    assert {mask for mask, _ in lists["listPasted"].combos()} == {
        mask_of(two) for two in combinations(DECK, 2) if lists["listPasted"].holds(two)
    }


def test_a_share_is_the_weight_from_0_to_1():
    lists, _ = load_lists({"listMixed": "AA,A5s@40,KK:0", "listOld": "AA", "listHit": "set@25"})
    holes = [parse_cards(hole) for hole in ("AsAh", "As5s", "KsKh", "7s2h", "")]
    assert [lists["listMixed"].share(hole) for hole in holes] == [1, 0.4, 0, 0, 0]
    assert [lists["listOld"].share(hole) for hole in holes] == [1, 0, 0, 0, 0]
    assert lists["listHit"].share(holes[0], parse_cards("Ad7c2h")) == 0.25
    assert [found.is_weighted for found in lists.values()] == [True, False, True]


def test_omaha_takes_weights_and_keeps_its_digits_as_ranks():
    assert Range("AsAhKsKh:0.5,AsAhQsQh:1", "plo4").total_weight == 150
    assert Range("AsAhKsKh:75", "plo4").total_weight == 75
    assert len(Range("AA:75", "plo4")) == 6 * 4 * 4
    assert Range("AA:75,AAKK@40.5", "plo4").total_weight == 9600 + 36 * 40.5
    assert Range("random", "plo6").is_everything


@pytest.mark.parametrize(
    ("text", "count", "dialect"),
    [
        ("15%,AKs", None, "common"),
        ("22+:5", 6, "generic"),
        ("Ax", 198, "generic"),
        ("7:5", 16, "generic"),
    ],
)
def test_text_of_the_other_dialects_keeps_its_meaning(text, count, dialect):
    assert (len(Range(text)), Range(text).dialect) == (count or len(Range("15%")), dialect)


@pytest.mark.parametrize(
    ("text", "kind", "marked"),
    [
        ("AA,QQ:0,25", "ambiguous", ":0,25"),
        ("QQ:0.5,JJ:75", "ambiguous", ":0.5"),
        ("AA,KK@0.5", "ambiguous", "@0.5"),
        ("AA,QQ:50%", "ambiguous", ":50%"),
        ("AA,A5s:5", "ambiguous", ":5"),
        ("40.0%, 22+ A2s+", "ambiguous", "40.0%"),
        ("Ax Kx", "ambiguous", " "),
        ("AA:150", "bad-weight", ":150"),
        ("AA:-0.5", "bad-weight", ":-0.5"),
        ("AA:0.5,AA:0.7", "bad-weight", ":0.5"),
        ("[50]AA[/40]", "bad-weight", "[/40]"),
        ("[50]AA,KK", "syntax", "[50]"),
        ("AA[/50]", "syntax", "[/50]"),
        ("AA:0.5,KQz", "syntax", "KQz"),
        ("generic=AA:1", "syntax", "1"),
    ],
)
def test_doubtful_or_bad_text_is_refused_at_its_place(text, kind, marked):
    with pytest.raises(RangeError) as caught:
        Range(text)
    error = caught.value
    assert (error.kind, text[error.position : error.position + error.length]) == (kind, marked)


def test_a_percent_that_is_not_the_size_of_the_rest_adds_its_hands():
    assert len(Range("solver=15%,72o:0.5")) == len(Range("15%")) + 12
    assert len(Range("solver=5.9%, 22+")) == 78


def test_a_range_of_no_weight_is_empty():
    assert "the weight 0" in Range("AA:0").explain_empty()
    with pytest.raises(RangeError, match="no-deal"):
        equity(["AA:0", "KK"])


def test_deals_follow_fractional_weights():
    dealt = Counter(Range("AsAh:0.001,KsKh:0.003,QsQh:0").deal(40_000, np.random.default_rng(1)))
    assert len(dealt) == 2
    assert dealt[mask_of(parse_cards("AsAh"))] == pytest.approx(10_000, abs=400)


@pytest.mark.parametrize("exact", [True, False])
def test_equity_follows_fractional_weights(exact):
    # Kings lose to the six combos of aces, and beat the six of queens.
    against = "AA:0.001234,QQ:0.004,JJ:0"
    found = equity(["KsKh", against], board="2c3d7h8s9c", exact=exact)
    assert found.equity[0] == pytest.approx(0.004 / 0.005234, abs=1e-9 if exact else 0.002)


def test_a_formula_plays_against_a_pasted_list():
    session = loads("##listThem##\nAA:0.001,[0.4]QQ[/0.4]\n##f$river##\n0").session()
    value = session.evaluate("vs$listThem$prwin", GameState.parse("KsKh on 2c3d7h8s9c"))
    assert value == pytest.approx(0.8)


def test_the_command_counts_by_weight(cli):
    assert cli("range", "AA,KK:0.25").out.startswith("7.5 combos, 0.57% of 1,326")
    row = json.loads(cli("range", "AA,KK:0.0025", "--format", "json").out)
    assert (row["count"], row["weight"], row["shortest"]) == (12, 601.5, "AA,KK:0.0025")


def shares_of(hands):
    return {mask_of(parse_cards(hand)): weight / 100 for hand, weight in hands.items()}


@pytest.mark.parametrize(
    "text",
    [
        "22+, A2s+, KTs+, AJo+",
        "QQ+, 99-66:0.5, AKs, A5s-A2s:0.3375, KQs, T9s, 98s",
        "AA, AhKh, AsKs:0.25, AQo",
    ],
)
def test_pasteable_text_is_what_a_player_writes(text):
    assert pasteable_text(shares_of(Range(text))) == text


def test_blocked_combos_do_not_split_a_hand():
    assert pasteable_text(shares_of(Range("QQ+", board="Ks7h2d")), parse_cards("Ks7h2d")) == "QQ+"


@pytest.mark.parametrize("seed", range(30))
def test_pasteable_text_reads_back_to_the_same_weights(seed):
    chance = random.Random(seed)
    board = chance.sample(DECK, chance.choice([0, 3, 5]))
    board = [12, 28, 44, 11, 27] if seed == 0 else board  # no aces can be dealt in pairs
    levels = [1, 1, *(chance.randint(1, 9999) / 10_000 for _ in range(seed % 4))]
    levels += [0] * chance.choice([1, 10, 200])
    by_hand = {hand: chance.choice(levels) for hand in HANDS} | {"KK": 1}
    split = chance.sample(HANDS, seed % 7)
    shares = {
        mask_of(two): chance.choice(levels) if hand in split else by_hand[hand]
        for two in combinations(sorted(set(DECK) - set(board)), 2)
        for hand in [hand_class(*two)]
    }
    text = pasteable_text(shares, board)
    expected = pytest.approx({mask: share for mask, share in shares.items() if share})
    for dialect in ("auto", "list"):
        assert shares_of(Range(text, board=cards_text(board), dialect=dialect)) == expected
