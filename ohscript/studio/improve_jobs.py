"""`leaks`, `exploit` and `match --compare` as background jobs, with their pages' data."""

from contextlib import closing
from functools import partial

from ohscript.analysis.exploit import ExploitResult
from ohscript.analysis.exploit import api as exploit_api
from ohscript.analysis.leaks import LeaksResult
from ohscript.analysis.leaks.api import find_leaks
from ohscript.analysis.match import MatchResult
from ohscript.analysis.match import api as match_api
from ohscript.analysis.match.plan import Plan
from ohscript.play.workers.blocks import Workers
from ohscript.studio.background import Report, Steps
from ohscript.web.exploit_page import exploit_view
from ohscript.web.leaks_page import leaks_view
from ohscript.web.match_page import match_view

# More than the command's, since a run here can be watched and stopped.
COMPARED_HANDS, COMPARED_TOURNAMENTS = 100_000, 1_000
_TREND_POINTS = 120

# How an estimate moved: trials so far, its value, and its interval's half-width if known.
_Trend = list[tuple[int, float, float | None]]


def leaks(plan: Plan, hands: int | None, workers: Workers) -> Steps:
    result = LeaksResult(plan)

    def report(done: float, stage: str) -> Report:
        return {"done": done, "stage": stage, "result": leaks_view(result)}

    with closing(find_leaks(result, hands, workers)) as steps:
        for progress in steps:
            yield partial(report, *progress)


def exploit(plan: Plan, hands: int | None, workers: Workers) -> Steps:
    result, trend = ExploitResult(plan), _Trend()

    def report(done: float) -> Report:
        stage = f"{result.hands:,} hands" if result.is_confirmed else "the opponent is learning"
        view = exploit_view(result)
        return {"done": done, "stage": stage, "result": view, "trend": _thinned(trend)}

    with closing(exploit_api.play(result, hands, workers)) as boards:
        for done in boards:
            if result.is_confirmed:
                trend.append((result.hands, result.bb_per_100, result.ci95))
            yield partial(report, done)


def compare(plan: Plan, trials: int | None, workers: Workers) -> Steps:
    result, trend = MatchResult(plan), _Trend()
    usual, unit = (
        (COMPARED_TOURNAMENTS, "tournaments") if plan.level_hands else (COMPARED_HANDS, "hands")
    )
    wanted = trials or usual

    def report() -> Report:
        progress = {"done": result.trials / wanted, "stage": f"{result.trials:,} {unit}"}
        return progress | {"result": match_view(result), "trend": _thinned(trend)}

    with closing(match_api.play(result, wanted, None, workers)) as blocks:
        for _ in blocks:
            difference = result.series[-1]
            score = difference.scaled(difference.estimate.mean)
            trend.append((result.trials, score, result.widest_interval))
            yield report


def _thinned(trend: _Trend) -> _Trend:
    return trend[:-1][:: 1 + len(trend) // _TREND_POINTS] + trend[-1:]
