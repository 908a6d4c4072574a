"""The tuned constants, as data and in words."""

from collections.abc import Iterator
from typing import NamedTuple

from ohscript.analysis.improvement import Improvement
from ohscript.analysis.match import summary
from ohscript.analysis.match.plan import Plan
from ohscript.analysis.tune.constants import Values, Vary, edits_for, read_constants, written
from ohscript.analysis.tune.scores import Gain, Scores
from ohscript.analysis.tune.search import as_good_as_the_best, line_of, with_value
from ohscript.language.edits import Edit
from ohscript.runtime.wording import listed

# In intervals. Of the many pairs of values on a flat curve, one often differs by a single interval.
_STEEP = 1.6


class CurvePoint(NamedTuple):
    value: float
    gain: float  # over the old value, in bb/100
    ci95: float
    failure: str | None  # why a decision failed with this value


class TunedConstant(NamedTuple):
    """`gain` is that of `new` over `old` in bb/100, with the others at their new values."""

    name: str
    old: float
    new: float
    gain: float
    ci95: float
    flat: bool  # no value is clearly better than another
    plateau: tuple[float, float] | None  # the values that are not clearly worse than the best
    advice: str
    curve: tuple[CurvePoint, ...]


class TuneResult(Improvement):
    """All figures are from deals that played no part in choosing the values."""

    def __init__(self, plan: Plan, vary: Vary) -> None:
        super().__init__(plan, "tune")
        self.varied = read_constants(self.strategy.program, vary, plan.setup.given)
        self._old = tuple(constant.old for constant in self.varied)
        self._scores: Scores | None = None

    def update(self, scores: Scores) -> None:
        """From the lines through the values that the search chose."""
        if scores.deals > 1:
            self._scores, self.confirmed_on = scores, scores.hands

    @property
    def gain(self) -> float:
        """Of all new values together, in bb/100."""
        return self._total.mean if self.has_changes else 0.0

    @property
    def ci95(self) -> float:
        return self._total.ci95 if self.has_changes else 0.0

    @property
    def has_changes(self) -> bool:
        scores = self._scores
        return bool(scores and self._chosen not in scores.failed and self._total.is_above_zero())

    @property
    def constants(self) -> list[TunedConstant]:
        """In the order named. Empty until values have been tried on fresh deals."""
        scores = self._scores
        return [self._constant(scores, n) for n in range(len(self.varied))] if scores else []

    def rows(self) -> list[dict[str, object]]:
        return [
            constant._asdict()
            | {"plateau": constant.plateau and list(constant.plateau)}
            | {"curve": [point._asdict() for point in constant.curve]}
            | {"total_gain": self.gain, "total_ci95": self.ci95}
            for constant in self.constants
        ]

    def edits(self) -> list[Edit]:
        values = self._chosen if self.has_changes else self._old
        return edits_for(self.strategy.program, self.varied, values)

    def notes(self) -> Iterator[str]:
        yield f"Searched {self.searched:,} hands of {summary.table_words(self.plan)}."
        if self._scores:
            yield (
                f"The curves were then measured on {self.confirmed_on:,} fresh hands. Gains are "
                "over the old value, in bb/100 over all hands, with 95% intervals."
            )
        if len(self.varied) > 1 and self._chosen != self._old:
            yield f"Each curve holds the other constants at {self._chosen_words()}."
        if self.plan.adapts:
            yield "In the curves, nobody's memory of earlier hands follows the change of a value."
        yield "Gains are against these opponents: a value that beats them may lose to others."

    def verdict(self) -> str:
        if self._scores is None:
            return "No value has been measured yet."
        gain = f"{self._total.mean:+.2f} ± {self._total.ci95:.2f} bb/100"
        if self.has_changes:
            return f"{self._chosen_words()}: {gain}."
        kept = f"Keep the value{'s' * (len(self.varied) > 1)} in {self.plan.entrants[0].name}"
        if self._chosen == self._old:
            return f"{kept}: the search found none that is clearly better."
        if failure := self._scores.failed.get(self._chosen):
            return f"{kept}: with {self._chosen_words()} a decision fails: {failure}."
        return f"{kept}: {self._chosen_words()} looked better, but made {gain} on fresh deals."

    @property
    def _chosen(self) -> Values:
        return self._scores.versions[0] if self._scores else self._old

    @property
    def _total(self) -> Gain:
        return self._scores.gain(self._chosen, self._old) if self._scores else Gain()

    def _chosen_words(self) -> str:
        pairs = zip(self.varied, self._chosen, strict=True)
        return listed([f"{c.name} = {written(value)}" for c, value in pairs if value != c.old])

    def _constant(self, scores: Scores, index: int) -> TunedConstant:
        constant, line = self.varied[index], line_of(scores.versions, self._chosen, index)
        old = with_value(self._chosen, index, constant.old)
        new, sound = self._chosen if self.has_changes else old, scores.ranked(line)
        pairs = [scores.gain(one, other) for one in sound for other in sound]
        is_flat = bool(sound) and not any(pair.is_above_zero(_STEEP) for pair in pairs)
        close = [
            each[index]
            for each in (sorted(sound) if is_flat else as_good_as_the_best(scores, line))
        ]
        if not sound:
            advice = "A decision fails with every value."
        elif all(scores.are_alike(each, old) for each in line):
            advice = "The curve is flat: no value changed the result of any hand."
        elif is_flat:
            most = max(pair.mean + pair.ci95 for pair in pairs)
            advice = f"The curve is flat: no value gains clearly, or more than {most:.2f} bb/100."
        elif len(close) == 1:
            advice = f"The best value is {written(close[0])}."
        else:
            advice = f"Values from {written(close[0])} to {written(close[-1])} do about as well."
        is_at_end = sound and sound[0] in (line[0], line[-1])
        if is_at_end and not is_flat and not scores.are_alike(sound[0], sound[:2][-1]):
            advice += " The curve is highest at its end, so try a wider range."
        return TunedConstant(
            constant.name,
            float(constant.old),
            float(new[index]),
            *scores.gain(new, old),
            is_flat,
            (float(close[0]), float(close[-1])) if close else None,
            advice,
            tuple(
                CurvePoint(float(each[index]), *scores.gain(each, old), scores.failed.get(each))
                for each in line
            ),
        )
