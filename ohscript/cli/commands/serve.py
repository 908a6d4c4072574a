"""Decide for another program: a request a line on standard input, a JSON reply a line out.

A request is spot text, a JSON state, or an object:

  {"id": 1, "table": "t1", "spot": "6max; BTN AhKh; UTG raise 3"}
  {"id": 2, "table": "t1", "history": "<the text of a finished hand>"}

Each table has its own session. A save takes effect at each table's next hand. A bad request
gets {"error": ...} and the loop goes on.
"""

import argparse
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator

from ohscript.cli.options.formula import (
    add_formula_argument,
    add_formula_options,
    read_setup,
)
from ohscript.cli.options.live import playing
from ohscript.cli.output import FINE, show_json, tell
from ohscript.hosts.serve import MAX_REQUEST, Server


def configure(parser: argparse.ArgumentParser) -> None:
    add_formula_argument(parser)
    add_formula_options(parser)
    parser.add_argument("--format", choices=("json",), help="replies are always JSON Lines")


def run(arguments: argparse.Namespace) -> int:
    setup = read_setup(arguments)
    with playing(arguments) as live:
        server = Server(live, setup, tell)
        for line in _lines():
            if len(line) > MAX_REQUEST or line.removeprefix(BOM_UTF8).strip():
                show_json(server.answer(line))
            sys.stdout.flush()
    return FINE


def _lines() -> Iterator[bytes]:
    """Of a line that is too long only the start is kept, which is enough to refuse it."""
    stream = sys.stdin.buffer
    while line := stream.readline(MAX_REQUEST + len("\r\n")):
        rest = line
        while len(line) > MAX_REQUEST and rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_REQUEST)
        yield line
