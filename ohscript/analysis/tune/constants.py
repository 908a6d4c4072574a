"""The constants to vary: their ranges, the values to try, and writing a value into the file."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from ohscript.analysis import patching
from ohscript.errors import Error, did_you_mean
from ohscript.language import Section, tree
from ohscript.language.edits import Edit
from ohscript.runtime import standard
from ohscript.runtime.program import Program

# As in "f$margin=0..0.3", several of those, or as in {"f$margin": (0, 0.3)}.
Vary = str | Iterable[str] | Mapping[str, Sequence[float]]
Values = tuple[Decimal, ...]  # one for each constant

MOST_CONSTANTS = 12
_MOST_STEPS = 10  # in one grid of values
_NUMBER = r"\s*([-+]?(?:\d{1,12}(?:\.\d{1,12})?|\.\d{1,12}))\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.(?!\.){_NUMBER}(?::{_NUMBER})?", re.ASCII)
_EXAMPLE = "as in 'f$margin=0..0.3', or 'f$raises=1..4:1' with a step"
_BEFORE_PLAY = (standard.ON_STARTUP, standard.ON_CONNECTION, standard.SELECT_FORMULA)


class Constant(NamedTuple):
    name: str
    old: Decimal
    low: Decimal
    high: Decimal
    step: Decimal  # the finest that is tried
    origin: Decimal  # from which the steps count
    span: tuple[int, int] | None  # of its number in the user's own file; None if in a library

    def grid(self, low: Decimal, high: Decimal) -> list[Decimal]:
        """Up to eleven round values, evenly spread between two."""
        strides = (self.step * factor * 10**power for power in count() for factor in (1, 2, 5))
        stride = next(stride for stride in strides if high - low <= _MOST_STEPS * stride)
        first = int((low - self.origin) // stride) - 1
        values = (self.origin + stride * (first + n) for n in range(_MOST_STEPS + 3))
        return [value for value in values if low <= value <= high]


def written(value: Decimal) -> str:
    return f"{value.normalize() + 0:f}"


def read_constants(
    program: Program, vary: Vary, given: Mapping[str, float] | None
) -> list[Constant]:
    constants = [_constant(program, *parts) for parts in _ranges(vary)]
    if not 1 <= len(constants) <= MOST_CONSTANTS:
        raise Error(f"name 1 to {MOST_CONSTANTS} constants to vary, {_EXAMPLE}")
    names, pinned = [constant.name for constant in constants], program.pins(given)
    before_play = program.reachable([name for name in _BEFORE_PLAY if name in program.definitions])
    for name in names:
        if names.count(name) > 1:
            raise Error(f"`{name}` is named twice; give it one range")
        if name in pinned:
            raise Error(f"`{name}` is also set to one value, so it cannot be varied")
        if name in before_play:
            raise Error(
                f"`{name}` is read as the formula starts, and tune changes a value only within a "
                "hand; compare two copies of the file with `ohscript match --compare`"
            )
    return constants


def edits_for(program: Program, constants: Sequence[Constant], values: Values) -> list[Edit]:
    """A library's constant is overridden by a new section."""
    edits, sections = [], []
    for constant, value in zip(constants, values, strict=True):
        if value != constant.old and constant.span:
            edits.append(Edit(*constant.span, written(value)))
        elif value != constant.old:
            sections.append(f"##{constant.name}##\n{written(value)}")
    return edits + patching.added_sections(program, sections)


def _ranges(vary: Vary) -> Iterator[tuple[str, str]]:
    if isinstance(vary, Mapping):
        for name, numbers in vary.items():
            try:
                low, high, *step = (
                    f"{Decimal(f'{number:.12f}').normalize():f}" for number in numbers
                )
            except (TypeError, ValueError):
                raise Error(f"give `{name}` its lowest and highest value, as in (0, 0.3)") from None
            yield name, ":".join([f"{low}..{high}", *step])
        return
    for text in [vary] if isinstance(vary, str) else vary:
        # Windows' cmd.exe passes single quotes on.
        name, _, numbers = text.strip().strip("'").partition("=")
        yield name.strip(), numbers


def _constant(program: Program, name: str, numbers: str) -> Constant:
    section = _section(program, name)
    if not (found := _RANGE.fullmatch(numbers)):
        raise Error(f"`{name}={numbers:.40}` is not a range: write it {_EXAMPLE}")
    low, high = Decimal(found[1]), Decimal(found[2])
    if low >= high:
        raise Error(f"`{name}={numbers}`: the lower value comes first, and the two must differ")
    step = Decimal(found[3]) if found[3] else Decimal(10) ** ((high - low).adjusted() - 2)
    if not 0 < step <= high - low:
        raise Error(f"`{name}={numbers}`: a step is above 0, and no larger than the range")
    old, node = _number_in(section)
    is_own = section.source is program.files[-1].source
    span = (section.file_offset(node.start), section.file_offset(node.end)) if is_own else None
    if found[3]:
        return Constant(section.name, old, low, high - (high - low) % step, step, low, span)
    return Constant(section.name, old, low, high, step, Decimal(0), span)


def _section(program: Program, name: str) -> Section:
    functions = {key: each for key, each in program.definitions.items() if each.kind == "function"}
    key = program.names.key(name, program.files[-1].dialect)
    if key in functions and functions[key].offset is not None:
        return functions[key]
    hint = did_you_mean(name, functions)
    if name in ("f", ""):
        hint = "; put the range in single quotes, or the shell takes out the name after `$`"
    raise Error(f"{program.files[-1].file} has no function `{name:.60}` to vary{hint}")


def _number_in(section: Section) -> tuple[Decimal, tree.Number | tree.Prefix]:
    """The body is a number, or OpenPPL's `WHEN Others RETURN 0.3 FORCE`."""
    body = section.tree
    returned = re.match(r"\s*when\s+others\s+return\b", section.code, re.IGNORECASE)
    if returned and isinstance(body, tree.WhenRules) and len(body.rules) == 1:
        action = body.rules[0].action
        body = action and action.value
    node = body and tree.unbracketed(body)  # type: ignore[arg-type]
    is_negative = isinstance(node, tree.Prefix) and node.operators == ("-",)
    number = node.operand if is_negative else node  # type: ignore[union-attr]
    if section.broken or not isinstance(number, tree.Number):
        raise Error(
            f"{section.file}:{section.line}: `{section.name}` is more than a number. Move the "
            "number that you want tuned into a function of its own, and vary that"
        )
    assert isinstance(node, tree.Number | tree.Prefix)
    return Decimal(repr(-number.value if is_negative else number.value)), node
