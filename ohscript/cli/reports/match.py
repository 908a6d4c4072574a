"""A match's result for the terminal."""

from collections.abc import Iterator

from ohscript.analysis.match import MatchResult, Standing, summary
from ohscript.cli.output import counted
from ohscript.cli.reports.replay import coverage_lines, figure_table
from ohscript.runtime.wording import short_place, shortened
from ohscript.symbols.statistics.style import Style

_STYLE = ("VPIP", "PFR", "3-bet")


def match_columns(result: MatchResult) -> tuple[str, ...]:
    sng = ("roi", "tournaments", "places") if result.plan.level_hands else ()
    counts = ("failed", "no_rule", *["differing"] * result.plan.is_comparison)
    return (
        "name",
        "hands",
        "bb_per_100",
        "ci95",
        *sng,
        "verdict",
        "to_settle",
        *Style._fields,
        *counts,
    )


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
    yield from gain_lines(result, rules_shown)
    yield summary.description(result)
    yield from summary.method(result)
    yield ""
    is_sng = bool(result.plan.level_hands)
    heading = ("ROI %", "± 95%", "places") if is_sng else ("bb/100", "± 95%")
    yield from figure_table(
        ("", "hands", *heading, *_STYLE, "failed", "no rule", ""), map(_line, result.lines)
    )
    yield summary.verdict(result)


def verdict_lines(result: MatchResult, rules_shown: int) -> list[str]:
    """A comparison in short, for the end of `diff` and `watch`."""
    return [*gain_lines(result, rules_shown), summary.description(result), summary.verdict(result)]


def gain_lines(result: MatchResult, most: int) -> Iterator[str]:
    """A comparison's difference by rule."""
    gains = result.difference.by_rule if result.difference else ()
    unit, trials = ("% ROI", "tournament") if result.plan.level_hands else (" bb/100", "hand")
    for gain in gains[:most]:
        interval = "" if gain.ci95 is None else f" ± {gain.ci95:.2f}"
        who = f"{gain.opponent} adapts, " if gain.opponent else ""
        where = f"{who}{short_place(gain.rule)}, {gain.street}"
        source = counted(gain.hands, trials) if gain.hands else "other boards than were dealt"
        yield f"{where}: {gain.gain:+.2f}{interval}{unit}, from {source}"
        if gain.rule:
            yield f"  {shortened(gain.rule.text, 100)}"
        yield f"  {gain.spot} => {gain.old}, now {gain.new}"
    if hidden := len(gains[most:]):
        yield f"and {counted(hidden, 'smaller one')}: --format json lists all"
    if gains:
        yield ""


def _line(row: Standing) -> tuple[str, ...]:
    interval = "-" if row.ci95 is None else f"{row.ci95:.1f}"
    places = () if row.roi is None else ("/".join(map(str, row.places)),)
    counts = (f"{row.failed:,}", f"{row.no_rule:,}") if row.differing is None else ("", "")
    figures = f"{row.hands:,}", f"{row.score:+.1f}", interval, *places, *_style(row.style)
    return (row.name, *figures, *counts, row.verdict)


def _style(style: Style) -> list[str]:
    return ["-" if share is None else f"{share:.1%}" for share in style]
