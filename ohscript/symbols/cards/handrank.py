"""Starting-hand ranks."""

from functools import cache
from pathlib import Path

from ohscript.cards import hand_class
from ohscript.symbols.context import Context
from ohscript.symbols.depends import FORMULA, HOLE
from ohscript.symbols.registry import Unit, symbol

OPPONENTS = "f$prwin_number_of_opponents"
ORDERED_DEALS = 52 * 51
_DEALS_OF_KIND = {"": 12, "s": 8, "o": 24}


def opponents(spot: Context) -> int:
    count = spot[OPPONENTS]
    return 22 if count > 22 else int(count) if count > 1 else 1


@cache
def _order(opponent_count: int) -> dict[str, tuple[int, int]]:
    """Each starting hand's place, and the ordered deals that are at least as good."""
    lines = Path(__file__).with_name("handrank.tsv").read_text(encoding="ascii").splitlines()
    places, deals = {}, 0
    for place, hand in enumerate(lines[opponent_count].split()[1:], 1):
        deals += _DEALS_OF_KIND[hand[2:]]
        places[hand] = place, deals
    return places


def _place(spot: Context) -> tuple[int, int]:
    return _order(min(9, opponents(spot)))[hand_class(*spot.hole)] if spot.hole else (0, 0)


@symbol("handrank169", Unit.NUMBER, (0, 169), HOLE | FORMULA, holdem_only=True, uses=(OPPONENTS,))
def rank_of_169(spot: Context) -> int:
    """Your starting hand's place among the 169, against `f$prwin_number_of_opponents` players.
    Aces are 1."""
    return _place(spot)[0]


@symbol("handrank2652", Unit.NUMBER, (0, 2652), HOLE | FORMULA, holdem_only=True, uses=(OPPONENTS,))
def rank_of_2652(spot: Context) -> int:
    """How many of the 2,652 ordered deals of two cards are at least as good as yours."""
    return _place(spot)[1]


@symbol("handrank1326", Unit.NUMBER, (0, 1326), HOLE | FORMULA, holdem_only=True, uses=(OPPONENTS,))
def rank_of_1326(spot: Context) -> int:
    """How many of the 1,326 two-card combos are at least as good as yours."""
    return rank_of_2652(spot) // 2


@symbol("handrank1000", Unit.NUMBER, (0, 1000), HOLE | FORMULA, holdem_only=True, uses=(OPPONENTS,))
def rank_of_1000(spot: Context) -> float:
    """Your starting hand's rank per thousand: 100 or less is the top 10%."""
    return 1000 * rank_of_2652(spot) / ORDERED_DEALS


@symbol(
    "handrankp",
    Unit.NUMBER,
    (ORDERED_DEALS / 23, 1326),
    FORMULA,
    holdem_only=True,
    uses=(OPPONENTS,),
)
def fair_share_rank(spot: Context) -> float:
    """2,652 divided by the number of players: a `handrank2652` below it beats your fair share."""
    return ORDERED_DEALS / (1 + opponents(spot))
