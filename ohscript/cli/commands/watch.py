"""On each save: lint, run the spot tests, and show which decisions changed.

  ohscript watch bot.ohf --spot "6max; BTN AhKh; UTG raise 3"
  ohscript watch bot.ohf --against six-max --seats 6

With --spot it also shows that spot's decision and the values of f$debug. A save that does not
load shows its errors, and the next good one is compared with the last. Ctrl-C ends it.
"""

import argparse
import sys
import time
from contextlib import closing, suppress
from queue import Empty, SimpleQueue

from ohscript.authoring import lint
from ohscript.authoring.reload.hot_reload import FormulaVersion
from ohscript.authoring.spot_tests.results import SpotTestResults
from ohscript.authoring.spot_tests.run import run_spot_tests, spots_file_of
from ohscript.cli.options.against import add_against_options, comparison, settle
from ohscript.cli.options.diff import add_hand_options, new_diff
from ohscript.cli.options.formula import (
    add_formula_argument,
    add_formula_options,
    add_spot_option,
    read_setup,
    read_spot,
    start_session,
)
from ohscript.cli.options.live import check_histories, following
from ohscript.cli.output import add_format_option, counted, show, show_json, tell
from ohscript.cli.reports.diff import diff_totals, group_lines
from ohscript.cli.reports.match import verdict_lines
from ohscript.errors import Error
from ohscript.game.spot_edits import check_turn
from ohscript.runtime.decision import decision_fields
from ohscript.runtime.layers import formula_path
from ohscript.runtime.players import require_player
from ohscript.runtime.strategy import no_formula
from ohscript.runtime.wording import long_action, no_rule_text, short_place, shortened, value_text

HANDS = 300
_MOST_SHOWN = 5
# Windows sees Ctrl-C only between waits.
_WAIT_SECONDS = 0.25

Part = tuple[list[str], object]


def configure(parser: argparse.ArgumentParser) -> None:
    add_formula_argument(parser)
    add_hand_options(parser, HANDS)
    add_spot_option(parser, required=False)
    add_against_options(parser)
    add_formula_options(parser)
    add_format_option(parser, csv=False)


def run(arguments: argparse.Namespace) -> int:
    saves: SimpleQueue[FormulaVersion] = SimpleQueue()
    reporter = _Reporter(arguments, saves)
    spots = spots_file_of(formula_path(arguments.formula))
    with following(arguments, saves.put, also=[spots], start_broken=True) as live:
        tell(f"watching {arguments.formula}: save it to see the effect; Ctrl-C ends")
        reporter.report(live.latest)
        while True:
            with suppress(Empty):
                version = saves.get(timeout=_WAIT_SECONDS)
                if saves.empty():
                    reporter.report(version)


class _Reporter:
    def __init__(self, arguments: argparse.Namespace, saves: SimpleQueue[FormulaVersion]) -> None:
        self._arguments, self._saves = arguments, saves
        self._setup = read_setup(arguments)
        self._spot = read_spot(arguments.spot) if arguments.spot else None
        self._compared: FormulaVersion | None = None  # the last one whose changes were shown
        self._unplayed: FormulaVersion | None = None  # the one before, until the match is played
        self._told: set[object] = set()
        # A wrong spot, history or hero is better found now than at the first save.
        if self._spot:
            check_turn(self._spot)
        check_histories(arguments)
        new_diff(arguments, no_formula(), no_formula(), self._setup._replace(given=None)).check()
        comparison(arguments, "always-call", "always-fold", self._setup._replace(given=None))

    def report(self, version: FormulaVersion) -> None:
        """As text, each part appears as soon as it is ready; as JSON, a save is one line."""
        self._setup = self._setup._replace(tablemap=version.tablemap)
        as_text = self._arguments.format == "text"
        row: dict[str, object] = {"version": version.number, "loaded": version.error is None}
        if as_text:
            state = "does not load" if version.error else f"version {version.number}"
            show(f"--- {time.strftime('%H:%M:%S')} {self._arguments.formula}: {state}")
        parts = {"diagnostics": self._errors}
        if version.error is None:
            parts = {"diagnostics": self._lint, "tests": self._tests}
            parts |= {"spot": self._values, "changes": self._changes}
            if self._arguments.against:
                parts["verdict"] = self._verdict
        for name, part in parts.items():
            try:
                lines, row[name] = part(version)
            except Error as error:
                lines, row[name] = [f"error: {error}"], {"error": str(error)}
            if as_text and lines:
                show("\n".join(lines))
                sys.stdout.flush()
        if as_text:
            show()
        else:
            show_json(row)
        sys.stdout.flush()

    def _errors(self, version: FormulaVersion) -> Part:
        errors = [found for found in version.diagnostics if found.severity == "error"]
        lines = [*map(str, errors[:_MOST_SHOWN]), counted(len(errors), "error")]
        if version.number:
            lines[-1] += f"; version {version.number} stays in use"
        return lines, [error.to_dict() for error in errors]

    def _lint(self, version: FormulaVersion) -> Part:
        found = lint.check(version.strategy.program)
        warnings = [diagnostic for diagnostic in found if diagnostic.severity != "note"]
        # A warning is known by its line's text, since edits move lines.
        marks = [(warning.file, warning.code, warning.source_line) for warning in warnings]
        new = [each for each, mark in zip(warnings, marks, strict=True) if mark not in self._told]
        self._told = set(marks)
        lines = [*map(str, new[:_MOST_SHOWN]), f"lint: {counted(len(warnings), 'warning')}"]
        if len(warnings) > len(new[:_MOST_SHOWN]):
            lines[-1] += f", {len(new):,} new; `ohscript check` shows all"
        return lines, [each.to_dict() for each in found]

    def _tests(self, version: FormulaVersion) -> Part:
        results = run_spot_tests(version.strategy, self._setup, on_warning=tell)
        faults = [outcome for outcome in results if outcome.status != "passed"]
        totals = results.totals() if results else "no spot tests"
        return [*SpotTestResults(faults[:_MOST_SHOWN]).fault_lines(), totals], results.rows()

    def _values(self, version: FormulaVersion) -> Part:
        if self._spot is None:
            return [], None
        require_player(version.strategy.program)
        state, given = self._setup.apply(self._spot), self._setup.given
        session = start_session(version.strategy, self._setup)
        decision = session.decide(state, given)
        values = {
            text: session.evaluate(expression, state, given)
            for text, expression in version.strategy.program.watches()
        }
        rule = decision.rule
        words = rule and f"{short_place(rule)}: {shortened(rule.text, 100)}"
        lines = [
            f"{shortened(self._arguments.spot, 150)} => {long_action(decision)}",
            f"  {words or no_rule_text(decision.default_bot)}",
            *(f"  {text} = {value_text(value, 6)}" for text, value in values.items()),
        ]
        return lines, {**decision_fields(decision), "debug": values}

    def _changes(self, version: FormulaVersion) -> Part:
        before = self._compared = self._compared or version
        if before.strategy is version.strategy:
            return [], None
        require_player(version.strategy.program)
        diff = new_diff(self._arguments, before.strategy, version.strategy, self._setup)
        with closing(diff.run()) as hands:
            for _ in hands:
                if not self._saves.empty():
                    return ["saved again: the next comparison covers both saves"], None
        self._compared, self._unplayed, report = version, before, diff.report()
        shown = report.groups[:_MOST_SHOWN]
        lines = [line for group in shown for line in group_lines(group)]
        lines += diff_totals(report, dealt=not self._arguments.histories)
        if hidden := len(report.groups[_MOST_SHOWN:]):
            lines.append(f"{counted(hidden, 'smaller group')} left out")
        return lines, [group.fields() for group in report.groups]

    def _verdict(self, version: FormulaVersion) -> Part:
        before, self._unplayed = self._unplayed, None
        if before is None:
            return [], None
        names = [f"version {each.number}" for each in (before, version)]
        result = comparison(self._arguments, before.strategy, version.strategy, self._setup, names)
        assert result is not None
        settle(self._arguments, result, is_stale=lambda: not self._saves.empty())
        return verdict_lines(result, _MOST_SHOWN), result.rows()[-1]
