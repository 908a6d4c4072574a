"""Poker the slow and plain way, sharing no code with the package. A card is text, such as `Ah`."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "hdcs"]
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)
GROUPS = {(4,): QUADS, (3, 2): FULL_HOUSE, (3,): TRIPS, (2, 2): TWO_PAIR, (2,): PAIR, (): HIGH_CARD}


def rank(card):
    return RANKS.index(card[0]) + 2


@cache
def _value(letters, suited):
    counts = Counter(map(rank, letters))
    ranks = tuple(sorted(counts.elements(), key=lambda r: (counts[r], r), reverse=True))
    if ranks == (14, 5, 4, 3, 2):
        ranks = (5, 4, 3, 2, 1)
    if len(counts) == 5 and ranks[0] - ranks[4] == 4:
        return STRAIGHT_FLUSH if suited else STRAIGHT, ranks
    if suited:
        return FLUSH, ranks
    return GROUPS[tuple(sorted((n for n in counts.values() if n > 1), reverse=True))], ranks


def value(cards):
    """(category, ranks) of up to five cards. Higher wins."""
    text = "".join(cards)
    return _value(text[::2], text[1::2] == text[1] * 5)


def hands(hole, board, omaha):
    """Every five cards that may be played."""
    if omaha:
        threes = list(combinations(board, 3)) or [()]
        return [two + three for two in combinations(hole, 2) for three in threes]
    return list(combinations((*hole, *board), min(5, len(hole) + len(board))))


def values(hole, board, omaha):
    return {value(five) for five in hands(hole, board, omaha)}


def best(hole, board, omaha):
    return max(values(hole, board, omaha))


def pokerval(hand_value):
    category, ranks = hand_value
    nibbles = int("".join(f"{r:x}" for r in ranks).ljust(5, "0"), 16)
    return nibbles | (1 << 23 + category if category else 0)


def unseen(hole, board):
    return [card for card in DECK if card not in hole and card not in board]


def straight_top(hole, board, omaha):
    """The top rank of the best straight, whatever else the cards make; 0 if there is none."""
    made = values(hole, board, omaha)
    return max((r[0] for kind, r in made if kind in (STRAIGHT, STRAIGHT_FLUSH)), default=0)


def low(hole, board):
    """The best eight-or-better low of two hole and three board cards, or None. Lower wins."""
    fives = (
        {1 if card[0] == "A" else rank(card) for card in five} for five in hands(hole, board, 1)
    )
    lows = [sorted(five, reverse=True) for five in fives if len(five) == 5 and max(five) <= 8]
    return tuple(min(lows)) if lows else None


def deals(count, hole_size, seed, board_sizes=(3, 4, 5), ranks=None):
    """Seeded deals, most from a part of the deck, so that rare shapes are common."""
    rng = random.Random(seed)
    for _ in range(count):
        start = rng.randrange(8)
        run = ("A" + RANKS)[start : start + rng.choice((7, 9))]
        letters, suits = rng.choice(
            (
                (RANKS, "hdcs"),
                (run, "hdcs"),
                (run, rng.sample("hdcs", 2)),
                (RANKS, rng.sample("hdcs", 2)),
                (rng.sample(RANKS, rng.choice((3, 4))), "hdcs"),
            )
        )
        deck = [letter + suit for letter in ranks or letters for suit in suits]
        cards = rng.sample(deck, hole_size + rng.choice(board_sizes))
        yield tuple(cards[:hole_size]), tuple(cards[hole_size:])
