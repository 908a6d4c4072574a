"""Ranges and a formula's lists, turned into the lists of hands that C reads."""

from functools import lru_cache
from typing import TYPE_CHECKING

from ohscript.cards import Card
from ohscript.errors import Error, RangeError
from ohscript.native.hands import Hands
from ohscript.ranges.games import game_named
from ohscript.ranges.lists import HandList
from ohscript.ranges.weights import whole_weights

if TYPE_CHECKING:
    from ohscript.ranges.range import Range


def checked_range(hands: object, game: str) -> "Range":
    from ohscript.ranges.range import Range

    if not isinstance(hands, Range):
        raise Error(f"a player's hands are range text or a Range, not {hands!r}")
    own, wanted = hands.game, game_named(game)
    if (own.family, own.most_cards) != (wanted.family, wanted.most_cards):
        raise RangeError("game-mismatch", f"a range for {own.title} cannot play {wanted.title}")
    return hands


def hands_of_range(hands: "Range") -> Hands:
    import numpy as np

    masks, weights = hands.combos()
    if not len(weights) or weights.min() == weights.max():
        return Hands(hands.size, masks)
    whole = weights if weights.dtype == "uint8" else np.array(whole_weights(weights.tolist()))
    return Hands(hands.size, masks, whole.astype("uint32"))


def opponent_hands(given: "HandList | Range | str", game: str, board: tuple[Card, ...]) -> Hands:
    """Hands that hold a board card may be among them, so that one list serves on every board."""
    try:
        return _listed(given, game, ())
    except RangeError as error:
        if error.kind != "needs-board":
            raise
    return _listed(given, game, board)


@lru_cache(maxsize=256)
def _listed(given: "HandList | Range | str", game: str, board: tuple[Card, ...]) -> Hands:
    if isinstance(given, HandList):
        combos = dict(given.combos(game, board))
        weights = whole_weights(list(combos.values()))
        return Hands.of(game_named(game).hole, zip(combos, weights, strict=True))
    from ohscript.ranges.range import Range

    hands = Range(given, game, board) if isinstance(given, str) else checked_range(given, game)
    return hands_of_range(hands)
