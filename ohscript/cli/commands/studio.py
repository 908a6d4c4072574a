"""Open a local page that follows a formula as you save it.

  ohscript studio bot.ohf
  ohscript studio bot.ohf HandHistory --spot "6max; BB 9h8h; BTN raise 2.5"

It has a table to build spots on, the decision with its reasons, symbols, the 169-hand chart,
your histories and a range calculator. It also finds leaks, and measures your edits.
Only this computer can reach it, and Ctrl-C ends it.
It needs the `studio` extra: pip install ".[studio]" in the source folder
"""

import argparse
import sys
import threading
from importlib.util import find_spec

from ohscript.cli.options.formula import (
    add_formula_argument,
    add_formula_options,
    add_spot_option,
    read_setup,
    read_spot,
)
from ohscript.cli.options.live import check_histories, check_pins
from ohscript.cli.options.numbers import LAST_PORT, whole_number
from ohscript.cli.options.players import add_player_options, check_players
from ohscript.cli.output import FINE, show, tell
from ohscript.errors import missing_extra


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_formula_argument(parser)
    add("histories", nargs="*", metavar="HISTORY", help="a file, folder, zip or gzip file")
    add(
        "--port",
        type=whole_number(0, LAST_PORT),
        metavar="N",
        help="default: 8642, or any free one if that is taken",
    )
    add("--no-browser", action="store_true", help="only print the address")
    add(
        "--opponent",
        action="append",
        default=[],
        metavar="FORMULA",
        help="also offer this formula as an opponent; may be repeated",
    )
    add_player_options(parser)
    add_spot_option(parser, required=False)
    add_formula_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if not all(map(find_spec, ("starlette", "uvicorn"))):
        raise missing_extra("the studio", "studio")
    import webbrowser

    from ohscript.analysis.replay import ReplayOptions
    from ohscript.cli.options.table import read_entrants
    from ohscript.play.driver import Heroes
    from ohscript.studio.server import Studio
    from ohscript.studio.workspace import Workspace

    check_players(arguments)
    check_histories(arguments)
    with Workspace(
        arguments.formula,
        arguments.library,
        arguments.histories,
        setup=read_setup(arguments),
        whose=ReplayOptions(Heroes(tuple(arguments.hero), arguments.all_players)),
        tablemap=arguments.tablemap,
        lenient=arguments.lenient,
        spot=read_spot(arguments.spot) if arguments.spot else None,
        opponents=read_entrants(arguments, arguments.opponent),
    ) as workspace:
        check_pins(arguments, workspace.now.version)
        studio = Studio(workspace, arguments.port)
        show(studio.address)
        sys.stdout.flush()
        tell(f"following {workspace.formula}: save it to see the effect; Ctrl-C ends")
        if not arguments.no_browser:
            # With some browsers the call lasts as long as the window.
            threading.Thread(target=webbrowser.open, args=[studio.address], daemon=True).start()
        studio.run()
    return FINE
