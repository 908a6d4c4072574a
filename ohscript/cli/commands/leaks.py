"""Find the rules of a formula that lose money, and what to write instead.

  ohscript leaks mine.ohf six-max --seats 6
  ohscript leaks mine.ohf six-max starter --seats 6 --patch better.ohf

An opponent is a formula file, a shipped strategy's name, or a baseline: always-call, always-fold,
always-raise or random. It takes about two minutes on one core. Ctrl-C prints the result so far.
"""

import argparse

from ohscript.analysis.leaks.api import find_leaks
from ohscript.analysis.leaks.result import Leak, LeaksResult
from ohscript.cli.options.improving import add_search_options, read_plan, run_search, show_result
from ohscript.cli.reports.leaks import leaks_report
from ohscript.web.leaks_page import leaks_page


def configure(parser: argparse.ArgumentParser) -> None:
    add_search_options(
        parser, "about how many hands to search; confirming grows with it", "new rules"
    )


def run(arguments: argparse.Namespace) -> int:
    result = LeaksResult(read_plan(arguments))
    status = run_search(arguments, result, find_leaks, leaks_page)
    rows = map(Leak._asdict, result.leaks)
    show_result(arguments.format, result, leaks_report(result), Leak._fields, rows)
    return status
