"""What a symbol may read. The runtime implements it, once for each look at the table."""

from collections.abc import Callable, Mapping
from datetime import datetime
from enum import Enum
from functools import wraps
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from ohscript.cards import Card, CardMask
from ohscript.game.betting import Betting
from ohscript.game.host import Host
from ohscript.game.state import GameState
from ohscript.game.table import Table

if TYPE_CHECKING:
    from ohscript.ranges.lists import HandList
    from ohscript.symbols.session_history import SessionHistory
    from ohscript.symbols.statistics.tally import Statistics

T = TypeVar("T")
Plugin = Callable[[GameState], float]


class Draw(Enum):
    """How long a random number is kept before another is drawn."""

    HAND = "hand"
    STREET = "street"
    TURN = "turn"
    READ = "read"


class Context(Protocol):
    state: GameState
    betting: Betting
    table: Table
    host: Host
    hero: int
    street: int
    hole: tuple[Card, ...]  # in dealt order; empty if unknown
    board: tuple[Card, ...]
    hole_mask: CardMask
    board_mask: CardMask
    omaha: bool
    chips_per_unit: float  # a formula reads money: `chips / chips_per_unit`
    deciding: bool  # False for an expression that is only being looked at
    facts: dict[object, Any]

    @property
    def history(self) -> "SessionHistory":
        """The session before this hand."""

    @property
    def seed(self) -> int:
        """The run's, for sampling."""

    @property
    def statistics(self) -> "Statistics": ...

    @property
    def opponent_ranges(self) -> Mapping[int, Any]:
        """The `Range`, or range text, that the host gave each chair, for `prwin`."""

    @property
    def plugins(self) -> Mapping[str, Plugin]:
        """The host's callables, by the name after `dll$`."""

    @property
    def turn_times(self) -> tuple[datetime, ...]:
        """The host's clock at hero's earlier turns in this hand, where it had one."""

    @property
    def turn_before(self) -> "Context | None":
        """Hero's, if it is still at hand. It may save work, but must not change a value."""

    def __getitem__(self, name: str, /) -> float:
        """Any name as a formula would read it: cached, pinned or redefined."""

    def defines(self, name: str) -> bool:
        """Whether the formula has a function or list of that name."""

    def mentions(self, name: str) -> bool:
        """Whether any of the formula's functions reads that name."""

    def hand_list(self, name: str) -> "HandList | None":
        """The formula's list of that name, `list` included, or None."""

    def last_turn(self, street: int) -> "Context | None":
        """Hero's last turn on a street, this one included, or None if there was none."""

    def draw(self, stream: str, lasts: Draw) -> float:
        """A number from 0 to 1 that follows from the seed, the table, the hand and `stream`."""

    def spend_trials(self, trials: int) -> None:
        """Count sampled trials against the limit on one decision, before running them."""

    def warn(self, code: str, message: str) -> None:
        """Tell the author, once for each message."""

    def log(self, text: str) -> None:
        """Add a line to the decision's trace."""

    def request_formula(self, file_name: str) -> None:
        """Switch to a formula in the current one's folder, when a hand starts."""


def fact(compute: Callable[[Context], T]) -> Callable[[Context], T]:
    """Work that several symbols share, done once a look and kept in `facts` under itself."""

    @wraps(compute)
    def read(spot: Context) -> T:
        value: T | None = spot.facts.get(read)
        if value is None:
            value = spot.facts[read] = compute(spot)
        return value

    return read
