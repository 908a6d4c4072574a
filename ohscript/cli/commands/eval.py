"""Show the values of expressions in a spot.

  ohscript eval pokerval prwin "nouts * 2" --spot "AhKh on Qh7h2c"

With --formula they may use its functions and lists, and `f$debug` shows its watch list.
Most shells need single quotes around a name with a $ in it.
"""

import argparse

from ohscript.cli.options.formula import (
    add_formula_options,
    add_spot_option,
    load_strategy,
    read_setup,
    read_spot,
    start_session,
)
from ohscript.cli.output import FINE, add_format_option, cell_text, show, show_rows
from ohscript.errors import Diagnostic, FormulaError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("expressions", nargs="+", metavar="EXPR")
    add_spot_option(parser)
    parser.add_argument("--formula", metavar="FILE", help="whose functions and lists may be used")
    add_formula_options(parser)
    add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    strategy = load_strategy(arguments, arguments.formula)
    setup = read_setup(arguments)
    state = setup.apply(read_spot(arguments.spot))
    session = start_session(strategy, setup)
    program = strategy.program
    rows: list[dict[str, object]] = []
    faults: list[Diagnostic] = []
    for written in arguments.expressions:
        for text, expression in program.watches() if written == "f$debug" else [(written, written)]:
            try:
                rows.append(
                    {"expression": text, "value": session.evaluate(expression, state, setup.given)}
                )
            except FormulaError as error:
                faults += error.diagnostics
    if arguments.format != "text":
        show_rows(arguments.format, ("expression", "value"), rows)
    else:
        for row in rows:
            show(f"{row['expression']} = {cell_text(row['value'])}")
    if faults:
        raise FormulaError(faults)
    return FINE
