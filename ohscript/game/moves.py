"""The entries of a hand's log, and the actions that a player chooses from."""

from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from ohscript.cards import Card
from ohscript.game.table import NO_CHAIR, new_tuple, number_text

PREFLOP, FLOP, TURN, RIVER = range(1, 5)
STREET_NAMES = {PREFLOP: "preflop", FLOP: "flop", TURN: "turn", RIVER: "river"}
BOARD_SIZES = {PREFLOP: 0, FLOP: 3, TURN: 4, RIVER: 5}


class Action(StrEnum):
    """A player's choice. A bet is a raise."""

    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    RAISE = "raise"


class Post(StrEnum):
    """Money that goes in before the cards are seen."""

    ANTE = "ante"
    TABLE_ANTE = "table_ante"  # paid by one player for all, so it makes no side pot
    DEAD = "dead"  # a missed blind; from NO_CHAIR, money that the house adds
    SMALL_BLIND = "small_blind"
    BIG_BLIND = "big_blind"
    STRADDLE = "straddle"
    EXTRA_BLIND = "extra_blind"  # live, from a player who joins out of position


class Dealing(StrEnum):
    BOARD = "board"


# Reading a member off its enum is slow enough to show in a replay.
FOLD, CHECK, CALL, RAISE = Action.FOLD, Action.CHECK, Action.CALL, Action.RAISE
SMALL_BLIND, BIG_BLIND, STRADDLE = Post.SMALL_BLIND, Post.BIG_BLIND, Post.STRADDLE
BOARD = Dealing.BOARD
# These are no part of a player's bet.
DEAD_POSTS = frozenset((Post.ANTE, Post.TABLE_ANTE, Post.DEAD))


class Move(NamedTuple):
    """One entry of the log, with the facts that later readers would otherwise work out again."""

    kind: Action | Post | Dealing
    street: int
    chair: int
    paid: int = 0  # chips that this move put in
    total: int = 0  # the player's bet in this round afterwards
    faced: int = 0  # the largest bet before it
    balance: int = 0  # chips behind afterwards: 0 is all in
    min_raise: bool = False  # a raise of exactly one full minimum
    irregular: bool = False  # out of turn or against the rules, as real histories can be
    cards: tuple[Card, ...] = ()


def board_move(street: int, cards: tuple[Card, ...], irregular: bool = False) -> Move:
    return new_tuple(Move, (BOARD, street, NO_CHAIR, 0, 0, 0, 0, False, irregular, cards))


def on_board(move: Move, board: tuple[Card, ...]) -> Move:
    """The same move in a hand with another board."""
    if move.kind is not BOARD:
        return move
    cards = board[BOARD_SIZES[move.street - 1] : BOARD_SIZES[move.street]]
    return board_move(move.street, cards, move.irregular)


class Play(NamedTuple):
    """An action as people speak of it. `amount` is the street's total raised to, in money."""

    action: Action
    amount: Decimal | None = None

    def __str__(self) -> str:
        return self.action if self.amount is None else f"raise to {number_text(self.amount)}"


class Options(NamedTuple):
    """What a player may do, in chips. Folding is always allowed."""

    to_call: int  # capped at the player's balance; 0 means that a check is free
    min_raise: int  # totals for the round; both are 0 when no raise is allowed
    max_raise: int
