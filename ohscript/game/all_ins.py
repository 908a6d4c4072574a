"""Scores an all-in by its equity, so that the cards to come add no luck."""

from collections.abc import Mapping, Sequence

from ohscript.cards import Card, mask_of
from ohscript.game.betting import Betting
from ohscript.game.moves import BOARD, BOARD_SIZES, RIVER
from ohscript.game.showdown import pots
from ohscript.game.table import GAME_NAMES
from ohscript.odds.allin import allin_shares


def expected_winnings(
    betting: Betting, holes: Mapping[int, Sequence[Card]]
) -> dict[int, float] | None:
    """The chips that each chair takes before rake, on average over the boards that could follow.

    None unless the betting ended before the river, between players whose cards are all known.
    """
    if not betting.contested or not betting.finished:
        return None
    street = next(move.street for move in reversed(betting.log) if move.kind is not BOARD)
    live = [chair for chair in betting.order if betting.playing >> chair & 1]
    if street == RIVER or not all(map(holes.get, live)):
        return None
    board = mask_of(betting.board[: BOARD_SIZES[street]])
    masks = {chair: mask_of(hole) for chair, hole in holes.items()}
    won = dict.fromkeys(masks, 0.0)
    for amount, chairs in pots(betting):
        hands = [masks[chair] for chair in chairs]
        dead = sum(masks.values()) - sum(hands)
        shares = allin_shares(GAME_NAMES[betting.table.variant], hands, board, dead)
        for chair, share in zip(chairs, shares, strict=True):
            won[chair] += amount * share
    return won
