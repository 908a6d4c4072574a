"""User variables, which last for a hand, and memory symbols, which last for a session."""

import re
from typing import NamedTuple

from ohscript.runtime.resolved_name import ResolvedName, Scope
from ohscript.symbols.depends import EARLIER_HANDS, EFFECT
from ohscript.symbols.registry import BadName

MAX_NESTED_COMMANDS = 8

_NUMBER = re.compile(r"\d+(_\d*)?")
_FORMS = "`me_st_name_value`, `me_re_name`, `me_inc_name`, `me_add_name_value`, `me_sub_name_value`"


class MemoryCommand(NamedTuple):
    verb: str
    variable: str
    value: float | str  # a number, or the name to evaluate


def user_variable(name: str) -> ResolvedName:
    variable = name.lower()
    return ResolvedName("variable", lambda frame: variable in frame.variables)


def user_setter(name: str) -> ResolvedName:
    variable = name.lower()

    def switch_on(frame: Scope) -> float:
        frame.switch_on(variable)
        return 0

    return ResolvedName("variable", switch_on, depends=EFFECT)


def memory_command(name: str) -> MemoryCommand:
    _, verb, variable, value = (*name.split("_", 3), "", "")[:4]
    if verb not in ("re", "st", "inc", "add", "sub") or not variable:
        raise BadName(f"`{name}` is not a memory command; they are {_FORMS}")
    if verb in ("re", "inc"):
        return MemoryCommand(verb, variable.lower(), 1.0)
    if not value:
        raise BadName(
            f"`{name}` lacks a value: write `me_{verb}_{variable}_1`, or a name for the 1"
        )
    if not value[0].isdigit():
        return MemoryCommand(verb, variable.lower(), value)
    if not _NUMBER.fullmatch(value):
        raise BadName(f"`{value}` in `{name}` is not a number: write 2.75 as `2_75`")
    return MemoryCommand(verb, variable.lower(), float(value.replace("_", ".")))


def memory_symbol(command: MemoryCommand) -> ResolvedName:
    verb, variable, source = command
    if verb == "re":
        return ResolvedName(
            "memory", lambda frame: frame.memory.get(variable, 0), depends=EARLIER_HANDS
        )
    sign = -1 if verb == "sub" else 1

    def write(frame: Scope) -> float:
        value = frame[source] if isinstance(source, str) else source
        before = 0 if verb == "st" else frame.memory.get(variable, 0)
        frame.store(variable, before + sign * value)
        return 0

    uses = (source,) if isinstance(source, str) else ()
    return ResolvedName("memory", write, uses=uses, depends=EFFECT)
