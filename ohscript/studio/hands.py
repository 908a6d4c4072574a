"""The histories that the studio was started with, replayed by the current version."""

from contextlib import closing

from ohscript.analysis.replay import Replay
from ohscript.studio.question import Answer, Question
from ohscript.web.replayed_hands import replayed_view

MOST_HANDS = 300


def replay(question: Question) -> Answer:
    workspace, now = question.workspace, question.now
    if not workspace.histories:
        return {"views": None}
    options = workspace.whose._replace(rows="none", views=MOST_HANDS)
    run = Replay(now.loaded().version.strategy, workspace.histories, now.setup, options)
    with closing(run.run()) as hands:
        for _ in hands:
            question.carry_on()
    report = run.report()
    return {
        "views": list(map(replayed_view, report.shown)),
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
