"""Find the best values of functions whose body is a number.

  ohscript tune mine.ohf six-max --seats 6 --vary 'f$margin=0..0.3'
  ohscript tune mine.ohf starter --vary 'f$open=2..4' --vary 'f$calls=1..5:1' --patch better.ohf

An opponent is a formula file, a shipped strategy's name, or a baseline: always-call, always-fold,
always-raise or random. It takes about two minutes on one core. Ctrl-C prints the result so far.
"""

import argparse

from ohscript.analysis.tune.api import find_values
from ohscript.analysis.tune.result import TuneResult
from ohscript.cli.options.improving import add_search_options, read_plan, run_search, show_result
from ohscript.cli.reports.tune import tune_report
from ohscript.web.tune_page import tune_page

_COLUMNS = ("name", "old", "new", "gain", "ci95", "flat", "advice", "total_gain", "total_ci95")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vary",
        action="append",
        default=[],
        metavar="NAME=LOW..HIGH",
        help="a function and its range, in single quotes; add :STEP to try only such steps",
    )
    add_search_options(parser, "hands to play in all", "new values")


def run(arguments: argparse.Namespace) -> int:
    result = TuneResult(read_plan(arguments), arguments.vary)
    status = run_search(arguments, result, find_values, tune_page)
    show_result(arguments.format, result, tune_report(result), _COLUMNS, result.rows())
    return status
