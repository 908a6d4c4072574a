"""Measures each suspect's very text, loaded into the formula, on deals that the search never saw.

All suspects share the hands. Where one's version first acts differently, both versions are played
out, and the difference is its gain.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

from ohscript.analysis.estimate import Estimate
from ohscript.analysis.leaks.groups import Group, plays_by_action_functions
from ohscript.analysis.match.plan import Plan
from ohscript.analysis.match.tables import BlockOrder
from ohscript.analysis.walk import Walk
from ohscript.play.hand_in_play import HandInPlay
from ohscript.play.records import TurnRecord
from ohscript.runtime.rules import RAN_OFF_THE_END
from ohscript.runtime.strategy import Strategy

# The chance that a run reports any leak that gains nothing.
FALSE_ALARMS = 0.02
_NORMAL = NormalDist()


class Version(NamedTuple):
    """The formula with one suspect's rule."""

    strategy: Strategy
    group: Group
    futures: int


class Evidence(NamedTuple):
    largest: float = 0  # in big blinds: the size of a pot that may not have come up yet
    gains: Estimate = Estimate()  # in big blinds, over deals
    hands: float = 0  # in which it acts differently
    spot: str = ""
    was: str = ""  # what the formula does in that spot
    failed: bool = False

    def merged(self, later: "Evidence") -> "Evidence":
        example = min(self, later, key=lambda each: (not each.spot, len(each.spot)))
        gains, hands = self.gains.merged(later.gains), self.hands + later.hands
        failed = self.failed or later.failed
        return Evidence(self.largest, gains, hands, example.spot, example.was, failed)

    @property
    def width(self) -> float:
        return self.gains.half_width(self.largest) or math.inf

    @property
    def clearness(self) -> float:
        """The gain in standard errors."""
        return 0 if self.failed else self.gains.mean / self.width * _NORMAL.inv_cdf(0.975)


class Confirmation(NamedTuple):
    plan: Plan
    versions: Sequence[Version]


class ConfirmedBlock(NamedTuple):
    hands: int
    work: int
    failures: dict[str, str]
    evidence: list[Evidence]  # by version


def confirm_block(confirmation: Confirmation, order: BlockOrder) -> ConfirmedBlock:
    plan, versions = confirmation
    judge = _Judge(plan, versions)
    sums = [Estimate()] * len(versions)
    for _ in judge.walk.deals(order, judge.visit, frozenset[int]()):
        sums = [
            each.plus(gain, plan.rotations) for each, gain in zip(sums, judge.gains, strict=True)
        ]
        judge.gains = [0.0] * len(versions)
    evidence = [
        each._replace(gains=gains) for each, gains in zip(judge.evidence, sums, strict=True)
    ]
    hands = len(order.deals) * plan.rotations
    return ConfirmedBlock(hands, judge.walk.work, judge.walk.failures, evidence)


class _Judge:
    def __init__(self, plan: Plan, versions: Sequence[Version]) -> None:
        self._versions, self._program = versions, plan.entrants[0].program
        assert self._program is not None
        self._by_actions = plays_by_action_functions(self._program)
        self.walk = Walk(plan, max(version.group.street for version in versions))
        self.gains = [0.0] * len(versions)  # in this deal
        self.evidence = [Evidence()] * len(versions)

    def visit(
        self, hand: HandInPlay, record: TurnRecord, share: float, parted: frozenset[int]
    ) -> frozenset[int]:
        """`parted` are the versions that have left this hand at an earlier turn."""
        if record.decision is None or record.decision.program is not self._program:
            return parted
        street = hand.node.betting.street
        endings = dict(record.decision.turn.trail)
        for index, (strategy, group, futures) in enumerate(self._versions):
            if group.street != street or index in parted or not self._reaches(group, endings):
                continue
            changed = self.walk.played_by(hand, strategy.program)
            answer, evidence = self.walk.ask(changed), self.evidence[index]
            if answer.error is not None:
                self.evidence[index] = evidence._replace(failed=True)
            elif answer.move != record.move:
                parted |= {index}
                deals = self.walk.futures(hand, futures)
                gain = self.walk.score(changed, deals, answer) - self.walk.score(
                    hand, deals, record
                )
                self.gains[index] += share * gain
                if not evidence.spot:
                    evidence = evidence._replace(spot=str(hand.state), was=record.move_text)
                self.evidence[index] = evidence._replace(hands=evidence.hands + share)
        return parted

    def _reaches(self, group: Group, endings: dict[str, int]) -> bool:
        """Whether the turn came to the place of the group's new rule."""
        if self._by_actions:
            return True
        ((function, index),) = group.firings
        if (ending := endings.get(function)) is None:
            return self._program is not None and function not in self._program.definitions
        return ending == RAN_OFF_THE_END or RAN_OFF_THE_END != index <= ending


def confirmed(evidence: Sequence[Evidence]) -> list[int]:
    """Those whose gain is clear though many were tried, by Holm's method. The largest first."""
    passed: list[int] = []
    for index in sorted(range(len(evidence)), key=lambda index: -evidence[index].clearness):
        if _NORMAL.cdf(-evidence[index].clearness) > FALSE_ALARMS / (len(evidence) - len(passed)):
            break
        passed.append(index)
    return sorted(passed, key=lambda index: -evidence[index].gains.mean)
