"""Find the rules of a formula that lose money, and what to write instead.

  ohscript leaks mine.ohf six-max --seats 6
  ohscript leaks mine.ohf six-max starter always-call --seats 6 --patch better.ohf

An opponent is a formula file, a shipped strategy's name, or a baseline: always-call, always-fold,
always-raise or random. It takes about two minutes on one core. Ctrl-C prints the result so far.
"""

import argparse
from contextlib import suppress
from os.path import realpath

from ohscript.analysis.leaks.api import find_leaks
from ohscript.analysis.leaks.result import Leak, LeaksResult
from ohscript.analysis.match.api import formula_files
from ohscript.analysis.match.plan import make_plan
from ohscript.analysis.progress import follow
from ohscript.cli.options.formula import (
    add_formula_argument,
    add_formula_options,
    read_setup,
    setup_files,
)
from ohscript.cli.options.table import add_table_options, read_entrants, read_table
from ohscript.cli.options.workers import add_worker_options, read_workers
from ohscript.cli.output import (
    FINE,
    FOUND_FAULTS,
    INTERRUPTED,
    add_format_option,
    show,
    show_rows,
    tell,
)
from ohscript.cli.progress import progress_bar
from ohscript.cli.reports.leaks import leaks_report
from ohscript.errors import Error
from ohscript.files import output_file
from ohscript.web.leaks_page import leaks_page


def configure(parser: argparse.ArgumentParser) -> None:
    add_formula_argument(parser)
    add = parser.add_argument
    add("opponents", nargs="*", metavar="OPPONENT")
    add(
        "--hands",
        type=int,
        metavar="N",
        help="hands of the broad search; the later stages grow with it (default: by the table)",
    )
    add_table_options(parser)

    add = parser.add_argument_group("output").add_argument
    add("--patch", metavar="FILE", help="write a copy with the new rules, and compare the two")
    add("--html", metavar="FILE", help="also write the report as a page")
    add_format_option(parser)
    add_formula_options(parser)
    add_worker_options(parser)


def run(arguments: argparse.Namespace) -> int:
    entrants = read_entrants(arguments, [arguments.formula, *arguments.opponents])
    result = LeaksResult(make_plan(entrants, read_setup(arguments), **read_table(arguments)))
    patch, html = arguments.patch, arguments.html
    if patch and html and realpath(patch) == realpath(html):
        raise Error("--patch and --html name the same file")
    with output_file(html, [*formula_files(result.plan), *setup_files(arguments)]) as page:
        finished = _search(result, arguments)
        if patch and result.leaks and not result.patch:
            result.write_patch(patch)
        if page:
            page.write(leaks_page(result))
    for message, spot in result.failures.items():
        tell(f"warning: {message}; it checks or folds there, as in `{spot}`")
    if not finished:
        tell("interrupted: this is the result so far")
    if arguments.format == "text":
        for line in leaks_report(result):
            show(line)
    else:
        rows = result.rows() if arguments.format == "json" else map(Leak._asdict, result.leaks)
        show_rows(arguments.format, Leak._fields, rows)
        for line in (*result.notes(), result.verdict(), *result.patch_notes()):
            tell(line)
    return INTERRUPTED if not finished else FOUND_FAULTS if result.failures else FINE


def _search(result: LeaksResult, arguments: argparse.Namespace) -> bool:
    """False if it was interrupted."""
    steps = find_leaks(result, arguments.hands, read_workers(arguments), arguments.patch)
    with progress_bar(1) as advance, suppress(KeyboardInterrupt):
        follow(steps, advance)
        return True
    return False
