"""Who reads and who writes user variables and memory symbols."""

from collections.abc import Iterator
from functools import cached_property

from ohscript.authoring.formula_parts import meaning_of
from ohscript.errors import nearest
from ohscript.language import Section, words
from ohscript.runtime.program import Program
from ohscript.runtime.variables import memory_command

# Looking for near spellings stops after this many pairs of names.
MAX_COMPARISONS = 50_000


class Variables:
    """Variables are identified in lower case, memory symbols as `me_re_` and their name."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._comparisons = 0
        self._writers: dict[str, set[Section]] = {}
        for section in program.definitions.values():
            written = [name.lower() for name in section.sets if words.is_user_variable(name)]
            for name in (*section.reads, *section.sets):
                written += (variable for variable, writes in self._touched(name) if writes)
            for variable in written:
                self._writers.setdefault(variable, set()).add(section)

    def _touched(self, name: str) -> Iterator[tuple[str, bool]]:
        """The variables that reading a name may reach, and whether it writes them."""
        meaning = meaning_of(self._program, name) if name.startswith(("me_", "u", "U")) else None
        if meaning is None:
            return
        if meaning.kind == "variable":
            yield name.lower(), False
        elif meaning.kind == "memory":
            command = memory_command(name)
            yield f"me_re_{command.variable}", command.verb != "re"
        for other in meaning.uses:
            yield from self._touched(other)

    @cached_property
    def _written_in_calls(self) -> frozenset[str]:
        called = self._program.mentioned
        return frozenset(
            variable
            for variable, writers in self._writers.items()
            if any(writer.name in called for writer in writers)
        )

    def changes_in(self, section: Section, name: str) -> bool:
        """Whether reading `name` twice in `section` can give two values, or has a side effect."""
        return name.startswith(("log$", "dll")) or any(
            writes
            or variable in self._written_in_calls
            or section in self._writers.get(variable, ())
            for variable, writes in self._touched(name)
        )

    def read_by(self, name: str) -> list[str]:
        return [variable for variable, writes in self._touched(name) if not writes]

    def is_written(self, variable: str) -> bool:
        return variable in self._writers

    def nearest_written(self, variable: str) -> str | None:
        """The written variable that `variable` most likely misspells."""
        self._comparisons += len(self._writers)
        return nearest(variable, self._writers) if self._comparisons < MAX_COMPARISONS else None
