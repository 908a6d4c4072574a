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
from ohscript.analysis.leaks.groups import Group, is_by_action_functions, is_expression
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
_SETTLED = 4  # standard errors, at which a suspect leaves the work to the doubtful ones
_NEEDED = 3  # standard errors: about what it takes to be confirmed among forty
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
    work: int = 0  # that went into this suspect alone

    def merged(self, later: "Evidence") -> "Evidence":
        example = min(self, later, key=lambda each: (not each.spot, len(each.spot)))
        gains, hands = self.gains.merged(later.gains), self.hands + later.hands
        failed, work = self.failed or later.failed, self.work + later.work
        return Evidence(self.largest, gains, hands, example.spot, example.was, failed, work)

    @property
    def width(self) -> float:
        return self.gains.half_width(self.largest) or math.inf

    @property
    def error(self) -> float:
        return self.width / _NORMAL.inv_cdf(0.975)

    @property
    def clearness(self) -> float:
        """The gain in standard errors."""
        return 0 if self.failed else self.gains.mean / self.error

    def promise(self, more_hands: float) -> float:
        """What it may gain, times the chance that so many more hands will confirm it."""
        final_error = self.error * (self.gains.n / (self.gains.n + more_hands)) ** 0.5
        chance = _NORMAL.cdf((self.gains.mean - _NEEDED * final_error) / self.error)
        return chance * (self.gains.mean + self.error)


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
        each._replace(gains=gains, work=work)
        for each, gains, work in zip(judge.evidence, sums, judge.work, strict=True)
    ]
    hands = len(order.deals) * plan.rotations
    return ConfirmedBlock(hands, judge.walk.work, judge.walk.failures, evidence)


class _Judge:
    def __init__(self, plan: Plan, versions: Sequence[Version]) -> None:
        strategy = plan.entrants[0].plays
        assert isinstance(strategy, Strategy)
        self._program = strategy.program
        self._versions = [(_loaded(strategy, v.edits), v.group, v.futures) for v in versions]
        # An expression's new arm may stand before alternatives that leave no telling trail.
        self._always_asked = {
            group
            for _, group, _ in versions
            if is_by_action_functions(self._program, group.firings)
            or (is_expression(self._program, group.firings[0][0]) and group.firings[0][1] == 0)
        }
        self._draws = bool(self._program.depends & CHANCE)
        self.walk = Walk(plan, max(version.group.street for version in versions))
        self.gains = [0.0] * len(versions)  # in this deal
        self.evidence = [Evidence()] * len(versions)
        self.work = [0] * len(versions)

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
            changed, work = self.walk.played_by(hand, program), self.walk.work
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
            self.work[index] += self.walk.work - work
        return parted

    def _reaches(self, group: Group, endings: dict[str, int]) -> bool:
        """Whether the turn came to the place of the group's new rule."""
        if group in self._always_asked:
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


def in_doubt(evidence: Sequence[Evidence], dealing: float, work_left: float) -> list[int]:
    """The suspects that more hands should go to. `dealing` is the work of a hand without any.

    A rare spot costs next to nothing to keep, so the choice is by promise for the work. Each one
    kept leaves fewer hands for all, and as many are kept as promise most together.
    """
    unsettled = [
        n for n, each in enumerate(evidence) if not each.failed and each.clearness < _SETTLED
    ]
    if any(evidence[n].gains.groups < 2 for n in unsettled):
        return unsettled
    costs = {n: 1 + evidence[n].work / evidence[n].gains.n for n in unsettled}
    hopeful = [n for n in unsettled if evidence[n].clearness > -1]
    hopeful.sort(key=lambda n: -evidence[n].promise(work_left / dealing / 2) / costs[n])

    def promise(kept: list[int]) -> float:
        hands = work_left / (dealing + sum(costs[n] for n in kept))
        dropped = [n for n in hopeful if n not in kept]
        return sum(evidence[n].promise(hands) for n in kept) + sum(
            max(0, evidence[n].gains.mean) for n in dropped if evidence[n].clearness > _NEEDED
        )

    choices = (hopeful[:count] for count in range(1, len(hopeful) + 1))
    return sorted(max(choices, key=promise, default=[]))
