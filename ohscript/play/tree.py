"""The betting tree that all deals of a run share.

A node is a public betting history: who did what, but not with which cards. It keeps what every deal
that gets there would work out again: the table's symbols, the nodes that follow and, before the
flop, each starting hand's decision. It is only a cache, so any part may be dropped at any time.
"""

from functools import cached_property, lru_cache
from typing import Any

from ohscript.cards import DECK
from ohscript.game.betting import Betting
from ohscript.game.moves import BOARD_SIZES, PREFLOP, Action
from ohscript.game.positions import positions
from ohscript.game.showdown import stakes
from ohscript.game.table import NO_CHAIR, Table
from ohscript.runtime.frame import Frame
from ohscript.runtime.program import Program
from ohscript.symbols.statistics.counts import Counts
from ohscript.symbols.statistics.preflop import Preflop, read_preflop
from ohscript.symbols.statistics.style import Chances, style_chances
from ohscript.symbols.statistics.tally import betting_counts

# A node takes some 3 KB with what it keeps.
MOST_NODES = 40_000
_STAND_IN_BOARD = DECK[:5]


class Ending:
    """What the betting alone says of a finished hand. Lists are by chair."""

    def __init__(self, betting: Betting) -> None:
        self._betting = betting
        self.stakes = stakes(betting)

    @cached_property
    def counts(self) -> dict[int, Counts]:
        """For the players' statistics."""
        return betting_counts(self._betting)

    @cached_property
    def styles(self) -> tuple[tuple[str, ...], tuple[Chances, ...]]:
        """Each chair's position, which is empty if it was not dealt in, and its preflop chances."""
        return _styles(
            read_preflop(self._betting), len(self.stakes), *positions(self._betting).items()
        )


@lru_cache(maxsize=2048)
def _styles(
    preflop: Preflop, chairs: int, *named: tuple[int, str]
) -> tuple[tuple[str, ...], tuple[Chances, ...]]:
    names = dict(named)
    chances = [style_chances(preflop, c) if c in names else frozenset() for c in range(chairs)]
    return tuple([names.get(chair, "") for chair in range(chairs)]), tuple(chances)


class Node:
    __slots__ = (
        *("_ending", "actor", "betting", "board_places", "children", "decisions", "tree"),
        "values",
    )

    def __init__(
        self, tree: "BettingTree", betting: Betting, board_places: tuple[int, ...] = ()
    ) -> None:
        """Takes `betting` over. Its board is a stand-in, and its players have no names."""
        while betting.actor == NO_CHAIR and not betting.finished:
            board_places += (len(betting.log),)
            betting.deal(_STAND_IN_BOARD[len(betting.board) : BOARD_SIZES[betting.street + 1]])
        tree.size += 1
        self.tree, self.betting, self.actor = tree, betting, betting.actor
        self.values: dict[Program, dict[str, float]] = {}
        self.decisions: dict[object, Any] = {}  # kept by `sharing`
        self.children: dict[tuple[Action, int], Node] = {}
        self._ending: Ending | None = None
        self.board_places = board_places  # where the log has the flop, the turn and the river

    def after(self, action: Action, chips: int = 0) -> "Node":
        """Raises `StateError` if the rules forbid it."""
        child = self.children.get((action, chips))
        if child is None:
            betting = self.betting.copy()
            betting.act(self.actor, action, chips)
            child = self.children[action, chips] = Node(self.tree, betting, self.board_places)
        return child

    @property
    def ending(self) -> Ending:
        if self._ending is None:
            self._ending = Ending(self.betting)
        return self._ending

    def cut_after_preflop(self) -> int:
        """Returns how many nodes are left."""
        children = self.children.items()
        self.children = {key: node for key, node in children if node.betting.street == PREFLOP}
        return 1 + sum([node.cut_after_preflop() for node in self.children.values()])


class BettingTree:
    """It serves one `Setup`, since pins and flags are part of every value that it keeps."""

    def __init__(self, most_nodes: int = MOST_NODES) -> None:
        self.size = 0
        # A preflop turn of each starting hand, in which to ask about its cards; kept by `sharing`.
        self.class_frames: dict[tuple[Program | None, str | None], Frame] = {}
        self._most_nodes = most_nodes
        self._roots: dict[Table, Node] = {}

    def root(self, table: Table) -> Node:
        """The hand once the blinds are in. `table` has no names and no hand id."""
        if self.size > self._most_nodes:
            self._prune()
        if (root := self._roots.get(table)) is None:
            betting = Betting(table)
            betting.post_blinds()
            root = self._roots[table] = Node(self, betting)
        return root

    def _prune(self) -> None:
        """Nodes before the flop are the ones that pay, so they go last."""
        self.size = sum([root.cut_after_preflop() for root in list(self._roots.values())])
        if self.size > self._most_nodes // 2:
            self._roots, self.size = {}, 0

    def __reduce__(self) -> tuple[Any, ...]:
        return BettingTree, (self._most_nodes,)  # each worker grows its own
