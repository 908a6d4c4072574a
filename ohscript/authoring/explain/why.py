"""Why a formula acts as it does in one spot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from ohscript.authoring.explain.evidence import Trace, has_run, result_of
from ohscript.authoring.explain.reasons import Reason, reason_lines
from ohscript.authoring.explain.terms import SCREEN, TermBuilder, facts
from ohscript.game.state import GameState
from ohscript.json_value import json_value
from ohscript.language import tree
from ohscript.runtime import standard
from ohscript.runtime.decision import Decision
from ohscript.runtime.default_bot import DEFAULT_TURN
from ohscript.runtime.frame import Frame
from ohscript.runtime.rules import Rule, Step, handed_to, rule_at
from ohscript.runtime.session import Session
from ohscript.runtime.step import Given
from ohscript.runtime.wording import decision_lines, listed, spot_decision_fields


@dataclass(repr=False)
class Explanation:
    """`reasons` lead from the street's function to the deciding rule."""

    decision: Decision
    frame: Frame  # with the value of each expression on the way
    reasons: list[Reason]
    is_whole: bool = False  # or else cut to a screen

    def to_dict(self) -> dict[str, object]:
        """As `ohscript decide --why --format json` prints it."""
        why = [reason.fields() for reason in self.reasons]
        return dict(json_value({**spot_decision_fields(self.decision), "why": why}))

    def __repr__(self) -> str:
        reasons = reason_lines(self.reasons, whole=self.is_whole)
        return "\n".join((*decision_lines(self.decision), "", *reasons))


def explain(
    session: Session, state: GameState, given: Given = None, limit: int | None = SCREEN
) -> Explanation:
    """Leaves the session as it was. `limit` is about how many lines the answer should take."""
    decision, frame = session.trace(state, given)
    if not state.is_heros_turn:
        return Explanation(decision, frame, [])
    if decision.default_bot is None:
        return Explanation(decision, frame, _reasons(decision, frame, limit), limit is None)
    half = limit and limit // 2
    remark = Reason(f"the default bot here is the shipped strategy {decision.default_bot.strategy}")
    its_decision, its_frame = frame.facts[DEFAULT_TURN]
    reasons = [*_reasons(decision, frame, half), remark, *_reasons(its_decision, its_frame, half)]
    return Explanation(decision, frame, reasons, limit is None)


def _reasons(decision: Decision, frame: Frame, limit: int | None) -> list[Reason]:
    builder = TermBuilder(frame, limit)
    reasons: list[Reason] = []
    if frame.program.is_oh_script:
        reasons += _of_action_functions(decision, frame, builder)
    elif decision.default_bot:
        reasons.append(Reason(f"{decision.default_bot.cause}, so the default bot plays"))
        for key in frame.program.open_streets:
            reasons += _declined(frame, key, builder)
    elif not decision.rules:
        reasons += _no_answer(frame, builder)
    traces = [Trace(frame, r.function) for r in decision.rules if has_run(frame, r.function)]
    for trace in traces:
        reasons += winning_reasons(trace, trace.steps, builder)
    if traces:
        reasons += _beyond(traces[-1], builder)
    builder.spend(sum(map(lines_of, reasons)) + len(traces))
    builder.deepen()
    return reasons


def lines_of(reason: Reason) -> int:
    """The lines that it takes on a screen, beyond one for each term."""
    return 1 + bool(reason.rule and reason.notes) - reason.repeats_its_rule


def winning_reasons(trace: Trace, steps: Sequence[Step], builder: TermBuilder) -> Iterator[Reason]:
    """The rule that answered, after the open-ended rule that it stands under."""
    winner, failed, entered = trace.run(steps)
    if winner is None:
        return
    step, section = steps[winner], trace.section
    if entered is not None and (guard := trace.conditions(steps, [entered])):
        yield Reason("", rule_at(section, steps[entered]), builder.terms(trace, guard))
    reason = Reason("", rule_at(section, step))
    conditions, result = trace.conditions(steps, [winner]), result_of(step)
    handed_on = handed_to(step) is not None and _is_call(trace, result or step.condition)
    if handed_on and step.kind == "alternative":
        conditions = []
    elif not conditions and not handed_on:
        # A catch-all has no reason but that the rules before it failed.
        in_block = [index for index in failed if entered is not None and index > entered]
        conditions = trace.conditions(steps, in_block or failed)
        reason.remark = "the rules before it do not apply" if conditions else ""
    if result is not None and not handed_on:
        if step.kind == "arm":
            conditions.append(result)
        else:
            reason.facts = facts(trace, tree.unbracketed(result))
    reason.terms = builder.terms(trace, conditions)
    yield reason


def _is_call(trace: Trace, node: tree.Expression | None) -> bool:
    name = node and tree.unbracketed(node)
    return isinstance(name, tree.Name) and has_run(trace.frame, trace.target(name))


def _beyond(last: Trace, builder: TermBuilder) -> Iterator[Reason]:
    """The function that the deciding rule hands on to: a plain size, or one with no answer."""
    winner = last.run(last.steps).winner
    if winner is None:
        return
    step = last.steps[winner]
    name = tree.unbracketed(result_of(step) or step.condition or tree.Number(0, 0, 0))
    if isinstance(name, tree.Name) and has_run(last.frame, key := last.target(name)):
        trace = Trace(last.frame, key)
        if trace.run(trace.steps).winner is None:
            yield Reason(f"no rule of {key} answers, so hero checks or folds")
            yield from _declined(last.frame, key, builder)
        else:
            yield from winning_reasons(trace, trace.steps, builder)


def _of_action_functions(
    decision: Decision, frame: Frame, builder: TermBuilder
) -> Iterator[Reason]:
    """In OH-script: those that were asked before the one that decided, and were false."""
    decider = decision.rules[0].function if decision.rules else None
    roles = {key: role for role, key in frame.program.action_functions if role != "f$beep"}
    asked = takewhile(lambda key: key != decider, roles)
    if declined := [roles[key] for key in asked if not frame[key]]:
        outcome = roles.get(decider or "", "checking or folding")
        yield Reason(f"{_are_false(declined)}, so it comes to {outcome}")
    if decider is not None:
        return
    if wanted := [role for key, role in roles.items() if frame[key]]:
        yield Reason(f"{listed(wanted)} cannot be played here")
    else:
        # Of those that declined, the call is the nearest miss.
        yield from _declined(frame, frame.program.key_of("f$call"), builder)


def _are_false(roles: list[str]) -> str:
    verb = "are" if len(roles) > 1 else "is"
    if sum(role in standard.POT_SHARES for role in roles) > 2:
        grouped = ("the f$betpot ones" if role in standard.POT_SHARES else role for role in roles)
        roles = list(dict.fromkeys(grouped))
    return f"{listed(roles)} {verb} false"


def _no_answer(frame: Frame, builder: TermBuilder) -> Iterator[Reason]:
    role = standard.STREET_FUNCTIONS[frame.street]
    keys = [frame.program.key_of(role), standard.FALLBACKS[role]]
    if keys[0] in frame.given:
        yield Reason(f"{role} is pinned")
    elif tried := [key for key in keys if has_run(frame, key)]:
        yield Reason(f"no rule of {listed(tried, 'or')} answers, so hero checks or folds")
        yield from _declined(frame, tried[0], builder)
    else:
        yield Reason(f"{role} reads 0, so hero checks or folds")


def _declined(frame: Frame, key: str, builder: TermBuilder) -> Iterator[Reason]:
    if has_run(frame, key):
        trace = Trace(frame, key)
        terms = builder.terms(trace, trace.grounds(trace.steps))
        if terms.shown:
            header = Rule(trace.section.file, trace.section.line, key, f"##{key}##")
            yield Reason("", header, terms)
