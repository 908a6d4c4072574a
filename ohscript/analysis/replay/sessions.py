"""The sessions of a run over histories: one for each player at each table."""

from collections import OrderedDict
from collections.abc import Iterable

from ohscript.game.hand import Hand
from ohscript.runtime.session import Session, WarningHandler
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy
from ohscript.symbols.statistics.tally import Statistics

# Far more than anybody has open at once. The one longest unused makes way for a new one.
MOST_SESSIONS = 2000


class Sessions:
    """`begin` each hand, decide its turns in the sessions `of` its players, and `observe` it.

    Without `remembering`, every hand has new sessions and nothing is observed, so any share of
    the hands can be run anywhere, to the same result.
    """

    def __init__(
        self,
        strategy: Strategy,
        setup: Setup,
        *,
        remembering: bool,
        on_warning: WarningHandler | None = None,
    ) -> None:
        self.remembering = remembering
        self._strategy, self._setup, self._on_warning = strategy, setup, on_warning
        self._statistics = (setup.statistics or Statistics()).fork()
        self._open: OrderedDict[tuple[str, str | None], Session] = OrderedDict()

    def begin(self, hand: Hand) -> None:
        """Another seat's copy of the hand may have been counted, and would tell how it ends."""
        self._statistics.forget(hand)

    def of(self, hand: Hand, player: str) -> Session:
        """Ask once a hand, and keep the answer for the player's later turns."""
        if not self.remembering:
            return self._new(player)
        # Some rooms name players by their position, and only hero can be followed.
        key = hand.host.title or hand.file, None if player == hand.hero else player
        if key not in self._open:
            self._open[key] = self._new(player)
            if len(self._open) > MOST_SESSIONS:
                self._open.popitem(last=False)
        self._open.move_to_end(key)
        return self._open[key]

    def observe(self, hand: Hand, players: Iterable[str]) -> None:
        """`players` are those replayed who sat in the hand, whether or not they had a turn."""
        if self.remembering:
            self._statistics.record(hand)
            for player in players:
                self.of(hand, player).observe(hand, record=False)

    def _new(self, player: str) -> Session:
        setup = self._setup._replace(statistics=self._statistics)
        return Session(self._strategy, setup, player, self._on_warning)
