"""From a node's betting, which has a stand-in board and no names, to that of one dealt hand."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any, Protocol

from ohscript.cards import Card, mask_of
from ohscript.game.betting import Betting
from ohscript.game.host import Host
from ohscript.game.moves import on_board
from ohscript.game.state import GameState
from ohscript.game.table import Seat, Table, new_tuple
from ohscript.play.tree import Node

_NAME, _ID = attrgetter("name"), Table._fields.index("hand_id")


class _Named(Protocol):
    @property
    def name(self) -> str: ...


def named_table(bare: Table, players: Sequence[_Named], hand_id: str) -> Table:
    seats = _named_seats(bare.seats, *map(_NAME, players))
    return new_tuple(Table, (seats, *bare[1:_ID], hand_id, *bare[_ID + 1 :]))


@lru_cache(maxsize=256)
def _named_seats(seats: tuple[Seat | None, ...], *names: str) -> tuple[Seat | None, ...]:
    return tuple([seat and Seat(name, seat.stack) for name, seat in zip(names, seats, strict=True)])


def betting_at(node: Node, board: tuple[Card, ...], table: Table) -> Betting:
    """`board` may go on beyond the node's street."""
    betting = node.betting.copy()
    betting.table = table
    if node.board_places:
        betting.board = board[: len(betting.board)]
        betting.board_mask = mask_of(betting.board)
        for place in node.board_places:
            betting.log[place] = on_board(betting.log[place], board)
    return betting


class DealtState(GameState):
    """Its betting is made when first asked for, since most decisions read only the node's."""

    def __init__(
        self,
        node: Node,
        hole: tuple[Card, ...],
        board: tuple[Card, ...],
        players: Sequence[_Named],
        hand_id: str,
        host: Host,
    ) -> None:
        self.hero, self.hole, self.host = node.actor, hole, host
        self._parts = node, board, players, hand_id

    @cached_property
    def betting(self) -> Betting:  # type: ignore[override]
        node, board, players, hand_id = self._parts
        return betting_at(node, board, named_table(node.betting.table, players, hand_id))

    def __reduce__(self) -> tuple[Any, ...]:
        return GameState, (self.betting, self.hero, self.hole, self.host)
