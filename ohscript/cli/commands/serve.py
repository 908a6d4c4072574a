"""Decide for another program: a request a line on standard input, a JSON reply a line out.

A request is spot text, a JSON state, or an object:

  {"id": 1, "table": "t1", "spot": "6max; BTN AhKh; UTG raise 3"}
  {"id": 2, "table": "t1", "history": "<the text of a finished hand>"}

Each table has its own session. A save takes effect at each table's next hand. A bad request
gets {"error": ...} and the loop goes on.
"""

import argparse
import sys
from collections.abc import Iterator

from ohscript.cli.options.formula import SHOWN_WARNINGS, add_formula_options, read_setup
from ohscript.cli.output import FINE, show_json, tell
from ohscript.files import MEGABYTE
from ohscript.tools.hosts.serve import MAX_REQUEST, Server
from ohscript.tools.reload.hot_reload import HotReload, Version


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("formula", metavar="FORMULA", help="a file, or a shipped strategy's name")
    add_formula_options(parser)
    parser.add_argument("--format", choices=("json",), help="replies are always JSON Lines")


def run(arguments: argparse.Namespace) -> int:
    setup = read_setup(arguments)
    with HotReload(
        arguments.formula,
        arguments.library,
        tablemap=arguments.tablemap,
        lenient=arguments.lenient,
        on_change=_tell_of,
    ) as live:
        for diagnostic in live.latest.diagnostics[:SHOWN_WARNINGS]:
            tell(diagnostic)
        server = Server(live, setup, tell)
        for line in _lines():
            if line is None:
                limit = f"{MAX_REQUEST // MEGABYTE} MB"
                show_json({"error": f"the request is larger than the limit of {limit}"})
            elif line.strip("\ufeff \t\r\n"):
                show_json(server.answer(line))
            sys.stdout.flush()
    return FINE


def _tell_of(version: Version) -> None:
    if version.error:
        tell(f"{version.error}\nthe save does not load: version {version.number} plays on")
    else:
        tell(f"reloaded: version {version.number} plays from the next hand")


def _lines() -> Iterator[str | None]:
    """None for a line that is too long, which is read past without being kept."""
    stream = sys.stdin.buffer
    while line := stream.readline(MAX_REQUEST + len("\r\n")):
        if len(line.rstrip(b"\r\n")) <= MAX_REQUEST:
            yield line.decode(errors="replace")
            continue
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_REQUEST)
        yield None
