"""Every symbol is declared once, here. Binding, the reference, completion and lint read this.

A module of this package declares symbols as it is imported, and the first line of its docstring
is their topic in the reference.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, TypeVar

from ohscript.cards import CardMask
from ohscript.errors import Error
from ohscript.symbols.context import Context
from ohscript.symbols.depends import BETTING, Depends

Reader = Callable[[Context], float]
ManyReader = Callable[[Context, Sequence[CardMask]], Sequence[float]]
Bounds = tuple[float, float]
R = TypeVar("R", bound=Reader)
N = TypeVar("N", bound=Callable[[Context, int], float])


class Unit(StrEnum):
    TRUTH = "true or false"
    COUNT = "count"
    CARDS = "cards"
    MONEY = "money"
    BIG_BLINDS = "big blinds"
    BETS = "bets"
    CHAIR = "chair"
    POSITION = "position"
    STREET = "street"
    RANK = "rank"
    SUIT = "suit"
    BITS = "bits"
    POKERVAL = "hand value"
    SHARE = "share, 0 to 1"
    SECONDS = "seconds"
    ACTION = "action"
    NUMBER = "number"


class Symbol(NamedTuple):
    name: str
    read: Reader
    doc: str
    unit: Unit
    bounds: Bounds | None = None  # what it can reach in any game
    depends: Depends = BETTING
    holdem_only: bool = False  # in Omaha it warns and reads 0
    uses: tuple[str, ...] = ()  # the formula's functions and lists that it may read
    series: str = ""  # `balance0..9`, for the one entry that numbered symbols share
    module: str = ""
    value: float | None = None  # of a constant
    read_many: ManyReader | None = None  # its value for each of some hole cards, if that is quicker
    least_suited: int = 0  # it is 0 unless hole and board have this many cards of one suit
    is_ours: bool = False  # OpenHoldem has no such symbol

    @property
    def is_library(self) -> bool:
        """Whether it is OpenPPL's, and so may be redefined by a formula."""
        return self.name[0].isupper() and self.name != "Random"

    @property
    def topic(self) -> str:
        return _topic(self.module)


class BadName(Error):
    """A name that has a family's prefix but breaks its rules. The message says how to fix it."""


class Family(NamedTuple):
    """Names that share a prefix and are too many to declare, such as `hand$AK`."""

    prefix: str
    bind: Callable[[str], Symbol | None]  # from the whole name; None if there is no such member
    doc: str
    form: str  # `hand$<cards>`
    members: Callable[[], Iterable[str]]  # all names if they can be listed, else a few examples
    module: str

    @property
    def topic(self) -> str:
        return _topic(self.module)


_symbols: dict[str, Symbol] = {}
_families: dict[str, Family] = {}


def _topic(module: str) -> str:
    return (sys.modules[module].__doc__ or "").partition("\n")[0].rstrip(".")


def _caller() -> str:
    """The module whose top level is declaring."""
    frame = sys._getframe(2)
    while frame.f_code.co_name != "<module>" and frame.f_back:
        frame = frame.f_back
    return str(frame.f_globals["__name__"])


def declare(
    names: str,
    read: Reader,
    doc: str,
    unit: Unit,
    bounds: Bounds | None = None,
    depends: Depends = BETTING,
    *,
    holdem_only: bool = False,
    uses: tuple[str, ...] = (),
    series: str = "",
    value: float | None = None,
) -> None:
    """Declare a symbol under each of the blank-separated `names`."""
    if unit in (Unit.TRUTH, Unit.SHARE):
        bounds = bounds or (0, 1)
    traits = (holdem_only, uses, series, _caller(), value)
    for name in names.split():
        if name in _symbols:
            raise ValueError(f"{name} is declared twice")
        _symbols[name] = Symbol(name, read, doc, unit, bounds, depends, *traits)


def symbol(
    names: str,
    unit: Unit,
    bounds: Bounds | None = None,
    depends: Depends = BETTING,
    *,
    holdem_only: bool = False,
    uses: tuple[str, ...] = (),
) -> Callable[[R], R]:
    """Declare the decorated function. Its docstring is what users read."""

    def register(read: R) -> R:
        declare(
            names,
            read,
            read.__doc__ or "",
            unit,
            bounds,
            depends,
            holdem_only=holdem_only,
            uses=uses,
        )
        return read

    return register


def numbered(
    stems: str,
    numbers: range,
    unit: Unit,
    bounds: Bounds | None = None,
    depends: Depends = BETTING,
) -> Callable[[N], N]:
    """Declare `stem0`, `stem1` and so on, from a function that also takes the number."""

    def register(read: N) -> N:
        def reader(number: int) -> Reader:
            return lambda spot: read(spot, number)

        doc = read.__doc__ or ""
        for stem in stems.split():
            series = f"{stem}{numbers[0]}..{numbers[-1]}"
            for number in numbers:
                declare(
                    f"{stem}{number}", reader(number), doc, unit, bounds, depends, series=series
                )
        return read

    return register


def for_many_hands(name: str, read_many: ManyReader) -> None:
    """Give a symbol a way to be read for a whole range. It must not read the spot's own cards."""
    _symbols[name] = _symbols[name]._replace(read_many=read_many)


def zero_unless_suited(least: int, *names: str) -> None:
    """Lets a whole range pass over the hands that have too few of one suit, which are most."""
    for name in names:
        _symbols[name] = _symbols[name]._replace(least_suited=least)


def mark_as_ours(*names: str) -> None:
    """Say in the reference that OpenHoldem lacks these symbols."""
    for name in names:
        _symbols[name] = _symbols[name]._replace(is_ours=True)


def constant(names: str, value: float, doc: str, unit: Unit = Unit.NUMBER) -> None:
    declare(names, lambda _: value, doc, unit, (value, value), Depends.NOTHING, value=value)


def family(
    prefix: str, form: str, members: Callable[[], Iterable[str]]
) -> Callable[[Callable[[str], Symbol | None]], Callable[[str], Symbol | None]]:
    """Declare a function that makes the `Symbol` for a name as a formula loads.

    It may raise `BadName`. Its docstring is what users read.
    """

    def register(bind: Callable[[str], Symbol | None]) -> Callable[[str], Symbol | None]:
        _families[prefix] = Family(prefix, bind, bind.__doc__ or "", form, members, _caller())
        return bind

    return register


@cache
def _modules() -> list[str]:
    """The cheap and common topics first."""
    package = Path(__file__).parent
    paths = (file.relative_to(package).with_suffix("").parts for file in package.rglob("[!_]*.py"))
    ordered = sorted(paths, key=lambda parts: (parts[0] not in ("cards", "table"), parts))
    return [".".join((__package__, *parts)) for parts in ordered]


def named(name: str) -> Symbol | None:
    """The symbol with that name of its own. Topics are imported only until one has it."""
    if name not in _symbols and not symbols.cache_info().currsize:
        for module in _modules():
            import_module(module)
            if name in _symbols:
                return _symbols[name]
        symbols()
    return _symbols.get(name)


@cache
def symbols() -> Mapping[str, Symbol]:
    """Every symbol with a name of its own, in the order of their modules' names."""
    for module in _modules():
        import_module(module)
    return dict(sorted(_symbols.items(), key=lambda item: item[1].module))


@cache
def families() -> tuple[Family, ...]:
    """Longest prefix first."""
    symbols()
    return tuple(sorted(_families.values(), key=lambda found: (-len(found.prefix), found.prefix)))


def find(name: str) -> Symbol | None:
    """The symbol of that name, or a family's member. Raises `BadName` for a malformed member."""
    if found := named(name):
        return found
    for candidate in families():
        if name.startswith(candidate.prefix):
            member = candidate.bind(name)
            return member and member._replace(
                doc=member.doc or candidate.doc, module=candidate.module
            )
    return None


def all_names() -> Iterator[str]:
    """For completion and did-you-mean."""
    yield from symbols()
    for candidate in families():
        yield from candidate.members()
