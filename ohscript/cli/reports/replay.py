"""A replay's report as lines of text."""

from collections.abc import Iterable, Iterator, Sequence

from ohscript.analysis.replay import Report, Row
from ohscript.analysis.replay.report import Agreement
from ohscript.cli.output import counted, table_lines
from ohscript.cli.reports.replay_turns import AFTER_MARK, play_text
from ohscript.runtime.rules import Rule, RuleCount
from ohscript.runtime.wording import NO_RULE, short_place, shortened

_RULE_WIDTH = 70


def full_report(report: Report, top: int) -> Iterator[str]:
    """The summary comes last, where a terminal leaves it in view."""
    total = report.total
    if total.decisions:
        disagreed = total.decisions - total.agreed
        yield from _examples("Disagreements", disagreed, report.disagreements[:top])
        yield from _examples("Turns that no rule answered", total.no_rule, report.unanswered[:top])
        yield from coverage_lines(report.coverage, top)
        yield from _style(report)
        yield from _agreement("position", report.by_position)
    yield from brief_report(report)


def brief_report(report: Report) -> Iterator[str]:
    total = report.total
    if total.decisions:
        yield from _agreement("street", [*report.by_street, total])
    skipped = sum(line.hands for line in report.skipped)
    agreement = f", {_share(total.agreed, total.decisions)} agreement" * bool(total.decisions)
    decisions = counted(total.decisions, "decision")
    yield f"{counted(report.hands, 'hand')}, {decisions}{agreement}, {skipped:,} skipped"
    for line in report.skipped:
        yield f"  {line.hands:,} skipped as {line.reason}, first at {line.first}"
    yield from (f"  {note}" for note in report.notes)
    if report.failed:
        yield f"  {counted(report.failed, 'turn')} not decided, as the formula failed"
    for message, place in report.failures.items():
        yield f"  error: {message} (first in the hand at {place})"


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def figure_table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    yield from table_lines(heading, rows, [place > 0 for place in range(len(heading))])
    yield ""


def _agreement(by: str, lines: Iterable[Agreement]) -> Iterator[str]:
    return figure_table(
        (f"By {by}".ljust(11), "decisions", "agreed", "agreement", NO_RULE, "after a disagreement"),
        (
            (
                *(f"  {line.name}", f"{line.decisions:,}", f"{line.agreed:,}"),
                _share(line.agreed, line.decisions),
                *(f"{line.no_rule:,}", f"{line.after_disagreement:,}"),
            )
            for line in lines
        ),
    )


def _style(report: Report) -> Iterator[str]:
    if report.style[0].player_chances:
        yield from figure_table(
            ("Preflop".ljust(11), "strategy", "of", "player", "of"),
            (
                (
                    f"  {line.name}",
                    *(
                        _share(line.strategy_took, line.strategy_chances),
                        f"{line.strategy_chances:,}",
                    ),
                    *(_share(line.player_took, line.player_chances), f"{line.player_chances:,}"),
                )
                for line in report.style
            ),
        )


def rule_text(rule: Rule | None) -> str:
    if rule is None:
        return "no rule answered"
    text = " ".join(rule.text.split())
    # The arm of an expression may be just `0`, which says little without its function.
    if not text.upper().startswith("WHEN"):
        text = f"{rule.function}: {text}"
    return f"{short_place(rule)}: {shortened(text, _RULE_WIDTH)}"


def _examples(title: str, count: int, rows: Sequence[Row]) -> Iterator[str]:
    if not rows:
        return
    yield f"{title}, largest pot first ({len(rows):,} of {count:,})"
    for row in rows:
        played, decided = (play_text(play, row.big_blind) for play in (row.played, row.decision))
        yield (
            f"  hand {row.hand_label}, {row.street}, pot {row.pot_bb:.10g}bb, "
            f"{row.player} played {played}, strategy {decided}"
            + f" {AFTER_MARK}"
            * row.after_disagreement
        )
        yield f"    {row.spot}"
        if row.default_bot:
            yield f"    {row.default_bot}"
        elif row.rule:
            yield f"    {rule_text(row.rule)}"
            yield from (f"    {adjustment}" for adjustment in row.adjustments)
    yield ""


def coverage_lines(counts: Sequence[RuleCount], top: int) -> Iterator[str]:
    fired = sorted((count for count in counts if count.fired), key=lambda count: -count.fired)
    idle = sorted((count for count in counts if not count.fired), key=lambda count: -count.reached)
    reached = sum(bool(count.reached) for count in counts)
    hint = " (--coverage lists all)" * (max(len(fired), len(idle)) > top)
    yield (
        f"Rule coverage: of {counted(len(counts), 'rule')}, {reached:,} reached, "
        f"{len(fired):,} fired, {len(idle):,} never fired{hint}"
    )
    for title, listed in (("most fired", fired[:top]), ("never fired", idle[:top])):
        if listed:
            yield f"  {'reached':>9} {'fired':>9}  {title}"
        for count in listed:
            yield f"  {count.reached:>9,} {count.fired:>9,}  {rule_text(count.rule)}"
    yield ""
