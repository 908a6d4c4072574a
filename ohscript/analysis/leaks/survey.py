"""The search: at hero's turns, what each alternative would have gained on the same cards."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ohscript.analysis.leaks.alternatives import ALTERNATIVES, moves_at
from ohscript.analysis.leaks.conditions import measures, vocabulary
from ohscript.analysis.leaks.groups import Group, deciding_firings
from ohscript.analysis.match.plan import Plan
from ohscript.analysis.match.tables import BlockOrder
from ohscript.analysis.walk import Move, Walk
from ohscript.errors import Error
from ohscript.game.moves import PREFLOP, RIVER
from ohscript.game.table import Variant
from ohscript.play.deals import Deal
from ohscript.play.hand_in_play import HandInPlay
from ohscript.play.records import TurnRecord
from ohscript.play.tree import Node
from ohscript.ranges.starting_hands import HANDS
from ohscript.runtime.frame import Frame

# The columns of a turn: its share of a hand, its starting hand, each alternative's gain in big
# blinds (summed over its play-outs; NaN if not tried), and the measures of the street's vocabulary.
SHARE, HAND, GAINS = 0, 1, 2
MEASURES = GAINS + len(ALTERNATIVES)
Turns = NDArray[np.float32]

_HAND_NUMBERS: dict[str | None, int] = {hand: number for number, hand in enumerate(HANDS)}
_VISIT_WORK, _MEASURING_WORK = 30, 120


# By alternative: how often it is played out at a turn. Below 1, only that share of turns try it.
Rates = Sequence[float]
ONCE_EACH: Rates = (1,) * len(ALTERNATIVES)


class Survey(NamedTuple):
    plan: Plan
    rates: Mapping[Group, Rates]  # `ONCE_EACH` for any other group


class SurveyBlock(NamedTuple):
    hands: int
    work: int
    failures: dict[str, str]
    turns: dict[Group, Turns]
    costs: Counter[tuple[Group, int]]  # the part of the work that each alternative took


def survey_block(survey: Survey, order: BlockOrder) -> SurveyBlock:
    surveyor = _Surveyor(survey)
    walk = surveyor.walk
    hands = len(list(walk.deals(order, surveyor.visit, None))) * survey.plan.rotations
    turns = {group: np.array(rows, np.float32) for group, rows in surveyor.rows.items()}
    return SurveyBlock(hands, walk.work, walk.failures, turns, surveyor.costs)


class _Surveyor:
    def __init__(self, survey: Survey) -> None:
        self._plan, self._rates = plan, _ = survey
        self.walk = Walk(plan, RIVER)
        self.costs = Counter[tuple[Group, int]]()
        self.rows = defaultdict[Group, list[list[float]]](list)
        self._at_node: dict[Node, tuple[list[Move | None], list[float]]] = {}
        program = plan.entrants[0].program
        assert program is not None
        self._program, is_omaha = program, plan.table.variant is not Variant.HOLDEM
        self._keys = {
            street: [[*map(program.expression, measures(c))] for c in vocabulary(street, is_omaha)]
            for street in range(PREFLOP, RIVER + 1)
        }

    def visit(
        self, hand: HandInPlay, record: TurnRecord, share: float, known: tuple[Deal, float] | None
    ) -> tuple[Deal, float] | None:
        """`known` is what the formula's own play scores on a deal, from any of its turns."""
        decision, betting, hero = record.decision, hand.node.betting, hand.node.actor
        if decision is None or decision.program is not self._program:  # after `loadformula$`
            return known
        self.walk.work += _VISIT_WORK
        firings = deciding_firings(self._program, decision, betting.street)
        group = Group(firings, betting.street, betting.to_call(hero) > 0)
        rates, draw = self._rates.get(group, ONCE_EACH), self.walk.random.random()
        counts = [math.ceil(rate - draw) for rate in rates]
        if not any(counts):
            return known
        try:
            moves, values = self._look(hand)
        except Error:  # in one of the formula's own functions, which this turn did not need
            return known
        deals = self.walk.futures(hand, max(counts))
        if known is None or known[0] is not hand.deal:
            known = hand.deal, self.walk.score(hand, hand.deal, record)
        scores = {(record.move, hand.deal): known[1]}

        def score(move: Move, deal: Deal) -> float:
            if (move, deal) not in scores:
                scores[move, deal] = self.walk.score(hand, deal, record, move)
            return scores[move, deal]

        gains = [math.nan] * len(moves)
        for index, (move, count) in enumerate(zip(moves, counts, strict=True)):
            if move == record.move and count:
                gains[index] = 0
            elif move and count:
                before, some = self.walk.work, deals[:count]
                gain = sum(score(move, deal) - score(record.move, deal) for deal in some)
                gains[index] = gain * count / len(some)
                self.costs[group, index] += self.walk.work - before
        starting_hand = _HAND_NUMBERS.get(hand.deal.classes[hero], 0)
        self.rows[group].append([share, starting_hand, *gains, *values])
        return known

    def _look(self, hand: HandInPlay) -> tuple[list[Move | None], list[float]]:
        node, program = hand.node, self._program
        table_keys, card_keys = self._keys[node.betting.street]
        if node in self._at_node and not card_keys:
            return self._at_node[node]
        self.walk.work += _MEASURING_WORK
        setup, start = self._plan.setup, hand.seats[node.actor].start
        state, pins = setup.apply(hand.state), program.pins(setup.given)
        frame = Frame(program, start, hand.turns[node.actor], state, pins, deciding=False)
        if node not in self._at_node:
            self._at_node[node] = moves_at(frame), [frame[key] for key in table_keys]
        moves, of_table = self._at_node[node]
        return moves, of_table + [frame[key] for key in card_keys]
