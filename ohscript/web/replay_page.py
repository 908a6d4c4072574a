"""A replay's report as a page."""

from collections.abc import Sequence
from pathlib import PurePath

from ohscript.analysis.replay.report import Report
from ohscript.web.page import build_page
from ohscript.web.replayed_hands import replayed_view

STYLES = ("base.css", "charts.css", "table.css", "viewer.css", "report.css")


def report_page(report: Report, histories: Sequence[str], fallback: str = "") -> bytes:
    """`fallback` is for a reader that runs no scripts."""
    data = report.fields() | {
        "histories": [PurePath(name).name or name for name in histories],
        "views": list(map(replayed_view, report.shown)),
        "could_show": report.could_show,
        "disagreements": None,  # the viewer draws these from `views`
        "unanswered": [row._replace(symbols={}).fields() for row in report.unanswered],
    }
    return build_page(f"{report.strategy}: replay", "report.js", STYLES, data, fallback)
