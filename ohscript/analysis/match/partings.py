"""Where two versions of a formula first act differently in a hand, and what that gains."""

from collections import defaultdict
from typing import NamedTuple

from ohscript.analysis.diff.blame import blamer_of
from ohscript.analysis.estimate import Estimate
from ohscript.analysis.match.plan import Plan
from ohscript.play.hand_in_play import HandInPlay
from ohscript.play.records import TurnRecord
from ohscript.runtime.rules import Rule
from ohscript.runtime.strategy import Strategy


class Cause(NamedTuple):
    street: str
    rule: Rule | None  # the rule responsible, as `diff` names it
    opponent: str = ""  # who parted, if it was an opponent that had adapted to the edit


class PartingTally(NamedTuple):
    hands: int = 0  # as they were dealt; those that went on over other cards do not count
    gains: Estimate = Estimate()  # only of the deals that had such a parting
    spot: str = ""
    old: str = ""  # what each version does in that spot
    new: str = ""


class Partings:
    def __init__(self) -> None:
        self.differing = 0  # hands in which the versions acted differently
        self.by_cause: dict[Cause, PartingTally] = {}
        self._gains = defaultdict[Cause, float](float)  # in the current deal

    def note(
        self,
        plan: Plan,
        hand: HandInPlay,
        old: TurnRecord,
        new: TurnRecord,
        is_hero: bool,
        is_as_dealt: bool,
    ) -> Cause:
        """`hand` stands at the turn. It is not as dealt once it goes on over other cards."""
        rule, versions = None, [entrant.plays for entrant in plan.entrants[:2]]
        if new.decision:
            rule = new.decision.rule
            if is_hero and old.decision and all(isinstance(each, Strategy) for each in versions):
                rule = blamer_of(*versions).blame(old.decision, new.decision).rule
        opponent = "" if is_hero else hand.seats[hand.node.actor].name
        cause = Cause(new.state.street, rule, opponent)
        tally = self.by_cause.get(cause)
        if tally is None:
            tally = PartingTally(spot=str(hand.state), old=old.move_text, new=new.move_text)
        self.by_cause[cause] = tally._replace(hands=tally.hands + is_as_dealt)
        return cause

    def gain(self, cause: Cause, score: float) -> None:
        self._gains[cause] += score

    def end_deal(self, trials: int) -> float:
        """Returns the deal's gain, from all causes."""
        gains, total = self._gains, 0.0
        while gains:
            cause, gain = gains.popitem()
            tally, total = self.by_cause[cause], total + gain
            self.by_cause[cause] = tally._replace(gains=tally.gains.plus(gain, trials))
        return total

    def merge(self, later: "Partings") -> None:
        self.differing += later.differing
        for cause, more in later.by_cause.items():
            so_far = self.by_cause.get(cause) or more._replace(hands=0, gains=Estimate())
            shortest = min(so_far, more, key=lambda tally: len(tally.spot))
            gains = so_far.gains.merged(more.gains)
            self.by_cause[cause] = shortest._replace(hands=so_far.hands + more.hands, gains=gains)
