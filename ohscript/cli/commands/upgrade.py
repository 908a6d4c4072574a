"""Rewrite an old formula file in today's dialect.

Reads WinHoldem-era OH-script, Shanky-style profiles and the OpenPPL layout of 2012, and prints
the changes as a diff. Comments, layout, encoding and line ends stay as they are.
"""

import argparse
from difflib import unified_diff

from ohscript.authoring.upgrade import Upgrade, upgrade
from ohscript.cli.options.formula import add_library_option
from ohscript.cli.output import (
    FINE,
    FOUND_FAULTS,
    add_format_option,
    counted,
    show,
    show_json,
    tell,
)
from ohscript.files import matching


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument(
        "--write", action="store_true", help="replace each file, keeping the old one as FILE.bak"
    )
    add_library_option(parser)
    add_format_option(parser, csv=False)


def run(arguments: argparse.Namespace) -> int:
    status = FINE
    for file in matching(*arguments.files):
        result = upgrade(file, arguments.library)
        if arguments.format == "json":
            _show_edits(result)
        else:
            _show_diff(result)
        changes = counted(len(result.edits), "change")
        if not result.edits:
            tell(f"{result.path}: nothing to upgrade")
        elif arguments.write:
            tell(f"{result.path}: {changes} written; the old file is {result.write()}")
        else:
            tell(f"{result.path}: {changes}; add --write to make them")
        if result.errors:
            status = FOUND_FAULTS
            errors = counted(len(result.errors), "error")
            tell(f"{result.path} has {errors} that no upgrade mends; `ohscript check` shows them")
    return status


def _show_diff(result: Upgrade) -> None:
    old, new = (
        file.source.text.removesuffix("\n").split("\n") for file in (result.old, result.new)
    )
    name = str(result.path)
    for line in unified_diff(old, new, name, name, "(old)", "(upgraded)", lineterm=""):
        show(line)


def _show_edits(result: Upgrade) -> None:
    source = result.old.source
    for start, end, text in result.edits:
        line, column = source.position(start)
        old = source.text[start:end]
        show_json({"file": source.file, "line": line, "column": column, "old": old, "new": text})
