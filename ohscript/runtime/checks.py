"""The findings that need to know what names mean."""

from collections.abc import Iterator

from ohscript.errors import Diagnostic, Severity
from ohscript.language import FormulaFile, Section
from ohscript.runtime.compiler import SET_PREFIX
from ohscript.runtime.names import Names
from ohscript.runtime.standard import STREET_FUNCTIONS
from ohscript.symbols.registry import BadName

# Each suggestion searches every name, and a file of thousands of unknown ones must fail quickly.
MAX_SUGGESTIONS = 60


class NameCheck:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._suggestions: dict[str, str | None] = {}
        self._cautioned: set[str] = set()
        self._old_files: set[str] = set()

    def findings(self, section: Section) -> Iterator[Diagnostic]:
        """Every name is checked, reached or not. The watch list only warns."""
        severity: Severity = "warning" if section.kind == "debug" else "error"
        sets = set(section.sets)
        for name in dict.fromkeys((*section.reads, *section.sets)):
            key = self._names.key(name, section.dialect)
            try:
                meaning = self._names.meaning(SET_PREFIX + key if name in sets else key)
            except BadName as error:
                for use in section.uses(name):
                    yield section.diagnostic(use, "bad-name", str(error), severity)
                continue
            if meaning is None:
                message = f"`{name[:100]}` is not defined"
                fix = self._suggestion(name)
                advice = f"did you mean `{fix}`?" if fix else _general_help(name)
                for use in section.uses(name):
                    yield section.diagnostic(use, "undefined-name", message, severity, advice, fix)
            elif meaning.caution and name not in self._cautioned:
                self._cautioned.add(name)
                code = "old-symbol" if meaning.kind == "old" else "undefined-name"
                message = f"`{name}` {meaning.caution}"
                found = section.diagnostic(section.uses(name)[0], code, message, "warning")
                yield found._replace(group=meaning.caution) if meaning.kind == "old" else found
            elif meaning.kind == "old" and section.dialect == "current":
                yield from self._old_name_note(section, name)

    def _old_name_note(self, section: Section, name: str) -> Iterator[Diagnostic]:
        if section.file not in self._old_files:
            self._old_files.add(section.file)
            message = f"`{name}` is an old name; such names are translated as the file loads"
            advice = "`ohscript upgrade` rewrites them"
            yield section.diagnostic(section.uses(name)[0], "old-dialect", message, "note", advice)

    def _suggestion(self, name: str) -> str | None:
        if name not in self._suggestions and len(self._suggestions) < MAX_SUGGESTIONS:
            self._suggestions[name] = self._names.suggestion(name) if len(name) < 100 else None
        return self._suggestions.get(name)


def _general_help(name: str) -> str:
    if name.startswith(("f$", "list")):
        return f"define it in a section `##{name[:100]}##`"
    return "`ohscript symbols WORD` searches the symbols"


def mode_conflict(file: FormulaFile) -> Iterator[Diagnostic]:
    """Warns of street functions that are never played, because `f$call` has a body."""
    roles = {section.role: section for section in file.definitions.values() if section.body.strip()}
    read = {name for section in file.sections for name in section.reads}
    idle = [name for name in STREET_FUNCTIONS.values() if name in roles and name not in read]
    if idle and "f$call" in roles:
        message = f"`f$call` has a body, which makes this OH-script: `{idle[0]}` is never played"
        advice = "empty `f$call`, comments included, to play by the street functions"
        yield roles["f$call"].diagnostic(None, "two-modes", message, "warning", advice)
