"""The start of the commands that follow a formula as it is saved."""

import argparse
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ohscript.authoring.reload.hot_reload import FormulaVersion, HotReload
from ohscript.cli.options.formula import tell_load_warnings
from ohscript.cli.output import tell
from ohscript.errors import Error
from ohscript.files import StrPath


@contextmanager
def following(
    arguments: argparse.Namespace,
    on_change: Callable[[FormulaVersion], object],
    *,
    also: Iterable[StrPath] = (),
    start_broken: bool = False,
    needs_player: bool = False,
) -> Iterator[HotReload]:
    with HotReload(
        arguments.formula,
        arguments.library,
        tablemap=arguments.tablemap,
        lenient=arguments.lenient,
        on_change=_staying_in_folder(on_change),
        also=also,
        start_broken=start_broken,
        needs_player=needs_player,
    ) as live:
        check_pins(arguments, live.latest)
        yield live


@contextmanager
def playing(arguments: argparse.Namespace) -> Iterator[HotReload]:
    """For a table that goes on while the formula is edited."""
    with following(arguments, _tell_of_save, needs_player=True) as live:
        tell_load_warnings(arguments, live.strategy)
        yield live


def _staying_in_folder(
    on_change: Callable[[FormulaVersion], object],
) -> Callable[[FormulaVersion], object]:
    """If the current folder is deleted and made again, moves into the new one at the next save.

    Otherwise the relative paths of spot tests and histories would lead nowhere.
    """
    try:
        folder = Path.cwd()
    except OSError:  # it is gone already, so no relative path is in use
        return on_change

    def after_save(version: FormulaVersion) -> None:
        with suppress(OSError):
            os.chdir(folder)
        on_change(version)

    return after_save


def check_pins(arguments: argparse.Namespace, version: FormulaVersion) -> None:
    """A misspelt --set would fail every turn."""
    if version.error is None:
        for name, _ in arguments.set:
            version.strategy.program.pin_key(name)


def check_histories(arguments: argparse.Namespace) -> None:
    if "-" in arguments.histories:
        raise Error("the histories are read again at each save, so they must be files, not `-`")


def _tell_of_save(version: FormulaVersion) -> None:
    if version.error:
        tell(f"{version.error}\nthe save does not load: version {version.number} plays on")
    else:
        tell(f"reloaded: version {version.number} plays from the next hand")
