"""Layers of formula files, bound into one set of functions that are compiled when first called."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial, reduce
from operator import or_

from ohscript.errors import Diagnostic, Error, FormulaError
from ohscript.language import FormulaFile, Section, parse_expression, tree
from ohscript.ranges.starting_hands import ignores_suits
from ohscript.runtime import standard
from ohscript.runtime.checks import NameCheck, mode_conflict
from ohscript.runtime.compiler import SET_PREFIX, compile_function
from ohscript.runtime.hand_lists import load_hand_lists
from ohscript.runtime.names import Names
from ohscript.runtime.resolved_name import Read, ResolvedName, Scope
from ohscript.runtime.rules import (
    Firing,
    Link,
    Rule,
    Step,
    deciding_rules,
    handed_to,
    rule_at,
    steps_of,
)
from ohscript.symbols import registry
from ohscript.symbols.depends import (
    BETTING,
    CHANCE,
    EARLIER_HANDS,
    EARLIER_TURNS,
    FORMULA,
    HOLE,
    NAMES,
    SUITS,
    Depends,
)

# How a value is stored: not at all, for the decision, or for the decision as a nested call's.
VOLATILE, KEPT, CALLED = range(3)
Binding = tuple[Read, int, int]  # how it is read and stored, and its own `Depends`

_EXPRESSION_PREFIX = "= "
_MAX_EXPRESSIONS = 4096


class Program:
    """Never raises for a fault in the files: `diagnostics` has them, `broken` their sections."""

    def __init__(self, files: Sequence[FormulaFile], *, lenient: bool = False) -> None:
        """The later file's definition counts. With `lenient`, a broken section reads 0."""
        self.lenient = lenient
        self.files = tuple(files)
        self.definitions: dict[str, Section] = {}
        for file in files:
            self.definitions |= file.definitions
        old = [file.dialect for file in files if file.dialect in ("winholdem", "2012")]
        lists = {name: s for name, s in self.definitions.items() if s.kind == "list"}
        self.lists, list_findings = load_hand_lists(lists)
        self.names = Names(self.definitions, self.lists, old[-1] if old else "current")
        self.broken = {name for name, section in self.definitions.items() if section.broken}
        self.diagnostics = self._findings(list_findings)

        self._roles = {
            section.role: name
            for file in files
            for name, section in file.definitions.items()
            if section.role and self.definitions[name] is section
        }
        self.is_oh_script = "f$call" in self._roles and bool(
            self.definitions[self._roles["f$call"]].body.strip()
        )
        self.action_functions = self._defined(("f$beep", *standard.ACTION_FUNCTIONS))
        self.events = self._defined(standard.EVENTS)
        self.street_keys = {
            street: self.key_of(name) for street, name in standard.STREET_FUNCTIONS.items()
        }
        self.all_in_ratio_key = self.key_of(standard.ALL_IN_RATIO)
        # By key, the streets' functions that have the default bot behind them.
        self.open_streets = {
            self.key_of(role): role
            for role, fallback in standard.FALLBACKS.items()
            if self.files and fallback not in self.definitions and not self.is_oh_script
        }
        # Unless a frame has one of these, a rule answered.
        self.open_marks = tuple(
            standard.DEFAULT_PREFIX + role if key in self.definitions else key
            for key, role in self.open_streets.items()
        )
        # A frame fills these as it first reads each name.
        self.bindings: dict[str, Binding] = {}
        self.traced_bindings: dict[str, Binding] = {}
        self.pin_key = cache(self._pin_key)
        self.rules_on = lru_cache(maxsize=1024)(partial(deciding_rules, self.link))
        self._expressions: dict[str, Section] = {}
        self._steps: dict[str, list[Step]] = {}
        self._links: dict[Firing, Link] = {}

    def key_of(self, role: str) -> str:
        """The frame's key for a standard function: a section's name, or that of the default."""
        return self._roles.get(role) or (
            standard.DEFAULT_PREFIX + role if role in self.definitions else role
        )

    def key_in(self, section: Section, name: str) -> str:
        return self.names.key(name, section.dialect)

    def pins(self, given: Mapping[str, float] | None) -> Mapping[str, float]:
        """The values that the host gives, checked and under the frame's keys."""
        pins = {}
        for name, value in given.items() if given else ():
            key = self.pin_key(name)
            try:
                pins[key] = float(value)
            except (TypeError, ValueError, OverflowError):
                raise Error(f"`{name}` must be given a number, not {value!r:.60}") from None
        return pins

    def _pin_key(self, name: str) -> str:
        """The frame's key for a name that the host pins, spelt as in the bot."""
        key = self.names.target(
            self.names.key(name, self.files[-1].dialect) if self.files else name
        )
        symbol = self.meaning(key).symbol
        if symbol and symbol.value is not None:
            raise Error(f"`{name}` is a constant, and cannot be given another value")
        return key

    def expression(self, text: str) -> str:
        """The frame's key for an expression that stands outside the files."""
        key = _EXPRESSION_PREFIX + text
        if key not in self._expressions:
            parsed = parse_expression(text)
            section = parsed.sections[0]
            findings = [*parsed.diagnostics, *NameCheck(self.names).findings(section)]
            if any(found.severity == "error" for found in findings):
                raise FormulaError(findings)
            if len(self._expressions) >= _MAX_EXPRESSIONS:
                oldest = next(iter(self._expressions))
                for table in (self._expressions, self.bindings, self.traced_bindings):
                    table.pop(oldest, None)
            self._expressions[key] = section
        return key

    def watches(self) -> list[tuple[str, str]]:
        """The text of each usable line of `f$debug`, and an expression with its value."""
        section = self.definitions.get("f$debug")
        if section is None or not isinstance(section.tree, tree.Watches):
            return []
        usable = (
            node
            for node in section.tree.expressions
            if all(self.names.exists(n.name) for n in tree.walk(node) if isinstance(n, tree.Name))
        )
        # In a watch, `%` means percent, as it does in a rule.
        return [(text, f"WHEN 1 RETURN {text} FORCE") for text in map(section.text, usable)]

    def section_named(self, key: str) -> Section:
        section = self._expressions.get(key) or self.meaning(key).section
        assert section is not None
        return section

    def steps(self, name: str) -> list[Step]:
        if name not in self._steps:
            self._steps[name] = steps_of(self.section_named(name).tree)
        return self._steps[name]

    def rule(self, name: str, index: int) -> Rule:
        return self.link(name, index).rule

    def link(self, name: str, index: int) -> Link:
        link = self._links.get((name, index))
        if link is None:
            section, step = self.section_named(name), self.steps(name)[index]
            handed = handed_to(step)
            target = handed and self.names.target(self.key_in(section, handed))
            is_when, is_conditional = step.kind == "when", step.condition is not None
            link = Link(rule_at(section, step), is_when, is_conditional, target)
            self._links[name, index] = link
        return link

    @cached_property
    def mentioned(self) -> frozenset[str]:
        """Every name that a function reads."""
        sections = self.definitions.values()
        return frozenset(
            self.key_in(section, name) for section in sections for name in section.reads
        )

    @cached_property
    def redefined(self) -> tuple[str, ...]:
        """The OpenPPL symbols that a file defines anew. Other OpenPPL symbols may read them."""
        return tuple(
            name for name in self.definitions if name[:1].isupper() and registry.named(name)
        )

    def reachable(
        self, roots: Iterable[str] | None = None, *, named_only: bool = False
    ) -> dict[str, ResolvedName]:
        """Every name that reading `roots` may read; by default, that playing may.

        Any symbol may read one that the formula redefines. `named_only` does not assume so.
        """
        found: dict[str, ResolvedName] = {}
        pending = list(map(self.key_of, standard.DECIDING) if roots is None else roots)
        pending += self.redefined if roots is None and not named_only else ()
        while pending:
            key = pending.pop()
            if key not in found and (key in self._expressions or self.names.exists(key)):
                meaning = found[key] = self.meaning(key)
                is_library = meaning.symbol and meaning.symbol.is_library
                pending += meaning.uses if named_only and is_library else self.names_read_by(key)
        return found

    def names_read_by(self, key: str) -> Iterator[str]:
        meaning = self.meaning(key)
        yield from meaning.uses
        section, symbol = meaning.section, meaning.symbol
        role = section.role if section else key.removeprefix(standard.DEFAULT_PREFIX)
        if role in standard.FALLBACKS:
            yield standard.FALLBACKS[role]
        if key in self.lists:
            yield from self.lists[key].uses
        elif section:
            yield from (self.key_in(section, name) for name in section.reads)
            yield from (SET_PREFIX + self.key_in(section, name) for name in section.sets)
        elif symbol and symbol.is_library:
            yield from self.redefined
        elif key.startswith("vs$multiplex$"):
            yield from self.lists

    def own_depends(self, key: str) -> Depends:
        """What a name depends on, apart from the formula's functions that it reads."""
        meaning = self.meaning(key)
        depends, symbol = meaning.depends, meaning.symbol
        if meaning.kind == "list":
            depends &= ~CHANCE  # it tells `Frame.passing` of a draw, in the hands that need one
        if symbol and symbol.is_library and symbol.value is None and self.redefined:
            # `NumberOfRaisesOnFlop` then reads the formula's own `Raises` at that turn.
            depends |= FORMULA | (EARLIER_TURNS if "Raises" in self.redefined else 0)
        if depends & HOLE and not depends & SUITS:
            lists = (self.lists.get(name) for name in (key, *self.names_read_by(key)))
            if not all(ignores_suits(hands) for hands in lists if hands):
                depends |= SUITS
        return depends

    @cached_property
    def depends(self) -> Depends:
        """All that play can depend on, through any function."""
        return self.depends_of(self.reachable())

    @cached_property
    def reads_player_names(self) -> bool:
        return NAMES in self.depends

    def depends_of(self, reachable: Mapping[str, ResolvedName]) -> Depends:
        """All that some names depend on, but for `SUITS`, which is slow to tell of a list."""
        depends = reduce(or_, (meaning.depends for meaning in reachable.values()), BETTING)
        return depends | EARLIER_TURNS if "Raises" in self.redefined else depends

    @cached_property
    def builds_on_turns(self) -> bool:
        """Whether a turn can go otherwise for what the hand's earlier turns stored or read."""
        if any(event not in (standard.ON_TURN, standard.ON_HEARTBEAT) for event, _ in self.events):
            return True  # it would run again at a turn that seemed to be the first
        return bool(self.depends & EARLIER_TURNS) or any(
            meaning.kind in ("variable", "memory")
            or (meaning.kind == "list" and meaning.depends & CHANCE)
            for meaning in self.reachable().values()
        )

    @cached_property
    def looked_back_at(self) -> tuple[str, ...]:
        """The names that a later turn may ask for, and that cannot be told from the cards alone."""
        symbols = (meaning.symbol for meaning in self.reachable().values())
        looking = (s for s in symbols if s and EARLIER_TURNS | FORMULA in s.depends)
        names = {name for symbol in looking for name in symbol.uses}
        return tuple(sorted(names | {"Raises"}.intersection(self.redefined)))

    def recalled(self, values: Mapping[str, float]) -> dict[str, float]:
        """Those of a turn's values that later turns must find as they were."""
        names = self.looked_back_at
        return {name: float(values[name]) for name in names if name in values} if names else {}

    def remembers(self, expressions: Iterable[str] = ()) -> list[str]:
        """The names through which a session's earlier hands reach play, or one of `expressions`."""
        reachable = self.reachable() | self.reachable(map(self.expression, expressions))
        names = {name for name, meaning in reachable.items() if meaning.depends & EARLIER_HANDS}
        for event in (standard.ON_STARTUP, standard.ON_CONNECTION):
            # It runs in a session's first hand alone.
            section = self.definitions.get(self.key_of(event))
            if section and (section.reads or section.sets):
                names.add(event)
        return sorted(names)

    def _defined(self, roles: Iterable[str]) -> tuple[tuple[str, str], ...]:
        return tuple((role, self._roles[role]) for role in roles if role in self._roles)

    def _findings(self, of_lists: Mapping[str, list[Diagnostic]]) -> tuple[Diagnostic, ...]:
        found = [diagnostic for file in self.files for diagnostic in file.diagnostics]
        check = NameCheck(self.names)
        for name, section in self.definitions.items():
            findings = of_lists.get(name) or list(check.findings(section))
            if any(finding.severity == "error" for finding in findings):
                self.broken.add(name)
            found += findings
        for file in self.files:
            found += mode_conflict(file)
        layers = {file.file: index for index, file in enumerate(self.files)}
        return tuple(sorted(found, key=lambda d: (layers.get(d.file, 0), d.line, d.column)))

    def meaning(self, key: str) -> ResolvedName:
        if key in self._expressions:
            return ResolvedName("function", section=self._expressions[key])
        meaning = self.names.meaning(key)
        if meaning is None:
            guess = self.names.suggestion(key)
            raise Error(f"`{key}` is not defined" + (f"; did you mean `{guess}`?" if guess else ""))
        return meaning

    def bind(self, key: str, *, traced: bool) -> Binding:
        meaning = self.meaning(key)
        section, read = meaning.section, meaning.read
        if section and key in self.broken and not self.lenient:
            # It loaded, because play never reaches it. An expression from outside still can.
            raise FormulaError(found for found in self.diagnostics if section.holds(found))
        if key in self.broken or (section and section.kind == "debug"):
            return lambda _: 0, KEPT, 0
        if read is None:
            assert section is not None
            compiled = self._compile(key, section, traced=traced)
            return compiled, CALLED if meaning.kept else VOLATILE, 0
        if meaning.symbol and meaning.symbol.holdem_only:
            read = _holdem_only(key, read)
        return read, KEPT if meaning.kept else VOLATILE, int(meaning.depends)

    def _compile(self, key: str, section: Section, *, traced: bool) -> Read:
        names: list[tuple[str, str | float]] = []
        for name in section.reads:
            meant = self.names.target(self.key_in(section, name))
            symbol = self.meaning(meant).symbol
            if symbol and symbol.value is not None:
                names.append((name, float(symbol.value)))
            elif meant != name:
                names.append((name, meant))
        fallback = standard.FALLBACKS.get(section.role)
        if fallback and fallback not in self.definitions:
            # It reads 0, and its key in the frame shows that the rules ran out.
            fallback = standard.DEFAULT_PREFIX + section.role
        return compile_function(key, section.parsed.packed, tuple(names), fallback, traced)


def _holdem_only(name: str, read: Read) -> Read:
    def guarded(frame: Scope) -> float:
        if frame.omaha:
            frame.warn_holdem_only(name)
            return 0
        return read(frame)

    return guarded
