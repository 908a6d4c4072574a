"""A chart in a terminal."""

from collections.abc import Iterable, Mapping
from textwrap import wrap
from typing import Any

from ohscript.analysis.chart import Chart, FlopChart
from ohscript.analysis.chart.line import ChartAction
from ohscript.analysis.chart.one_spot import ActionPart, ChartCell
from ohscript.cli.output import show, show_table
from ohscript.cli.reports.grid import Cell, show_grid
from ohscript.runtime.decision import DEFAULT_BOT
from ohscript.runtime.rules import Rule
from ohscript.runtime.wording import short_place, shortened

# Blue and orange stay apart for colour-blind readers.
_LOOKS = {
    "all-in": ("A", "white on dark_red"),
    "raise": ("R", "black on orange1"),
    "call": ("C", "white on dodger_blue3"),
    "check": ("X", "black on light_sky_blue1"),
    "fold": ("F", "white on grey35"),
    "nothing": ("-", "white on grey35"),
}
_MOST_RULES = 6
_WIDTH = 110


def show_chart(chart: Chart, *, by_rule: bool) -> None:
    if chart.is_holdem:
        _show_grid(chart, by_rule)
    else:
        rows = [row for row in chart.rows() if row["reach"]]
        _show_shares(rows, "hand", "reach", [part.action for part in chart.parts])
    if summary := chart.summary:
        show("\n".join(("", *summary)))
    for part in chart.parts:
        _show_part(part, 1 if chart.is_holdem else 0)
    if chart.is_holdem and any(cell.sampled for cell in chart.cells.values()):
        show("\nShares that depend on a random draw are estimates.")


def show_flops(chart: FlopChart) -> None:
    _show_shares(chart.textures, "texture", "weight", chart.actions)
    show("\n".join(("", *chart.summary)))


def _show_shares(
    rows: Iterable[Mapping[str, Any]], name: str, size: str, actions: list[ChartAction]
) -> None:
    """A column for each action, and an empty line between groups."""
    lines: list[dict[str, str]] = []
    counted, group = "combos" if size == "reach" else "flops", None
    for row in rows:
        if lines and row["group"] != group:
            lines.append({})
        group, shares = row["group"], row["actions"]
        line = {one.label: f"{shares[one.action]:.1%}" for one in actions if one.action in shares}
        error = {"±": f"{row['ci95']:.1%}"} if row["ci95"] else {}
        lines.append({name: row[name], counted: f"{row[size]:,.0f}", **line, **error})
    figures = [counted, *(action.label for action in actions)]
    figures += ["±"] if any("±" in line for line in lines) else []
    show_table([name, *figures], lines, right=figures)


def _show_grid(chart: Chart, by_rule: bool) -> None:
    cells = chart.cells.values()
    legend = [
        Cell(f"{mark} {kind}", style)
        for kind, (mark, style) in _LOOKS.items()
        if kind in chart.frequencies
    ]
    if not all(cell.reach for cell in cells):
        legend.append(Cell(". does not get here", "dim"))
    if by_rule:
        legend.append(Cell("with the line of the commonest rule"))
    elif any(len(cell.frequencies) > 1 for cell in cells):
        legend.append(Cell("a number is the percent of a hand that mixes"))
    show_grid({cell.hand: _cell(cell, by_rule) for cell in cells}, legend)


def _cell(cell: ChartCell, by_rule: bool) -> Cell:
    """A hand that mixes shows its most aggressive action, in the colour of its commonest."""
    kinds = cell.frequencies
    if not kinds:
        return Cell(f"{cell.hand:3} .", "dim")
    style = _LOOKS[next(iter(kinds))][1]
    if by_rule:
        way = cell.shares[0].way
        rule = way.chosen_by or way.rule
        return Cell(f"{cell.hand:3} {_LOOKS[way.action.kind][0]}{rule.line if rule else ''}", style)
    kind = next(kind for kind in _LOOKS if kind in kinds)
    percent = min(99, max(1, round(100 * kinds[kind]))) if len(kinds) > 1 else ""
    return Cell(f"{cell.hand:3} {_LOOKS[kind][0]}{percent}", style)


def _show_part(part: ActionPart, decimals: int) -> None:
    def number(count: float) -> str:
        return f"{round(count, decimals) or round(count, 4):,.10g}"

    def combos(count: float) -> str:
        return f"{number(count)} combo{'' if number(count) == '1' else 's'}"

    error = f" ± {part.ci95:.1%}" if part.ci95 else ""
    show(f"\n{part.action.label}: {part.share:.1%}{error}, {combos(part.combos)}")
    for line in wrap(part.range, _WIDTH, break_on_hyphens=False):
        show(f"  {line}")
    for group, hands in part.makeup.items():
        total = sum(hands.values())
        kinds = ", ".join(f"{name} {number(count)}" for name, count in hands.items())
        heading = f"  {group} {number(total)} ({total / part.combos:.0%})"
        show(heading if group in hands else f"{heading}: {kinds}")
    for way, count in part.ways[:_MOST_RULES]:
        words = DEFAULT_BOT if way.default_bot else _rule_words(way.chosen_by or way.rule)
        show(f"  {combos(count):>12}  {words}")
        if way.chosen_by:
            show(f"  {'sized by':>12}  {_rule_words(way.rule)}")
    if hidden := part.ways[_MOST_RULES:]:
        show(f"  {combos(sum(n for _, n in hidden)):>12}  other rules: --format csv has all")


def _rule_words(rule: Rule | None) -> str:
    return short_place(rule) + (f"  {shortened(rule.text, 70)}" if rule else " answered")
