"""Follows hero's earlier actions, to find the hands that arrive at a turn and what they do there.

A hand's weight is the chance that the formula takes each of those actions with it. Actions match
by kind. Of the sizes that the formula's range raises to, only the nearest to the line's goes on.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ohscript.analysis.chart.hands import margin
from ohscript.game.moves import PREFLOP, RAISE, STREET_NAMES, Move
from ohscript.game.spot_words import amount_text
from ohscript.game.state import GameState
from ohscript.runtime.chooser import chosen_by
from ohscript.runtime.decision import Decision
from ohscript.runtime.range_step import Holding, RangePlayer, Weights
from ohscript.runtime.rules import Rule
from ohscript.runtime.wording import ALL_IN, NOTHING, kind_of, short_action

KINDS = (ALL_IN, "raise", "call", "check", "fold", NOTHING)


class ChartAction(NamedTuple):
    kind: str  # one of KINDS
    action: str  # with a raise's size, as in spot text: `raise 3`
    label: str  # as players say it: `bet 3 (55% pot)`
    chips: int

    @property
    def place(self) -> tuple[int, int]:
        """Sorts the most aggressive first."""
        return KINDS.index(self.kind), -self.chips


class WayToPlay(NamedTuple):
    action: ChartAction
    rule: Rule | None
    chosen_by: Rule | None  # the rule that decided to bet, if `rule` only gave the size
    default_bot: bool  # it played, as no rule answered


class Arrival(NamedTuple):
    holdings: list[Holding]
    notes: tuple[str, ...] = ()  # where the line's size is none of the formula's
    missed: str = ""  # the action that no hand takes


def from_the_deal(player: RangePlayer) -> Arrival:
    return Arrival([Holding(np.ones(len(player.holes)))])


def follow(
    player: RangePlayer,
    arrival: Arrival,
    turns: Iterable[GameState],
    state: GameState,
    counted: Weights,
) -> Arrival:
    """Goes on through some of `state`'s earlier turns, while any of the `counted` hands is left."""
    holdings, notes, missed = arrival
    if missed:
        return arrival
    for turn in turns:
        move = state.betting.log[len(turn.betting.log)]
        taken = [way for way in player.decide(turn, holdings) if way.decision.action is move.kind]
        if taken and move.kind is RAISE:
            gap = min(abs(way.decision.chips - move.total) for way in taken)
            taken = [way for way in taken if abs(way.decision.chips - move.total) == gap]
            if gap:
                sizes = " and ".join(sorted({short_action(way.decision) for way in taken}))
                notes += (f"For {_words(turn, move)}, the formula's nearest size is {sizes}.",)
        holdings = player.merged(taken)
        if not any(counted @ holding.weights for holding in holdings):
            return Arrival([], notes, _words(turn, move))
    return Arrival(holdings, notes)


def none_arrives(missed: str) -> str:
    return f"No hand gets here: none plays {missed}. So this shows all hands."


def _words(turn: GameState, move: Move) -> str:
    action = str(move.kind)
    if move.kind is RAISE:
        action = f"{'raise' if move.faced else 'bet'} {amount_text(move.total, turn.table)}"
    when = "before the flop" if move.street == PREFLOP else f"on the {STREET_NAMES[move.street]}"
    return f"`{turn.position} {action}` {when}"


def ways_to_play(
    player: RangePlayer, holdings: Iterable[Holding], state: GameState, counted: Weights
) -> tuple[dict[WayToPlay, Weights], NDArray[np.bool_]]:
    """The combos of each hand that go each way; and the hands where a random draw has a say."""
    ways: dict[WayToPlay, Weights] = {}
    is_drawn = np.zeros(len(counted), bool)
    holdings = [each._replace(weights=each.weights * (counted > 0)) for each in holdings]
    for decision, (chances, *_), is_by_chance in player.decide(state, holdings):
        by = decision.rule, chosen_by(decision), decision.default_bot is not None
        way = WayToPlay(chart_action(decision), *by)
        ways[way] = ways.get(way, 0) + chances * counted
        is_drawn |= (chances > 0) & (is_by_chance | (chances < 1))
    return ways, is_drawn


def widest_margin(combos: Iterable[tuple[ChartAction, float]], sample: Weights) -> float:
    """The largest 95% interval among the shares of each size and of each kind of action."""
    totals: Counter[ChartAction | str] = Counter()
    for action, count in combos:
        totals.update({action: count, action.kind: count})
    return max(margin(count / float(sample.sum()), sample) for count in totals.values())


def left_to_default_bot(ways: Mapping[WayToPlay, Weights]) -> float:
    return sum(float(combos.sum()) for way, combos in ways.items() if way.default_bot)


def chart_action(decision: Decision) -> ChartAction:
    kind, action = str(kind_of(decision)), short_action(decision)
    betting, label = decision.state.betting, action
    if kind == RAISE and betting.largest_bet:
        label = action.replace(" ", " to ")
    elif kind == RAISE:
        label = f"{action.replace('raise', 'bet')} ({decision.chips / betting.pot:.0%} pot)"
    return ChartAction(kind, action, label, decision.chips)
