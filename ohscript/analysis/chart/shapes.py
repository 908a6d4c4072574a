"""Sorts hands into the classes that players talk about. Each function gives every hand one name."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ohscript import native
from ohscript.analysis.chart.hands import ChartedHands, holdem_combos
from ohscript.cards import Card, hand_class, mask_of, rank_of, suit_of
from ohscript.game.state import GameState
from ohscript.game.table import GAME_NAMES, Variant
from ohscript.ranges.starting_hands import HANDS
from ohscript.runtime.range_frame import Combo
from ohscript.symbols.cards import values

NO_PAIR, NO_DRAW = "no pair", "no draw"
_BIG_HANDS = {
    values.STRAIGHT_FLUSH: "straight flush",
    values.QUADS: "quads",
    values.FULL_HOUSE: "full house",
    values.FLUSH: "flush",
    values.STRAIGHT: "straight",
}
MADE = (
    *_BIG_HANDS.values(),
    *("set", "trips", "two pair", "overpair", "top pair", "middle pair", "bottom pair"),
    "pocket pair",
)
DRAWS = ("flush and straight draw", "flush draw", "wrap", "open-ended", "gutshot")
PAIRS = ("trips or quads", "two pairs", "AA", "KK-JJ", "TT-77", "66-22", "unpaired")
SUITS = ("double-suited", "single-suited", "three or four of a suit", "rainbow")
RUNDOWNS = ("rundown", "one gap", "two gaps", "no rundown")


class Classes(NamedTuple):
    names: Sequence[str]  # in the order to show them
    of_hand: NDArray[np.intp]  # an index into `names`


def _classes(names: Sequence[str], found: Sequence[str]) -> Classes:
    index = {name: place for place, name in enumerate(names)}
    return Classes(names, np.array([index[name] for name in found], np.intp))


def chart_groups(state: GameState, hands: ChartedHands) -> dict[str, Classes]:
    """The ways in which a chart divides its hands into cells, by title."""
    if state.table.variant is Variant.HOLDEM:
        return {"": _starting_hands()}
    if state.betting.board:
        return {"made hands": _made_hands(state, hands), "draws": _draws(state, hands)}
    shapes = ("pairs", PAIRS, _pairs), ("suits", SUITS, _suits), ("rundowns", RUNDOWNS, _rundown)
    return {title: _classes(names, [*map(find, hands.holes)]) for title, names, find in shapes}


def strengths(state: GameState, hands: ChartedHands) -> Classes:
    """Each hand's made hand, or else its draw, or else `air`."""
    made, draws = _made_hands(state, hands).of_hand, _draws(state, hands).of_hand
    return Classes((*MADE, *DRAWS, "air"), np.where(made < len(MADE), made, len(MADE) + draws))


@cache
def _starting_hands() -> Classes:
    return _classes(HANDS, [hand_class(*hole) for hole in holdem_combos()])


def _pairs(hole: Combo) -> str:
    ranks = [rank_of(card) for card in hole]
    paired = {rank for rank in ranks if ranks.count(rank) > 1}
    if len(set(ranks)) <= 2:
        return "two pairs" if len(paired) == 2 else "trips or quads"
    if not paired:
        return "unpaired"
    rank = paired.pop()
    return "AA" if rank == 14 else "KK-JJ" if rank >= 11 else "TT-77" if rank >= 7 else "66-22"


def _suits(hole: Combo) -> str:
    suits = [suit_of(card) for card in hole]
    if max(map(suits.count, suits)) > 2:
        return "three or four of a suit"
    return {2: "double-suited", 3: "single-suited", 4: "rainbow"}[len(set(suits))]


def _rundown(hole: Combo) -> str:
    ranks = {rank_of(card) for card in hole}
    return RUNDOWNS[min(3, max(ranks) - min(ranks) - 3) if len(ranks) == 4 else 3]


def _made_hands(state: GameState, hands: ChartedHands) -> Classes:
    board, omaha = state.betting.board, state.table.variant is not Variant.HOLDEM
    is_live = hands.masks & np.uint64(mask_of(board)) == 0
    found = np.zeros(len(is_live), np.uint32)
    found[is_live] = native.pokervals(hands.masks[is_live], mask_of(board), omaha=omaha)
    # Omaha's board cannot be played, since two hole cards must.
    board_value = 0 if omaha else native.pokerval(mask_of(board))
    names = {value: _made_hand(value, board, board_value) for value in set(found.tolist())}
    return _classes((*MADE, NO_PAIR), [names[value] for value in found.tolist()])


def _made_hand(value: int, board: Sequence[Card], board_value: int) -> str:
    """What the hole cards add: a pair that lies on the board is nobody's."""
    category, ranks = value >> 24, [rank_of(card) for card in board]
    first = values.slot(value, 0)
    is_boards = value == board_value or (category == values.QUADS and ranks.count(first) == 4)
    if category == values.HIGH_CARD or is_boards:
        return NO_PAIR
    if category in _BIG_HANDS:
        return _BIG_HANDS[category]
    if category == values.TRIPS:
        return {1: "set", 2: "trips"}.get(ranks.count(first), NO_PAIR)
    pairs = (first, values.slot(value, 2)) if category == values.TWO_PAIR else (first,)
    own = [rank for rank in pairs if ranks.count(rank) < 2]
    if len(own) != 1:
        return "two pair" if own else NO_PAIR
    if own[0] not in ranks:
        return "overpair" if own[0] > max(ranks) else "pocket pair"
    return {min(ranks): "bottom pair", max(ranks): "top pair"}.get(own[0], "middle pair")


def _draws(state: GameState, hands: ChartedHands) -> Classes:
    from ohscript.ranges.range import Range

    def has(keyword: str) -> NDArray[np.bool_]:
        drawing = Range(keyword, GAME_NAMES[state.table.variant], state.betting.board)
        return np.isin(hands.masks, drawing.combos()[0])

    flush, straight, gutshot, open_ended = map(
        has, ("flushdraw", "straightdraw", "gutshot", "oesd")
    )
    tests = [flush & straight, flush, straight & ~open_ended & ~gutshot, open_ended, gutshot]
    return Classes((*DRAWS, NO_DRAW), np.select(tests, range(len(DRAWS)), len(DRAWS)))
