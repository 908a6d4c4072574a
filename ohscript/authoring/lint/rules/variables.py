"""User variables and memory symbols that are read but never written."""

from collections.abc import Iterator

from ohscript.authoring.lint.function import LintedFunction
from ohscript.authoring.lint.logic import Logic
from ohscript.authoring.lint.registry import declare_rule, function_check
from ohscript.errors import Diagnostic

NEVER_SET = declare_rule(
    "never-set",
    "A user variable or memory symbol is read but never written",
    "`user_stael` for `user_steal`",
)


@function_check
def unset_variables(function: LintedFunction, logic: Logic) -> Iterator[Diagnostic]:
    section, variables = function.section, function.variables
    # A memory command after SET can read a variable too, as in `me_st_a_me_re_b`.
    for name in (*section.reads, *(name for name in section.sets if name.startswith("me_"))):
        read = variables.read_by(name)
        if not read or any(map(variables.is_written, read)):
            continue
        setter = name
        if read[0].startswith("me_re_"):
            setter = f"me_st_{read[0].removeprefix('me_re_')}_1"
        advice = f"set it somewhere, as in `WHEN condition SET {setter}`"
        if guess := variables.nearest_written(read[0]):
            advice += f"; the nearest that is set is `{guess}`"
        message = f"`{name}` reads a variable that nothing sets, so that is always 0"
        yield function.finding(section.uses(name)[0], NEVER_SET, message, advice)
