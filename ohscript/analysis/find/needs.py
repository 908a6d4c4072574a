"""What must hold for a rule to fire: its condition, its block's, and no earlier rule's.

Its function must be called too, so each place that calls it has needs of the same kind.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import PurePath
from typing import NamedTuple

from ohscript.errors import Error
from ohscript.language import tree
from ohscript.runtime import standard
from ohscript.runtime.program import Program
from ohscript.runtime.rules import Step, steps_of


class WantedTerm(NamedTuple):
    function: str  # the frame's key for the text that it stands in
    node: tree.Expression
    wanted: bool


class Need:
    """It is met if any of its terms is as wanted."""

    __slots__ = ("terms",)

    def __init__(self, *terms: WantedTerm) -> None:
        self.terms = terms


class Uncalled(NamedTuple):
    """A function with several ways to it was not called. No one way's needs are a must."""

    function: str
    nearest: "Unmet"  # what the nearest way lacked


Unmet = tuple[Need | Uncalled, ...]


class Call(NamedTuple):
    """One way in which a function comes to be called."""

    caller: str | None  # None if a decision starts there
    needs: list[Need]


def needs_of(function: str, node: tree.Expression | None, wanted: bool) -> Iterator[Need]:
    """Split as finely as it goes: a true AND needs each of its terms."""
    pending = [(node, wanted)] if node else []
    while pending:
        node, wanted = pending.pop()
        node = tree.unbracketed(node)
        if isinstance(node, tree.Prefix) and node.operators == ("!",):
            pending.append((node.operand, not wanted))
        elif isinstance(node, tree.Chain) and node.operators[0] == ("&&" if wanted else "||"):
            pending += [(operand, wanted) for operand in reversed(node.operands)]
        else:
            yield Need(WantedTerm(function, node, wanted))


def needs_to_reach(function: str, steps: Sequence[Step], index: int) -> Iterator[Need]:
    """For the rule at `index` to be tried. One past the last stands for running off the end."""
    own_block = None
    if index < len(steps) and steps[index].kind != "guard":
        own_block = next((step for step in steps[index::-1] if step.kind == "guard"), None)
    block = None
    for step in steps[:index]:
        if step.kind == "guard":
            block = step
            if step is own_block:
                yield from needs_of(function, step.condition, True)
        elif step.kind == "set":
            continue
        elif step.condition is None:
            yield Need()
        elif block is own_block or block is None or block.condition is None:
            yield from needs_of(function, step.condition, False)
        else:
            yield Need(
                *(WantedTerm(function, node, False) for node in (block.condition, step.condition))
            )


def needs_to_fire(function: str, steps: Sequence[Step], index: int) -> list[Need]:
    own = steps[index].condition if index < len(steps) else None
    return [*needs_to_reach(function, steps, index), *needs_of(function, own, True)]


def needs_of_text(program: Program, text: str) -> list[Need]:
    """For an expression that stands outside the files to be true."""
    key = program.expression(text)
    body = program.section_named(key).tree
    if body is None or isinstance(body, tree.WhenRules | tree.Watches):
        raise Error(f"`{text}` is not a condition, such as `HaveNuts AND IsRiver`")
    return list(needs_of(key, body, True))


def _needs_to_read(function: str, steps: Sequence[Step], offset: int) -> Iterator[Need]:
    """For the name at an offset to be evaluated."""
    index = next(i for i, step in enumerate(steps) if offset < step.end)
    condition, result = steps[index].condition, steps[index].result
    yield from needs_to_reach(function, steps, index)
    node: tree.Node | None = condition
    if condition is None or offset >= condition.end:
        yield from needs_of(function, condition, True)
        node = result
    while node is not None:
        if isinstance(node, tree.Ladder):
            yield from _needs_to_read(function, steps_of(node), offset)
            return
        if isinstance(node, tree.Chain) and node.operators[0] in ("&&", "||"):
            for operand in node.operands:
                if operand.end <= offset:
                    yield from needs_of(function, operand, node.operators[0] == "&&")
        node = next((child for child in tree.children(node) if offset < child.end), None)


class Calls:
    """The ways to each function, and to each user variable's being set."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.to = cache(self._to)

    @cached_property
    def _functions(self) -> list[str]:
        program = self._program
        found = program.reachable()
        return [n for n, m in found.items() if m.kind == "function" and n not in program.broken]

    @cached_property
    def _readers(self) -> dict[str, list[tuple[str, str]]]:
        """For each function, those that read it, with the name that they read it by."""
        program = self._program
        readers: dict[str, list[tuple[str, str]]] = {}
        for caller in self._functions:
            section = program.section_named(caller)
            for written in section.reads:
                pending, seen = [program.key_in(section, written)], set()
                while pending:
                    meaning = program.names.meaning(key := pending.pop())
                    if meaning is None or key in seen:
                        continue
                    seen.add(key)
                    if meaning.kind == "function":
                        readers.setdefault(key, []).append((caller, written))
                    pending += meaning.uses
        return readers

    @cached_property
    def setters(self) -> dict[str, list[tuple[str, list[Need]]]]:
        """By a variable's name in lower case, each rule that sets it: its function and needs."""
        found: dict[str, list[tuple[str, list[Need]]]] = {}
        for function in self._functions:
            steps = self._program.steps(function)
            for index, step in enumerate(steps):
                if step.kind == "set" and isinstance(step.result, tree.WhenAction):
                    assert isinstance(step.result.value, tree.Name)
                    setter = function, needs_to_fire(function, steps, index)
                    found.setdefault(step.result.value.name.lower(), []).append(setter)
        return found

    def _to(self, function: str) -> list[Call]:
        program, calls = self._program, []
        for role in standard.STREET_FUNCTIONS.values():
            key, on_street = program.key_of(role), f"betround = {role.removeprefix('f$')}"
            if function == key:
                calls.append(Call(None, needs_of_text(program, on_street)))
            elif function == standard.FALLBACKS[role] and key in program.definitions:
                steps = program.steps(key)
                calls.append(Call(key, needs_to_fire(key, steps, len(steps))))
            elif function == standard.FALLBACKS[role]:
                calls.append(Call(None, needs_of_text(program, on_street)))
        for caller, written in self._readers.get(function, ()):
            for use in program.section_named(caller).uses(written):
                needs = _needs_to_read(caller, program.steps(caller), use.start)
                calls.append(Call(caller, list(needs)))
        return calls or [Call(None, [])]


def need_text(program: Program, need: Need | Uncalled) -> str:
    """The condition that meets it, and its line."""
    if isinstance(need, Uncalled):
        return f"the conditions for calling {need.function}"
    words, line = [], ""
    for function, node, wanted in need.terms:
        section = program.section_named(function)
        text = section.text(node)
        negated = f"NOT {text}" if isinstance(node, tree.Name) else f"NOT ({text})"
        if len(need.terms) > 1 and text.lower() == "others":
            continue  # `NOT Others` is no way out
        words.append(text if wanted else negated)
        if function in program.definitions:
            is_in_bot = section.file == program.files[-1].file
            place = "line " if is_in_bot else f"{PurePath(section.file).name}:"
            line = f" ({place}{section.position(node.start)[0]})"
    return f"`{' OR '.join(words) or 'false'}`{line}"
