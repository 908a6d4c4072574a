"""OpenPPL: low hands in hi/lo games.

Low ranks are bits 1 (the ace) to 8, and a low is five of them: the smaller number wins.
"""

from functools import cache, lru_cache
from itertools import combinations

from ohscript.symbols.cards.shapes import each, low_ranks
from ohscript.symbols.context import Context
from ohscript.symbols.openppl_cards.common import (
    FLOP,
    TURN,
    WHOLE_BOARD,
    board,
    board_test,
    declare_truth,
    hole,
    truth,
)
from ohscript.symbols.registry import Reader

ALL_LOW = 0x1FE
NO_PLACE = -1


@cache  # there are only 256 sets of low ranks
def _pairs_of(ranks: int) -> list[int]:
    """Lowest first."""
    return sorted(1 << a | 1 << b for a, b in combinations(each(ranks), 2))


@lru_cache(256)
def _best_low(own: int, cards: int) -> int:
    """Of two hole ranks and three of the board; 0 if there is none."""
    lows = []
    for two in _pairs_of(own):
        three = each(cards & ~two)[:3]
        if len(three) == 3:
            lows.append(two + sum(1 << rank for rank in three))
    return min(lows, default=0)


@cache
def _possible_lows(cards: int) -> list[int]:
    return sorted({_best_low(two, cards) for two in _pairs_of(ALL_LOW)} - {0})


def _place(own: int, cards: int) -> int:
    """How many better lows the board allows."""
    low = _best_low(own, cards)
    return _possible_lows(cards).index(low) if low else NO_PLACE


def _lows(spot: Context) -> tuple[int, int]:
    return low_ranks(hole(spot).ranks), low_ranks(board(spot).ranks)


def _draw_place(spot: Context, on_board: int) -> int:
    """How many pairs of live low ranks are better than hero's best."""
    own, cards = _lows(spot)
    if len(spot.board) == 5 or cards.bit_count() != on_board or (own & ~cards).bit_count() < 2:
        return NO_PLACE
    return _pairs_of(ALL_LOW & ~cards).index(_pairs_of(own & ~cards)[0])


def _survives_counterfeit(spot: Context) -> bool:
    own, cards = _lows(spot)
    return all(_place(own, cards | 1 << rank) == 0 for rank in each(own & ~cards))


board_test(
    lambda cards: low_ranks(cards.ranks).bit_count() >= 3,
    "Three different ranks from ace to eight are on {}.",
    LowPossible=WHOLE_BOARD,
    LowPossibleOnFlop=FLOP,
    LowPossibleOnTurn=TURN,
)


@truth("HaveLow")
def low(spot: Context) -> bool:
    """Two of your hole cards and three board cards make an eight-or-better low."""
    return _best_low(*_lows(spot)) != 0


def _graded_low(place: int) -> Reader:
    return lambda spot: _place(*_lows(spot)) == place


def _graded_draw(place: int) -> Reader:
    return lambda spot: _draw_place(spot, 2) == place


for _better, _grade in enumerate(("", "Second", "Third", "Fourth")):
    _words = f"{_grade.lower()}-best".lstrip("-")
    declare_truth(
        f"Have{_grade}NutLow",
        _graded_low(_better),
        f"Your low is the {_words} that the board allows.",
    )
    declare_truth(
        f"Have{_grade}NutLowDraw",
        _graded_draw(_better),
        f"Before the river, two low ranks are on the board, and your best two low cards are the "
        f"{_words} that could go with them.",
    )


@truth("HaveNutLowBackdoorDraw")
def nut_backdoor(spot: Context) -> bool:
    """The flop has one low rank, and you hold the two lowest others."""
    return len(spot.board) == 3 and _draw_place(spot, 1) == 0


@truth("HaveNutLowWithBackup")
def nut_low_with_backup(spot: Context) -> bool:
    """You have the nut low, and still would if the board paired one of its hole cards."""
    return _place(*_lows(spot)) == 0 and _survives_counterfeit(spot)


@truth("HaveNutLowDrawWithBackup")
def nut_draw_with_backup(spot: Context) -> bool:
    """You draw to the nut low, and make it even if the board pairs one of those hole cards."""
    return _draw_place(spot, 2) == 0 and _survives_counterfeit(spot)
