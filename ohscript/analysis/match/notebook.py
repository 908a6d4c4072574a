"""A match as HTML for a notebook, which allows neither scripts nor style sheets."""

from collections.abc import Iterable
from html import escape

from ohscript.analysis.match import summary
from ohscript.analysis.match.standings import MatchResult, Standing

_WIDTH, _HEIGHT, _MARGIN = 560, 200, 60


def match_html(result: MatchResult) -> str:
    unit = "ROI %" if result.plan.level_hands else "bb/100"
    table = _row("th", ("", "hands", unit, "± 95%", "failed", ""))
    table += "".join(_row("td", _cells(line)) for line in result.lines)
    return (
        f"<p><b>{escape(summary.verdict(result))}</b></p>{_winnings(result)}"
        f"<table>{table}</table><p>{escape(summary.description(result))}</p>"
    )


def _cells(line: Standing) -> tuple[str, ...]:
    interval = "-" if line.ci95 is None else f"{line.ci95:.1f}"
    figures = f"{line.hands:,}", f"{line.score:+.1f}", interval, f"{line.failed:,}"
    return line.name, *figures, line.verdict


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _winnings(result: MatchResult) -> str:
    """The first player's total, or in a comparison the difference, in its 95% band."""
    curve = result.series[-1 if result.plan.is_comparison else 0].curve()
    line = [(0.0, 0.0), *((trials, won) for trials, won, _ in curve)]
    known = [point for point in curve if point[2] is not None]
    band = [(trials, won + (width or 0)) for trials, won, width in known]
    band += [(trials, won - (width or 0)) for trials, won, width in reversed(known)]
    low, high = min(won for _, won in line + band), max(won for _, won in line + band)

    def height(won: float) -> float:
        return 10 + _HEIGHT * (high - won) / (high - low or 1)

    def points(pairs: list[tuple[float, float]]) -> str:
        scale = _WIDTH / (result.trials or 1)
        return " ".join(f"{_MARGIN + scale * at:.1f},{height(won):.1f}" for at, won in pairs)

    unit = "buy-ins" if result.plan.level_hands else "bb"
    labels = "".join(
        f'<text x="{_MARGIN - 4}" y="{height(won) + 4:.1f}" text-anchor="end" font-size="11" '
        f'fill="currentColor">{won:,.0f} {unit}</text>'
        for won in {low, high}
    )
    return (
        f'<svg width="{_MARGIN + _WIDTH}" height="{_HEIGHT + 20}" role="img" '
        f'aria-label="Winnings">{labels}'
        f'<polygon points="{points(band)}" fill="#5aa5e6" opacity="0.25"/>'
        f'<polyline points="{points([(0, 0), (result.trials, 0)])}" stroke="#999"/>'
        f'<polyline points="{points(line)}" fill="none" stroke="#2a72b5" stroke-width="2"/></svg>'
    )
