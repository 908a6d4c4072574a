"""How often a hand wins, ties and loses at a showdown with every opponent."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from ohscript.cards import CardMask
from ohscript.native import showdowns
from ohscript.native.hands import Hands
from ohscript.native.showdowns import EMPTY_SEAT, Seat, Tally
from ohscript.native.versus import Versus

# Hold'em is exact from this many trials on, where that takes about as long as sampling them.
# By the number of opponents and whether they have ranges: preflop, flop, turn, river.
EXACT_FROM = {
    (1, False): (1_000, 25_000, 1_000, 100),
    (2, False): (inf, 25_000, 1_000, 100),
    (1, True): (1_000, 50_000, 5_000, 1_000),
}
# Ctrl-C is noticed between calls into C.
TRIALS_A_CALL = 1 << 18

# Several decisions on one street, and several symbols in each, ask about the same cards.
versus = lru_cache(maxsize=16)(Versus)


class Odds(NamedTuple):
    win: float
    tie: float
    loss: float
    starved: int | None = None  # an opponent who got any cards, as no hand of his range was free


def is_exact(hole: CardMask, board: CardMask, ranges: Sequence[Hands | None], trials: int) -> bool:
    least = EXACT_FROM.get((len(ranges), any(ranges))) if hole.bit_count() == 2 else None
    return least is not None and trials >= least[max(0, board.bit_count() - 2)]


def showdown_odds(
    hole: CardMask, board: CardMask, ranges: Sequence[Hands | None], trials: int, seed: int
) -> Odds:
    """Against one opponent for each range; None is any cards. They are dealt one after another."""
    if not ranges:
        return Odds(1, 0, 0)
    for index, hands in enumerate(ranges):
        if hands and not hands.count:
            others = [*ranges[:index], None, *ranges[index + 1 :]]
            return showdown_odds(hole, board, others, trials, seed)._replace(starved=index)
    if is_exact(hole, board, ranges, trials):
        return _exact(hole, board, ranges)
    return _sampled(hole, board, ranges, trials, seed)


def _exact(hole: CardMask, board: CardMask, ranges: Sequence[Hands | None]) -> Odds:
    hands = ranges[0]
    if board and not hands:
        tally = Tally()
        showdowns.against_random(tally, hole, board, len(ranges), tally_opponents=False)
        return Odds(*tally.odds())
    results = versus(hole, board)
    group = results.against(hands) if hands else results.group("")
    if not group.hands:
        return _exact(hole, board, [None])._replace(starved=0)
    return Odds(group.win, group.tie, group.loss)


def _sampled(
    hole: CardMask, board: CardMask, ranges: Sequence[Hands | None], trials: int, seed: int
) -> Odds:
    size = hole.bit_count()
    # Random cards come last, and so faster, unless they have to get in the way of a range.
    seats = [
        Seat(hands=hands or Hands.of(size, ())) if any(ranges[index:]) else EMPTY_SEAT
        for index, hands in enumerate(ranges)
    ]
    tally, starved = Tally(), None
    while (done := int(tally.deals)) < trials:
        seat = showdowns.sample(
            tally,
            "holdem" if size == 2 else f"plo{size}",
            [Seat(hole), *seats],
            Seat(board),
            EMPTY_SEAT,
            min(trials - done, TRIALS_A_CALL),
            seed + done,
            seat_by_seat=True,
            tallied=1,
        )
        if seat is not None and starved is None:
            starved = seat - 1
    return Odds(*tally.odds(), starved)
