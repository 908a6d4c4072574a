"""A range at a glance: its share of each starting hand, and how it hits a board."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import NamedTuple

from ohscript.cards import DECK, hand_class, parse_cards
from ohscript.ranges.keywords import MADE_HANDS
from ohscript.ranges.range import Range
from ohscript.ranges.weights import FULL_WEIGHT, tidy_weight

_KINDS_OF_PAIR = ("overpair", "toppair", "middlepair", "bottompair")
_DRAWS = ("flushdraw", "nutflushdraw", "straightdraw", "wrap", "oesd", "gutshot")
_GROUPS = {
    "made": MADE_HANDS[::-1],
    "pair": ("set", "topset", "trips", *_KINDS_OF_PAIR),
    "draw": _DRAWS,
}


class Hit(NamedTuple):
    """Every combo is in one category of the group "made"; those of the other groups overlap."""

    group: str
    category: str
    combos: float
    """One at half weight counts as a half."""
    share: float
    """Of the range, by weight."""


def board_hits(hands: Range) -> list[Hit]:
    """Every category of the game. Each is also a keyword of the common dialect."""
    hits = []
    for group, categories in _GROUPS.items():
        for category in categories:
            if category != "wrap" or hands.game.family == "omaha":
                _, weight = hands.hitting(category)
                combos = tidy_weight(weight / FULL_WEIGHT)
                hits.append(Hit(group, category, combos, weight / (hands.total_weight or 1)))
    return hits


def class_shares(hands: Range) -> dict[str, float]:
    """For each starting hand of a hold'em range, how much of its live combos it holds, 0 to 1."""
    live = [card for card in DECK if card not in hands.board + hands.dead]
    combos = Counter(hand_class(*two) for two in combinations(live, 2))
    held: defaultdict[str, float] = defaultdict(float)
    for hand, weight in hands.items():
        held[hand_class(*parse_cards(hand))] += weight
    return {name: weight / (FULL_WEIGHT * combos[name]) for name, weight in held.items()}
