"""Plays many versions of a formula, which differ only in their constants, on the same cards.

They go through a hand as one for as long as they act alike, and only a decision that read a varied
constant is made more than once. Where some part from the first version, each way is played out over
several sets of cards, as in a comparison.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from ohscript.analysis import patching
from ohscript.analysis.match.edit_reach import edited_streets
from ohscript.analysis.match.forks import ROLLOUTS
from ohscript.analysis.match.plan import Plan
from ohscript.analysis.match.tables import BlockOrder
from ohscript.analysis.tune.constants import Constant, Values, edits_for
from ohscript.analysis.tune.scores import Errors, Scores
from ohscript.analysis.walk import Walk
from ohscript.game.moves import PREFLOP
from ohscript.game.table import NO_CHAIR
from ohscript.play.hand_in_play import HandInPlay
from ohscript.play.records import TurnRecord
from ohscript.play.tree import BettingTree
from ohscript.runtime.program import Program
from ohscript.runtime.strategy import Strategy

_VERSION_WORK = 8  # to ask one, beyond its decision


@dataclass
class VersionTrial:
    """The first version plays the hands, and the others' gains are over it."""

    plan: Plan
    constants: Sequence[Constant]
    versions: Sequence[Values]

    @cached_property
    def strategies(self) -> list[Strategy]:
        """Each worker loads its own."""
        return [self._loaded(values) for values in self.versions]

    @cached_property
    def first_plan(self) -> Plan:
        """With the first version as hero, and a tree that no earlier trial's versions fill."""
        hero, *opponents = self.plan.entrants
        entrants = (hero._replace(plays=self.strategies[0]), *opponents)
        return replace(self.plan, entrants=entrants, tree=BettingTree())

    @cached_property
    def last_street(self) -> int:
        # No two versions can differ on a street unless these two do.
        low = self._loaded(tuple(constant.low for constant in self.constants))
        high = self._loaded(tuple(constant.high for constant in self.constants))
        return max(edited_streets(low, high, self.plan.setup), default=PREFLOP)

    def _loaded(self, values: Values) -> Strategy:
        original = self.plan.entrants[0].plays
        assert isinstance(original, Strategy)
        edits = edits_for(original.program, self.constants, values)
        return patching.patched(original, edits) if edits else original


class TrialBlock(NamedTuple):
    hands: int
    work: int
    failures: dict[str, str]
    scores: Scores


class _Way(NamedTuple):
    record: TurnRecord
    versions: list[int]  # that take it


def trial_block(trial: VersionTrial, order: BlockOrder) -> TrialBlock:
    play = _JointPlay(trial)
    gains = []
    for _ in play.walk.deals(order, play.visit, list(range(len(trial.versions)))):
        gains.append(play.gains)
        play.gains = [0.0] * len(trial.versions)
    old = tuple(constant.old for constant in trial.constants)
    scores = Scores.of(trial.plan, trial.versions, old, np.array(gains), play.errors)
    return TrialBlock(scores.hands, play.walk.work, play.walk.failures, scores)


class _JointPlay:
    def __init__(self, trial: VersionTrial) -> None:
        self._versions = trial.versions
        self._names = [constant.name for constant in trial.constants]
        self._programs: list[Program] = [strategy.program for strategy in trial.strategies]
        self._with_same_values = cache(self._find_same_values)
        self.walk = Walk(trial.first_plan, trial.last_street)
        self.gains = [0.0] * len(trial.versions)  # in this deal, in big blinds
        self.errors: Errors = {}

    def visit(
        self, hand: HandInPlay, record: TurnRecord, share: float, together: list[int]
    ) -> list[int]:
        """`together` are the versions that have played this hand as the first one has."""
        own, *others = self._ways(hand, together, record)
        if others:
            futures = self.walk.futures(hand, ROLLOUTS[hand.node.betting.street])
            for deal in futures:
                scores = {0: self.walk.score(hand, deal, record)}
                for way in others:
                    self._play_out(hand.fork(deal), hand.node.actor, way, scores)
                for version, score in scores.items():
                    self.gains[version] += share * (score - scores[0]) / len(futures)
        return own.versions

    def _play_out(self, hand: HandInPlay, hero: int, way: _Way, scores: dict[int, float]) -> None:
        hand.take(way.record)
        while hand.node.actor != NO_CHAIR and hand.node.betting.playing >> hero & 1:
            if hand.node.actor != hero:
                hand.take(self.walk.ask(hand))
                continue
            way, *others = self._ways(hand, way.versions)
            for other in others:
                self._play_out(hand.fork(), hero, other, scores)
            hand.take(way.record)
        scores |= dict.fromkeys(way.versions, self.walk.winnings(hand))

    def _ways(
        self, hand: HandInPlay, versions: list[int], record: TurnRecord | None = None
    ) -> list[_Way]:
        """What the versions do at hero's turn. `record` is the first one's, if that is known."""
        ways: list[_Way] = []
        outcomes: list[object] = []
        while versions:
            first = versions[0]
            self.walk.work += _VERSION_WORK
            record = record or self.walk.ask(self.walk.played_by(hand, self._programs[first]))
            same = self._with_same_values(first, self._constants_read(record))
            alike = [version for version in versions if version in same]
            if record.error is not None:
                failed = [(self._versions[version], str(record.error)) for version in alike]
                self.errors = dict.fromkeys(failed, str(hand.state)) | self.errors
            if (outcome := _outcome(record)) in outcomes:
                ways[outcomes.index(outcome)].versions.extend(alike)
            else:
                ways.append(_Way(record, alike))
                outcomes.append(outcome)
            versions, record = [version for version in versions if version not in same], None
        return ways

    def _constants_read(self, record: TurnRecord) -> tuple[int, ...]:
        if record.decision is None:
            return tuple(range(len(self._names)))
        ran = dict(record.decision.turn.trail)
        return tuple([index for index, name in enumerate(self._names) if name in ran])

    def _find_same_values(self, version: int, constants: tuple[int, ...]) -> set[int]:
        """The versions that agree with one in those constants."""
        own, numbered = self._versions[version], enumerate(self._versions)
        return {other for other, values in numbered if all(values[c] == own[c] for c in constants)}


def _outcome(record: TurnRecord) -> object:
    """All that a turn leaves to the rest of the hand."""
    turn = record.decision and record.decision.turn
    return record.move, turn and (turn.variables, turn.memory, turn.values)
