"""From the search's trials to suspects: within a group, the turns at which an alternative gains.

Conditions are added one at a time. A set of turns scores its gain less some standard errors, more
of them for each condition, since each is another chance to fit luck. The scores only choose what
to confirm, and are never reported.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ohscript.analysis.leaks.alternatives import ALTERNATIVES, unseen_pot
from ohscript.analysis.leaks.conditions import (
    ROOM_TO_RAISE,
    STRENGTH,
    Condition,
    measures,
    vocabulary,
)
from ohscript.analysis.leaks.groups import Group
from ohscript.analysis.leaks.hand_lists import Mask, Numbers, gaining_hands, rough_lists
from ohscript.analysis.leaks.survey import GAINS, HAND, MEASURES, SHARE, Turns
from ohscript.analysis.match.plan import Plan
from ohscript.game.moves import PREFLOP
from ohscript.game.table import Variant
from ohscript.ranges.starting_hands import HANDS

_MOST_CONDITIONS, _BEAM, _MOST_A_GROUP = 4, 3, 5
_ERRORS_A_CONDITION = 0.3
_KEPT_A_CONDITION = 0.96  # of the score, so that the shorter of two like rules wins
_LEAST_TURNS = 4
_LEAST_GAIN = 0.001  # big blinds a hand
_MOST_OVERLAP = 0.15
# Formulas count numbers this close as equal.
_SLACK = 1e-6


class Suspect(NamedTuple):
    group: Group
    alternative: int
    conditions: tuple[Condition, ...]
    hands: tuple[str, ...]  # a list of starting hands, or none for any
    score: float  # in big blinds a hand
    frequency: float  # turns a hand


def _all_of(holds: Mask, rows: Iterable[int]) -> Mask:
    return np.asarray(holds[list(rows)].all(0))


class GroupSearch:
    def __init__(
        self,
        plan: Plan,
        group: Group,
        turns: Turns,
        hands: Sequence[float],
        seen: float,
        caution: float,
    ) -> None:
        """`hands` is by alternative: in how many it was tried, each counted as often as it was.

        `seen` is in how many any was tried.
        """
        self._seen = seen
        self._group, self._caution, self._dealt = group, caution, hands
        self._shares, self._hands = turns[:, SHARE], turns[:, HAND].astype(np.intp)
        self._gains: Numbers = turns[:, GAINS:MEASURES].T.astype(np.float64)
        self._plan = plan
        is_omaha = plan.table.variant is not Variant.HOLDEM
        table, cards = vocabulary(group.street, is_omaha)
        self._conditions = (*table, *cards)
        values = dict(zip(measures(self._conditions), turns[:, MEASURES:].T, strict=True))
        holds = [(values[c.measure] > c.level + _SLACK) == c.is_above for c in self._conditions]
        self._has_list = group.street == PREFLOP and not is_omaha
        # Rows beyond the conditions are rough lists.
        self._holds: Mask = np.array(
            [*holds, *(rough_lists()[:, self._hands] if self._has_list else ())]
        )
        # Turns that no condition tells apart are searched as one kind.
        packed = np.ascontiguousarray(np.packbits(self._holds, axis=0).T)
        keys = packed.view(f"V{packed.shape[1]}").ravel()
        _, firsts, self._kinds = np.unique(keys, return_index=True, return_inverse=True)
        self._holds_by_kind = self._holds[:, firsts]
        self._taken: Mask = np.zeros(len(turns), bool)

    def suspects(self) -> Iterator[Suspect]:
        """They overlap little, so that their gains add up."""
        for _ in range(_MOST_A_GROUP):
            tried = filter(None, map(self._best, range(len(ALTERNATIVES))))
            best = max(tried, key=lambda found: found[0].score, default=None)
            if best is None:
                return
            yield best[0]
            self._taken |= best[1]

    def promise(self, alternative: int) -> tuple[float, float]:
        """Of the turns at which it has done best: the gain and its error, in big blinds a hand."""
        is_tried, gains = self._trials(alternative)
        unseen = unseen_pot(self._plan, alternative)
        chosen = self._search(gains, is_tried, unseen) if gains.max() > 0 else None
        best, dealt = gains[_all_of(self._holds, chosen or ())], self._dealt[alternative]
        return float(best.sum() / dealt), float((best**2).sum() ** 0.5 / dealt)

    def _trials(self, alternative: int) -> tuple[Mask, Numbers]:
        """Whether each turn tried it, and what it gained."""
        gains = self._gains[alternative]
        return ~np.isnan(gains), np.nan_to_num(gains) * self._shares

    def _best(self, alternative: int) -> tuple[Suspect, Mask] | None:
        is_tried, gains = self._trials(alternative)
        if np.count_nonzero(gains > 0) < _LEAST_TURNS:
            return None
        unseen = unseen_pot(self._plan, alternative)
        chosen = self._search(gains, is_tried, unseen)
        if chosen is None:
            return None
        rows = [row for row in chosen if row < len(self._conditions)]
        if self._would_fold_the_nuts(alternative, rows):
            rows.append(self._weak_hands(rows, gains))
        if ALTERNATIVES[alternative].is_raise:
            self._keep_room_to_raise(rows, gains)
        mask, hands = _all_of(self._holds, rows), tuple[str, ...]()
        if self._has_list:
            mask, hands = self._with_list(
                mask, _all_of(self._holds, {*chosen, *rows}), gains, is_tried
            )
        fresh, dealt = mask & ~self._taken, self._dealt[alternative]
        total, squares = gains[fresh].sum(), (gains[fresh] ** 2).sum()
        score = float(self._score(total, squares, len(chosen), unseen)) / dealt
        if score <= 0 or total < _LEAST_GAIN * dealt:
            return None
        conditions = tuple(self._conditions[row] for row in sorted(rows))
        frequency = float(self._shares[fresh].sum()) / self._seen
        return Suspect(self._group, alternative, conditions, hands, score, frequency), mask

    def _keep_room_to_raise(self, rows: list[int], gains: Numbers) -> None:
        """Adds to `rows`, so that a bluff does not turn into the call of an all-in."""
        for row in map(self._conditions.index, ROOM_TO_RAISE):
            outside = _all_of(self._holds, rows) & ~self._holds[row]
            if outside.any() and gains[outside].sum() <= 0:
                rows.append(row)

    def _would_fold_the_nuts(self, alternative: int, rows: list[int]) -> bool:
        """They may be too rare in the trials to have ruled themselves out."""
        _, street, faces_bet = self._group
        is_fold = faces_bet and ALTERNATIVES[alternative].function == "f$fold"
        tests = [self._conditions[row] for row in rows]
        is_beaten = any(test.measure == STRENGTH and test.is_above for test in tests)
        return is_fold and street != PREFLOP and not is_beaten

    def _weak_hands(self, rows: list[int], gains: Numbers) -> int:
        """The test for a weak hand that keeps most of the gain, and of equals the strictest."""
        fresh = np.where(_all_of(self._holds, rows) & ~self._taken, gains, 0)
        tests = [n for n, c in enumerate(self._conditions) if c.measure == STRENGTH and c.is_above]
        return max(reversed(tests), key=lambda row: float(fresh[self._holds[row]].sum()))

    def _score(self, total: Numbers, squares: Numbers, conditions: int, unseen: float) -> Numbers:
        errors = self._caution + _ERRORS_A_CONDITION * conditions
        score = total - errors * np.sqrt(squares + unseen**2)
        return np.array(score * _KEPT_A_CONDITION**conditions)

    def _search(self, gains: Numbers, is_tried: Mask, unseen: float) -> tuple[int, ...] | None:
        """The best rows of `_holds` to require together, by a beam search."""
        fresh, holds = np.where(self._taken, 0, gains), self._holds_by_kind
        sums = (fresh, fresh**2, is_tried, self._taken & is_tried)
        terms = np.array([np.bincount(self._kinds, values) for values in sums])
        best: tuple[int, ...] | None = None
        best_score, beam = 0.0, list[tuple[int, ...]]([()])
        total, squares, count, taken = terms.sum(1)
        if taken <= _MOST_OVERLAP * count and (score := self._score(total, squares, 0, unseen)) > 0:
            best, best_score = (), float(score)
        for size in range(1, _MOST_CONDITIONS + 1):
            longer: dict[tuple[int, ...], float] = {}
            for rows in beam:
                inside = _all_of(holds, rows)
                total, squares, count, taken = np.einsum(
                    "ct,kt->kc", holds[:, inside], terms[:, inside]
                )
                scores = self._score(total, squares, size, unseen)
                scores[(count < _LEAST_TURNS) | (count == terms[2, inside].sum())] = -np.inf
                allowed = np.where(taken <= _MOST_OVERLAP * count, scores, -np.inf)
                if allowed.max() > best_score:
                    best, best_score = (*rows, int(allowed.argmax())), float(allowed.max())
                leaders = [*np.argsort(-scores, kind="stable")[:_BEAM], allowed.argmax()]
                for row in (int(row) for row in leaders if scores[row] > -np.inf):
                    longer[tuple(sorted((*rows, row)))] = float(scores[row])
            beam = sorted(longer, key=lambda rows: -longer[rows])[: _BEAM + 1]
        return best

    def _with_list(
        self, spots: Mask, rough: Mask, gains: Numbers, is_tried: Mask
    ) -> tuple[Mask, tuple[str, ...]]:
        """Replaces the rough lists by one that is chosen hand by hand."""
        fresh, hands = spots & is_tried & ~self._taken, self._hands
        if not fresh.any():
            return rough, ()
        # Only hands that come to this rule are listed.
        listed = gaining_hands(hands[fresh], gains[fresh]) & (
            np.bincount(hands, minlength=len(HANDS)) > 0
        )
        counts, taken = (
            np.bincount(hands[m], minlength=len(HANDS)) for m in (spots, spots & self._taken)
        )
        listed &= taken <= 0.5 * counts
        if listed[counts > 0].all():
            return spots, ()
        return spots & listed[hands], tuple(HANDS[number] for number in np.flatnonzero(listed))
