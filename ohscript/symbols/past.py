"""What a session knows of earlier hands."""

from typing import NamedTuple

from ohscript.game.hand import Hand
from ohscript.game.state import GameState


class Past(NamedTuple):
    """The session's hands before the current one. Immutable, so that a look changes nothing."""

    hands_played: int = 0

    def after(self, last_turn: GameState | None, hand: Hand | None, player: str) -> "Past":
        """Called once per hand, with hero's last turn in it, the observed hand, or both."""
        return self._replace(hands_played=self.hands_played + 1)


class Statistics:
    """Counts by player name. Sessions may share one, and then only one of them records."""

    def __init__(self) -> None:
        self.hands = 0

    def record(self, hand: Hand) -> None:
        self.hands += 1
