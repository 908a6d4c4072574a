"""Why a range holds no hand."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from ohscript.ranges.tree import EVERYTHING, Filtered, Named, Node, Pieces, Union, Weighted


class Emptiness(NamedTuple):
    reason: str
    explanation: str


BLOCKERS = Emptiness("blockers", "every hand in it uses a board card or a dead card")
IMPOSSIBLE = Emptiness("impossible", "no hand fits it")
WEIGHTLESS = Emptiness("impossible", "its hands have the weight 0")
MIXED = Emptiness("materialization-empty", "each of its terms is empty, for different reasons")

HasHands = Callable[[Node, bool], bool]
"""Whether a node holds a hand: a live one, or any if the flag is false."""


def why_empty(node: Node, has_hands: HasHands) -> Emptiness:
    """The step at which an empty range first has no live hand."""
    if isinstance(node, Pieces):
        for index, (piece, _) in enumerate(node.pieces):
            alone = partial(_piece_has_hands, has_hands, node, index)
            if not alone(piece, True):
                return why_empty(piece, alone)

    @cache
    def why(node: Node) -> Emptiness:
        match node:
            case Weighted(_, 0):
                return WEIGHTLESS
            case Named(inner) | Weighted(inner):
                return why(inner)
            case Union(terms):
                found = [why(term) for term in terms]
                return found[0] if len({reason for reason, _ in found}) == 1 else MIXED
            case Filtered(first, steps):
                taken = bisect_left(
                    range(len(steps)),
                    True,
                    key=lambda n: not has_hands(Filtered(first, steps[:n]), True),
                )
                if not taken:
                    return why(first)
                _, keeps, text = steps[taken - 1]
                if keeps:
                    return Emptiness("intersection", f"no live hand also fits `{text}`")
                return Emptiness("exclusion", f"`{text}` removes every live hand")
        return BLOCKERS if has_hands(node, False) else IMPOSSIBLE

    return why(node)


def _piece_has_hands(has_hands: HasHands, whole: Pieces, at: int, part: Node, live: bool) -> bool:
    """Whether `part` has hands in the place of one piece, with the other pieces free."""
    widths = (width for _, width in whole.pieces)
    pieces = ((part if index == at else EVERYTHING, width) for index, width in enumerate(widths))
    return has_hands(Pieces(tuple(pieces)), live)
