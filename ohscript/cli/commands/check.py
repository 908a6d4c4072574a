"""Find the errors in formula files, and what is probably not meant.

The exit status is 1 if a file has an error. To silence a warning, end its line with
`// ohscript: ignore CODE`; `ignore-section` and `ignore-file` reach further.
"""

import argparse
from collections import Counter

from ohscript.authoring.lint import check, lint_rules
from ohscript.cli.options.formula import add_load_options
from ohscript.cli.output import (
    BAD_INPUT,
    FINE,
    FOUND_FAULTS,
    add_format_option,
    counted,
    show,
    show_rows,
    tell,
)
from ohscript.errors import DIAGNOSTIC_COLUMNS, Diagnostic, Error, did_you_mean
from ohscript.files import matching
from ohscript.runtime.layers import read_layers
from ohscript.runtime.program import Program

SHOWN_NOTES = 5


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE")
    add_load_options(parser)
    parser.add_argument(
        "--ignore",
        action="append",
        default=[],
        metavar="CODE,...",
        help="leave out the warnings and notes with these codes",
    )
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--full", action="store_true", help="show every note, however many")
    parser.add_argument(
        "--codes", action="store_true", help="list the codes of the warnings and notes"
    )
    add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.codes:
        columns = ("code", "severity", "summary")
        rules = ({key: getattr(rule, key) for key in columns} for rule in lint_rules().values())
        show_rows(arguments.format, columns, rules)
        return FINE
    if not arguments.files:
        raise Error("name a formula file to check, as in `ohscript check bot.ohf`")
    # A library that several files share is reported once.
    found: dict[Diagnostic, None] = {}
    files, unread = matching(*arguments.files), 0
    for file in files:
        try:
            program = Program(read_layers(file, arguments.library), lenient=arguments.lenient)
            found |= dict.fromkeys(check(program))
        except Error as error:
            tell(f"error: {error}")
            unread += 1
    ignored = _ignored(arguments.ignore, {diagnostic.code for diagnostic in found})
    shown = [d for d in found if d.severity == "error" or d.code not in ignored]
    if arguments.format == "text":
        _show_text(shown, everything=arguments.full)
    else:
        show_rows(arguments.format, DIAGNOSTIC_COLUMNS, map(Diagnostic.to_dict, shown))
    counts = Counter[str](diagnostic.severity for diagnostic in shown)
    if checked := len(files) - unread:
        totals = ", ".join(counted(counts[kind], kind) for kind in ("error", "warning", "note"))
        tell(f"{counted(checked, 'file')}: {totals}")
    failures = counts["error"] + counts["warning"] * arguments.strict
    return BAD_INPUT if unread else FOUND_FAULTS if failures else FINE


def _show_text(diagnostics: list[Diagnostic], *, everything: bool) -> None:
    """A file with hundreds of unused functions must not bury its warnings."""
    notes = Counter[tuple[str, str]]()
    for found in diagnostics:
        notes[found.file, found.code] += found.severity == "note"
        if everything or notes[found.file, found.code] <= SHOWN_NOTES:
            show(found)
    for (file, code), count in notes.items():
        if count > SHOWN_NOTES and not everything:
            show(f"{file}: note[{code}]: {count - SHOWN_NOTES} more; --full shows them")


def _ignored(lists: list[str], met: set[str]) -> set[str]:
    codes = {code.strip() for codes in lists for code in codes.split(",")}
    for code in sorted(codes - met - set(lint_rules())):
        hint = did_you_mean(code, lint_rules()) or "; `ohscript check --codes` lists them"
        tell(f"warning: `{code}` is not a lint code{hint}")
    return codes
