"""A parse tree to its meaning, where the solver dialect departs from the common."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from lark import Token

from ohscript.cards import CardMask, cards_in
from ohscript.ranges.reading import RangeReading
from ohscript.ranges.text import patterns
from ohscript.ranges.text.common import CommonBuilder, CommonHoldemBuilder, CommonOmahaBuilder
from ohscript.ranges.text.names import RangeNames
from ohscript.ranges.text.solver_marks import WILDCARD, SolverSource
from ohscript.ranges.text.syntax import Branch
from ohscript.ranges.tree import (
    WILD,
    Node,
    Pattern,
    Patterns,
    Union,
    Weighted,
    cards_of,
    is_weighted,
    must_equal,
    without,
)
from ohscript.ranges.weights import FULL_WEIGHT

HOLDEM_COMBOS = 1326
# What follows the rank of `Ax`, `Axs` and `Axo`, in the generic dialect.
_WILDCARD_PATTERNS = {"": "*", "s": "xx", "o": "xRy"}


class _WeightedHands(NamedTuple):
    hands: Node
    weight: float
    combos: frozenset[CardMask]
    """Empty unless `hands` is plain patterns."""
    written_weight: Token | None


class SolverBuilder(CommonBuilder):
    dialect = "solver"
    source: SolverSource

    def weight(self, token: Token) -> float:
        if token.start_pos not in self.source.weights:
            raise self.error("bad-weight", f"a weight is a number from 0 to {FULL_WEIGHT}", token)
        return self.source.weights[token.start_pos]


class SolverOmahaBuilder(SolverBuilder, CommonOmahaBuilder):
    pass


class SolverHoldemBuilder(SolverBuilder, CommonHoldemBuilder):
    def __init__(self, names: RangeNames, source: SolverSource, ranking: str) -> None:
        super().__init__(names, source, ranking)
        self._written_weights: dict[Node, Token] = {}

    def pattern(self, tree: Branch, *, filtering: bool) -> Pattern:
        word = tree.children[0]
        is_one_word = len(tree.children) == 1 and isinstance(word, Token)
        if wildcard := is_one_word and WILDCARD.fullmatch(str(word)):
            return patterns.slots_of(wildcard[1] + _WILDCARD_PATTERNS[wildcard[2].lower()])
        return super().pattern(tree, filtering=filtering)

    def weighted(self, node: Node, token: Token) -> Weighted:
        weighted = super().weighted(node, token)
        # `@` keeps ProPokerTools' rule that the largest weight counts.
        if not token.startswith("@"):
            self._written_weights[weighted] = token
        return weighted

    def build(self, tree: Branch) -> RangeReading:
        """In `22+, 55:0.5` the fives are an exception to the wider term, and weigh half."""
        reading = super().build(tree)
        if not self._written_weights or not isinstance(reading.node, Union):
            return reading
        terms = list(self._terms(reading.node, None))
        if sum(len(term.combos) for term in terms) > len(_all_combos(terms)):
            exceptions = {(t.combos, t.weight): t for t in terms if t.written_weight and t.combos}
            distinct = {(t.combos or t.hands, t.weight): t for t in terms}.values()
            reading.node = Union(tuple(self._except(t, exceptions.values()) for t in distinct))
        return reading

    def _terms(self, node: Node, weighted: Weighted | None) -> Iterator[_WeightedHands]:
        if isinstance(node, Union):
            for term in node.terms:
                yield from self._terms(term, weighted)
        elif isinstance(node, Weighted):
            yield from self._terms(node.inner, node)
        elif weighted:
            written = self._written_weights.get(weighted)
            yield _WeightedHands(node, weighted.weight, _combos_of(node), written)
        else:
            yield _WeightedHands(node, 0, frozenset(), None)  # a name that has weights of its own

    def _except(self, term: _WeightedHands, exceptions: Iterable[_WeightedHands]) -> Node:
        if not term.combos:
            return term.hands if is_weighted(term.hands) else Weighted(term.hands, term.weight)
        excluded: list[Node] = []
        for other in exceptions:
            if other.weight < term.weight and other.combos <= term.combos:
                if other.combos == term.combos and other.written_weight:
                    message = "these hands are listed twice, with different weights; remove one"
                    raise self.error("bad-weight", message, other.written_weight)
                excluded.append(other.hands)
        hands = without(term.hands, Union(tuple(excluded))) if excluded else term.hands
        return Weighted(hands, term.weight)

    def percent_of_all_hands(self) -> float | None:
        """By weight. None unless every term is plain hands."""
        node = self.reading.node
        terms = list(self._terms(node if is_weighted(node) else Weighted(node, FULL_WEIGHT), None))
        if not all(term.combos for term in terms):
            return None
        by_weight = sorted(terms, key=lambda term: term.weight)
        weights = {combo: term.weight for term in by_weight for combo in term.combos}
        return sum(weights.values()) / HOLDEM_COMBOS


def _all_combos(terms: list[_WeightedHands]) -> set[CardMask]:
    return {combo for term in terms for combo in term.combos}


def _combos_of(node: Node) -> frozenset[CardMask]:
    plain = node.patterns if isinstance(node, Patterns) else ()
    return frozenset[CardMask]().union(*map(_combos_matching, plain))


@lru_cache(maxsize=4096)
def _combos_matching(pattern: Pattern) -> frozenset[CardMask]:
    first, second = (slot.choices[0] for slot in (*pattern, WILD, WILD)[:2])
    return frozenset(
        1 << one | 1 << other
        for one, other in product(cards_in(cards_of(first)), cards_in(cards_of(second)))
        if one != other
        and must_equal(first.rank, second.rank) in (None, one & 15 == other & 15)
        and must_equal(first.suit, second.suit) in (None, one >> 4 == other >> 4)
    )
