"""Start a folder with a strategy, its spot tests and a sample hand history.

  ohscript init my-bot
  ohscript init my-bot --from six-max

It never writes over a file.
"""

import argparse
import os
from pathlib import Path

from ohscript.authoring.new_folder import BOT, HISTORY, STARTER, start_folder
from ohscript.cli.output import FINE, show
from ohscript.runtime.layers import shipped_strategies


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="FOLDER", help="default: here")
    parser.add_argument(
        "--from",
        dest="strategy",
        choices=list(shipped_strategies()),
        default=STARTER,
        help=f"the shipped strategy to copy (default: {STARTER})",
    )


def run(arguments: argparse.Namespace) -> int:
    folder = Path(arguments.folder)
    for path in start_folder(folder, arguments.strategy):
        show(f"wrote {path}")
    show("\nTry:")
    if folder != Path():
        name = os.fspath(folder)
        show(f'  cd "{name}"' if " " in name else f"  cd {name}")
    show(f"  ohscript test {BOT}")
    show(f"  ohscript replay {BOT} {HISTORY}")
    show(f"  ohscript watch {BOT}")
    return FINE
