"""A slow, plain reading of the range rules, which shares no code with the product.

A card is a string such as "Ah". A slot is a list of choices, each a (rank, suit) of letters.
"""

from collections import Counter
from itertools import combinations, permutations, product

RANKS = "23456789TJQKA"
SUITS = "shdc"
DECK = [rank + suit for rank in RANKS for suit in SUITS]


def side_fits(letters, values, literals):
    """One side, ranks or suits, of a pattern without brackets against cards in slot order."""
    bound = {}
    for letter, value in zip(letters, values, strict=True):
        if letter in literals:
            if letter != value:
                return False
        elif letter != "*" and (value in letters or bound.setdefault(letter, value) != value):
            return False
    return len(set(bound.values())) == len(bound)


def pattern_holds(slots, braced, hand, unordered):
    slots = [*slots, *[[("*", "*")]] * (len(hand) - len(slots))]
    for first in permutations(hand[:unordered]):
        cards = [*first, *hand[unordered:]]
        if len({cards[index][0] for index in braced}) < len(braced):
            continue
        for choices in product(*slots):
            ranks, suits = zip(*choices, strict=True)
            if side_fits(ranks, [card[0] for card in cards], RANKS) and side_fits(
                suits, [card[1] for card in cards], SUITS
            ):
                return True
    return False


def holds(tree, hand, unordered):
    kind, left, right = tree
    if kind == "pattern":
        return pattern_holds(left, right, hand, unordered)
    left, right = holds(left, hand, unordered), holds(right, hand, unordered)
    return {",": left or right, ":": left and right, "!": left and not right}[kind]


def text_of(tree):
    kind, left, right = tree
    if kind != "pattern":
        return f"({text_of(left)}){kind}({text_of(right)})"
    words = []
    for index, slot in enumerate(left):
        cards = ",".join(rank + suit.replace("*", "") for rank, suit in slot)
        word = f"[{cards}]" if len(slot) > 1 else cards
        words.append("{" * (index in right[:1]) + word + "}" * (index in right[-1:]))
    return " ".join(words)


MADE = "highcard pair twopair threeofakind straight flush fullhouse quads straightflush".split()  # noqa: SIM905


def is_straight(five):
    ranks = "".join(sorted((card[0] for card in five), key=RANKS.index))
    return len(five) == 5 and (ranks in RANKS or ranks == "2345A")


def made_by_five(five):
    counts = sorted(Counter(card[0] for card in five).values(), reverse=True)
    flush = len({card[1] for card in five}) == 1
    tests = [
        True,
        counts[0] == 2,
        counts[:2] == [2, 2],
        counts[0] == 3,
        is_straight(five),
        flush,
        counts == [3, 2],
        counts[0] == 4,
        flush and is_straight(five),
    ]
    return max(level for level, passes in enumerate(tests) if passes)


def fives(hand, board):
    if len(hand) == 2:
        return list(combinations([*hand, *board], 5))
    return [two + three for two in combinations(hand, 2) for three in combinations(board, 3)]


def categories(hand, board):
    """Every board category that the hand is in."""
    level = max(map(made_by_five, fives(hand, board)))
    best = MADE[level]
    found = {best, *(f"{name}+" for name in MADE[: level + 1])}
    own = [RANKS.index(card[0]) for card in hand]
    shown = [RANKS.index(card[0]) for card in board]
    pockets = {rank for rank in own if own.count(rank) > 1}
    one_pair = 1 if len(set(shown)) == len(shown) else 2
    matched = {rank for rank in own if shown.count(rank) == 1}
    tests = {
        "set": level == 3 and pockets & set(shown),
        "topset": level == 3 and max(shown) in pockets,
        "trips": level == 3 and any(shown.count(rank) == 2 for rank in own),
        "overpair": level == one_pair and any(rank > max(shown) for rank in pockets),
        "toppair": level == one_pair and max(shown) in matched,
        "middlepair": level == one_pair and matched - {max(shown), min(shown)},
        "bottompair": level == one_pair and min(shown) in matched,
    }
    tests["set+"] = tests["set"] or level >= 4
    tests["overpair+"] = tests["overpair"] or level > one_pair
    tests["toppair+"] = tests["toppair"] or tests["overpair+"]
    found |= {name for name, passes in tests.items() if passes}
    return found | draws(hand, board) if len(board) < 5 else found


def draws(hand, board):
    found = set()
    if not any(len({card[1] for card in five}) == 1 for five in fives(hand, board)):
        for suit in SUITS:
            own, shown = (sum(card[1] == suit for card in cards) for cards in (hand, board))
            if (own and own + shown == 4) if len(hand) == 2 else (own >= 2 and shown == 2):
                best = [rank + suit for rank in RANKS if rank + suit not in board][-1]
                found |= {"flushdraw", "nutflushdraw"} if best in hand else {"flushdraw"}
    if not any(map(is_straight, fives(hand, board))):
        outs = sum(
            any(map(is_straight, fives(hand, [*board, rank + "?"])))
            and not (len(hand) == 2 and is_straight([*board, rank + "?"]))
            for rank in RANKS
        )
        if outs:
            found |= {"straightdraw", {1: "gutshot", 2: "oesd"}.get(outs, "wrap")}
    return found
