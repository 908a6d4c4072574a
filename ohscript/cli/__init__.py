"""The `ohscript` command. Each module of `commands` is one command, imported on use.

A command's docstring is its help, `configure(parser)` adds its arguments, and `run(arguments)`
returns the exit status.
"""

import argparse
import errno
import gc
import io
import os
import re
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from ohscript.cli.output import BAD_INPUT, CLOSED_PIPE, FOUND_FAULTS, INTERRUPTED, tell
from ohscript.errors import Error, FormulaError, RangeError, did_you_mean
from ohscript.version import VERSION

_NOT_BUILT = (
    "error: this is ohscript's source, without its compiled part. If you have run `pip install .`, "
    "go to another folder: in this one, Python finds the source first"
)


def entry_point() -> int:
    # Loading makes many objects and hardly any cycles, so looking for them often is wasted.
    gc.set_threshold(20_000)
    signal.signal(signal.SIGTERM, _interrupt)
    status = main()
    gc.freeze()  # or Python searches them all once more as it exits
    return status


def _interrupt(*_: object) -> None:
    """SIGTERM acts as Ctrl-C: workers stop, drafts are removed, and a match reports so far."""
    # `timeout` sends it twice, and the second would cut that short.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise KeyboardInterrupt


def command_names() -> list[str]:
    return sorted(file.stem for file in Path(__file__).with_name("commands").glob("[!_]*.py"))


def command_parser(name: str) -> argparse.ArgumentParser:
    module = import_module(f"ohscript.cli.commands.{name}")
    parser = argparse.ArgumentParser(
        prog=f"ohscript {name}",
        description=module.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    module.configure(parser)
    parser.set_defaults(run=module.run)
    return parser


def _overview() -> argparse.ArgumentParser:
    """For `--help` and `--version` alone, since it imports every command."""
    from ohscript.native.library import path_name

    parser = argparse.ArgumentParser(
        prog="ohscript",
        description="Run, explain and test OpenHoldem poker formulas, offline.",
        epilog="`ohscript COMMAND --help` describes one command.",
    )
    version = f"ohscript {VERSION} ({path_name()})"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in command_names():
        commands.add_parser(name, help=str(command_parser(name).description).partition("\n")[0])
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # Windows would give a file or a pipe a code page that lacks most players' names.
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except FormulaError as error:
        tell(error)
        return FOUND_FAULTS
    except RangeError as error:
        tell(error)
        return BAD_INPUT
    except Error as error:
        tell(f"error: {error}")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        tell("error: there is not enough memory for this input")
        return BAD_INPUT
    except ModuleNotFoundError as error:
        if error.name != "ohscript._core":
            raise
        tell(_NOT_BUILT)
        return BAD_INPUT
    except OSError as error:
        return _after_system_error(error)
    return status


def _after_system_error(error: OSError) -> int:
    """A closed pipe, a full disk, or a path that the system will not look at."""
    if error.filename:
        tell(f"error: {error.filename}: {error.strerror}")
        return BAD_INPUT
    # Python flushes again as it exits, and would complain.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # Windows reports a closed pipe as an invalid argument.
    if isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL):
        return CLOSED_PIPE
    tell(f"error: {error.strerror or error}")
    return BAD_INPUT


def _run(words: list[str]) -> int:
    names = command_names()
    if words[:1] in (["help"], ["/?"]):
        words = [*words[1:], "--help"]
    if not words or words[0].startswith("-"):
        overview = _overview()
        overview.parse_args(words)
        overview.print_help(sys.stderr)
        return BAD_INPUT
    if words[0] not in names:
        hint = did_you_mean(words[0], names) or "; `ohscript --help` lists them"
        raise Error(f"`{words[0]}` is not a command{hint}")
    arguments = _parsed(command_parser(words[0]), words[1:])
    status: int = arguments.run(arguments)
    return status


def _parsed(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """Files may stand before, between and after the options."""
    arguments, spare = parser.parse_known_args(words)
    # Only as a second try, because the intermixed parser loses a `--` in older Pythons.
    if spare:
        arguments, spare = parser.parse_known_intermixed_args(words)
    if not spare:
        return arguments
    if unknown := [word.partition("=")[0] for word in spare if word.startswith("--")]:
        known = re.findall(r"--[\w-]+", parser.format_usage())
        hint = did_you_mean(unknown[0], known) or f"; `{parser.prog} --help` lists them"
        raise Error(f"`{unknown[0]}` is not an option of `{parser.prog}`{hint}")
    raise Error(
        f"`{parser.prog}` has no use for `{' '.join(spare)}`; "
        "a spot or a file name with spaces needs double quotes around it"
    )
