"""The cards of one deal, and what has been worked out for them.

A match plays a deal from every seat, and a comparison with two versions. All those hands share it.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from ohscript.cards import DECK, Card, hand_class
from ohscript.game.moves import PREFLOP, Action
from ohscript.play.tree import Node
from ohscript.runtime.program import Program

Hole = tuple[Card, ...]

# Hold'em's 169 starting hands. Omaha's are too many to come up again.
_CLASSES: dict[Hole, str] = {(a, b): hand_class(a, b) for a in DECK for b in DECK if a != b}


def _drawn(count: int, seen: set[Card], random: Random) -> tuple[Card, ...]:
    cards: tuple[Card, ...] = ()
    while len(cards) < count:
        if (card := DECK[int(52 * random.random())]) not in seen:
            seen.add(card)
            cards += (card,)
    return cards


class Deal:
    __slots__ = (
        "board",
        "classes",
        "decisions",
        "holes",
        "other_boards",
        "results",
        "root",
        "values",
    )

    def __init__(
        self,
        root: Node,
        holes: dict[int, Hole],
        classes: dict[int, str | None],
        board: tuple[Card, ...],
    ) -> None:
        """`holes` and their `classes` are by chair, and `board` has all five cards."""
        self.root, self.holes, self.classes, self.board = root, holes, classes, board
        self.values: dict[tuple[Program | None, int, int], dict[str, float]] = {}
        self.decisions: dict[object, Any] = {}  # kept by `sharing`
        self.results: dict[Node, Any] = {}  # kept by `Payouts`
        # The same deal with other cards from a street on, by that street; kept by a comparison.
        self.other_boards: dict[int, list[Deal]] = {}

    @classmethod
    def from_deck(cls, root: Node, deck: Sequence[Card]) -> "Deal":
        """The board is the deck's first five cards; hole cards follow, from the button's left."""
        size, cards, start = root.betting.table.variant.hole_size, tuple(deck), 5
        holes, classes = {}, {}
        for chair in root.betting.order:
            holes[chair] = hole = cards[start : start + size]
            classes[chair], start = _CLASSES.get(hole), start + size
        return cls(root, holes, classes, cards[:5])

    @property
    def stacks(self) -> list[int]:
        """By chair, before the blinds."""
        return [seat.stack if seat else 0 for seat in self.root.betting.table.seats]

    def redealt(self, node: Node, board_size: int, random: Random) -> "Deal":
        """The same as far as anybody at `node` has looked. The board's later cards are new, and so
        are the hands of those who have not had a turn."""
        betting, holes, classes, board = node.betting, self.holes, self.classes, self.board
        waiting = []
        if betting.street == PREFLOP:
            acted = {move.chair for move in betting.log if type(move.kind) is Action}
            waiting = [chair for chair in holes if chair not in acted and chair != node.actor]
            holes, classes = holes.copy(), classes.copy()
        seen, board = set(board[:board_size]), board[:board_size]
        for chair, hole in holes.items():
            if chair not in waiting:
                seen.update(hole)
        for chair in waiting:
            holes[chair] = hole = _drawn(len(holes[chair]), seen, random)
            classes[chair] = _CLASSES.get(hole)
        return Deal(self.root, holes, classes, board + _drawn(5 - board_size, seen, random))
