"""What each chair wins or loses in a dealt hand."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ohscript.game.all_ins import expected_winnings
from ohscript.game.showdown import settle
from ohscript.play.deals import Deal
from ohscript.play.dealt_state import betting_at
from ohscript.play.tree import Node


class Result(NamedTuple):
    winnings: Mapping[int, int]  # chips taken from the pot after rake, by the board that came
    scores: Sequence[float]  # chips won less chips put in, by chair


class Payouts(NamedTuple):
    """One run uses one, since deals keep its results."""

    by_equity: bool = False  # an all-in before the river scores its equity
    rake: float = 0  # the share of each pot that sees a flop
    rake_cap: float = math.inf  # in chips

    def of(self, deal: Deal, end: Node) -> Result:
        result: Result | None = deal.results.get(end)
        if result is None:
            betting = end.betting
            if betting.contested:
                betting = betting_at(end, deal.board, betting.table)
            winnings = settle(betting, deal.holes)
            won = (self.by_equity and expected_winnings(betting, deal.holes)) or winnings
            if self.rake and betting.board:
                pot = sum(winnings.values())
                kept = pot - int(min(self.rake * pot + 1e-9, self.rake_cap))
                is_by_board, winnings = won is winnings, _shared_out(winnings, kept)
                won = winnings if is_by_board else {c: n * kept / pot for c, n in won.items()}
            scores = [won.get(chair, 0) - paid for chair, paid in enumerate(end.ending.stakes)]
            result = deal.results[end] = Result(winnings, scores)
        return result


def _shared_out(winnings: dict[int, int], chips: int) -> dict[int, int]:
    """Whole chips in the same proportions. The first winner gets those left over."""
    pot = sum(winnings.values())
    shares = {chair: won * chips // pot for chair, won in winnings.items()}
    shares[next(iter(shares))] += chips - sum(shares.values())
    return shares
