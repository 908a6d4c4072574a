"""One player's score, or a difference, as it builds up block by block."""

from collections.abc import Sequence

from ohscript.analysis.estimate import Estimate
from ohscript.analysis.match.plan import Plan

_CURVE_POINTS = 240
_LEAST_BLOCKS = 8


class Series:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.over_deals = self._over_blocks = Estimate()
        self._curve: list[Estimate] = []
        self._stride = 1

    def add(self, scores: Sequence[float]) -> None:
        """One for each deal of a block, summed over its rotations."""
        if not scores:
            return
        size, count, total = self._plan.rotations, len(scores), sum(scores)
        squares = sum([score * score for score in scores])
        deals = Estimate(count, count * size, total, count * size**2, size * total, squares)
        self.over_deals = self.over_deals.merged(deals)
        self._over_blocks = self._over_blocks.plus(total, count * size)
        if self._over_blocks.groups % self._stride == 0:
            self._curve.append(self.estimate)
        if len(self._curve) == _CURVE_POINTS:
            self._curve, self._stride = self._curve[1::2], 2 * self._stride

    @property
    def trials(self) -> int:
        return int(self.over_deals.n)

    @property
    def is_over_blocks(self) -> bool:
        """A player's mood can last for many deals, so blocks are safer, once there are enough."""
        plan = self._plan
        is_cash = not plan.level_hands
        return bool(plan.adapts) and is_cash and self._over_blocks.groups >= _LEAST_BLOCKS

    @property
    def estimate(self) -> Estimate:
        return self._over_blocks if self.is_over_blocks else self.over_deals

    @property
    def ci95(self) -> float | None:
        return self.width_of(self.estimate)

    def width_of(self, estimate: Estimate) -> float | None:
        width = estimate.half_width(self._plan.largest_score)
        return width and self.scaled(width)

    def scaled(self, score: float) -> float:
        """From a mean score to bb/100, or to ROI in percent."""
        return 100 * score / (1 if self._plan.level_hands else self._plan.table.big_blind)

    def curve(self) -> list[tuple[float, float, float | None]]:
        """Points of trials, big blinds or buy-ins won, and the interval's half-width."""
        points = dict.fromkeys((*self._curve, self.estimate))
        return [
            (at.n, self.scaled(at.s) / 100, (width := self.width_of(at)) and width * at.n / 100)
            for at in points
        ]
