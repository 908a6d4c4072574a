"""The Improve view's questions: who can be played, and starting, watching and stopping a run."""

import os
from functools import partial
from typing import Any

from ohscript.analysis.exploit.api import exploit_plan
from ohscript.analysis.match.entrants import BASELINES, Entrant, Player, enter
from ohscript.analysis.match.plan import Plan, make_plan
from ohscript.authoring.reload.hot_reload import FormulaVersion
from ohscript.errors import Error
from ohscript.game.state import GameState
from ohscript.game.table import Limit, Variant
from ohscript.play.workers.blocks import Workers
from ohscript.runtime.layers import shipped_strategies
from ohscript.runtime.strategy import Strategy
from ohscript.studio import improve_jobs, spot
from ohscript.studio.background import Report
from ohscript.studio.first_spot import spot_for
from ohscript.studio.moved_lines import brought_up_to_date
from ohscript.studio.question import Answer, Malformed, PageQuestion
from ohscript.studio.workspace import Workspace

JOBS = {
    "leaks": improve_jobs.leaks,
    "exploit": improve_jobs.exploit,
    "compare": improve_jobs.compare,
}
_USUAL_SEATS = 6


def choices(question: PageQuestion) -> Answer:
    """The opponents on offer, and a table of the formula's own game to begin with."""
    workspace = question.workspace
    state = workspace.asked_spot or GameState.parse(spot_for(question.now.version.strategy))
    table = state.table
    return {
        "opponents": list(_opponents(workspace)),
        "chosen": [own.name for own in workspace.opponents] or [_shipped_for(state)],
        "game": f"{table.limit}-{table.variant}",
        "seats": len(state.betting.order) if workspace.asked_spot else _USUAL_SEATS,
        "sng": bool(state.host.tournament),
    }


def start(question: PageQuestion) -> Answer:
    tool, version = question.text("tool"), question.now.loaded().version
    if tool not in JOBS:
        raise Malformed("no such tool")
    if version.error:
        raise Error("the last save does not load: mend it first, or an older version would play")
    hands = question.get_if_given("hands", int)
    if hands is not None and hands < 1:
        raise Error("the number of hands must be above 0")
    # One core is left for the page.
    workers = Workers(max(1, (os.cpu_count() or 1) - 1))
    job = partial(JOBS[tool], _plan(question, tool), hands, workers)
    question.workspace.runs.start(tool, version, job)
    return progress(question)


def progress(question: PageQuestion) -> Answer:
    runs = question.workspace.runs.latest().items()
    return {"runs": {tool: _run_view(question, *run) for tool, run in runs}}


def stop(question: PageQuestion) -> Answer:
    question.workspace.runs.stop()
    return progress(question)


def _run_view(question: PageQuestion, version: FormulaVersion, report: Report) -> Answer:
    view = report | {"version": version.number}
    if "result" in report:
        first = question.workspace.first_version or version
        played = version.strategy.program, first.strategy.program
        view["result"] = brought_up_to_date(report["result"], played, question.now.program)
    return view


def _opponents(workspace: Workspace) -> dict[str, Player]:
    """By name. A request picks among these, and never names a file."""
    named: dict[str, Player] = {own.name: own.plays for own in workspace.opponents}
    if first := workspace.first_version:
        named[f"{first.strategy.name} at the start"] = first.strategy
    return named | {name: name for name in (*shipped_strategies(), *BASELINES) if name not in named}


def _shipped_for(state: GameState) -> str:
    if state.table.variant is not Variant.HOLDEM:
        return "omaha"
    if state.host.tournament:
        return "sit-and-go"
    return "fixed-limit" if state.table.limit is Limit.FIXED_LIMIT else "six-max"


def _plan(question: PageQuestion, tool: str) -> Plan:
    now, table = question.now, _table(question)
    saved = now.version.strategy
    if tool == "exploit":
        return exploit_plan(enter([saved])[0], now.setup, **table)
    seats = question.get("seats", int)
    heroes = _versions(question.workspace, saved) if tool == "compare" else {saved.name: saved}
    entrants = _entrants([*heroes.items(), *_chosen_opponents(question, seats)])
    sng = bool(question.get_if_given("sng", bool))
    return make_plan(entrants, now.setup, compare=tool == "compare", seats=seats, sng=sng, **table)


def _table(question: PageQuestion) -> dict[str, Any]:
    if question.text("game") not in spot.GAMES:
        raise Malformed("no such game")
    limit, variant = spot.GAMES[question.text("game")]
    return {
        "game": variant,
        "limit": limit,
        "stack": question.text_if_given("stack").strip() or None,
        "ante": question.get_if_given("ante", float) or 0,
        "rake": question.get_if_given("rake", float) or 0,
        "rake_cap": question.get_if_given("rake_cap", float),
    }


def _versions(workspace: Workspace, saved: Strategy) -> dict[str, Strategy]:
    first = workspace.first_version
    if first is None or first.strategy is saved:
        raise Error("nothing has been saved since the studio started: edit the formula first")
    return {f"{saved.name} at the start": first.strategy, f"{saved.name} as saved": saved}


def _chosen_opponents(question: PageQuestion, seats: int) -> list[tuple[str, Player]]:
    offered, names = _opponents(question.workspace), question.texts("opponents")
    if not offered.keys() >= set(names):
        raise Malformed("no such opponent")
    if not names:
        raise Error("choose at least one opponent")
    if 2 <= seats <= len(names):
        raise Error(f"the {len(names)} opponents need a table of {len(names) + 1} seats")
    return [(name, offered[name]) for name in names]


def _entrants(players: list[tuple[str, Player]]) -> list[Entrant]:
    """Under the page's names, where those tell them apart."""
    names = [name for name, _ in players]
    return [
        entrant._replace(name=name if name not in names[:place] else f"{name} #2")
        for place, (name, entrant) in enumerate(
            zip(names, enter(player for _, player in players), strict=True)
        )
    ]
