"""How a run is set up, apart from its formula. It can be sent to a worker process."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ohscript.game.hand import Hand
from ohscript.game.host import NO_HOST
from ohscript.game.state import GameState
from ohscript.symbols.context import Plugin
from ohscript.symbols.statistics.tally import Statistics

if TYPE_CHECKING:
    from ohscript.tablemap import TableMap


class Setup(NamedTuple):
    seed: int = 0
    given: Mapping[str, float] | None = None  # pins, for each turn that brings none of its own
    flags: tuple[int, ...] = ()
    title: str | None = None
    tablemap: "TableMap | None" = None
    statistics: Statistics | None = None  # what `pt_` reads
    opponent_ranges: Mapping[int, Any] = {}  # a `Range` or range text by chair, for `prwin`
    plugins: Mapping[str, Plugin] = {}  # by the name after `dll$`
    table: str = ""  # tells apart the random draws of tables whose hands share ids

    def checked(self) -> "Setup":
        NO_HOST.updated({"flags": self.flags})
        return self

    @property
    def changes_states(self) -> bool:
        return bool(self.flags or self.tablemap) or self.title is not None

    def apply(self, state: GameState) -> GameState:
        """The state with this run's flags, title and table map."""
        if self.flags:
            state = state.replace(flags={*state.host.flags, *self.flags})
        if self.title is not None:
            state = state.replace(title=self.title)
        return self.tablemap.apply(state) if self.tablemap else state

    def before(self, hands: Iterable[Hand]) -> "Setup":
        """For a run over those hands, which must not be in the statistics before their time."""
        if self.statistics is None:
            return self
        return self._replace(statistics=self.statistics.without(hands))

    def with_own_statistics(self) -> "Setup":
        """A copy whose statistics can be added to without changing these."""
        return self._replace(statistics=self.statistics.fork() if self.statistics else Statistics())
