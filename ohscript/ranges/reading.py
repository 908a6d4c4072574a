"""What goes into reading range text, and what comes out."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ohscript.errors import RangeError, Severity
from ohscript.ranges.tree import EVERYTHING, Node


class Definition(NamedTuple):
    """A saved range. It is read in its own dialect and with its own ranking wherever it is used.

    With a `game`, it is refused in games of another hand size.
    """

    text: str
    game: str = ""
    dialect: str = "auto"
    ranking: str = "balanced"


class Note(NamedTuple):
    """A remark on the text from `start` up to `end`."""

    code: str
    message: str
    start: int
    end: int
    severity: Severity = "note"
    help: str = ""


@dataclass
class RangeReading:
    dialect: str
    node: Node = EVERYTHING
    notes: list[Note] = field(default_factory=list)
    weights: set[float] = field(default_factory=set)
    size: int = 0
    """The number of cards in a combo."""
    lengths: dict[int, tuple[int, int]] = field(default_factory=dict)
    """The lengths of its patterns, each with the first place that has it."""
    needs_board: RangeError | None = None
    """What to raise if there is no exact board."""
    uses: set[str] = field(default_factory=set)
    """The definitions that it names itself."""
    has_percent: bool = False
    expansion: int = 0
    nesting: int = 0


def reworded(error: RangeError, message: str) -> RangeError:
    other = RangeError(
        error.kind, message, error.text, error.position, error.length, error.suggestion
    )
    other.names_definition = error.names_definition
    return other
