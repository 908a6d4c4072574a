"""A match's result so far."""

from collections import Counter
from typing import NamedTuple

from ohscript.analysis.coverage import rule_coverage
from ohscript.analysis.estimate import Estimate
from ohscript.analysis.match.plan import Plan
from ohscript.analysis.match.play import Block, MatchCounts
from ohscript.errors import Diagnostic
from ohscript.game.positions import position_names
from ohscript.play.records import failure_warning
from ohscript.runtime.rules import RuleCount
from ohscript.runtime.strategy import Strategy
from ohscript.symbols.statistics.style import Chances, Style, style_of

TOO_CLOSE = "too close to call"
_CURVE_POINTS = 240


class PositionResult(NamedTuple):
    position: str
    hands: int
    bb_per_100: float
    style: Style


class Standing(NamedTuple):
    """One strategy's result, for one seat. `ci95` is a half-width; None if there is too little."""

    name: str
    hands: int
    bb_per_100: float
    ci95: float | None  # of `bb_per_100`, or in a sit-and-go of `roi`
    verdict: str
    to_settle: int | None  # about how many hands, or tournaments, would give a verdict
    roi: float | None = None  # in percent
    tournaments: int = 0
    places: tuple[int, ...] = ()  # how often it finished first, second and so on
    style: Style = Style()
    positions: tuple[PositionResult, ...] = ()

    @property
    def score(self) -> float:
        """What `ci95` and `verdict` speak of."""
        return self.bb_per_100 if self.roi is None else self.roi


class MatchResult:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.hands = 0  # for each lineup
        self.trials = 0  # hands, or tournaments
        # A comparison reports the two versions, and then their difference.
        self._estimates = [Estimate()] * (3 if plan.is_comparison else len(plan.entrants))
        self._seen = MatchCounts()
        self._curve: list[list[Estimate]] = []
        self._blocks, self._stride = 0, 1
        # From the mean score to bb/100, or to ROI in percent.
        self._scale = 100 / (1 if plan.level_hands else plan.table.big_blind)

    @property
    def over_blocks(self) -> bool:
        """Deals are not independent for a strategy that remembers, but blocks are."""
        return bool(self.plan.remembering) and not self.plan.level_hands

    @property
    def groups(self) -> int:
        """How many independent results the intervals rest on."""
        return self._estimates[0].groups

    def add(self, block: Block) -> None:
        rows, size = block.scores, self.plan.rotations
        if self.plan.is_comparison:
            rows = [[old, new, new - old] for old, new, *_ in rows]
        if self.over_blocks:
            rows, size = [list(map(sum, zip(*rows, strict=True)))], size * len(rows)
        estimates = self._estimates
        for row in rows:
            estimates = [e.plus(score, size) for e, score in zip(estimates, row, strict=True)]
        self._seen.merge(block.counts)
        self._estimates, self.trials = estimates, int(estimates[0].n)
        self.hands += sum(n for (whose, _, _), n in block.counts.hands.items() if whose == 0)
        self._blocks += 1
        if self._blocks % self._stride == 0:
            self._curve.append(estimates)
        if len(self._curve) == _CURVE_POINTS:
            self._curve, self._stride = self._curve[1::2], 2 * self._stride

    @property
    def widest_interval(self) -> float | None:
        """Of the difference in a comparison, and otherwise of any strategy."""
        watched = self._estimates[-1:] if self.plan.is_comparison else self._estimates
        return None if self.groups < 2 else max(e.half_width(0) or 0 for e in watched) * self._scale

    @property
    def standings(self) -> list[Standing]:
        """In the order named. In a comparison: the old version and the new."""
        count = 2 if self.plan.is_comparison else len(self.plan.entrants)
        return [self._standing(entrant) for entrant in range(count)]

    @property
    def difference(self) -> Standing | None:
        """In a comparison, the new version's result less the old one's, deal by deal."""
        if not self.plan.is_comparison:
            return None
        old, new = self.standings
        row = self._scored(f"{new.name} - {old.name}", self._estimates[2], ("better", "worse"))
        return row._replace(bb_per_100=new.bb_per_100 - old.bb_per_100) if row.tournaments else row

    @property
    def rows(self) -> list[Standing]:
        return [*self.standings, *filter(None, [self.difference])]

    @property
    def warnings(self) -> list[Diagnostic]:
        found: list[Diagnostic] = []
        for turns in self._seen.turns.values():
            found += turns.warnings
            found += [failure_warning(message) for message in turns.failures]
        return list(dict.fromkeys(found))

    @property
    def coverage(self) -> dict[str, list[RuleCount]]:
        """By name, for each formula that has a standing."""
        return {
            entrant.name: rule_coverage(entrant.plays.program, self._seen.turns[index].firings)
            for index, entrant in enumerate(self.plan.entrants[: len(self.standings)])
            if isinstance(entrant.plays, Strategy) and not entrant.is_baseline
        }

    def curves(self) -> list[list[tuple[float, float, float | None]]]:
        """For each of `rows`, points of trials, big blinds or buy-ins won, and the half-width."""
        points = (
            self._curve
            if self._curve[-1:] == [self._estimates]
            else [*self._curve, self._estimates]
        )
        unit = self._scale / 100
        return [
            [(e.n, e.s * unit, e.half_width(0) and e.half_width(0) * e.n * unit) for e in row]
            for row in zip(*points, strict=True)
        ]

    def _scored(self, name: str, estimate: Estimate, words: tuple[str, str]) -> Standing:
        width, score = estimate.half_width(0)(0), estimate.mean * self._scale
        verdict = words[score < 0] if estimate.is_clear(0) else TOO_CLOSE
        if width == 0 == score:
            verdict = "no difference"
        row = Standing(
            name,
            self.hands,
            score,
            width and width * self._scale,
            verdict,
            estimate.trials_to_settle(0),
        )
        return row._replace(roi=score, tournaments=self.trials) if self.plan.level_hands else row

    def _standing(self, entrant: int) -> Standing:
        plan, seen = self.plan, self._seen
        row = self._scored(plan.entrants[entrant].name, self._estimates[entrant], ("wins", "loses"))
        # In preflop order. A shrinking tournament table only ever loses names.
        names = position_names(plan.seats)
        order = dict.fromkeys((*names[2:], "BTN", "SB", "BB"))
        played = {at: hands for at in order if (hands := self._hands(entrant, at))}
        by_position = tuple(
            PositionResult(
                at, hands.total(), 100 * seen.won[entrant, at] / hands.total(), style_of(hands)
            )
            for at, hands in played.items()
        )
        row = row._replace(style=style_of(self._hands(entrant)), positions=by_position)
        if not plan.level_hands:
            return row
        total = sum(result.hands for result in by_position)
        return row._replace(
            hands=total,
            bb_per_100=100 * sum(seen.won[entrant, position] for position in played) / (total or 1),
            places=tuple(seen.places[entrant, place + 1] for place in range(plan.seats)),
        )

    def _hands(self, entrant: int, position: str | None = None) -> Counter[Chances]:
        hands = Counter[Chances]()
        for (whose, where, chances), count in self._seen.hands.items():
            if whose == entrant and position in (None, where):
                hands[chances] += count
        return hands
