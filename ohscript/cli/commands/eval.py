"""Show the values of expressions in a spot.

  ohscript eval pokerval prwin "nouts * 2" --spot "AhKh on Qh7h2c"

With --formula they may use its functions and lists, and `f$debug` shows its watch list.
Without one, `prwin` is against the opponents in the hand.
Most shells need single quotes around a name with a $ in it.
"""

import argparse

from ohscript.authoring.explain.opponents import against, opponents_behind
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
    lines: list[str] = []
    faults: list[Diagnostic] = []
    for written in arguments.expressions:
        for text, expression in program.watches() if written == "f$debug" else [(written, written)]:
            try:
                look = session.look(state, setup.given)
                value = session.read(look, expression)
            except FormulaError as error:
                faults += error.diagnostics
                continue
            names = program.reachable([program.expression(expression)], named_only=True)
            row = {"expression": text, "value": value, "opponents": opponents_behind(look, names)}
            rows.append(row)
            note = against(look, names)
            lines.append(f"{text} = {cell_text(value)}" + f"   ({note})" * bool(note))
    if arguments.format != "text":
        show_rows(arguments.format, ("expression", "value", "opponents"), rows)
    else:
        for line in lines:
            show(line)
    if faults:
        raise FormulaError(faults)
    return FINE
