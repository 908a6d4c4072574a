"""Sorts hero's turns by the place in the formula where a new rule would catch them."""

from collections.abc import Sequence
from typing import NamedTuple

from ohscript.language import tree
from ohscript.runtime import standard
from ohscript.runtime.decision import Decision
from ohscript.runtime.program import Program
from ohscript.runtime.rules import RAN_OFF_THE_END, Firing


class Group(NamedTuple):
    """`firings` is the deciding rule, or the end of a function in which none answered.

    Where action functions decide, it is all the rules from that function to the deciding one.
    """

    firings: tuple[Firing, ...]
    street: int
    faces_bet: bool


def is_by_action_functions(program: Program, firings: Sequence[Firing]) -> bool:
    """In OH-script they always decide. In OpenPPL, one such as `f$allin` can overrule a street."""
    first = program.definitions.get(firings[0][0]) if firings else None
    return program.is_oh_script or bool(first and first.role in standard.ACTION_FUNCTIONS)


def deciding_firings(program: Program, decision: Decision, street: int) -> tuple[Firing, ...]:
    """`Group.firings` for a decision."""
    endings = dict(decision.turn.trail)
    firings = [(rule.function, endings[rule.function]) for rule in decision.rules]
    if is_by_action_functions(program, firings):
        return tuple(firings)
    # An alternative of `||` is a truth value, so no action can stand before it.
    firings = [(name, at) for name, at in firings if program.steps(name)[at].kind != "alternative"]
    street_function = standard.STREET_FUNCTIONS[street]
    first = 0 if is_expression(program, street_function) else RAN_OFF_THE_END
    last = firings[-1] if firings else (street_function, first)
    name = program.link(*last).hands_to if firings else street_function
    # Follow a decision that was handed on to a function with no answer.
    while name:
        index = endings.pop(name, None)
        if index == RAN_OFF_THE_END:
            last = last if is_expression(program, name) else (name, index)
        elif index is not None and not firings:
            name = program.link(name, index).hands_to
            continue
        name = standard.FALLBACKS.get(name)
    return (last,)


def is_expression(program: Program, function: str) -> bool:
    """No rule can follow one."""
    section = program.definitions.get(function)
    return bool(section and section.tree and not isinstance(section.tree, tree.WhenRules))
