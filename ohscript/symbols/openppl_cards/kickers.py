"""OpenPPL: kickers."""

from collections import Counter
from itertools import combinations

from ohscript.cards import rank_of
from ohscript.symbols.cards.rank_bits import best_five_bits
from ohscript.symbols.cards.shapes import ACE, RANKS, highest, with_low_ace
from ohscript.symbols.cards.values import PAIR, QUADS, TRIPS, TWO_PAIR, category, hand_value, slot
from ohscript.symbols.context import Context
from ohscript.symbols.depends import CARDS, EXACT_CARDS, HOLE, SUITS
from ohscript.symbols.openppl_cards.common import (
    RANK_OR_0,
    RANK_OR_NONE,
    any_of,
    board,
    equals,
    hole,
    truth,
)
from ohscript.symbols.registry import Reader, Unit, declare, symbol

_KICKER_SLOT = {PAIR: 2, TWO_PAIR: 4, TRIPS: 3, QUADS: 4}
_BEST_OR_BETTER = "HaveBestKickerOrBetter"


@symbol("MyKicker", Unit.RANK, RANK_OR_0, CARDS)
def kicker(spot: Context) -> int:
    """Your highest hole card beside your pair, two pair, trips or quads, or your fifth-best card if
    that is higher. If both hole cards are in the combination, the highest card beside it. 0 for
    other hands."""
    first_kicker = _KICKER_SLOT.get(category(spot))
    if not first_kicker:
        return 0
    five = [slot(hand_value(spot), index) for index in range(5)]
    unmatched = [rank for rank in _playing_ranks(spot, five) if rank not in five[:first_kicker]]
    return max(*unmatched, five[-1]) if unmatched else five[first_kicker]


def _playing_ranks(spot: Context, five: list[int]) -> list[int]:
    """Both hole cards; in Omaha, any two with which the board makes these five ranks."""
    hole = [rank_of(card) for card in spot.hole]
    if not spot.omaha:
        return hole
    wanted, board = Counter(five), Counter(map(rank_of, spot.board))
    playing = (
        two for two in combinations(hole, 2) if Counter(two) <= wanted <= board + Counter(two)
    )
    return [rank for two in playing for rank in two]


def kickers_above(spot: Context, rank: int) -> int:
    """Higher ranks that are not among the best five cards. Above 0 the low ace is one too."""
    return ((with_low_ace(RANKS) & ~with_low_ace(best_five_bits(spot))) >> rank + 1).bit_count()


@symbol("NumberOfBetterKickers", Unit.COUNT, (0, 14), depends=CARDS)
def better_kickers(spot: Context) -> int:
    """Ranks above `MyKicker` that are not among your best five cards. A hand without a kicker
    gives 8 or more."""
    return kickers_above(spot, int(min(ACE, max(0, spot["MyKicker"]))))


@symbol("BestHoleCardRank", Unit.RANK, RANK_OR_NONE, HOLE | SUITS)
def higher_of_first_two(spot: Context) -> int:
    """The higher rank of your first two hole cards; -1 without cards."""
    return max(map(rank_of, spot.hole[:2]), default=-1)


@symbol("SecondBestHoleCardRank", Unit.RANK, RANK_OR_NONE, HOLE | SUITS)
def lower_of_first_two(spot: Context) -> int:
    """The lower rank of your first two hole cards, which is the same for a pair; -1 without."""
    return min(map(rank_of, spot.hole[:2]), default=-1)


@symbol("PairRank", Unit.RANK, RANK_OR_0, CARDS)
def paired_rank(spot: Context) -> int:
    """With `HavePair`, the highest board rank that a hole card pairs; otherwise 0."""
    return highest(hole(spot).ranks & board(spot).ranks) if spot["HavePair"] else 0


@symbol("BestNonPairedHoleCardRank", Unit.RANK, RANK_OR_NONE, EXACT_CARDS)
def unpaired_hole_rank(spot: Context) -> float:
    """`BestHoleCardRank`, or `SecondBestHoleCardRank` if the best is `PairRank`."""
    best = spot["BestHoleCardRank"]
    return spot["SecondBestHoleCardRank"] if best == spot["PairRank"] else best


def _is_made_hand(spot: Context) -> bool:
    return any_of(spot, "HavePair", "HaveOverPairOrBetter")


@truth(_BEST_OR_BETTER)
def best_kicker_or_better(spot: Context) -> bool:
    """You have the best kicker, a pair of your own, or better. Naming this anywhere in a formula
    makes the second and third forms accept a pair or better too."""
    return bool(spot["HaveBestKicker"]) or _is_made_hand(spot)


def _at_most(better: int) -> Reader:
    return lambda spot: (
        spot["NumberOfBetterKickers"] <= better
        or (spot.mentions(_BEST_OR_BETTER) and _is_made_hand(spot))
    )


for _better, (_grade, _words) in enumerate(
    (("", "best"), ("Second", "second-best"), ("Third", "third-best"))
):
    declare(
        f"Have{_grade}BestKicker",
        equals("NumberOfBetterKickers", _better),
        f"`MyKicker` is the {_words} possible.",
        Unit.TRUTH,
        depends=CARDS,
    )
    if _better:
        declare(
            f"Have{_grade}BestKickerOrBetter",
            _at_most(_better),
            f"Your kicker is at least the {_words} possible. In a formula that names "
            f"`{_BEST_OR_BETTER}`, a pair of your own or better counts too.",
            Unit.TRUTH,
            depends=CARDS,
        )
