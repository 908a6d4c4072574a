"""A match's result as one self-contained page."""

from typing import Any

from ohscript.analysis.coverage import coverage_fields
from ohscript.analysis.match import summary
from ohscript.analysis.match.standings import MatchResult
from ohscript.web.page import build_page


def match_view(result: MatchResult) -> dict[str, Any]:
    """What the page and the studio both show."""
    return {
        "verdict": summary.verdict(result),
        "notes": [summary.description(result), *summary.method(result)],
        "warnings": [*map(str, result.warnings)],
        "sng": bool(result.plan.level_hands),
        "rows": result.rows(),
    }


def match_page(result: MatchResult) -> bytes:
    title = " against ".join(row.name for row in result.standings)
    view = match_view(result)
    data = view | {
        "comparison": result.plan.is_comparison,
        "curves": [series.curve() for series in result.series],
        "coverage": {
            name: [*map(coverage_fields, counts)] for name, counts in result.coverage.items()
        },
    }
    styles = ("base.css", "charts.css", "report.css", "match.css")
    return build_page(title, "match.js", styles, data, view["verdict"])
