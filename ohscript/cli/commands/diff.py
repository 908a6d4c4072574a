"""Show the decisions that an edit changes, grouped by the rule responsible.

  ohscript diff old.ohf new.ohf
  ohscript diff old.ohf new.ohf session.txt

With no history it deals its own hands, from --seed. Both versions get the same random draws,
so a file differs from itself nowhere. In an example, "raise 3" is a raise to 3 big blinds.
"""

import argparse
from contextlib import closing

from ohscript.analysis.diff.run import FAILURE, HANDS
from ohscript.cli.options.diff import add_hand_options, new_diff
from ohscript.cli.options.formula import add_formula_options, load_player, read_setup
from ohscript.cli.options.numbers import whole_number
from ohscript.cli.options.workers import add_worker_options, read_workers
from ohscript.cli.output import (
    FINE,
    FOUND_FAULTS,
    add_format_option,
    counted,
    show,
    show_rows,
    tell,
)
from ohscript.cli.progress import SORTING, progress_bar
from ohscript.cli.reports.diff import COLUMNS, diff_totals, group_lines


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="a file, or a shipped strategy's name")
    parser.add_argument("new", metavar="NEW")
    add_hand_options(parser, HANDS)
    parser.add_argument(
        "--top", type=whole_number(1), metavar="N", help="show the N largest groups"
    )
    parser.add_argument("--exit-code", action="store_true", help="exit with 1 if anything changes")
    add_formula_options(parser)
    add_worker_options(parser)
    add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    old, new = (load_player(arguments, name) for name in (arguments.old, arguments.new))
    workers = read_workers(arguments)
    diff = new_diff(arguments, old, new, read_setup(arguments), workers)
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
    return FOUND_FAULTS if fails or (arguments.exit_code and report.groups) else FINE
