"""The histories that the studio was started with, replayed by the current version."""

from contextlib import closing

from ohscript.analysis.replay import Replay
from ohscript.analysis.replay.report import likeliest_names
from ohscript.analysis.replay.rows import VIEWS_BY_RULE
from ohscript.analysis.replay.search import Search
from ohscript.errors import HistoryError
from ohscript.play.driver import Heroes
from ohscript.studio.question import Answer, PageQuestion
from ohscript.web.replayed_hands import replayed_view

MOST_HANDS = 300
MOST_NAMES = 50


def replay(question: PageQuestion) -> Answer:
    """The report is of all hands. The page's search picks those that are sent for the viewer."""
    workspace, now = question.workspace, question.now
    if not workspace.histories:
        return {"views": None}
    hero = question.text_if_given("hero")
    options = workspace.whose._replace(
        heroes=Heroes((hero,)) if hero else workspace.whose.heroes,
        rows="none",
        views=MOST_HANDS,
        views_by_rule=VIEWS_BY_RULE,
        search=Search(*map(question.text_if_given, Search._fields)),
        counts_names=True,
    )
    run = Replay(now.loaded().version.strategy, workspace.histories, now.setup, options)
    run.while_sorting(question.carry_on)
    try:
        with closing(run.run()) as hands:
            for _ in hands:
                question.carry_on()
    except HistoryError:
        if not run.tally.names:
            raise
        # There are hands but no hero, whom the page lets the user pick.
    report = run.report()
    whose = workspace.whose.heroes
    return {
        "views": list(map(replayed_view, report.shown)),
        "could_show": report.could_show,
        "games": [game.fields() for game in report.games],
        "usual_hero": "Everybody" if whose.everybody else ", ".join(whose.names),
        "names": likeliest_names(run.tally, MOST_NAMES),
        "hands": report.hands,
        "hands_decided": report.hands_decided,
        "decisions": report.total.decisions,
        "agreed": report.total.agreed,
        "notes": [
            *report.notes,
            *(f"{skip.hands:,} skipped, such as {skip.first}" for skip in report.skipped),
            *(f"the formula failed at {at}: {why}" for why, at in report.failures.items()),
        ],
    }
