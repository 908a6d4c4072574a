"""OpenPPL: kickers."""

from ohscript.symbols.cards.rank_bits import best_five_bits
from ohscript.symbols.cards.shapes import ACE, RANKS, with_low_ace
from ohscript.symbols.cards.values import PAIR, QUADS, TRIPS, TWO_PAIR, category, hand_value, slot
from ohscript.symbols.context import Context
from ohscript.symbols.depends import CARDS
from ohscript.symbols.openppl_cards.common import RANK_OR_0, any_of, equals, truth
from ohscript.symbols.registry import Reader, Unit, declare, symbol

_KICKER_SLOT = {PAIR: 2, TWO_PAIR: 4, TRIPS: 3, QUADS: 4}
_BEST_OR_BETTER = "HaveBestKickerOrBetter"


@symbol("MyKicker", Unit.RANK, RANK_OR_0, CARDS)
def kicker(spot: Context) -> int:
    """The highest unmatched card beside your pair, two pair, trips or quads, which may be a board
    card. 0 for other hands."""
    index = _KICKER_SLOT.get(category(spot))
    return slot(hand_value(spot), index) if index else 0


def kickers_above(spot: Context, rank: int) -> int:
    """Higher ranks that are not among the best five cards. Above 0 the low ace is one too."""
    return ((with_low_ace(RANKS) & ~with_low_ace(best_five_bits(spot))) >> rank + 1).bit_count()


@symbol("NumberOfBetterKickers", Unit.COUNT, (0, 14), depends=CARDS)
def better_kickers(spot: Context) -> int:
    """Ranks above `MyKicker` that are not among your best five cards. A hand without a kicker
    gives 8 or more."""
    return kickers_above(spot, int(min(ACE, max(0, spot["MyKicker"]))))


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
        f"Your kicker is the {_words} possible, even if it is a board card that everyone shares.",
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
