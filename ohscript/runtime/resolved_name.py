"""What a name in a formula stands for."""

from collections.abc import Callable, Mapping, Set
from typing import Literal, NamedTuple, Protocol

from ohscript.errors import Diagnostic
from ohscript.language import Section
from ohscript.symbols.context import Context
from ohscript.symbols.depends import Depends
from ohscript.symbols.registry import Symbol


class Scope(Context, Protocol):
    """What the language's own names need of a frame, beyond what symbols may read."""

    memory: Mapping[str, float]
    variables: Set[str]
    targets: dict[str, str]

    @property
    def has_formula(self) -> bool: ...

    def store(self, name: str, value: float) -> None: ...

    def switch_on(self, variable: str) -> None: ...

    def draw_for_list(self, name: str, share: float) -> bool: ...

    def report(self, warning: Diagnostic) -> None: ...

    def warn_holdem_only(self, name: str) -> None: ...


Read = Callable[[Scope], float]
NameKind = Literal[
    "function", "list", "symbol", "default", "variable", "memory", "multiplexer", "old"
]


class ResolvedName(NamedTuple):
    kind: NameKind
    read: Read | None = None  # None for a function, which is compiled when first called
    kept: bool = False  # whether the value holds for the rest of the decision
    uses: tuple[str, ...] = ()  # the other names that reading it may read
    section: Section | None = None
    symbol: Symbol | None = None
    alias: str = ""  # the one name that it always stands for
    caution: str = ""  # said once, when the formula loads
    depends: Depends = Depends.NOTHING  # apart from what the names that it reads depend on


def reads_zero(code: str, message: str) -> Read:
    def read(frame: Scope) -> float:
        frame.warn(code, message)
        return 0

    return read
