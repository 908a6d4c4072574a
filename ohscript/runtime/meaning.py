"""What a name in a formula stands for."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from ohscript.language import Section
from ohscript.symbols.registry import Symbol

if TYPE_CHECKING:
    from ohscript.runtime.frame import Frame

Read = Callable[["Frame"], float]
MeaningKind = Literal[
    "function", "list", "symbol", "default", "variable", "memory", "multiplexer", "old"
]


class Meaning(NamedTuple):
    kind: MeaningKind
    read: Read | None = None  # None for a function, which is compiled when first called
    kept: bool = False  # whether the value holds for the rest of the decision
    uses: tuple[str, ...] = ()  # the other names that reading it may read
    section: Section | None = None
    symbol: Symbol | None = None
    alias: str = ""  # the one name that it always stands for
    caution: str = ""  # said once, when the formula loads


def reads_zero(code: str, message: str) -> Read:
    def read(frame: "Frame") -> float:
        frame.warn(code, message)
        return 0

    return read
