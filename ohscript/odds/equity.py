"""Each player's share of the pot, for hands and weighted ranges in every game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ohscript.errors import Error, LimitError
from ohscript.odds.deal import no_deal, read_deal, refuse_if_impossible
from ohscript.odds.exact import Progress, plan_exact, run_exact
from ohscript.odds.sampled import run_sampled, standard_error

if TYPE_CHECKING:
    from ohscript.ranges.range import Definitions, Range

DEFAULT_ERROR = 0.0005
SMALLEST_ERROR, MOST_TRIALS = 1e-6, 10**12
# In the showdowns of `exact`: about a second, and some hours.
QUICK_WORK, MOST_WORK = 4 * 10**9, 10**14


class Equity(NamedTuple):
    """Shares from 0 to 1, one for each player. In hi/lo, `win` and `tie` are of the high hand."""

    equity: list[float]  # of the pot
    win: list[float]  # the best hand, alone
    tie: list[float]  # the best hand, with others
    scoop: list[float]  # the whole pot
    low_win: list[float]
    low_tie: list[float]
    exact: bool
    trials: int  # 0 if exact
    standard_error: float  # the largest of any player's equity; 0 if exact
    dialects: tuple[str, ...]  # how each range was read; empty for plain cards and `*`
    notes: tuple[str, ...]  # on how text was read, and on sampling


def equity(
    players: Sequence["str | Range"],
    game: str = "holdem",
    board: str = "",
    dead: str = "",
    exact: bool | None = None,
    *,
    error: float = DEFAULT_ERROR,
    trials: int | None = None,
    seed: int = 0,
    dialect: str = "auto",
    defs: "Definitions | None" = None,
    ranking: str = "balanced",
    progress: Progress | None = None,
) -> Equity:
    """The expected results of 2 to 10 hands or ranges that all go to the showdown.

    `board` and `dead` are cards, or ranges such as `K72`. The answer is exact if `exact` is true,
    or if it is None and that is quick. Otherwise deals are sampled from `seed`, until the standard
    error is at most `error`, or `trials` times. `dialect`, `defs` and `ranking` are as in `Range`.
    `progress` is told the part that is done, now and then.

    >>> round(equity(["AhKh", "QsQd"]).equity[0], 4)
    0.4621
    """
    if not SMALLEST_ERROR <= error <= 1:
        raise Error(f"the standard error must be from {SMALLEST_ERROR:f} to 1, not {error}")
    if trials is not None and not 1 <= trials <= MOST_TRIALS:
        raise Error(f"the number of trials must be from 1 to {MOST_TRIALS:,}, not {trials}")
    trials = None if trials is None else int(trials)
    options = {"dialect": dialect, "defs": defs, "ranking": ranking}
    deal = read_deal(players, game, board, dead, options)
    progress, notes = progress or (lambda _: None), deal.notes

    plan = plan_exact(deal) if exact or exact is None else None
    if plan and exact and plan.work > QUICK_WORK:
        refuse_if_impossible(deal)
    if plan and exact and plan.work > MOST_WORK:
        raise LimitError(
            f"an exact answer would take about {plan.work:.0e} showdowns, and the limit is "
            f"{MOST_WORK:.0e}: sample instead, or give more of the cards"
        )
    if plan and (exact or plan.work <= QUICK_WORK):
        tally, sampled, spread = run_exact(deal, plan, progress), 0, 0.0
        if not tally.deals:
            raise no_deal()
    else:
        tally = run_sampled(deal, error, trials, seed, progress)
        sampled, spread = int(tally.deals), standard_error(tally, len(players))
        stopped_early = sampled < trials if trials else spread > error
        if stopped_early:
            notes += ("sampling stopped early, because hands of these ranges seldom fit together",)
    results = [tally.results(player) for player in range(len(players))]
    shares, win, tie, scoop, low_win, low_tie = map(list, zip(*results, strict=True))
    method = (not sampled, sampled, spread)
    return Equity(shares, win, tie, scoop, low_win, low_tie, *method, deal.dialects, notes)
