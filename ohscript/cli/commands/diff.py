"""Show the decisions that an edit changes, grouped by the rule responsible.

  ohscript diff old.ohf new.ohf
  ohscript diff old.ohf new.ohf session.txt
  ohscript diff old.ohf new.ohf --against six-max --seats 6

With no history it deals its own hands, from --seed. Both versions get the same random draws,
so a file differs from itself nowhere. In an example, "raise 3" is a raise to 3 big blinds.
"""

import argparse
import sys
from contextlib import closing

from ohscript.analysis.diff.run import FAILURE, HANDS
from ohscript.analysis.match import MatchResult, summary
from ohscript.cli.options.against import add_against_options, comparison, settle
from ohscript.cli.options.diff import add_hand_options, new_diff
from ohscript.cli.options.formula import add_formula_options, load_player, read_setup
from ohscript.cli.options.numbers import whole_number
from ohscript.cli.options.workers import add_worker_options, read_workers
from ohscript.cli.output import (
    FINE,
    FOUND_FAULTS,
    INTERRUPTED,
    add_format_option,
    counted,
    show,
    show_json,
    show_rows,
    tell,
)
from ohscript.cli.progress import SORTING, progress_bar
from ohscript.cli.reports.diff import COLUMNS, diff_totals, group_lines
from ohscript.cli.reports.match import verdict_lines


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="a file, or a shipped strategy's name")
    parser.add_argument("new", metavar="NEW")
    add_hand_options(parser, HANDS)
    parser.add_argument(
        "--top", type=whole_number(1), metavar="N", help="show the N largest groups"
    )
    parser.add_argument("--exit-code", action="store_true", help="exit with 1 if anything changes")
    add_against_options(parser)
    add_formula_options(parser)
    add_worker_options(parser)
    add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    old, new = (load_player(arguments, name) for name in (arguments.old, arguments.new))
    workers, setup = read_workers(arguments), read_setup(arguments)
    diff = new_diff(arguments, old, new, setup, workers)
    match = comparison(arguments, old, new, setup)
    if workers.parallel and diff.remembered:
        tell(f"note: the hands run in sequence, since earlier hands matter to {diff.remembered[0]}")
    with progress_bar(1) as advance, closing(diff.run()) as hands:
        diff.while_sorting(lambda share: advance(share, SORTING))
        for skips in hands:
            for skip in skips:
                tell(skip)
            advance(diff.progress, counted(diff.tally.counts["hands"], "hand"))
    report = diff.report()
    shown = report.groups[: arguments.top]
    totals = "\n".join(diff_totals(report, dealt=not arguments.histories))
    if arguments.format == "text":
        for group in shown:
            show("\n".join((*group_lines(group), "")))
        if hidden := len(report.groups) - len(shown):
            show(f"and {counted(hidden, 'smaller group')}\n")
        show(totals)
    else:
        show_rows(arguments.format, COLUMNS, (group.fields() for group in shown))
        tell(totals)
    fails = any(new == FAILURE for group in report.groups for _, new, _ in group.moves)
    status = FOUND_FAULTS if fails or (arguments.exit_code and report.groups) else FINE
    return (match and _end_with_verdict(arguments, match)) or status


def _end_with_verdict(arguments: argparse.Namespace, result: MatchResult) -> int:
    status = FINE
    sys.stdout.flush()
    try:
        settle(arguments, result, read_workers(arguments))
    except KeyboardInterrupt:
        if not result.trials:
            raise
        status = INTERRUPTED
        tell("interrupted: this is the result so far")
    for warning in result.warnings:
        tell(warning)
    if arguments.format == "text":
        show("\n".join(("", *verdict_lines(result, arguments.top or 5))))
    else:
        if arguments.format == "json":
            show_json(result.rows()[-1])
        tell(summary.verdict(result))
    return status or (FOUND_FAULTS if result.failed else FINE)
