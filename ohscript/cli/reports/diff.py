"""A diff's report, as `diff` and `watch` print it."""

from collections.abc import Iterator

from ohscript.analysis.diff.run import ChangeGroup, DiffReport, Side
from ohscript.cli.output import counted
from ohscript.runtime.wording import listed, short_place, shortened

COLUMNS = ("turns", "effect", "rule", "through", "spot", "old", "new", "old_rule", "new_rule")

_EFFECTS = {"fires": "now decides", "stops": "no longer decides", "differs": "has another result"}
_MOST_NAMES = 5
_WIDTH = 150


def group_lines(group: ChangeGroup) -> Iterator[str]:
    (effect, rule, through), example = group.blame, group.example
    heading = f"{short_place(rule)} {_EFFECTS[effect]}" if rule else "no rule is responsible"
    cause = f", through the edit to {_some(through)}" if through else ""
    yield f"{counted(group.turns, 'decision')}: {'old ' * (effect == 'stops')}{heading}{cause}"
    if rule:
        yield f"  {shortened(rule.text, _WIDTH)}"
    moves = (
        f"{turns:,} {f'{old} -> {new}' if old != new else 'of another size'}"
        for old, new, turns in group.moves
    )
    yield f"  {', '.join(moves)}"
    yield f"  for example: {example.spot}"
    yield f"    old: {_side(example.old)}"
    yield f"    new: {_side(example.new)}"
    if not group.spot_suffices:
        yield f"    (hand {example.hand}; it takes that hand's random draws or the hands before it)"


def diff_totals(report: DiffReport, *, dealt: bool) -> Iterator[str]:
    hands = counted(report.hands, "dealt hand" if dealt else "hand")
    if report.skipped:
        hands += f"; {report.skipped:,} skipped"
    decisions = counted(report.turns, "decision")
    if report.changed:
        share = f"{100 * report.changed / report.turns:.3g}%"
        yield f"{report.changed:,} of {decisions} changed ({share}), in {hands}"
    else:
        yield f"none of {decisions} changed, in {hands}"
    if any(report.default_bot):
        old, new = report.default_bot
        yield f"no rule: the default bot played {old:,} of them before, and {new:,} now"
    if report.untried:
        advice = "try more --hands, or another --table" if dealt else "try it without a history"
        yield f"no decision used the edit to {_some(report.untried)}: {advice}"


def _side(side: Side) -> str:
    return f"{side.action}  ({short_place(side.rule)})"


def _some(names: tuple[str, ...] | list[str]) -> str:
    more = len(names) - _MOST_NAMES
    return listed([*names[:_MOST_NAMES], *([f"{more:,} more"] if more > 0 else [])])
