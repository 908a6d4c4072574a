"""Works out what each name stands for, once, as a formula loads."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from ohscript.errors import nearest
from ohscript.language import Dialect, Section, parse_expression
from ohscript.language.dialects.names import old_name
from ohscript.language.dialects.shanky import library_name
from ohscript.language.words import is_user_variable
from ohscript.ranges.lists import HandList
from ohscript.runtime import multiplexers, variables
from ohscript.runtime.compiler import SET_PREFIX
from ohscript.runtime.hand_lists import SHARE_PREFIX, list_meaning, share_meaning
from ohscript.runtime.resolved_name import ResolvedName, reads_zero
from ohscript.runtime.standard import DEFAULT_PREFIX, DEFAULTS
from ohscript.symbols import registry
from ohscript.symbols.depends import BETTING, EFFECT
from ohscript.symbols.registry import BadName

ANY_CASE_DIALECTS = ("shanky", "2012")
_LIST_MULTIPLEXER = "vs$multiplex$"
# What follows these is free text, so `log$bet_flop` is not multiplexed.
_TEXT_PREFIXES = ("log$", "msgbox$", "title$", "chair$", "chairbit$", "dll$", "loadformula$")


class Names:
    def __init__(
        self, definitions: Mapping[str, Section], lists: Mapping[str, HandList], dialect: Dialect
    ) -> None:
        self._lists = lists
        self._definitions = definitions
        self._dialect = dialect
        self._meanings: dict[str, ResolvedName | None] = {}
        self._total_width = 0

    def meaning(self, key: str) -> ResolvedName | None:
        """None for an unknown name. Raises `BadName` for a malformed member of a family."""
        if key not in self._meanings:
            self._meanings[key] = self._current(key) or self._old(key)
        return self._meanings[key]

    def exists(self, key: str) -> bool:
        try:
            return self.meaning(key) is not None
        except BadName:
            return False

    def key(self, name: str, dialect: Dialect) -> str:
        """The name that is meant by a spelling, in a dialect that takes any case."""
        if dialect in ANY_CASE_DIALECTS and not self._is_current(name):
            return library_name(name, self._by_lower_case) or name
        return name

    def target(self, key: str) -> str:
        """The name that `key` always stands for, which is most often itself."""
        meaning = self.meaning(key) if self.exists(key) else None
        return self.target(meaning.alias) if meaning and meaning.alias else key

    def suggestion(self, name: str) -> str | None:
        prefix, dollar, rest = name.partition("$")
        for guess in (f"f${name}", f"list{name}", rest, prefix.lower() + dollar + rest):
            if guess and guess != name and self._is_current(guess):
                return guess
        return nearest(name, self.spellings())

    def spellings(self) -> Iterator[str]:
        yield from registry.all_names()
        yield from DEFAULTS
        yield from self._definitions

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        library = (name for name, symbol in registry.symbols().items() if symbol.is_library)
        return {name.lower(): name for name in (*library, *self._definitions)}

    def _is_current(self, name: str) -> bool:
        return (
            self.exists(name) and (found := self.meaning(name)) is not None and found.kind != "old"
        )

    def _current(self, name: str) -> ResolvedName | None:
        if section := self._definitions.get(name):
            if section.kind == "list":
                return list_meaning(section, self._lists[name])
            return ResolvedName("function", None, True, (), section)
        if default := DEFAULTS.get(name.removeprefix(DEFAULT_PREFIX)):
            return ResolvedName("default", default, kept=True, depends=BETTING)
        if symbol := registry.named(name):
            return _of_symbol(symbol)
        if (listed := name.removeprefix(SHARE_PREFIX)) in self._lists:
            return share_meaning(self._definitions[listed], self._lists[listed])
        if name.startswith(SET_PREFIX):
            target = name.removeprefix(SET_PREFIX)
            return (
                variables.user_setter(target) if is_user_variable(target) else self.meaning(target)
            )
        if is_user_variable(name):
            return variables.user_variable(name)
        if multiplexers.HAND_MULTIPLEXER.fullmatch(name):
            return multiplexers.hand_multiplexer(name, self._definitions)
        if name.startswith("me_"):
            return self._multiplexed_memory(name) or self._memory(name)
        if "_" in name and not name.startswith(_TEXT_PREFIXES):
            multiplexed = self._multiplexed(name, self.exists)
            if multiplexed:
                return multiplexed
        if symbol := registry.find(name):
            if name.startswith(_LIST_MULTIPLEXER):
                self._check_list_number(name, *symbol.uses)
            return _of_symbol(symbol)
        if name.startswith("dll"):
            message = f"`{name}` belongs to a plug-in that is not loaded, and reads 0"
            return ResolvedName("symbol", reads_zero("no-plugin", message), kept=True)
        return None

    def _check_list_number(self, name: str, source: str) -> None:
        if source.count(_LIST_MULTIPLEXER) > variables.MAX_NESTED_COMMANDS:
            raise BadName(f"`{name[:40]}...` nests too many multiplexers")
        if not self.exists(source):
            raise BadName(f"`{source[:100]}`, which gives the list's number, is not defined")

    def _multiplexed_memory(self, name: str) -> ResolvedName | None:
        if name.split("_", 3)[-1] in self._definitions:
            return None

        def is_sound(target: str) -> bool:
            return self.exists(target) and not getattr(self.meaning(target), "caution", "")

        return self._multiplexed(name, is_sound)

    def _multiplexed(self, name: str, exists: Callable[[str], bool]) -> ResolvedName | None:
        if (width := multiplexers.width(name)) > multiplexers.FREE_WIDTH:
            self._total_width += width
            if self._total_width > multiplexers.MAX_TOTAL_WIDTH:
                raise BadName(
                    f"with `{name[:100]}`, names that end in several chairs stand for more than "
                    f"the limit of {multiplexers.MAX_TOTAL_WIDTH:,} others"
                )
        return multiplexers.suffix_multiplexer(name, exists)

    def _memory(self, name: str) -> ResolvedName:
        command = variables.memory_command(name)
        if isinstance(command.value, str):
            # `me_st_c__raischair` with no raiser, and `me_st_c_raischair`, both name the chair.
            source = command.value.removeprefix("_")
            if source.count("me_") > variables.MAX_NESTED_COMMANDS:
                raise BadName(f"`{name[:40]}...` nests too many memory commands")
            if not self.exists(source):
                caution = f"takes its value from `{source}`, which is not defined, and so from 0"
                return variables.memory_symbol(command._replace(value=0.0))._replace(
                    caution=caution
                )
            command = command._replace(value=source)
        return variables.memory_symbol(command)

    def _old(self, name: str) -> ResolvedName | None:
        old = old_name(name, self._dialect, self._definitions, self.exists)
        if old is None:
            return None
        text, meaning = old.expression, ResolvedName("old", kept=True, caution=old.warning)
        if " " not in text and text.lstrip("-")[0].isdigit():
            value = float(text)
            return meaning._replace(read=lambda _: value)
        if " " not in text:
            return meaning._replace(read=lambda frame: frame[text], uses=(text,), alias=text)
        section = parse_expression(text, name).sections[0]
        return meaning._replace(section=section)


def _of_symbol(symbol: registry.Symbol) -> ResolvedName:
    kept = not symbol.depends & EFFECT
    return ResolvedName(
        "symbol", symbol.read, kept, symbol.uses, symbol=symbol, depends=symbol.depends
    )
