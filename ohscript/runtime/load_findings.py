"""Which of a bot's faults keep it from loading, and which only warn."""

from collections.abc import Iterable, Iterator
from functools import cache

from ohscript.errors import Diagnostic
from ohscript.language import Section
from ohscript.runtime.layers import BAD_LIBRARY_LINE
from ohscript.runtime.program import Program


def load_findings(program: Program) -> tuple[Diagnostic, ...]:
    """The program's diagnostics, with each error that play can do without as a warning."""
    return tuple(as_loaded(program, program.diagnostics))


def as_loaded(program: Program, findings: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """An error only warns if the program is lenient, or if it is in an unused library section."""
    is_lenient = program.lenient and all(
        file.sections or file.library_lines for file in program.files
    )
    # A redefined symbol counts only if play names it, since OpenHoldem's libraries redefine
    # hundreds. If a built-in symbol reads a broken one after all, that decision fails.
    reachable = cache(lambda: program.reachable(named_only=True))
    for found in findings:
        if found.severity != "error" or found.code == BAD_LIBRARY_LINE:
            yield found
        elif (section := _library_section(program, found)) and not (
            program.definitions[section.name] is section and section.name in reachable()
        ):
            yield _warning(found, f"the bot never reaches this `{section.name}`")
        else:
            yield _warning(found, "its section reads 0") if is_lenient else found


def _library_section(program: Program, found: Diagnostic) -> Section | None:
    """The library's function or list that a finding is in."""
    # With a wrong header, the author may have meant a name that the bot does reach.
    if found.file == program.files[-1].file or found.code == "bad-header":
        return None
    # A file that is loaded twice has two sets of sections, and the later set counts.
    library = next(file for file in reversed(program.files) if file.file == found.file)
    section = library.section_at(found.start)
    return section if section and section.kind != "text" else None


def _warning(error: Diagnostic, reason: str) -> Diagnostic:
    return error._replace(severity="warning", message=f"{error.message}; {reason}")
