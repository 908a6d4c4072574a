"""Sampled equity, to a standard error or a number of trials."""

from math import ceil, sqrt

from ohscript.errors import LimitError
from ohscript.native import showdowns
from ohscript.native.hands import Hands
from ohscript.native.showdowns import EMPTY_SEAT, SampledSeat, ShowdownTally
from ohscript.odds.deal import MOST_LISTED, CardSource, EquityDeal, refuse_if_impossible
from ohscript.odds.exact import Progress

# The spread of a share is not trusted on fewer trials than this.
FIRST_TRIALS = 1 << 14
# Ctrl-C is noticed between calls into C.
ATTEMPTS_A_CALL = 1 << 20
# A range that is too large to list deals its own hands, so many at a time.
DEALT_A_CALL = 1 << 16
# Ranges that overlap much rarely fit together. After this many clashes the answer is what it is.
MOST_CLASHES, MOST_DEALT_CLASHES = 1 << 28, 1 << 23
FEWEST_TRIALS = 100


def standard_error(tally: ShowdownTally, players: int) -> float:
    """Of the least certain player's equity."""
    if tally.deals < FEWEST_TRIALS:
        # Too few to measure the spread, which is at most that of a fair coin.
        return 0.5 / sqrt(tally.deals)
    return sqrt(max(map(tally.variance, range(players))) / (tally.deals - 1))


def run_sampled(
    deal: EquityDeal, error: float, trials: int | None, seed: int, progress: Progress
) -> ShowdownTally:
    tally, calls, clashes = ShowdownTally(), 0, 0
    deals_itself = any(source.count > MOST_LISTED for source in deal.sources)
    attempts = DEALT_A_CALL if deals_itself else ATTEMPTS_A_CALL
    most_clashes = MOST_DEALT_CLASHES if deals_itself else MOST_CLASHES
    goal = trials or FIRST_TRIALS
    while tally.deals < goal and clashes < most_clashes:
        before = int(tally.deals)
        wanted, stream = min(goal - before, attempts), (seed << 32) + calls
        *players, board, dead = (
            _seat(source, attempts, (stream % (1 << 64), place))
            for place, source in enumerate(deal.sources)
        )
        showdowns.sample(tally, deal.game, players, board, dead, wanted, stream, attempts=attempts)
        if not tally.deals and not calls:
            refuse_if_impossible(deal)
        calls += 1
        # Only hopeless calls count, so that a wish for many trials is never cut short.
        clashes += attempts if tally.deals - before < min(wanted, attempts // 256) else 0
        if trials is None and tally.deals >= FIRST_TRIALS:
            excess = standard_error(tally, len(players)) / error
            goal = ceil(tally.deals * excess**2 * 1.01) if excess > 1 else 0
        progress(max(tally.deals / max(goal, tally.deals), clashes / most_clashes))
    if tally.deals < min(goal, FEWEST_TRIALS):
        raise LimitError(
            f"these ranges overlap so much that only {tally.deals:.0f} of {clashes:,} deals "
            "could be played: widen some, or give fewer"
        )
    return tally


def _seat(source: CardSource, attempts: int, stream: tuple[int, int]) -> SampledSeat:
    if source.range is None:
        return SampledSeat(source.known) if source.known else EMPTY_SEAT
    if source.count <= MOST_LISTED:
        return SampledSeat(hands=source.hands)
    from numpy.random import default_rng

    masks = source.range.deal(attempts, default_rng(stream))
    return SampledSeat(hands=Hands(source.size, masks), is_dealt=True)
