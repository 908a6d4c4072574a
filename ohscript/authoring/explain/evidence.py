"""Reads a traced decision: which rules ran, and which terms settled each condition."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ohscript.language import Section, packing, tree
from ohscript.runtime.compiler import Compiled, compile_function
from ohscript.runtime.frame import Frame
from ohscript.runtime.program import Program
from ohscript.runtime.resolved_name import ResolvedName
from ohscript.runtime.rules import Step, steps_of


class Run(NamedTuple):
    """How a list of rules went. All are indexes into it."""

    winner: int | None
    failed: list[int]  # those whose conditions were false
    entered: int | None  # the open-ended rule that the winner stands under


class Trace:
    """One function's part in a traced decision. `key` is the frame's name for it."""

    def __init__(self, frame: Frame, key: str) -> None:
        self.frame = frame
        self.key = key
        self.section: Section = frame.program.section_named(key)
        self.steps = frame.program.steps(key)

    def value(self, node: tree.Expression) -> float | None:
        """None if it was not evaluated."""
        node = tree.unbracketed(node)
        if isinstance(node, tree.Number):
            return float(node.value)
        return self.frame.trace.get((self.key, node.start, node.end))

    def target(self, name: tree.Name) -> str:
        """The key that a name came to, through other spellings and multiplexers."""
        key = self.frame.program.key_in(self.section, name.name)
        while key in self.frame.targets:
            key = self.frame.targets[key]
        return key

    def meaning(self, name: tree.Name) -> ResolvedName | None:
        return self.frame.program.names.meaning(self.target(name))

    def is_constant(self, node: tree.Expression) -> bool:
        node = tree.unbracketed(node)
        if isinstance(node, tree.Name):
            meaning = self.meaning(node)
            return bool(meaning and meaning.symbol and meaning.symbol.value is not None)
        return isinstance(node, tree.Number)

    def run(self, steps: Sequence[Step]) -> Run:
        """For rules that were started on."""
        failed, entered, skipping = list[int](), None, False
        for index, step in enumerate(steps):
            if skipping and step.kind != "guard":
                continue
            holds = step.condition is None or bool(self.value(step.condition))
            if not holds and step.kind != "set":
                failed.append(index)
            if step.kind == "guard":
                entered, skipping = (index if holds else None), not holds
            elif holds and step.kind != "set":
                return Run(index, failed, entered)
        return Run(None, failed, None)

    def settling(self, root: tree.Expression) -> Iterator[tree.Expression]:
        """The terms that made an expression what it is: of a false AND, only the false one."""
        pending = [root]
        while pending:
            node = tree.unbracketed(pending.pop())
            value = self.value(node)
            is_log = isinstance(node, tree.Name) and node.name.startswith("log$")
            if value is None or is_log or self.is_constant(node):
                continue
            if isinstance(node, tree.Ladder):
                pending += reversed(self.grounds(steps_of(node)))
            elif isinstance(node, tree.Chain) and node.operators[0] in ("&&", "||"):
                alike = [part for part in node.operands if bool(self.value(part)) == bool(value)]
                needs_all = bool(value) == (node.operators[0] == "&&")
                pending += reversed(alike if needs_all else alike[:1])
            else:
                yield node

    def grounds(self, steps: Sequence[Step]) -> list[tree.Expression]:
        """What a function's value rests on. For a catch-all, that is the rules that failed."""
        winner, failed, entered = self.run(steps)
        held = self.conditions(steps, [entered, winner])
        if winner is None or not self.conditions(steps, [winner]):
            held += self.conditions(steps, [i for i in failed if not held or i > (entered or 0)])
        result = None if winner is None else result_of(steps[winner])
        return [*held, result] if result else held

    def conditions(
        self, steps: Sequence[Step], indexes: Sequence[int | None]
    ) -> list[tree.Expression]:
        """Those of the chosen rules, but for `Others` and its like."""
        chosen = (steps[index].condition for index in indexes if index is not None)
        return [node for node in chosen if node is not None and not self.is_constant(node)]

    def try_out(self, condition: tree.Expression) -> None:
        """Evaluate a condition that the decision never reached, with the values as it left them."""
        compiled_alone(self.frame.program, self.key, condition)(self.frame)


def compiled_alone(program: Program, key: str, node: tree.Expression) -> Compiled:
    """Code that evaluates one expression of a function into a frame's trace."""
    section = program.section_named(key)
    names = tuple((name, program.key_in(section, name)) for name in section.reads)
    span = node.start, node.end
    alone = packing.pack(tree.WhenRules((tree.When(node, None, *span),), *span))
    return compile_function(key, alone, names, None, True)


def result_of(step: Step) -> tree.Expression | None:
    return step.result.value if isinstance(step.result, tree.WhenAction) else step.result


def has_run(frame: Frame, key: str) -> bool:
    """Whether a function's body was evaluated. A pinned one's is not."""
    if key not in frame or key in frame.given or key in frame.program.broken:
        return False
    meaning = frame.program.names.meaning(key)
    return meaning is not None and meaning.kind == "function"
