"""The cards of one deal, and what has been worked out for them.

A match plays a deal from every seat, and a comparison with two versions. All those hands share it.
"""

from collections.abc import Sequence
from typing import Any

from ohscript.cards import DECK, Card, hand_class, mask_of
from ohscript.game.betting import Betting
from ohscript.game.moves import on_board
from ohscript.game.table import Table
from ohscript.play.tree import Node
from ohscript.runtime.program import Program

Hole = tuple[Card, ...]

_CLASSES: dict[Hole, str] = {(a, b): hand_class(a, b) for a in DECK for b in DECK if a != b}


class Deal:
    __slots__ = ("board", "classes", "decisions", "holes", "results", "root", "values")

    def __init__(self, root: Node, holes: dict[int, Hole], board: tuple[Card, ...]) -> None:
        """`holes` is by chair, and `board` has all five cards."""
        self.root, self.holes, self.board = root, holes, board
        # Hold'em's 169 starting hands. Omaha's are too many to come up again.
        self.classes = {chair: _CLASSES.get(hole) for chair, hole in holes.items()}
        self.values: dict[tuple[Program, int, int], dict[str, float]] = {}  # by chair and street
        self.decisions: dict[object, Any] = {}  # kept by `HandInPlay`
        self.results: dict[Node, Any] = {}  # kept by `Payouts`

    @classmethod
    def from_deck(cls, root: Node, deck: Sequence[Card]) -> "Deal":
        """The board is the deck's first five cards; hole cards follow, from the button's left."""
        size, cards = root.betting.table.variant.hole_size, tuple(deck)
        starts = enumerate(range(5, 5 + size * len(root.betting.order), size))
        return cls(
            root, {root.betting.order[n]: cards[at : at + size] for n, at in starts}, cards[:5]
        )

    def betting_at(self, node: Node, table: Table) -> Betting:
        """The node's betting with this deal's board, at a table that has names and an id."""
        betting = node.betting.copy()
        betting.table = table
        if betting.board:
            betting.board = self.board[: len(betting.board)]
            betting.board_mask = mask_of(betting.board)
            for place in node.board_places:
                betting.log[place] = on_board(betting.log[place], self.board)
        return betting
