"""A match's result as one self-contained page."""

from ohscript.analysis.coverage import coverage_fields
from ohscript.analysis.match import summary
from ohscript.analysis.match.standings import MatchResult
from ohscript.web.page import build_page


def match_page(result: MatchResult) -> bytes:
    title = " against ".join(row.name for row in result.standings)
    verdict = summary.verdict(result)
    data = {
        "title": title,
        "verdict": verdict,
        "notes": [summary.description(result), *summary.method(result)],
        "sng": bool(result.plan.level_hands),
        "comparison": result.plan.is_comparison,
        "rows": result.rows(),
        "curves": [series.curve() for series in result.series],
        "coverage": {
            name: [*map(coverage_fields, counts)] for name, counts in result.coverage.items()
        },
    }
    styles = ("base.css", "charts.css", "report.css", "match.css")
    return build_page(title, "match.js", styles, data, verdict)
