"""From the search's trials to suspects: within a group, the turns at which an alternative gains.

Conditions are added one at a time. A set of turns scores its gain less some standard errors, more
of them for each condition, since each is another chance to fit luck. The scores only choose what
to confirm, and are never reported.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ohscript.analysis.leaks.alternatives import ALTERNATIVES, unseen_pot
from ohscript.analysis.leaks.conditions import STRENGTH, Condition, measures, vocabulary
from ohscript.analysis.leaks.groups import Group
from ohscript.analysis.leaks.hand_lists import Mask, Numbers, gaining_hands, rough_lists
from ohscript.analysis.leaks.survey import GAINS, HAND, MEASURES, SHARE, Focus, SurveyBlock, Turns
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
    rivals: frozenset[int]  # alternatives that may prove as good there


def futures_for(street: int, frequency: float) -> int:
    """How many deals to play a fork out over: more for a rare spot, and with more cards to come."""
    common = 0.2 if street == PREFLOP else 0.03
    return max(1, min(8, round((common / frequency) ** 0.5)))


class Trials:
    """All that the search has seen."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.turns = defaultdict[Group, list[Turns]](list)
        self._broad_hands = 0
        self._focused_hands = Counter[tuple[Group, int]]()  # by alternative

    def add(self, block: SurveyBlock, focus: dict[Group, Focus] | None) -> None:
        for group, turns in block.turns.items():
            self.turns[group].append(turns)
        self._broad_hands += block.hands if focus is None else 0
        for group, (alternatives, _) in (focus or {}).items():
            self._focused_hands.update({(group, index): block.hands for index in alternatives})

    def suspects(self, caution: float, most: int) -> list[Suspect]:
        """`caution` is in standard errors. Each rule's best comes before any rule's second."""
        found: list[Suspect] = []
        for group, parts in self.turns.items():
            indexes = range(len(ALTERNATIVES))
            hands = [self._broad_hands + self._focused_hands[group, index] for index in indexes]
            parts[:] = [np.concatenate(parts)]
            found += _GroupSearch(self._plan, group, parts[0], hands, caution).suspects()
        found.sort(key=lambda suspect: -suspect.score)
        bests = {suspect.group.firings: suspect for suspect in reversed(found)}.values()
        return sorted(found, key=lambda suspect: suspect not in bests)[:most]

    def focus_on(self, suspects: list[Suspect]) -> dict[Group, Focus]:
        tried = defaultdict[Group, set[int]](set)
        for suspect in suspects:
            tried[suspect.group] |= {suspect.alternative, *suspect.rivals}
        focus = {}
        for group, alternatives in tried.items():
            turns = sum(float(part[:, SHARE].sum()) for part in self.turns[group])
            futures = futures_for(group.street, turns / self._broad_hands)
            focus[group] = Focus(frozenset(alternatives), futures)
        return focus


def _all_of(holds: Mask, rows: Iterable[int]) -> Mask:
    return np.asarray(holds[list(rows)].all(0))


class _GroupSearch:
    def __init__(
        self, plan: Plan, group: Group, turns: Turns, hands: list[int], caution: float
    ) -> None:
        """`hands` is by alternative: in how many it was tried."""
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

    def _best(self, alternative: int) -> tuple[Suspect, Mask] | None:
        is_tried = ~np.isnan(self._gains[alternative])
        gains = np.nan_to_num(self._gains[alternative]) * self._shares
        if np.count_nonzero(gains > 0) < _LEAST_TURNS:
            return None
        unseen = unseen_pot(self._plan, alternative)
        chosen = self._search(gains, is_tried, unseen)
        if chosen is None:
            return None
        rows = [row for row in chosen if row < len(self._conditions)]
        if self._would_fold_the_nuts(alternative, rows):
            rows.append(self._weak_hands(rows, gains))
        mask, hands = _all_of(self._holds, rows), tuple[str, ...]()
        if self._has_list:
            mask, hands = self._with_list(mask, _all_of(self._holds, chosen), gains, is_tried)
        fresh, dealt = mask & ~self._taken, self._dealt[alternative]
        total, squares = gains[fresh].sum(), (gains[fresh] ** 2).sum()
        score = float(self._score(total, squares, len(chosen), unseen)) / dealt
        if score <= 0 or total < _LEAST_GAIN * dealt:
            return None
        means = np.nansum(self._gains[:, fresh] * self._shares[fresh], 1) / self._dealt
        is_close = means > max(0, total - 1.5 * squares**0.5) / dealt
        conditions = tuple(self._conditions[row] for row in sorted(rows))
        frequency = float(self._shares[fresh & is_tried].sum()) / dealt
        rivals = frozenset(np.flatnonzero(is_close).tolist())
        return Suspect(self._group, alternative, conditions, hands, score, frequency, rivals), mask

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
