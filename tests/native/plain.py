"""Slow hand values, straight from the rules of poker, to hold the C core to."""

from collections import Counter
from functools import cache
from itertools import combinations

from ohscript.cards import mask_of, parse_cards, rank_of, suit_of

GROUP_BITS = {(2, 1): 24, (2, 2): 25, (3, 1): 26, (3, 2): 29, (4, 1): 30}


def mask(text):
    return mask_of(parse_cards(text))


def grouped(ranks):
    """The two largest group sizes, and the ranks with larger groups first."""
    counts = Counter(ranks)
    shape = (*sorted(counts.values(), reverse=True), 1, 1)[:2]
    return shape, sorted(ranks, key=lambda rank: (counts[rank], rank), reverse=True)


@cache
def value_of_five(ranks, is_flush):
    shape, slots = grouped(ranks)
    if slots == [14, 5, 4, 3, 2]:
        slots = [5, 4, 3, 2, 1]
    is_straight = len(set(slots)) == 5 and slots[0] - slots[4] == 4
    bit = (31 if is_flush else 27) if is_straight else 28 if is_flush else GROUP_BITS.get(shape)
    return (1 << bit if bit else 0) + sum(rank << 16 - 4 * i for i, rank in enumerate(slots))


def value(five):
    is_flush = len(five) == 5 and len(set(map(suit_of, five))) == 1
    return value_of_five(tuple(sorted(map(rank_of, five))), is_flush)


def any_five(cards):
    return combinations(cards, min(5, len(cards)))


def omaha_fives(hole, board):
    threes = list(combinations(board, min(3, len(board))))
    return [two + three for two in combinations(hole, 2) for three in threes]


def high(fives):
    return max(map(value, fives))


def lowest(fives):
    """The best ace-to-five low. Less is better."""
    return min(grouped([rank_of(card) % 13 or 13 for card in five]) for five in fives)


def eight_or_better(fives):
    shape, ranks = lowest(fives)
    return ranks if shape == (1, 1) and ranks[0] <= 8 else None
