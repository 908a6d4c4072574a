"""Each tuned constant's curve for the terminal."""

from collections.abc import Iterator

from ohscript.analysis.tune import TunedConstant, TuneResult
from ohscript.cli.output import table_lines

_BAR_WIDTH = 30


def tune_report(result: TuneResult) -> Iterator[str]:
    for constant in result.constants:
        name, old, new, gain, ci95 = constant[:5]
        change = f"from {old:.12g} to {new:.12g} gains {gain:+.2f} ± {ci95:.2f} bb/100"
        yield f"{name} {change if new != old else f'stays at {old:.12g}'}. {constant.advice}"
        headings = ("value", "gain", "± 95%", "", "")
        for line in table_lines(headings, _rows(constant), (True, True, True, False, False)):
            yield f"  {line}"
        yield ""


def _rows(constant: TunedConstant) -> Iterator[tuple[str, ...]]:
    lowest = min(point.gain for point in constant.curve)
    # No smaller than the intervals, so that noise does not look like a slope.
    scale = max(max(point.gain - lowest, 4 * point.ci95) for point in constant.curve) or 1
    marks = {constant.new: "new", constant.old: "old"}
    for value, gain, ci95, failure in constant.curve:
        bar = "#" * (1 + round(_BAR_WIDTH * (gain - lowest) / scale))
        shown = f"a decision fails: {failure}" if failure else bar
        yield f"{value:.12g}", f"{gain:+.2f}", f"{ci95:.2f}", marks.get(value, ""), shown
