"""How a run is set up, apart from its formula. It can be sent to a worker process."""

from collections.abc import Mapping
from copy import deepcopy
from typing import TYPE_CHECKING, NamedTuple

from ohscript.game.host import NO_HOST
from ohscript.game.state import GameState
from ohscript.runtime.session import Session, WarningHandler
from ohscript.runtime.strategy import Strategy
from ohscript.symbols.statistics.tally import Statistics

if TYPE_CHECKING:
    from ohscript.tablemap import TableMap


class Setup(NamedTuple):
    seed: int = 0
    given: Mapping[str, float] | None = None
    flags: tuple[int, ...] = ()
    title: str | None = None
    tablemap: "TableMap | None" = None
    statistics: Statistics | None = None  # to start from; never changed

    def checked(self) -> "Setup":
        NO_HOST.updated({"flags": self.flags})
        return self

    def apply(self, state: GameState) -> GameState:
        """The state with this run's flags, title and table map."""
        if self.flags:
            state = state.replace(flags={*state.host.flags, *self.flags})
        if self.title is not None:
            state = state.replace(title=self.title)
        return self.tablemap.apply(state) if self.tablemap else state

    def new_statistics(self) -> Statistics:
        return Statistics() if self.statistics is None else deepcopy(self.statistics)

    def session(
        self,
        strategy: Strategy,
        *,
        player: str | None = None,
        statistics: Statistics | None = None,
        on_warning: WarningHandler | None = None,
    ) -> Session:
        if statistics is None:
            statistics = self.new_statistics()
        return strategy.session(
            self.seed, player=player, statistics=statistics, on_warning=on_warning
        )
