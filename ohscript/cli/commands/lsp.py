"""Serve an editor: diagnostics, completion, hover, navigation and rename.

The editor starts this command and speaks the Language Server Protocol on standard input and
output. It needs the `lsp` extra: pip install ".[lsp]" in the source folder
"""

import argparse
import signal
import sys
from importlib.util import find_spec

from ohscript.cli.options.formula import add_library_option
from ohscript.cli.output import FINE, FOUND_FAULTS, tell
from ohscript.errors import missing_extra


def configure(parser: argparse.ArgumentParser) -> None:
    add_library_option(parser)
    # Many editors add this by habit.
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)


def run(arguments: argparse.Namespace) -> int:
    if find_spec("pygls") is None:
        raise missing_extra("the language server", "lsp")
    from ohscript.lsp.server import serve

    if sys.stdin.isatty():
        tell("waiting for an editor, which should start this command itself; Ctrl-C ends")
    # There is nothing to save, and Python would wait for the thread that reads the input.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_DFL)
    return FINE if serve(arguments.library) else FOUND_FAULTS
