"""Serve an editor: diagnostics, completion, hover, navigation and rename.

The editor starts this command and speaks the Language Server Protocol on standard input and
output. It needs the `lsp` extra: pip install ".[lsp]" in the source folder
"""

import argparse
from importlib.util import find_spec

from ohscript.cli.output import FINE
from ohscript.errors import Error


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--library",
        action="append",
        default=[],
        metavar="FILE",
        help="a formula to load beneath each open file",
    )
    # Many editors add this by habit.
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)


def run(arguments: argparse.Namespace) -> int:
    if find_spec("pygls") is None:
        raise Error(
            'the language server needs its extra: pip install ".[lsp]" in the source folder'
        )
    from ohscript.lsp.server import serve

    serve(arguments.library)
    return FINE
