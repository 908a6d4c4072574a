"""Chooses the values to try, and the best of them, from one round of play to the next.

A round moves one constant at a time away from the best values so far: over its whole range, and
more finely where the last round could not tell its values apart. If several constants gain, a short
round then tries their changes together, since each may have made up for the same fault.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from ohscript.analysis.tune.constants import Constant, Values, written
from ohscript.analysis.tune.peak import fitted_peak
from ohscript.analysis.tune.scores import Scores


def with_value(values: Values, index: int, value: Decimal) -> Values:
    return (*values[:index], value, *values[index + 1 :])


def line_of(versions: Iterable[Values], through: Values, index: int) -> list[Values]:
    """The versions that differ from `through` in that constant alone, in its order."""
    return sorted(each for each in versions if each == with_value(through, index, each[index]))


def as_good_as_the_best(scores: Scores, line: list[Values], intervals: float = 1) -> list[Values]:
    """The unbroken run of the line, around its best, that is not clearly worse."""
    sound = scores.ranked(line)
    if not sound:
        return []
    close = {each for each in sound if not scores.gain(sound[0], each).is_above_zero(intervals)}
    first = last = line.index(sound[0])
    while first > 0 and line[first - 1] in close:
        first -= 1
    while last + 1 < len(line) and line[last + 1] in close:
        last += 1
    return line[first : last + 1]


class ValueSearch:
    def __init__(self, constants: Sequence[Constant]) -> None:
        self._constants = constants
        self.old = self.best = tuple(constant.old for constant in constants)
        self._windows = [(constant.low, constant.high) for constant in constants]

    def lines(self, *, is_shown: bool = False) -> list[Values]:
        """The best so far comes first. A curve that `is_shown` has every value of the wide grid."""
        versions = [self.best, self.old]
        for index, constant in enumerate(self._constants):
            wide = constant.grid(constant.low, constant.high)
            values = [*wide[:: 1 if is_shown else 2], *constant.grid(*self._windows[index])]
            values += [constant.low, constant.high, constant.old]
            versions += [with_value(self.best, index, value) for value in values]
        return versions

    def moves(self, scores: Scores) -> list[Values]:
        """From a round of `lines`. The first makes every change, and any others are its rivals."""
        picks = [self._pick(scores, index) for index in range(len(self._constants))]
        changed = [index for index, pick in enumerate(picks) if pick != self.best]
        changed.sort(key=lambda index: -self._most_gained(scores, index))
        moves, values = [], self.best
        for index in changed:
            values = with_value(values, index, picks[index][index])
            moves.append(values)
        if len(moves) > 1:
            moves += [self._towards(values, Decimal(share)) for share in ("0.5", "1.5")]
        return list(dict.fromkeys([values, *moves]))

    def choose(self, moves: list[Values], scores: Scores) -> None:
        """From a round of `moves`. All changes are made, unless a rival is clearly better."""
        ranked, every_change = scores.ranked(moves), moves[0]
        if every_change in ranked and not scores.gain(ranked[0], every_change).is_above_zero(0.5):
            self.best = every_change
        elif ranked:
            self.best = ranked[0]

    def _most_gained(self, scores: Scores, index: int) -> float:
        line = scores.ranked(line_of(scores.versions, self.best, index))
        return max((scores.gain(each, self.best).mean for each in line), default=0)

    def _pick(self, scores: Scores, index: int) -> Values:
        constant, whole = self._constants[index], line_of(scores.versions, self.best, index)
        line = [each for each in whole if constant.low <= each[index] <= constant.high]
        old = with_value(self.best, index, constant.old)
        if not (close := as_good_as_the_best(scores, line)):
            return old
        before, after = max(0, line.index(close[0]) - 1), line.index(close[-1]) + 1
        self._windows[index] = line[before][index], line[min(after, len(line) - 1)][index]
        # The top of a noisy curve is partly luck. The middle of its plateau is a better guess.
        top = as_good_as_the_best(scores, line, 0.3)
        middle = (top[0][index] + top[-1][index]) / 2
        nearest = min(top, key=lambda each: abs(each[index] - middle))
        pick = min(
            (each for each in top if scores.are_alike(each, nearest)),
            key=lambda each: (len(written(each[index])), abs(each[index] - middle)),
        )
        if not scores.gain(pick, old).is_above_zero():
            return old
        return self._fitted(scores, line, index) or pick

    def _fitted(self, scores: Scores, line: list[Values], index: int) -> Values | None:
        """The roundest value at the top of a smooth curve, if the curve is no lower there."""
        constant, close = self._constants[index], as_good_as_the_best(scores, line)
        peak = fitted_peak(scores, as_good_as_the_best(scores, line, 2.5), index)
        if peak is None or not close[0][index] < peak.value < close[-1][index]:
            return None
        for stride in (10 * constant.step, 5 * constant.step, constant.step):
            steps = round((Decimal(peak.value) - constant.origin) / stride)
            value = constant.origin + steps * stride
            if abs(float(value) - peak.value) <= peak.error / 2:
                break
        is_inside = close[0][index] <= value <= close[-1][index]
        return with_value(self.best, index, value) if is_inside else None

    def _towards(self, target: Values, share: Decimal) -> Values:
        values = []
        for constant, start, end in zip(self._constants, self.best, target, strict=True):
            steps = round((start + share * (end - start) - constant.origin) / constant.step)
            value = min(constant.high, max(constant.low, constant.origin + steps * constant.step))
            values.append(end if end in (start, constant.old) else value)
        return tuple(values)
