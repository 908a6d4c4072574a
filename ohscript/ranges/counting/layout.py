"""A stud, board or dead-card range as a residual, and the order in which its cards are dealt."""

from collections.abc import Iterable, Iterator, Sequence

from ohscript.cards import Card
from ohscript.ranges.counting.residuals import Residual, after, any_of, pending, sifted
from ohscript.ranges.games import RangeGame
from ohscript.ranges.tree import WILD, Filtered, Named, Node, Pattern, Patterns, Pieces, Union


class OrderedLayout:
    """Streets that no pattern names are dealt last, where they are free."""

    def __init__(self, node: Node, game: RangeGame, size: int) -> None:
        self.size = size
        self.unordered = min(game.hole, size)
        pieces = node.pieces if isinstance(node, Pieces) else ((node, size),)
        starts = [sum(width for _, width in pieces[:index]) for index in range(len(pieces))]
        named = {
            start + offset
            for start, (piece, _) in zip(starts, pieces, strict=True)
            for pattern in _patterns_in(piece)
            for offset, slot in enumerate(pattern)
            if slot != WILD
        }
        groups = [range(self.unordered), *(range(at, at + 1) for at in range(self.unordered, size))]
        self._groups = sorted(groups, key=named.isdisjoint)
        self.positions = [position for group in self._groups for position in group]
        """The positions of a combo, in the order in which they are dealt."""
        self._known: dict[tuple[Node, int], Residual] = {}
        self.residual = sifted(map(self._residual, (piece for piece, _ in pieces), starts))

    def _residual(self, node: Node, start: int) -> Residual:
        match node:
            case Patterns(patterns):
                return any_of([self._laid_out(pattern, start) for pattern in patterns])
            case Union(terms):
                return any_of([self._residual(term, start) for term in terms])
            case Filtered(first, steps):
                kept = [first, *(step.operand for step in steps if step.keeps)]
                dropped = [self._residual(step.operand, start) for step in steps if not step.keeps]
                return sifted([self._residual(part, start) for part in kept], any_of(dropped))
            case Named(inner):
                if (node, start) not in self._known:
                    self._known[node, start] = self._residual(inner, start)
                return self._known[node, start]
        raise AssertionError(f"{node} is for flop games only")

    def _laid_out(self, pattern: Pattern, start: int) -> Residual:
        slots = (WILD,) * start + pattern + (WILD,) * self.size
        return pending(tuple(tuple(slots[at] for at in group) for group in self._groups))

    def holds(self, cards: Sequence[Card]) -> bool:
        residual = self.residual
        for position in self.positions:
            residual = after(residual, cards[position])
        return residual is True


def _patterns_in(node: Node) -> Iterator[Pattern]:
    waiting, seen = [node], {node}
    while waiting:
        parts: Iterable[Node] = ()
        match waiting.pop():
            case Patterns(patterns):
                yield from patterns
            case Union(terms):
                parts = terms
            case Filtered(first, steps):
                parts = (first, *(step.operand for step in steps))
            case Named(inner):
                parts = (inner,)
        waiting += [part for part in parts if part not in seen]
        seen.update(parts)
