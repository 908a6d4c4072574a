"""Why the rule on one line did not decide."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from ohscript.authoring.explain.evidence import Trace, has_run, result_of
from ohscript.authoring.explain.reasons import Reason
from ohscript.authoring.explain.terms import SCREEN, TermBuilder
from ohscript.authoring.explain.why import lines_of, winning_reasons
from ohscript.errors import Error, LimitError
from ohscript.game.moves import STREET_NAMES
from ohscript.game.state import GameState
from ohscript.language import FormulaFile, Section
from ohscript.runtime import standard
from ohscript.runtime.decision import Decision
from ohscript.runtime.program import Program
from ohscript.runtime.rules import Rule, Step, rule_at, steps_of
from ohscript.runtime.session import Session, TracedTurn
from ohscript.runtime.step import Given
from ohscript.runtime.wording import short_place, value_text

Cause = Literal["fired", "false", "block", "earlier", "not-called", "replaced"]


@dataclass
class WhyNot:
    """`cause` is one of:

    fired:      it did fire.
    false:      its condition is false.
    block:      the open-ended rule that it stands under is false.
    earlier:    an earlier rule of its function answered first.
    not-called: nothing asked for its function.
    replaced:   a later definition of its function counts instead.
    """

    decision: Decision
    line: int  # as asked; the rule may start above it
    rule: Rule
    cause: Cause
    summary: str
    reasons: list[Reason]


class _Finding(NamedTuple):
    cause: Cause
    summary: str
    reasons: list[Reason]


# A list of rules, and the index of one. A path leads from a function's own into their `?:` arms.
_Path = list[tuple[list[Step], int]]


def why_not(
    session: Session,
    state: GameState,
    line: int,
    file: str = "",
    given: Given = None,
    limit: int | None = SCREEN,
) -> WhyNot:
    """`file` is one of the strategy's, by default the bot. Leaves the session as it was."""
    decision, frame = session.trace(state, given)
    # Trying out a condition marks a frame, so the inquiry has one of its own.
    inquiry = _Inquiry(session.trace(state, given), limit)
    section, path = rule_on_line(frame.program, line, file)
    path = inquiry.fired_on(section, line) or path
    steps, index = path[-1]
    finding = inquiry.about(section, path)
    inquiry.builder.spend(sum(1 + lines_of(reason) for reason in finding.reasons))
    inquiry.builder.deepen()
    return WhyNot(decision, line, rule_at(section, steps[index]), *finding)


def rule_on_line(program: Program, line: int, file: str = "") -> tuple[Section, _Path]:
    """The function with a rule on that line, and the path to it."""
    section, offset = _place(_layer(program, file), line)
    return section, list(_path_to(steps_of(section.tree), offset))


def _layer(program: Program, file: str) -> FormulaFile:
    for layer in reversed(program.files):
        path = Path(layer.file)
        if file in ("", layer.file, path.name, path.stem) or Path(file).resolve() == path.resolve():
            return layer
    names = ", ".join(Path(layer.file).name for layer in program.files)
    raise Error(f"`{file}` is not one of this formula's files, which are {names}")


def _place(formula: FormulaFile, line: int) -> tuple[Section, int]:
    """The function with a rule on that line, and the offset of the line's first code in it."""
    nearest: int | None = None
    for section in formula.sections:
        if section.offset is None and section.line == line:
            return section, 0  # a generated function stands at the header that it comes from
        if section.kind != "function" or section.offset is None:
            continue
        for step in steps_of(section.tree):
            first, last = section.position(step.start)[0], section.position(step.end - 1)[0]
            if first <= line <= last:
                start = max(step.start, formula.source.offset(line) - section.offset)
                code = section.code[start : step.end]
                return section, step.end - len(code.lstrip(" \t\n|&:?([{"))
            if nearest is None or abs(first - line) <= abs(nearest - line):
                nearest = first
    hint = f"; the nearest is on line {nearest}" if nearest else ""
    raise Error(f"{formula.file} has no rule on line {line}{hint}")


def _path_to(steps: list[Step], offset: int) -> Iterator[tuple[list[Step], int]]:
    """The rule at an offset, then the arm at that offset of each `?:` or `||` that it gives."""
    while True:
        index = next((i for i, step in enumerate(steps) if offset < step.end), len(steps) - 1)
        yield steps, index
        result = result_of(steps[index])
        if result is None or offset < result.start or len(steps := steps_of(result)) < 2:
            return


class _Inquiry:
    def __init__(self, turn: TracedTurn, limit: int | None) -> None:
        self._rules = turn.decision.rules
        self._frame = turn.frame
        self._program = self._frame.program
        self.builder = TermBuilder(self._frame, limit)

    def fired_on(self, section: Section, line: int) -> _Path:
        """Of several rules that start on one line, the path to the one that answered."""
        steps = steps_of(section.tree)
        on_line = [i for i, step in enumerate(steps) if section.position(step.start)[0] == line]
        answer = dict(self._frame.trail).get(section.name)
        counts = self._program.definitions[section.name] is section
        return [(steps, answer)] if counts and answer is not None and answer in on_line[1:] else []

    def about(self, section: Section, path: _Path) -> _Finding:
        counting = self._program.definitions[section.name]
        if counting is not section:
            place = f"{counting.file}:{counting.line}"
            return _Finding(
                "replaced", f"{section.name} is defined again at {place}, and that counts", []
            )
        if not has_run(self._frame, section.name):
            return self._not_called(section.name)
        trace = Trace(self._frame, section.name)
        return self._obstacle(trace, path) or self._fired(trace, *path[-1])

    def _obstacle(self, trace: Trace, path: _Path) -> _Finding | None:
        for level, (steps, index) in enumerate(path):
            winner, failed, _ = trace.run(steps)
            step = steps[index]
            guard = next((i for i in range(index, -1, -1) if steps[i].kind == "guard"), index)
            if guard != index and guard in failed:
                summary = f"it stands under {_block(trace, steps[guard])}, which is false"
                summary += _outdent_note(trace, steps[guard], step)
                return _Finding("block", summary, [self._reason(trace, steps[guard])])
            if winner is not None and winner < index:
                return self._beaten(trace, steps, winner, index, guard)
            if step.condition is not None and not trace.value(step.condition):
                if level == len(path) - 1:
                    return _Finding("false", "its condition is false", [self._reason(trace, step)])
                summary = f"it stands under the condition on line {_line(trace, step)}"
                return _Finding("block", f"{summary}, which is false", [self._reason(trace, step)])
        return None

    def _beaten(
        self, trace: Trace, steps: list[Step], winner: int, index: int, guard: int
    ) -> _Finding:
        reasons = list(winning_reasons(trace, steps, self.builder))
        summary = f"the rule on line {_line(trace, steps[winner])} answers first"
        if guard < winner and steps[guard].kind == "guard":
            summary += f", in the same block{_outdent_note(trace, steps[guard], steps[index])}"
        with suppress(LimitError):
            for step in (steps[i] for i in sorted({guard, index}) if i > winner):
                if step.condition is None or trace.is_constant(step.condition):
                    continue
                trace.try_out(step.condition)
                holds = trace.value(step.condition)
                remark = "this would have held" if holds else "this would not have held anyway"
                reasons.append(self._reason(trace, step, remark))
                if not holds:
                    break
        return _Finding("earlier", summary, reasons)

    def _fired(self, trace: Trace, steps: list[Step], index: int) -> _Finding:
        step, name = steps[index], trace.section.name
        if step.kind in ("guard", "set"):
            effect = "the rules under it are tried" if step.kind == "guard" else "its SET is done"
            return _Finding("fired", f"it is true, and {effect}", [self._reason(trace, step)])
        reasons = list(winning_reasons(trace, steps, self.builder))
        if any(rule.function == name for rule in self._rules):
            return _Finding("fired", "it does fire, and leads to this decision", reasons)
        value = self._frame[name]
        if not value and step.kind == "arm":
            return _Finding("false", f"it is reached, and makes {name} false", reasons)
        decider = f"{short_place(self._rules[-1])} decides" if self._rules else "no rule decides"
        return _Finding(
            "fired", f"it does fire, and {name} is {value_text(value)}; but {decider}", reasons
        )

    def _reason(self, trace: Trace, step: Step, remark: str = "") -> Reason:
        terms = self.builder.terms(trace, trace.conditions([step], [0]))
        return Reason(remark, rule_at(trace.section, step), terms)

    def _not_called(self, name: str) -> _Finding:
        frame, program = self._frame, self._program
        if name in frame.given or name in program.broken:
            why = "is pinned" if name in frame.given else "has an error"
            return _Finding("not-called", f"{name} {why}, so its rules are not run", [])
        summary = f"{name} is not used in this decision"
        callers = _callers(program)
        pending, seen = deque([name]), {name}
        while pending:
            callee = pending.popleft()
            for caller, written in callers.get(callee, ()):
                if has_run(frame, caller):
                    lead = "would use it" if callee == name else f"would get there through {callee}"
                    return _Finding("not-called", summary, self._call_missed(caller, written, lead))
                if caller not in seen:
                    seen.add(caller)
                    pending.append(caller)
        return _Finding("not-called", f"{summary}: {self._why_unused(seen)}", [])

    def _call_missed(self, caller: str, written: str, lead: str) -> list[Reason]:
        trace = Trace(self._frame, caller)
        use = trace.section.uses(written)[0]
        path = list(_path_to(trace.steps, use.start))
        steps, index = path[-1]
        step = steps[index]
        place = short_place(rule_at(trace.section, step))
        if finding := self._obstacle(trace, path):
            return [Reason(f"{place} {lead}, but {finding.summary}"), *finding.reasons]
        settled = step.condition if step.condition and use.end <= step.condition.end else None
        reason = Reason("", rule_at(trace.section, step))
        reason.terms = self.builder.terms(trace, filter(None, [settled or result_of(step)]))
        return [Reason(f"{place} {lead}, but is settled without it"), reason]

    def _why_unused(self, names: set[str]) -> str:
        program, now = self._program, self._frame.street
        streets = [
            street
            for street, role in standard.STREET_FUNCTIONS.items()
            if names & {program.key_of(role), standard.FALLBACKS[role]}
        ]
        if not streets:
            return "no function that decides leads to it"
        if program.is_oh_script:
            return "f$call has a body, so the streets' functions are not played"
        if now in streets:
            return f"{standard.STREET_FUNCTIONS[now]} answers, so its default is not asked"
        return f"it is for the {STREET_NAMES[streets[0]]}, and this is the {STREET_NAMES[now]}"


def _line(trace: Trace, step: Step) -> int:
    return trace.section.position(step.start)[0]


def _block(trace: Trace, guard: Step) -> str:
    return f"the open-ended WHEN on line {_line(trace, guard)}"


def _outdent_note(trace: Trace, guard: Step, step: Step) -> str:
    column = trace.section.position
    if column(step.start)[1] > column(guard.start)[1]:
        return ""
    return ". Indentation does not end a block: only the next open-ended WHEN does"


def _callers(program: Program) -> dict[str, list[tuple[str, str]]]:
    """For each name, the functions that read it and the name that they read it by."""
    callers: dict[str, list[tuple[str, str]]] = {}
    for caller, section in program.definitions.items():
        if section.kind != "function" or caller in program.broken:
            continue
        for written in section.reads:
            key = program.key_in(section, written)
            meaning = program.names.meaning(key)
            for callee in (key, *(meaning.uses if meaning else ())):
                callers.setdefault(callee, []).append((caller, written))
    return callers
