"""How often a hand wins, ties and loses at a showdown with every opponent.

A sampled result follows from the seed, the cards and the opponents alone. So a spot has the same
odds in a replay, a chart and a match.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import inf
from pathlib import Path
from typing import NamedTuple

from ohscript.cards import CardMask
from ohscript.native import against_any, showdowns
from ohscript.native.against_any import TRIALS_A_CALL, Chances
from ohscript.native.hands import Hands
from ohscript.native.showdowns import EMPTY_SEAT, SampledSeat, ShowdownTally
from ohscript.native.versus import Versus
from ohscript.ranges.starting_hands import class_of, one_combo_of

# Hold'em is exact from this many trials on, where that takes about as long as sampling them.
# By the number of opponents and whether they have ranges: preflop, flop, turn, river.
EXACT_FROM = {
    (1, False): (1, 25_000, 1_000, 100),
    (2, False): (inf, 25_000, 1_000, 100),
    (1, True): (1_000, 50_000, 5_000, 1_000),
}
TABLE_FILE = Path(__file__).with_name("preflop_odds.tsv")
MOST_IN_TABLE = 10

# From this many hands on, it is quicker to rank all holdings on each runout.
_MANY_HANDS = 80
_MOST_HANDS_KEPT = 2000
_MULTIPLIER, _PRIME = 0x9E3779B97F4A7C15, 2**64 - 59

# Several decisions on one street, and several symbols in each, ask about the same cards.
versus = lru_cache(maxsize=16)(Versus)


class Odds(NamedTuple):
    win: float
    tie: float
    loss: float
    starved: int | None = None  # an opponent who got any cards, as no hand of his range was free


def is_exact(hole: CardMask, board: CardMask, opponents: int, ranged: bool, trials: int) -> bool:
    least = EXACT_FROM.get((opponents, ranged)) if hole.bit_count() == 2 else None
    return least is not None and trials >= least[max(0, board.bit_count() - 2)]


def _against_any_cards(
    hole: CardMask, board: CardMask, opponents: int, trials: int, seed: int
) -> Chances:
    if not board and hole.bit_count() == 2:
        return _preflop(class_of(hole), opponents, trials, seed)
    if is_exact(hole, board, opponents, False, trials):
        return against_any.exact(hole, board, opponents)
    return against_any.sampled(hole, board, opponents, trials, _seed(seed, hole, board, opponents))


against_any_cards = lru_cache(maxsize=256)(_against_any_cards)


def each_against_any_cards(
    holes: Sequence[CardMask], board: CardMask, opponents: int, trials: int, seed: int
) -> list[Chances]:
    """`holes` are all of one size."""
    known = _known(board, opponents, trials, seed)
    if len(known) > _MOST_HANDS_KEPT:
        _known.cache_clear()
    new = [hole for hole in holes if hole not in known]
    is_many = board and opponents == 1 and len(new) >= _MANY_HANDS
    if is_many and is_exact(new[0], board, 1, False, trials):
        found = against_any.all_against_one(new, board)
    else:
        found = [_against_any_cards(hole, board, opponents, trials, seed) for hole in new]
    known.update(zip(new, found, strict=True))
    return [known[hole] for hole in holes]


def showdown_odds(
    hole: CardMask, board: CardMask, ranges: Sequence[Hands | None], trials: int, seed: int
) -> Odds:
    """Against one opponent for each range; None is any cards. They are dealt one after another."""
    if not ranges:
        return Odds(1, 0, 0)
    if not any(ranges):
        return Odds(*against_any_cards(hole, board, len(ranges), trials, seed))
    for index, hands in enumerate(ranges):
        if hands and not hands.count:
            others = [*ranges[:index], None, *ranges[index + 1 :]]
            return showdown_odds(hole, board, others, trials, seed)._replace(starved=index)
    if not is_exact(hole, board, len(ranges), True, trials):
        return _sampled(hole, board, ranges, trials, _seed(seed, hole, board, len(ranges)))
    assert ranges[0] is not None
    group = versus(hole, board).against(ranges[0])
    if not group.hands:
        return showdown_odds(hole, board, [None], trials, seed)._replace(starved=0)
    return Odds(group.win, group.tie, group.loss)


@lru_cache(maxsize=64)
def _known(board: CardMask, opponents: int, trials: int, seed: int) -> dict[CardMask, Chances]:
    return {}


def _seed(seed: int, hole: CardMask, board: CardMask, opponents: int) -> int:
    return (((seed * _MULTIPLIER + hole) * _MULTIPLIER + board) * _MULTIPLIER + opponents) % _PRIME


@lru_cache(maxsize=2048)
def _preflop(hand: str, opponents: int, trials: int, seed: int) -> Chances:
    hole = one_combo_of(hand)
    if opponents == 1:
        return Versus(hole, 0).group("")[1:]
    if opponents > MOST_IN_TABLE:
        return against_any.sampled(hole, 0, opponents, trials, _seed(seed, hole, 0, opponents))
    win, tie = map(float, _table()[hand][2 * opponents - 4 : 2 * opponents - 2])
    return win, tie, round(1 - win - tie, 5)


@cache
def _table() -> dict[str, list[str]]:
    rows = map(str.split, TABLE_FILE.read_text(encoding="ascii").splitlines())
    return {hand: chances for hand, *chances in rows}


def _sampled(
    hole: CardMask, board: CardMask, ranges: Sequence[Hands | None], trials: int, seed: int
) -> Odds:
    size = hole.bit_count()
    # Random cards come last, and so faster, unless they have to get in the way of a range.
    seats = [
        SampledSeat(hands=hands or Hands.of(size, ())) if any(ranges[index:]) else EMPTY_SEAT
        for index, hands in enumerate(ranges)
    ]
    tally, starved = ShowdownTally(), None
    while (done := int(tally.deals)) < trials:
        seat = showdowns.sample(
            tally,
            "holdem" if size == 2 else f"plo{size}",
            [SampledSeat(hole), *seats],
            SampledSeat(board),
            EMPTY_SEAT,
            min(trials - done, TRIALS_A_CALL),
            seed + done,
            seat_by_seat=True,
            tallied=1,
        )
        if seat is not None and starved is None:
            starved = seat - 1
    return Odds(*tally.odds(), starved)
