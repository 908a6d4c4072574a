"""Show what a formula does in a spot, and why.

  ohscript decide six-max --spot "6max 100bb; BTN AhKh; UTG raise 3" --why
  ohscript decide bot.ohf --spot "AhKh on Qh7h2c" --why-not 41

Amounts are the street's total raised to, in the table's money.
"""

import argparse
from typing import TYPE_CHECKING

from ohscript.cli.options.formula import (
    add_formula_argument,
    add_formula_options,
    add_spot_option,
    line_and_file,
    load_player,
    read_setup,
    read_spot,
    start_session,
)
from ohscript.cli.output import FINE, add_format_option, cell_text, show, show_json
from ohscript.game.spot_edits import check_turn
from ohscript.runtime.wording import decision_lines, spot_decision_fields

if TYPE_CHECKING:
    from ohscript.authoring.explain.why import Explanation
    from ohscript.authoring.explain.why_not import WhyNot


def configure(parser: argparse.ArgumentParser) -> None:
    add_formula_argument(parser)
    add_spot_option(parser)
    parser.add_argument("--why", action="store_true", help="the values that made the rule true")
    parser.add_argument(
        "--why-not",
        action="append",
        default=[],
        type=line_and_file,
        metavar="LINE",
        help="why the rule on this line did not decide; FILE:LINE for a library's",
    )
    parser.add_argument("--full", action="store_true", help="explain without fitting one screen")
    add_formula_options(parser)
    add_format_option(parser, csv=False)


def run(arguments: argparse.Namespace) -> int:
    strategy = load_player(arguments, arguments.formula)
    setup = read_setup(arguments)
    state = setup.apply(read_spot(arguments.spot))
    check_turn(state)
    session = start_session(strategy, setup)
    explaining = bool(arguments.why or arguments.why_not or arguments.full)
    decision = session.preview(state, setup.given)
    why, misses = None, []
    if explaining:
        from ohscript.authoring.explain.terms import SCREEN
        from ohscript.authoring.explain.why import explain
        from ohscript.authoring.explain.why_not import why_not

        limit = None if arguments.full else SCREEN
        misses = [
            why_not(session, state, line, file, setup.given, limit)
            for line, file in arguments.why_not
        ]
        if arguments.why or not misses:
            why = explain(session, state, setup.given, limit)
    fields = spot_decision_fields(decision)
    if setup.tablemap and decision.amount is not None:
        fields["typed_amount"] = setup.tablemap.typed_amount(state, decision.amount)
    if arguments.format == "json":
        show_json(fields | _fields(why, misses))
    else:
        show("\n".join(decision_lines(decision)))
        if "typed_amount" in fields:
            show(f"  this site's bet box takes {cell_text(fields['typed_amount'])}")
        _show_reasons(why, misses, whole=arguments.full)
    return FINE


def _show_reasons(why: "Explanation | None", misses: "list[WhyNot]", *, whole: bool) -> None:
    if why is None and not misses:
        return
    from ohscript.authoring.explain.reasons import reason_lines

    if why is not None:
        show("\n".join(("", *reason_lines(why.reasons, whole=whole))))
    for miss in misses:
        start = f", in the rule from line {miss.rule.line}" if miss.rule.line != miss.line else ""
        heading = f"Line {miss.line}{start}: {miss.summary}."
        show("\n".join(("", heading, *reason_lines(miss.reasons, whole=whole))))


def _fields(why: "Explanation | None", misses: "list[WhyNot]") -> dict[str, object]:
    fields: dict[str, object] = {}
    if why is not None:
        fields["why"] = [reason.fields() for reason in why.reasons]
    if misses:
        fields["why_not"] = [
            {
                "line": miss.line,
                "rule": miss.rule._asdict(),
                "cause": miss.cause,
                "summary": miss.summary,
                "reasons": [reason.fields() for reason in miss.reasons],
            }
            for miss in misses
        ]
    return fields
