"""Run spot tests: those in a formula's comments, and those in the .spots file beside it.

  WHEN hand$AA RaiseTo 3 FORCE   // spot: 6max; UTG AhAd => raise 3

After => comes fold, check, call, raise, raise 3 (big blinds), raise $6, all-in, an OpenPPL
action such as RaisePot, "call or raise", "not fold", or an expression and its value:

  AhKh on Qh7h2c => nouts = 15
  AhKh on Qh7h2c => prwin = 0.6 +- 0.05

In bot.spots, beside bot.ohf, each line is a test without the "// spot:".
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from ohscript.authoring.spot_tests.results import COLUMNS, SpotTestResults
from ohscript.authoring.spot_tests.run import SUFFIX, run_spot_tests, spots_file_of
from ohscript.cli.options.formula import add_formula_options, load_strategy, read_setup
from ohscript.cli.output import FINE, FOUND_FAULTS, add_format_option, show, show_rows, tell
from ohscript.errors import FileError
from ohscript.files import matching
from ohscript.runtime.layers import FORMULA_SUFFIXES, formulas_in, read_layers


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "formulas",
        nargs="+",
        metavar="FORMULA",
        help=f"a file, a folder of them, or a shipped strategy's name; {SUFFIX} files may follow",
    )
    add_formula_options(parser)
    add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    setup = read_setup(arguments)
    results = SpotTestResults()
    for formula, more in _suites(matching(*arguments.formulas)).items():
        strategy = load_strategy(arguments, formula)
        outcomes = run_spot_tests(strategy, setup, more, tell)
        beside = spots_file_of(strategy.files[-1])
        # Notepad adds an ending, which Windows then hides.
        if not beside.exists() and Path(f"{beside}.txt").is_file():
            tell(f"warning: {beside}.txt is not run: rename it to {beside.name}")
        elif not outcomes:
            tell(
                f"{formula} has no tests: add a comment `// spot: AhKh => raise`, or {beside.name}"
            )
        results += outcomes
    if arguments.format == "text":
        show(results)
    else:
        show_rows(arguments.format, COLUMNS, results.records())
    return FINE if results.passed else FOUND_FAULTS


def _suites(names: list[str]) -> dict[str, list[str]]:
    """Each formula, with the files of tests that were named for it."""
    suites: dict[str, list[str]] = {}
    last = ""
    for name in names:
        path = Path(name)
        if path.suffix.lower() == SUFFIX:
            owner = last or next(_formulas_beside(path), "")
            if not owner:
                raise FileError(f"{name} has no formula beside it: name one first")
            suites.setdefault(owner, []).append(name)
        elif path.is_dir():
            inside = formulas_in(path)
            if not inside:
                raise FileError(f"{name} holds no .ohf or .oppl file")
            suites |= {str(file): [] for file in _without_parts(inside)}
        else:
            suites.setdefault(last := name, [])
    return suites


def _without_parts(formulas: list[Path]) -> list[Path]:
    """Leaves out the files that another's library line names: their tests run with that bot."""
    parts: set[Path] = set()
    for formula in formulas:
        layers = read_layers(formula)
        # Files in a cycle name each other, and one of them must stay to report it.
        if not any(found.severity == "error" for file in layers for found in file.diagnostics):
            parts.update(Path(file.file) for file in layers if file.is_part_of_bot)
    return [file for file in formulas if file not in parts or spots_file_of(file).exists()]


def _formulas_beside(spots: Path) -> Iterator[str]:
    return (str(file) for file in map(spots.with_suffix, FORMULA_SUFFIXES) if file.exists())
