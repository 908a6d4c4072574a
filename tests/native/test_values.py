import random
from itertools import combinations

import numpy as np
import pytest

from ohscript import native
from ohscript.cards import DECK, mask_of, rank_of, suit_of
from ohscript.errors import CardError
from tests.native import plain
from tests.native.plain import mask

both_paths = pytest.mark.parametrize("portable", [False, True])

# Small decks make the rare categories, and the clashes between them, common.
DECKS = [
    DECK,
    [card for card in DECK if rank_of(card) in (14, 2, 3, 4, 5, 6)],
    [card for card in DECK if rank_of(card) in (14, 13, 7, 2)],
    [card for card in DECK if rank_of(card) > 7 and suit_of(card) < 3],
    [card for card in DECK if suit_of(card) > 1],
]


@both_paths
def test_values_of_any_number_of_cards_follow_the_rules(portable):
    draw = random.Random(1)
    hands = [draw.sample(deck, size) for deck in DECKS for size in range(8) for _ in range(101)]
    expected = [plain.high(plain.any_five(cards)) for cards in hands]
    masks = [mask_of(cards) for cards in hands]
    assert [native.pokerval(cards) for cards in masks] == expected
    assert native.pokervals(np.array(masks, np.uint64), portable=portable).tolist() == expected


@both_paths
def test_omaha_uses_exactly_two_hole_cards(portable):
    draw = random.Random(2)
    for _ in range(300):
        deck = draw.choice(DECKS)
        board = draw.sample(deck, draw.randint(3, 5))
        rest = [card for card in deck if card not in board]
        holes = [draw.sample(rest, draw.randint(2, 6)) for _ in range(9)]
        expected = [plain.high(plain.omaha_fives(hole, board)) for hole in holes]
        masks, shared = [mask_of(hole) for hole in holes], mask_of(board)
        assert [native.omaha_pokerval(hole, shared) for hole in masks] == expected
        assert native.pokervals(masks, shared, omaha=True, portable=portable).tolist() == expected


@both_paths
@pytest.mark.parametrize("size", [0, 3, 4, 5])
def test_omaha_nhands_play_two_cards_with_three(size, portable):
    cards = random.Random(size).sample(DECKS[3], 4 + size)
    hole, board = cards[:4], cards[4:]
    own = plain.high(plain.omaha_fives(hole, board))
    unseen = [card for card in DECK if card not in cards]
    others = [plain.high(plain.omaha_fives(two, board)) for two in combinations(unseen, 2)]
    expected = sum(v > own for v in others), others.count(own), sum(v < own for v in others)
    assert native.nhands(mask_of(hole), mask_of(board), omaha=True, portable=portable) == expected


@both_paths
@pytest.mark.parametrize("bad", [1 << 13, 1 << 63, mask("2c"), mask("AsKsQsJsTs9s8s"), 2**64 - 1])
@pytest.mark.parametrize("omaha", [False, True])
@pytest.mark.parametrize("place", [3, 18])
def test_a_bad_hand_in_an_array_is_named(bad, omaha, place, portable):
    hands = np.full(20, mask("AhKh"), np.uint64)
    hands[place] = bad
    with pytest.raises(CardError, match=f"hand {place} "):
        native.pokervals(hands, mask("2c3c4c"), omaha=omaha, portable=portable)


@pytest.mark.parametrize(
    ("hole", "board", "reason"),
    [
        (-1, 0, "not a set of cards"),
        (1 << 64, 0, "not a set of cards"),
        (mask("AhKhQh"), 0, "a hand takes 0 to 2 cards, not 3"),
        (mask("AhKh"), mask("2c3c4c5c6c7c"), "a board takes 0 to 5 cards, not 6"),
        (mask("AhKh"), mask("Ah3c4c"), "Ah appears twice"),
    ],
)
def test_bad_cards_never_reach_c(hole, board, reason):
    for feature in (native.nouts, native.ncardsbetter, native.nhands, native.pcbits):
        with pytest.raises(CardError, match=reason):
            feature(hole, board)
