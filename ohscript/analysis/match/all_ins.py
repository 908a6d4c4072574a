"""Scores an all-in by its equity, so that the cards to come add no luck."""

from ohscript.cards import mask_of
from ohscript.game.hand import Hand
from ohscript.game.moves import BOARD, BOARD_SIZES, RIVER
from ohscript.game.showdown import pots
from ohscript.game.table import GAME_NAMES
from ohscript.odds.allin import allin_shares


def expected_winnings(hand: Hand) -> dict[int, float]:
    """What each chair takes on average, over all the boards that could follow the last action."""
    betting = hand.betting
    street = next(move.street for move in reversed(betting.log) if move.kind is not BOARD)
    if not betting.contested or street == RIVER:
        return dict(hand.winnings)
    board = mask_of(betting.board[: BOARD_SIZES[street]])
    holes = {chair: mask_of(hole) for chair, hole in hand.holes.items()}
    won = dict.fromkeys(holes, 0.0)
    for amount, chairs in pots(betting):
        hands = [holes[chair] for chair in chairs]
        dead = sum(holes.values()) - sum(hands)
        shares = allin_shares(GAME_NAMES[betting.table.variant], hands, board, dead)
        for chair, share in zip(chairs, shares, strict=True):
            won[chair] += amount * share
    return won
