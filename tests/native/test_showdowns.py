"""The kernels, held to counting, to each other, and path to path."""

import random
from itertools import combinations
from math import comb

import numpy as np
import pytest

from ohscript import native
from ohscript.cards import DECK, DECK_MASK, mask_of
from ohscript.errors import CardError, LimitError
from ohscript.native import against_any, showdowns
from ohscript.native.hands import Hands, completions
from ohscript.native.showdowns import EMPTY_SEAT, RULES, SampledSeat, ShowdownTally
from ohscript.native.versus import GROUPS, Versus, ranges_preflop
from tests.native.plain import mask

# By the category bit. The counts are the well-known ones for seven-card poker.
SEVEN_CARD_HANDS = {
    0x00: 23_294_460,
    0x01: 58_627_800,
    0x02: 31_433_400,
    0x04: 6_461_620,
    0x08: 6_180_020,
    0x10: 4_047_644,
    0x20: 3_473_184,
    0x40: 224_848,
    0x80: 41_584,
}


def tallied(kernel, *arguments, players, **options):
    tally = ShowdownTally()
    kernel(tally, *arguments, **options)
    return tally.deals, [tally.results(player) for player in range(players)]


def on_both_paths(kernel, *arguments, players, **options):
    fast = tallied(kernel, *arguments, players=players, **options)
    assert fast == tallied(kernel, *arguments, players=players, portable=True, **options)
    return fast


def deal(seed, *sizes):
    cards = random.Random(seed).sample(DECK, 52)
    return [mask_of(cards.pop() for _ in range(size)) for size in sizes]


def only(cards):
    return Hands.of(cards.bit_count(), [(cards, 1)])


def test_categories_of_all_seven_card_hands():
    # Sets come in rising order, so those below a card are the start of the list.
    fives = np.frombuffer(completions(0, DECK_MASK, 5), np.uint64)
    counts = dict.fromkeys(SEVEN_CARD_HANDS, 0)
    for sixth, seventh in combinations(range(5, 52), 2):
        highest = mask_of((DECK[sixth], DECK[seventh]))
        values = native.pokervals(fives[: comb(sixth, 5)], highest)
        portable = native.pokervals(fives[: comb(sixth, 5) : 23], highest, portable=True)
        assert (portable == values[::23]).all()
        categories = (values >> 24).astype(np.uint8)
        for category in counts:
            counts[category] += np.count_nonzero(categories == category)
    assert counts == SEVEN_CARD_HANDS


@pytest.mark.parametrize("game", RULES)
@pytest.mark.parametrize("trials", [1, 127, 5001])
@pytest.mark.parametrize("seat_by_seat", [False, True])
def test_both_paths_sample_the_same_deals(game, trials, seat_by_seat):
    rules = RULES[game]
    own, some, board, dead = deal(trials, 2, 9, min(rules.board_size, trials % 4), 2)
    weighted = [(hand, 1 + hand % 7) for hand, _ in Hands.completions(0, some | own, 2)]
    for third in (EMPTY_SEAT, SampledSeat(hands=Hands.of(2, weighted))):
        job = (
            game,
            [SampledSeat(own), EMPTY_SEAT, third],
            SampledSeat(board),
            SampledSeat(dead),
            trials,
        )
        options = {"players": 3, "seat_by_seat": seat_by_seat}
        found = on_both_paths(showdowns.sample, *job, 5, **options)
        assert found[0] == trials
        assert trials < 5000 or found != tallied(showdowns.sample, *job, 6, **options)


@pytest.mark.parametrize(("game", "players"), [("holdem", 23), ("plo4", 11), ("stud8", 7)])
def test_a_full_table_of_random_hands_shares_evenly(game, players):
    seats, trials = [EMPTY_SEAT] * players, 50_000
    job = (game, seats, EMPTY_SEAT, EMPTY_SEAT, trials, 1)
    _, results = on_both_paths(showdowns.sample, *job, tallied=7, players=7)
    error = (1 / players / trials) ** 0.5
    assert [one.equity for one in results] == pytest.approx([1 / players] * 7, abs=4 * error)


@pytest.mark.parametrize("game", RULES)
def test_both_paths_enumerate_alike(game):
    rules = RULES[game]
    *bases, board, free = deal(1, *[rules.hole_size - 1] * 3, min(3, rules.board_size), 20)
    players = [Hands.completions(base, free, 1).halves()[i % 2] for i, base in enumerate(bases)]
    boards = Hands.completions(board, free, rules.board_size - board.bit_count())
    deals, _ = on_both_paths(showdowns.enumerate_deals, game, players, boards, players=3)
    assert deals == 10 * 10 * 9 * (comb(17, 2) if board else 1)


@pytest.mark.parametrize(("players", "dead_cards"), [(2, 0), (2, 3), (3, 11), (6, 0), (10, 20)])
def test_grouped_preflop_boards_equal_all_boards(players, dead_cards):
    *hands, dead = deal(players + dead_cards, *[2] * players, dead_cards)
    boards = Hands.completions(0, DECK_MASK & ~(sum(hands) | dead), 5)
    every = tallied(
        showdowns.enumerate_deals, "holdem", [*map(only, hands)], boards, players=players
    )
    assert on_both_paths(showdowns.known_preflop, hands, dead, players=players) == every


@pytest.mark.parametrize("board", ["Qh7h2c", "Qs7s2s", "AsKdKc", "9h8h7h6h", "2h3h4h9hJh"])
@pytest.mark.parametrize(("opponents", "dead_cards"), [(1, 0), (1, 5), (2, 32)])
def test_counting_random_hands_equals_dealing_them(board, opponents, dead_cards):
    hole, board = mask("AhKh"), mask(board)
    unseen = [card for card in DECK if not (hole | board) >> card & 1]
    dead = mask_of(random.Random(board).sample(unseen, dead_cards))
    free, players = mask_of(unseen) & ~dead, 1 + opponents
    seats = [only(hole)] + [Hands.completions(0, free, 2)] * opponents
    boards = Hands.completions(board, free, 5 - board.bit_count())
    every = tallied(showdowns.enumerate_deals, "holdem", seats, boards, players=players)
    counted = on_both_paths(showdowns.against_random, hole, board, opponents, dead, players=players)
    assert counted == every


@pytest.mark.parametrize(
    "board",
    ["Qh7h2c", "8s7s6s", "AsKdKc", "9h9d9c", "2h3h4h9h", "5c5d5h5s", "AhAdKhKd", "TdJdQcKs"],
)
def test_range_against_range_equals_hand_by_hand(board):
    board = mask(board)
    hands = [hand for hand, _ in Hands.completions(0, DECK_MASK & ~board, 2)]
    draw = random.Random(board)
    first, second = (
        [(hand, draw.randint(1, 9)) for hand in draw.sample(hands, n)] for n in (60, 300)
    )
    boards = Hands.completions(board, DECK_MASK, 5 - board.bit_count())
    others = Hands.of(2, second)

    def one_by_one(tally):
        for hand, weight in first:
            showdowns.enumerate_deals(tally, "holdem", [only(hand), others], boards, 0, weight)

    job = "holdem", [Hands.of(2, first), others], boards
    assert on_both_paths(showdowns.enumerate_deals, *job, players=2) == tallied(
        one_by_one, players=2
    )


def test_the_shipped_table_equals_computed_matchups():
    for seed in range(500):
        hands = deal(seed, 2, 2)
        stored = tallied(ranges_preflop, *map(only, hands), players=2)
        assert stored == tallied(showdowns.known_preflop, hands, players=2)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_both_paths_give_the_same_versus(size):
    fast, portable = (Versus(*deal(size, 2, size), portable=flag) for flag in (False, True))
    assert [*map(fast.group, GROUPS)] == [*map(portable.group, GROUPS)]


def sample(game, players, board=EMPTY_SEAT, trials=10, **options):
    showdowns.sample(ShowdownTally(), game, players, board, EMPTY_SEAT, trials, 0, **options)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: Hands.of(2, [(mask("AhKhQh"), 1)]), CardError),
        (lambda: Hands.of(2, [(3 << 14, 1)]), CardError),
        (lambda: Hands.of(2, [(3, 0)]), CardError),
        (lambda: Hands(2, np.array([3], np.uint32)), TypeError),
        (lambda: Hands(2, np.array([3], np.uint64), np.ones(2, np.uint32)), ValueError),
        (lambda: Hands.completions(0, DECK_MASK, 7), LimitError),
        (lambda: sample("plo6", [EMPTY_SEAT] * 8), CardError),
        (lambda: sample("holdem", [EMPTY_SEAT] * 11), ValueError),
        (lambda: sample("holdem", [SampledSeat(3), SampledSeat(6)]), CardError),
        (lambda: sample("holdem", [SampledSeat(7)]), CardError),
        (lambda: sample("stud", [SampledSeat(7)], SampledSeat(8)), CardError),
        (lambda: sample("holdem", [SampledSeat(3)], trials=-1), ValueError),
        (lambda: sample("holdem", [SampledSeat(hands=only(7))]), ValueError),
        (lambda: sample("holdem", [SampledSeat(hands=Hands.of(2, []))]), ValueError),
        (lambda: sample("holdem", [SampledSeat(hands=only(3), is_dealt=True)]), ValueError),
        (
            lambda: showdowns.enumerate_deals(ShowdownTally(), "plo4", [only(3)], only(31 << 16)),
            ValueError,
        ),
        (lambda: showdowns.known_preflop(ShowdownTally(), [3, 6]), CardError),
        (lambda: showdowns.against_random(ShowdownTally(), 3, 7 << 16, 3), ValueError),
        (lambda: showdowns.against_random(ShowdownTally(), 3, 0, 1), CardError),
        (lambda: Versus(3, 3 << 16), CardError),
        (lambda: Versus(3, 0).against(only(15)), ValueError),
    ],
)
def test_bad_arguments_never_reach_c(call, error):
    with pytest.raises(error):
        call()


@pytest.mark.parametrize("cards", ["Jh9h8h", "7c7d7h7s", "AsKd2c9s", "AsKsQsJsTs", "Kh9h4h7c2d"])
def test_all_hands_at_once_get_the_chances_of_each_alone(cards):
    board = mask(cards)
    holes = [hole for hole in map(mask_of, combinations(DECK, 2)) if not hole & board]
    holes = random.Random(1).sample(holes, 300)
    alone = [against_any.exact(hole, board, 1) for hole in holes]
    assert against_any.all_against_one(holes, board) == alone
