"""All that the search has seen, and where it should look next.

Most alternatives soon prove bad, and some soon prove good. The work goes to the rest: those that
may gain much, but are still too noisy to tell. Noise falls fastest for the work if each is tried in
proportion to its scatter, over the root of its cost (Neyman's allocation).
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from ohscript.analysis.leaks.alternatives import ALTERNATIVES
from ohscript.analysis.leaks.groups import Group
from ohscript.analysis.leaks.hand_lists import Numbers
from ohscript.analysis.leaks.survey import ONCE_EACH, Rates, SurveyBlock, Turns
from ohscript.analysis.leaks.suspects import GroupSearch, Suspect
from ohscript.analysis.match.plan import Plan
from ohscript.game.moves import PREFLOP, RIVER

_LARGE_GAIN = 0.03  # big blinds a hand
_CLEAR = 4  # standard errors
# The work of the forks, for each unit that goes into dealing the hands and playing up to them.
_FORK_WORK = 1.5
_LEAST_RATE, _MOST_RATE = 0.12, 6
_FEW_TURNS = 150  # so few that nothing can be ruled out, and cheap to try in full


def futures_for(suspect: Suspect) -> int:
    """How many deals to play a fork out over: more for a rare spot, and with more cards to come."""
    common = 0.6 if suspect.group.street == PREFLOP else 0.03
    return max(1, min(8, round((common / suspect.frequency) ** 0.5)))


class Trials:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.turns = defaultdict[Group, list[Turns]](list)
        self._costs = Counter[tuple[Group, int]]()
        self._work = 0
        self._rounds: list[tuple[Mapping[Group, Rates], int]] = []  # with the hands of each

    def add(self, block: SurveyBlock, rates: Mapping[Group, Rates]) -> None:
        for group, turns in block.turns.items():
            self.turns[group].append(turns)
        self._costs.update(block.costs)
        self._work += block.work
        is_same_round = self._rounds and self._rounds[-1][0] is rates
        self._rounds.append((rates, block.hands + (self._rounds.pop()[1] if is_same_round else 0)))

    def suspects(self, caution: float, most: int) -> list[Suspect]:
        """`caution` is in standard errors. Each rule's best comes before any rule's second."""
        found = [suspect for _, search in self._searches(caution) for suspect in search.suspects()]
        found.sort(key=lambda suspect: -suspect.score)
        bests = {suspect.group.firings: suspect for suspect in reversed(found)}.values()
        return sorted(found, key=lambda suspect: suspect not in bests)[:most]

    def rates(self) -> dict[Group, Rates]:
        """For the next round."""
        wishes, fork_work = dict[Group, list[float]](), 0.0
        for group, search in self._searches(caution=0):
            wishes[group] = []
            for alternative, hands in enumerate(self._hands(group)):
                gain, error = search.promise(alternative)
                cost = self._costs[group, alternative] / hands
                interest = min(1, max(0, gain + error) / _LARGE_GAIN)
                interest /= max(1, gain / (_CLEAR * error)) ** 2 if error else 1
                wish = interest * error * (hands / cost) ** 0.5 if cost else 0
                wishes[group].append(wish)
                fork_work += wish * cost
        hands = sum(hands for _, hands in self._rounds)
        scale = fork_work and _FORK_WORK * (self._work - self._costs.total()) / hands / fork_work
        return {group: self._rates(group, scale * np.array(own)) for group, own in wishes.items()}

    def _rates(self, group: Group, wishes: Numbers) -> Rates:
        least = 1 if len(self.turns[group][0]) < _FEW_TURNS else _LEAST_RATE
        rates = wishes.clip(least, 1 if group.street == RIVER else _MOST_RATE).round(2)
        # A fold needs no playing out, so it comes free with the formula's own play.
        rates[0] = rates.max() if group.faces_bet else rates[0]
        return list(rates.tolist())

    def _hands(self, group: Group) -> list[float]:
        return [
            sum(rates.get(group, ONCE_EACH)[alternative] * hands for rates, hands in self._rounds)
            for alternative in range(len(ALTERNATIVES))
        ]

    def _searches(self, caution: float) -> Iterator[tuple[Group, GroupSearch]]:
        for group, parts in self.turns.items():
            parts[:] = [np.concatenate(parts)]
            seen = sum(min(1, max(rates.get(group, ONCE_EACH))) * n for rates, n in self._rounds)
            yield group, GroupSearch(self._plan, group, parts[0], self._hands(group), seen, caution)
