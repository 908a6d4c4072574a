"""A replay's report as lines of text."""

from collections.abc import Iterable, Iterator, Sequence

from ohscript.analysis.replay import Report, Row
from ohscript.analysis.replay.money_report import Money, Saving, WinRate
from ohscript.analysis.replay.report import Agreement, Comparison, StyleRow
from ohscript.cli.output import counted, table_lines
from ohscript.cli.reports.replay_turns import AFTER_MARK, play_text
from ohscript.game.table import money_text
from ohscript.runtime.rules import Rule, RuleCount
from ohscript.runtime.wording import NO_RULE, NOTHING, short_place, shortened

_RULE_WIDTH = 70


def full_report(report: Report, top: int) -> Iterator[str]:
    """The summary comes last, where a terminal leaves it in view."""
    total = report.total
    if total.decisions:
        disagreed = total.decisions - total.agreed
        yield from _examples("Disagreements", disagreed, report.disagreements[:top])
        yield from _examples("Turns that no rule answered", total.no_rule, report.unanswered[:top])
        yield from coverage_lines(report.coverage, top)
    for game in report.games:
        yield f"== {game.kind} ==\n"
        yield from _style(game.comparison.style)
        yield from _agreement("position", game.comparison.by_position)
        yield from _by_street(game.comparison)
        yield from _rule_disputes(game.money, top)
        yield from _winnings(game.money)
    yield from _totals(report)


def brief_report(report: Report) -> Iterator[str]:
    if len(report.games) == 1:
        yield from _by_street(report.comparison)
    yield from _totals(report)


def _by_street(comparison: Comparison) -> Iterator[str]:
    if comparison.total.decisions:
        yield from _agreement("street", [*comparison.by_street, comparison.total])


def _totals(report: Report) -> Iterator[str]:
    total = report.total
    yield from (f"{game.kind}: {game.summary}" for game in report.games)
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


def _agreement(by: str, lines: Sequence[Agreement]) -> Iterator[str]:
    if not lines:
        return iter(())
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


def _style(style: Sequence[StyleRow]) -> Iterator[str]:
    if style[0].player_chances:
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
                for line in style
            ),
        )


def _with_interval(value: float, ci95: float | None) -> str:
    return f"{value:+,.1f}" + (" +/- ?" if ci95 is None else f" +/- {ci95:,.1f}")


def _winnings(money: Money) -> Iterator[str]:
    def cells(line: WinRate) -> tuple[str, ...]:
        return (
            *(f"  {line.name}", f"{line.hands:,}", f"{line.net_bb:+,.1f}"),
            _with_interval(line.bb_per_100, line.ci95),
            _with_interval(line.ev_bb_per_100, line.ev_ci95),
        )

    columns = "hands", "net bb", "bb/100", "all-in adjusted"
    if lines := [*money.winnings_by_position, *filter(None, [money.winnings])]:
        yield from figure_table(("Winnings".ljust(11), *columns), map(cells, lines))
    if money.winnings_by_stakes:
        yield from figure_table(
            ("By stakes".ljust(11), *columns, "net money"),
            (
                (*cells(line), money_text(line.net))
                for line in money.winnings_by_stakes
                if line.net is not None
            ),
        )
    if money.cautions:
        yield from (*money.cautions, "")


def _saving(saving: Saving) -> str:
    verb = "saved" if saving.saved_bb >= 0 else "given up"
    sign = 1 if saving.saved_bb >= 0 else -1
    text = f"{verb} {_with_interval(abs(saving.saved_bb), saving.ci95)[1:]} bb"
    if (saving.ev_saved_bb, saving.ev_ci95) != (saving.saved_bb, saving.ci95):
        adjusted = _with_interval(sign * saving.ev_saved_bb, saving.ev_ci95).removeprefix("+")
        text += f" (all-in adjusted {adjusted})"
    luck = "" if saving.is_clear else ", which may be luck"
    return f"folding would have {text} in {counted(saving.hands, 'hand')}{luck}"


def _rule_disputes(money: Money, top: int) -> Iterator[str]:
    if not (listed := money.by_rule[:top]):
        return
    share = f"{len(listed):,} of {len(money.by_rule):,}"
    yield f"Disagreements by rule ({share}; --rule LINE lists a rule's turns)"
    for line in listed:
        moves = (f"{played} instead of {own or NOTHING} ({n:,})" for played, own, n in line.moves)
        result = "with no known result"
        if line.net_bb is not None:
            result = f"which netted {line.net_bb:+,.1f} bb"
            result += f" (all-in adjusted {line.ev_net_bb:+,.1f})" * (line.ev_net_bb != line.net_bb)
        yield f"  {line.turns:>6,}  {rule_text(line.rule)}"
        yield f"          played {', '.join(moves)}"
        yield f"          in {counted(line.hands, 'hand')}, {result}"
        if line.folding:
            yield f"          {_saving(line.folding)}"
    if money.folding:
        yield f"  Over all rules, {_saving(money.folding)}"
    yield ""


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
