"""Find the errors in formula files."""

import argparse

from ohscript.cli import options
from ohscript.cli.output import (
    FINE,
    FOUND_FAULTS,
    add_format_option,
    counted,
    show,
    show_rows,
    tell,
)
from ohscript.runtime.program import Program
from ohscript.runtime.strategy import read_layers

COLUMNS = ("file", "line", "column", "severity", "code", "message", "help")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    options.add_load_options(parser)
    add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    programs = [Program(read_layers(file, arguments.library)) for file in arguments.files]
    findings = list(dict.fromkeys(found for program in programs for found in program.diagnostics))
    if arguments.format == "text":
        for found in findings:
            show(found)
    else:
        rows = ({column: getattr(found, column) for column in COLUMNS} for found in findings)
        show_rows(arguments.format, COLUMNS, rows)
    severities = [found.severity for found in findings]
    errors, warnings = severities.count("error"), severities.count("warning")
    totals = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"
    tell(f"{counted(len(programs), 'file')}: {totals}")
    return FOUND_FAULTS if errors else FINE
