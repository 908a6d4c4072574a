"""The options and the course of a run that `leaks` and `tune` share."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from os.path import realpath
from typing import TypeVar

from ohscript.analysis.improvement import Improvement
from ohscript.analysis.match.api import formula_files
from ohscript.analysis.match.plan import Plan, make_plan
from ohscript.analysis.progress import Steps, follow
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
    Row,
    add_format_option,
    show,
    show_rows,
    tell,
)
from ohscript.cli.progress import progress_bar
from ohscript.errors import Error
from ohscript.files import output_file
from ohscript.play.workers.blocks import Workers

Result = TypeVar("Result", bound=Improvement)


def add_search_options(parser: argparse.ArgumentParser, hands_help: str, changes: str) -> None:
    add_formula_argument(parser)
    parser.add_argument("opponents", nargs="*", metavar="OPPONENT")
    parser.add_argument(
        "--hands", type=int, metavar="N", help=f"{hands_help} (default: about two minutes' worth)"
    )
    add_table_options(parser)
    add = parser.add_argument_group("output").add_argument
    add("--patch", metavar="FILE", help=f"write a copy with the {changes}, and compare the two")
    add("--html", metavar="FILE", help="also write the report as a page")
    add_format_option(parser)
    add_formula_options(parser)
    add_worker_options(parser)


def read_plan(arguments: argparse.Namespace) -> Plan:
    entrants = read_entrants(arguments, [arguments.formula, *arguments.opponents])
    return make_plan(entrants, read_setup(arguments), **read_table(arguments))


def run_search(
    arguments: argparse.Namespace,
    result: Result,
    search: Callable[[Result, int | None, Workers, str | None], Steps],
    page_of: Callable[[Result], bytes],
) -> int:
    """Fills `result` and writes the files, also after Ctrl-C. Returns the exit status."""
    patch, html, status = arguments.patch, arguments.html, INTERRUPTED
    if patch and html and realpath(patch) == realpath(html):
        raise Error("--patch and --html name the same file")
    with output_file(html, [*formula_files(result.plan), *setup_files(arguments)]) as page:
        with progress_bar(1) as advance, suppress(KeyboardInterrupt):
            follow(search(result, arguments.hands, read_workers(arguments), patch), advance)
            status = FOUND_FAULTS if result.failures else FINE
        if patch and not result.patch and result.edits():
            result.write_patch(patch)
        if page:
            page.write(page_of(result))
    for message, spot in result.failures.items():
        tell(f"warning: {message}; it checks or folds there, as in `{spot}`")
    if status == INTERRUPTED:
        tell("interrupted: this is the result so far")
    return status


def show_result(
    style: str, result: Improvement, text: Iterable[str], columns: Sequence[str], csv: Iterable[Row]
) -> None:
    if style == "text":
        for line in text:
            show(line)
    else:
        show_rows(style, columns, result.rows() if style == "json" else csv)
    for line in (*result.notes(), result.verdict(), *result.patch_notes()):
        (show if style == "text" else tell)(line)
