"""The games that a range can be written for."""

from typing import Literal, NamedTuple

from ohscript.errors import RangeError, did_you_mean


class RangeGame(NamedTuple):
    name: str
    family: Literal["holdem", "omaha", "stud", "board", "dead"]
    hole: int
    """How many leading cards of a combo have no order."""
    most_cards: int
    title: str
    hi_lo: bool = False

    @property
    def has_flop(self) -> bool:
        return self.family in ("holdem", "omaha")


GAMES = {
    game.name: game
    for game in (
        RangeGame("holdem", "holdem", 2, 2, "hold'em"),
        RangeGame("plo4", "omaha", 4, 4, "four-card Omaha"),
        RangeGame("plo5", "omaha", 5, 5, "five-card Omaha"),
        RangeGame("plo6", "omaha", 6, 6, "six-card Omaha"),
        RangeGame("plo8", "omaha", 4, 4, "Omaha hi/lo", hi_lo=True),
        RangeGame("bigo", "omaha", 5, 5, "five-card Omaha hi/lo", hi_lo=True),
        RangeGame("stud", "stud", 2, 7, "stud"),
        RangeGame("stud8", "stud", 2, 7, "stud hi/lo", hi_lo=True),
        RangeGame("razz", "stud", 2, 7, "razz"),
        RangeGame("board", "board", 3, 5, "a board"),
        RangeGame("dead", "dead", 52, 52, "dead cards"),
    )
}

_OTHER_NAMES = {"hold'em": "holdem", "nlhe": "holdem", "omaha": "plo4", "plo": "plo4"}


def game_named(name: str) -> RangeGame:
    game = GAMES.get(_OTHER_NAMES.get(name.lower(), name.lower()))
    if game is None:
        hint = did_you_mean(name, GAMES) or f"; the games are {', '.join(GAMES)}"
        raise RangeError("unsupported", f"`{name}` is not a game{hint}")
    return game
