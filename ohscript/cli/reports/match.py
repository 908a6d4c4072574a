"""A match's result for the terminal."""

from collections.abc import Iterator

from ohscript.analysis.match import MatchResult, Standing, summary
from ohscript.cli.reports.replay import coverage_lines, figure_table
from ohscript.symbols.statistics.style import Style

_STYLE = ("VPIP", "PFR", "3-bet")


def match_columns(result: MatchResult) -> tuple[str, ...]:
    sng = ("roi", "tournaments", "places") if result.plan.level_hands else ()
    return ("name", "hands", "bb_per_100", "ci95", *sng, "verdict", "to_settle", *Style._fields)


def match_rows(result: MatchResult) -> list[dict[str, object]]:
    return [summary.standing_fields(row) for row in result.rows]


def match_report(result: MatchResult, rules_shown: int) -> Iterator[str]:
    """The details first, so that the answer is what stays on the screen."""
    for name, counts in result.coverage.items():
        first, *rest = coverage_lines(counts, rules_shown)
        yield from (f"{name}: {first}", *rest)
    for row in result.standings:
        yield from figure_table(
            (f"{row.name} by position", "hands", "bb/100", *_STYLE),
            (
                (f"  {at.position}", f"{at.hands:,}", f"{at.bb_per_100:+.1f}", *_style(at.style))
                for at in row.positions
            ),
        )
    yield summary.description(result)
    yield from summary.method(result)
    yield ""
    is_sng = bool(result.plan.level_hands)
    heading = ("ROI %", "± 95%", "places") if is_sng else ("bb/100", "± 95%")
    yield from figure_table(("", *heading, *_STYLE, ""), map(_line, result.rows))
    yield summary.verdict(result)


def _line(row: Standing) -> tuple[str, ...]:
    interval = "-" if row.ci95 is None else f"{row.ci95:.1f}"
    places = () if row.roi is None else ("/".join(map(str, row.places)),)
    return (row.name, f"{row.score:+.1f}", interval, *places, *_style(row.style), row.verdict)


def _style(style: Style) -> list[str]:
    return ["-" if share is None else f"{share:.1%}" for share in style]
