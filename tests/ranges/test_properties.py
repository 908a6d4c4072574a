"""Holds the three fast evaluators to the plain one, on generated ranges."""

import random
from itertools import combinations, permutations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ohscript.cards import mask_of, parse_cards
from ohscript.errors import RangeError
from ohscript.ranges.keywords import CATEGORIES, TAKES_PLUS
from ohscript.ranges.range import Range
from ohscript.ranges.reading import Definition
from tests.ranges import plain

FEW_RANKS = [card for card in plain.DECK if card[0] in "AKQ2"]

CHOICES = st.tuples(st.sampled_from("***AAKQ2RRO"), st.sampled_from("*****shdxxy"))
SLOTS = st.lists(CHOICES, min_size=1, max_size=1) | st.lists(CHOICES, min_size=1, max_size=3)


@st.composite
def patterns(draw, fewest, most):
    slots = draw(st.lists(SLOTS, min_size=fewest, max_size=most))
    start, end = sorted(draw(st.integers(0, len(slots))) for _ in range(2))
    return "pattern", slots, list(range(start, end)) if draw(st.booleans()) else []


def trees(fewest, most):
    return st.recursive(
        patterns(fewest, most),
        lambda inner: st.tuples(st.sampled_from(",:!"), inner, inner),
        max_leaves=3,
    )


def longest(tree):
    return len(tree[1]) if tree[0] == "pattern" else max(longest(tree[1]), longest(tree[2]))


def cards_of(text):
    return [text[index : index + 2] for index in range(0, len(text), 2)]


@pytest.mark.parametrize(
    ("game", "fewest", "most", "live", "examples"),
    [
        ("holdem", 1, 2, 16, 80),
        ("plo4", 1, 4, 7, 60),
        ("plo5", 1, 5, 6, 20),
        ("plo6", 1, 4, 7, 6),
        ("stud", 1, 3, 6, 30),
        ("stud", 5, 5, 5, 20),
        ("board", 1, 5, 6, 30),
        ("dead", 1, 4, 7, 30),
    ],
)
def test_fast_agrees_with_plain(game, fewest, most, live, examples):
    """With all but a few cards dead, every hand can be put to the plain matcher."""

    @settings(max_examples=examples, deadline=None, derandomize=True, database=None)
    @given(trees(fewest, most), st.integers(0, 10**6))
    def check(tree, seed):
        deck = random.Random(seed).sample(FEW_RANKS, live)
        dead = "".join(card for card in plain.DECK if card not in deck)
        try:
            hands = Range(plain.text_of(tree), game, dead=dead, dialect="generic")
        except RangeError as error:
            assume(error.kind != "duplicate-card")
            raise
        size = {
            "stud": max(3, longest(tree)),
            "board": max(3, longest(tree)),
            "dead": longest(tree),
        }
        size = size.get(game, hands.game.hole)
        unordered = min(hands.game.hole, size)
        expected = set()
        for first in combinations(deck, unordered):
            for later in permutations(
                [card for card in deck if card not in first], size - unordered
            ):
                is_in = plain.holds(tree, first + later, unordered)
                assert ("".join(first + later) in hands) == is_in, first + later
                expected |= {(frozenset(first), later)} if is_in else set()
        listed = [
            (frozenset(hand[:unordered]), tuple(hand[unordered:])) for hand in map(cards_of, hands)
        ]
        assert len(hands) == len(listed) == len(expected)
        assert set(listed) == expected

    check()


BOARDS = [
    "Ks7h2d",
    "9s8s7s",
    "AhKh4d4c",
    "5h4h3h2h",
    "QsQdQc",
    "Ts9d8c7h",
    "9h8h7h6h5h",
    "JsJd3s3c9s",
]


@pytest.mark.parametrize("game", ["holdem", "plo4", "plo5"])
@pytest.mark.parametrize("board", BOARDS)
def test_categories_agree_with_plain(game, board):
    shuffled = random.Random(board).sample([card for card in plain.DECK if card not in board], 40)
    deck = shuffled[: {"holdem": 24, "plo4": 8, "plo5": 7}[game]]
    dead = "".join(card for card in plain.DECK if card not in deck and card not in board)
    everything = Range("*", game, board, dead)
    expected = {hand: plain.categories(cards_of(hand), cards_of(board)) for hand in everything}
    names = {*CATEGORIES, *(f"{name}+" for name in TAKES_PLUS)} - {"wrap" * (game == "holdem")}
    for name in sorted(names):
        hands = Range(name, game, board, dead)
        wanted = {hand for hand, found in expected.items() if name in found}
        assert set(hands) == wanted, name
        assert {hand for hand in list(expected)[::9] if hand in hands} <= wanted, name
        assert all(hand in hands for hand in sorted(wanted)[:5]), name


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("(A*@20,KK@90,15%@50)!As,72o@1", "holdem"),
        ("(AA,KK):ds@50,AAKK,RONP:gap1:ss@7,5%-8%6h!paired@9", "plo4"),
    ],
)
def test_weight_of_a_hand_agrees_with_the_listing(text, game):
    hands = Range(text, game)
    weights = dict(zip(*(values.tolist() for values in hands.combos()), strict=True))
    sample = random.Random(1)
    for _ in range(1500):
        hand = "".join(sample.sample(plain.DECK, hands.size))
        assert hands.weight_of(hand) == weights.get(mask_of(parse_cards(hand)), 0)


PIECES = [
    *"AKT72*shxyRo,,:!|()[]{}+- \n@%$./10",
    *[
        "AKs",
        "AA",
        "50",
        "$B",
        "$ds",
        "$x",
        "$c",
        "$k",
        "set",
        "ds",
        "ss",
        "5%",
        "@50",
        "2/2",
        "any",
    ],
]
NAMES = {"x": "AA,KK", "c": ":xx", "k": Definition("[A,K]")}


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=7).map("".join),
    st.sampled_from(["holdem", "plo4", "stud", "board"]),
    st.sampled_from(["auto", "generic", "common", "list"]),
)
def test_any_text_is_a_range_or_a_range_error(text, game, dialect):
    try:
        hands = Range(text, game, dialect=dialect, defs=NAMES)
    except RangeError as error:
        assert error.text == text
        assert 0 <= error.position <= len(text)
    else:
        assert (hands.empty_reason is None) == (len(hands) > 0)
