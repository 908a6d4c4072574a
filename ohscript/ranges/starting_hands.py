"""The 169 starting hands as a 13x13 grid: pairs on the diagonal, suited hands above it."""

from functools import cache, lru_cache
from itertools import combinations

from ohscript.cards import DECK, RANK_LETTERS, CardMask, cards_in, hand_class, mask_of, parse_cards
from ohscript.errors import RangeError
from ohscript.ranges.lists import HandList

_RANKS = RANK_LETTERS[::-1]

HAND_ROWS = tuple(
    tuple(
        2 * row if i == j else f"{row}{column}s" if i < j else f"{column}{row}o"
        for j, column in enumerate(_RANKS)
    )
    for i, row in enumerate(_RANKS)
)
HANDS = tuple(hand for row in HAND_ROWS for hand in row)


@cache
def class_of(hole: CardMask) -> str:
    return hand_class(*cards_in(hole))


def one_combo_of(hand: str) -> CardMask:
    return mask_of(parse_cards(f"{hand[0]}h{hand[1]}{'h' if hand[2:] == 's' else 'd'}"))


@lru_cache(maxsize=256)
def ignores_suits(hands: HandList) -> bool:
    """Whether, before the flop, a list treats all combos of each starting hand alike."""
    if hands.names_no_suit:
        return True
    try:
        weights = dict(hands.combos())
    except RangeError:
        return False
    ways = {(hand_class(*hole), weights.get(mask_of(hole))) for hole in combinations(DECK, 2)}
    return len(ways) == len(HANDS)
