"""Show what a formula does in a spot, and the rule that decides.

ohscript decide six-max --spot "6max 100bb; BTN AhKh; UTG raise 3"
"""

import argparse

from ohscript.cli import options
from ohscript.cli.output import FINE, add_format_option, show, show_json
from ohscript.errors import StateError
from ohscript.runtime.decision import decision_fields


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("formula", metavar="FORMULA", help="a file, or a shipped strategy's name")
    options.add_spot_option(parser)
    options.add_formula_options(parser)
    add_format_option(parser, csv=False)


def run(arguments: argparse.Namespace) -> int:
    strategy = options.load_strategy(arguments, arguments.formula)
    setup = options.read_setup(arguments)
    state = setup.apply(options.read_spot(arguments.spot))
    if not state.is_heros_turn:
        raise StateError("it is not hero's turn in this state")
    decision = options.start_session(strategy, setup).decide(state, setup.given)
    if arguments.format == "json":
        show_json({"spot": str(state), **decision_fields(decision)})
        return FINE
    show(decision)
    rule = decision.rule
    show(f"  {rule}: {rule.text}" if rule else "  no rule answered")
    return FINE
