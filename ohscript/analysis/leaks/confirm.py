"""Measures each suspect's very text, loaded into the formula, on deals that the search never saw.

All suspects share the hands. Where one's version first acts differently, both versions are played
out, and the difference is its gain.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

from ohscript.analysis import patching
from ohscript.analysis.estimate import Estimate
from ohscript.analysis.leaks.groups import Group, plays_by_action_functions
from ohscript.analysis.match.plan import Plan
from ohscript.analysis.match.tables import BlockOrder
from ohscript.analysis.walk import Walk
from ohscript.language.edits import Edit
from ohscript.play.hand_in_play import HandInPlay
from ohscript.play.records import TurnRecord
from ohscript.runtime.program import Program
from ohscript.runtime.rules import RAN_OFF_THE_END
from ohscript.runtime.strategy import Strategy
from ohscript.symbols.depends import CHANCE

# The share of reported leaks that may gain nothing, and the chance of any in a faultless formula.
FALSE_ALARMS = 0.01
_SETTLED = 4.5  # standard errors, at which a suspect leaves the work to the doubtful ones
_NORMAL = NormalDist()


class Version(NamedTuple):
    """The formula with one suspect's rule."""

    edits: tuple[Edit, ...]
    group: Group
    futures: int  # how many sets of cards a fork is played out over


@lru_cache(maxsize=64)
def _loaded(strategy: Strategy, edits: tuple[Edit, ...]) -> Program:
    """Edits are far less to send to a worker than each version's text."""
    return patching.patched(strategy, edits).program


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
        strategy = plan.entrants[0].plays
        assert isinstance(strategy, Strategy)
        self._program = strategy.program
        self._versions = [(_loaded(strategy, v.edits), v.group, v.futures) for v in versions]
        self._by_actions = plays_by_action_functions(self._program)
        self._draws = bool(self._program.depends & CHANCE)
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
        endings, score = dict(record.decision.turn.trail), self.walk.score
        for index, (program, group, futures) in enumerate(self._versions):
            if group.street != street or index in parted or not self._reaches(group, endings):
                continue
            changed = self.walk.played_by(hand, program)
            answer, evidence = self.walk.ask(changed), self.evidence[index]
            if answer.error is not None:
                self.evidence[index] = evidence._replace(failed=True)
            elif answer.move != record.move:
                parted |= {index}
                deals = self.walk.futures(hand, futures)
                for deal in deals:
                    gain = score(changed, deal, answer) - score(hand, deal, record)
                    self.gains[index] += share * gain / len(deals)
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
            return function not in self._program.definitions
        # The new rule repeats the old one's condition, so only a draw can make it fire without it.
        is_past = ending == RAN_OFF_THE_END or RAN_OFF_THE_END != index < ending
        return ending == index or (is_past and self._draws)


def confirmed(evidence: Sequence[Evidence]) -> list[int]:
    """Those whose gain is clear though many were tried (Benjamini and Hochberg), largest first."""
    passed = sorted(range(len(evidence)), key=lambda index: -evidence[index].clearness)
    while passed:
        luck = _NORMAL.cdf(-evidence[passed[-1]].clearness)
        if luck <= FALSE_ALARMS * len(passed) / len(evidence):
            break
        passed.pop()
    return sorted(passed, key=lambda index: -evidence[index].gains.mean)


def in_doubt(evidence: Sequence[Evidence], most: int) -> list[int]:
    """Those that more hands should go to: not yet settled, and with the most to gain."""

    def hope(index: int) -> float:
        return evidence[index].gains.mean + evidence[index].width / 2

    unsettled = [
        n for n, each in enumerate(evidence) if not each.failed and each.clearness < _SETTLED
    ]
    return sorted(sorted((n for n in unsettled if hope(n) > 0), key=hope, reverse=True)[:most])
