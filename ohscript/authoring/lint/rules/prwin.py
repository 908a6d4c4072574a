"""`prwin` against a number of opponents that the author never chose."""

from collections.abc import Iterator
from functools import cache

from ohscript.authoring.lint.registry import declare_rule, file_check
from ohscript.errors import Diagnostic
from ohscript.language import FormulaFile
from ohscript.runtime.program import Program

PRWIN_OPPONENTS = declare_rule(
    "prwin-opponents",
    "`prwin` counts one opponent too many, since `f$prwin_number_of_opponents` is not defined",
    "Heads-up, aces read 0.73 and not 0.85",
)

_OPPONENTS = "f$prwin_number_of_opponents"
_CHANCES = ("prwin", "prtie", "prlos", "prwinnow", "prlosnow")


@file_check
def default_opponents(program: Program, file: FormulaFile) -> Iterator[Diagnostic]:
    """Warns once, at the first name in the file through which play reads one of the chances."""
    if _OPPONENTS in program.definitions:
        return
    played, own = program.reachable(), file.definitions

    @cache
    def chance_behind(key: str) -> str | None:
        if key in own:
            return None
        reached = program.reachable([key], named_only=True)
        return key if key in _CHANCES else next((c for c in _CHANCES if c in reached), None)

    for section in own.values():
        if section.name not in played or section.offset is None:
            continue
        for name in (*section.reads, *section.sets):
            if chance := chance_behind(program.key_in(section, name)):
                subject = f"`{name}`" if name == chance else f"`{name}` reads `{chance}`, which"
                message = f"{subject} is against one more opponent than there are in the hand"
                advice = (
                    f"add a section `##{_OPPONENTS}##` with the body `nopponentsplaying`, "
                    "or `nopponentsplaying + 1` to keep this default"
                )
                yield PRWIN_OPPONENTS.finding(section, section.uses(name)[0], message, advice)
                return
