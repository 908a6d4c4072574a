"""The files that the studio was started with, as they stand after each save."""

import secrets
import threading
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from ohscript.analysis.match.entrants import Entrant
from ohscript.analysis.replay import ReplayOptions
from ohscript.authoring.reload.hot_reload import FormulaVersion, HotReload
from ohscript.errors import Error
from ohscript.files import StrPath
from ohscript.game.state import GameState
from ohscript.histories import Reading
from ohscript.runtime.layers import formula_path
from ohscript.runtime.program import Program
from ohscript.runtime.session import Session
from ohscript.runtime.setup import Setup
from ohscript.studio.pins import Pins
from ohscript.studio.runs import Runs


class Snapshot(NamedTuple):
    """One answer comes from one snapshot, whatever is saved meanwhile."""

    stamp: str  # differs for each save, and for each start of the studio
    version: FormulaVersion
    setup: Setup

    @property
    def program(self) -> Program:
        return self.version.strategy.program

    def loaded(self) -> Self:
        """Refuses the empty formula that stands in until a save loads."""
        if not self.version.number:
            raise Error("the formula has not loaded yet")
        return self

    def session(self) -> Session:
        """A new one, so that no answer depends on an earlier question."""
        return Session(self.version.strategy, self.setup, on_warning=lambda _: None)


class Workspace:
    def __init__(
        self,
        formula: StrPath,
        libraries: Iterable[StrPath] = (),
        histories: Sequence[str] = (),
        *,
        setup: Setup | None = None,
        whose: ReplayOptions | None = None,
        tablemap: StrPath | None = None,
        lenient: bool = False,
        spot: GameState | None = None,
        opponents: Iterable[Entrant] = (),
    ) -> None:
        """`whose` says which players' turns in `histories` are replayed.

        `opponents` are offered in the Improve view, beside the shipped strategies.
        """
        Reading(histories)  # A misspelt name is better found now than in the page.
        self.formula = formula_path(formula)
        self.histories = tuple(histories)
        self.whose = whose or ReplayOptions()
        self.asked_spot = spot
        self.opponents = tuple(opponents)
        self.first_version: FormulaVersion | None = None  # the first that loaded
        self.runs = Runs()
        self.pins = Pins(self.formula)
        self.run = secrets.token_hex(8)  # tells the page that the studio was started anew
        self._setup = setup or Setup()
        self._saved = threading.Condition()
        with self._saved:
            self._live = HotReload(
                formula,
                libraries,
                tablemap=tablemap,
                lenient=lenient,
                on_change=self._take,
                start_broken=True,
                needs_player=True,
            )
            self._take(self._live.latest)

    def _take(self, version: FormulaVersion) -> None:
        with self._saved:
            setup = self._setup._replace(tablemap=version.tablemap)
            self.now = Snapshot(secrets.token_hex(8), version, setup)
            if version.number and self.first_version is None:
                self.first_version = version
            self._saved.notify_all()

    def wait_for_save(self, seen: str, seconds: float) -> bool:
        """Whether there is a snapshot other than the one stamped `seen`, within `seconds`."""
        with self._saved:
            return self._saved.wait_for(lambda: self.now.stamp != seen, seconds)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.runs.stop()
        self._live.close()
