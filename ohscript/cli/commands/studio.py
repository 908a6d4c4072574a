"""Open a local page that follows a formula as you save it.

  ohscript studio bot.ohf
  ohscript studio bot.ohf HandHistory --spot "6max; BB 9h8h; BTN raise 2.5"

It has a table to build spots on, the decision with its reasons, symbols, the 169-hand chart,
your histories and a range calculator. Only this computer can reach it, and Ctrl-C ends it.
It needs the `studio` extra: pip install ".[studio]" in the source folder
"""

import argparse
import sys
import threading
from importlib.util import find_spec

from ohscript.cli.options.formula import add_formula_options, add_spot_option, read_setup, read_spot
from ohscript.cli.output import FINE, show, tell
from ohscript.errors import Error

_LAST_PORT = 65535


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("formula", metavar="FORMULA", help="a file, or a shipped strategy's name")
    add("histories", nargs="*", metavar="HISTORY", help="a file, folder, zip or gzip file")
    add("--port", type=_port, metavar="N", help="default: 8642, or any free one if that is taken")
    add("--no-browser", action="store_true", help="only print the address")
    add = parser.add_argument_group("whose turns").add_mutually_exclusive_group().add_argument
    add("--hero", action="append", default=[], metavar="NAME", help="default: the history's own")
    add("--all-players", action="store_true", help="everybody whose cards are known")
    add_spot_option(parser, required=False)
    add_formula_options(parser)


def _port(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) > _LAST_PORT:
        raise argparse.ArgumentTypeError(f"a port is a number up to {_LAST_PORT}, not {text!r}")
    return int(text)


def run(arguments: argparse.Namespace) -> int:
    if not all(map(find_spec, ("starlette", "uvicorn"))):
        raise Error('the studio needs its extra: pip install ".[studio]" in the source folder')
    import webbrowser

    from ohscript.studio.server import Studio
    from ohscript.studio.workspace import Workspace
    from ohscript.tools.replay import Options

    with Workspace(
        arguments.formula,
        arguments.library,
        arguments.histories,
        setup=read_setup(arguments),
        whose=Options(tuple(arguments.hero), arguments.all_players),
        tablemap=arguments.tablemap,
        lenient=arguments.lenient,
        spot=read_spot(arguments.spot) if arguments.spot else None,
    ) as workspace:
        studio = Studio(workspace, arguments.port)
        show(studio.address)
        sys.stdout.flush()
        tell(f"following {workspace.formula}: save it to see the effect; Ctrl-C ends")
        if not arguments.no_browser:
            # With some browsers the call lasts as long as the window.
            threading.Thread(target=webbrowser.open, args=[studio.address], daemon=True).start()
        studio.run()
    return FINE
