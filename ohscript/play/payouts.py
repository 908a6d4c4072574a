"""What each chair wins or loses in a dealt hand."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ohscript.game.all_ins import expected_winnings
from ohscript.game.showdown import settle
from ohscript.play.deals import Deal
from ohscript.play.tree import Node


class Result(NamedTuple):
    winnings: Mapping[int, int]  # chips taken from the pot, by the board that came
    scores: Sequence[float]  # chips won less chips put in, by chair


class Payouts(NamedTuple):
    """One run uses one, since deals keep its results."""

    by_equity: bool = False  # an all-in before the river scores its equity

    def of(self, deal: Deal, end: Node) -> Result:
        result: Result | None = deal.results.get(end)
        if result is None:
            betting = end.betting
            if betting.contested:
                betting = deal.betting_at(end, betting.table)
            winnings = settle(betting, deal.holes)
            won = (self.by_equity and expected_winnings(betting, deal.holes)) or winnings
            scores = [won.get(chair, 0) - paid for chair, paid in enumerate(end.ending.stakes)]
            result = deal.results[end] = Result(winnings, scores)
        return result
