"""What a search found, and what it did not."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from ohscript.analysis.find.needs import Need, Uncalled, Unmet, need_text
from ohscript.analysis.find.question import Goal, Question
from ohscript.runtime.decision import DEFAULT_BOT, Decision
from ohscript.runtime.rules import Rule
from ohscript.runtime.wording import listed, short_action, short_place

_MOST_NEEDS_NAMED = 6


class FoundSpot(NamedTuple):
    spot: str
    decision: Decision  # that of a new session, given the spot's text
    rule: Rule | None  # the one asked for; where any would do, the one that decided
    given: Mapping[str, float]  # the pins that the spot needs, for what its text cannot say
    own_line: bool  # whether hero's earlier moves are the ones that the formula makes

    @property
    def place(self) -> str:
        is_left_open = self.rule is None and self.decision.default_bot
        return DEFAULT_BOT if is_left_open else short_place(self.rule)

    def to_dict(self) -> dict[str, object]:
        decision, decider = self.decision, self.decision.rule
        return {
            "spot": self.spot,
            "action": decision.action,
            "amount": None if decision.amount is None else float(decision.amount),
            "rule": self.rule and self.rule._asdict(),
            "all_in": decision.all_in,
            "decided_by": decider and decider._asdict(),
            "default_bot": decision.default_bot and decision.default_bot.to_dict(),
            "given": dict(self.given),
            "own_line": self.own_line,
        }

    def __repr__(self) -> str:
        return f"<{self.spot} => {short_action(self.decision)}, {self.place}>"


class Miss(NamedTuple):
    rule: Rule | None  # None if any would have done
    reason: str
    is_dead: bool = False  # whether the formula's text alone shows that it cannot fire
    nearest: str | None = None  # the spot that came closest


@dataclass(frozen=True, slots=True)
class FindResult:
    spots: tuple[FoundSpot, ...]
    missed: tuple[Miss, ...]
    tries: int  # how many spots were decided
    tables: str  # the table words that the search started from
    failures: tuple[str, ...]  # the errors of the formula that kept spots from being decided

    def rows(self) -> list[dict[str, object]]:
        return [spot.to_dict() for spot in self.spots]

    def __bool__(self) -> bool:
        return bool(self.spots)

    def __repr__(self) -> str:
        first = f", such as {self.spots[0]!r}" if self.spots else ""
        counts = f"{len(self.spots)} found{first}; {len(self.missed)} missed"
        return f"<FindResult: {counts}; {self.tries:,} tries>"


def why_missed(question: Question, goal: Goal, unmet: Counter[Unmet]) -> str:
    """`unmet` counts the tries aimed at the goal, by the needs that they lacked."""
    if not unmet:
        return "the search ended before it was aimed at this"
    opening = f"in {unmet.total():,} tries aimed at it,"
    if () in unmet and question.action:
        return f"{opening} the conditions held {unmet[()]:,} times, but never with that action"
    if () in unmet:
        uncalled = goal.firing[0] if goal.firing else "the formula"
        return f"{opening} its terms held only where the decision did not run {uncalled}"
    text = cache(partial(need_text, question.program))
    # A term to blame says more than a function that was not called, so those come first.
    for parts in (_conditions, iter):
        lacking = [dict.fromkeys(map(text, parts(needs))) for needs in unmet]
        if never := [term for term in lacking[0] if all(term in terms for terms in lacking)]:
            return f"{opening} {_some_of(never)} never held"
    # A few terms, of which every try lacked at least one.
    clashing = []
    while lacking:
        clashing.append(Counter(term for terms in lacking for term in terms).most_common(1)[0][0])
        lacking = [terms for terms in lacking if clashing[-1] not in terms]
    return f"{opening} {_some_of(clashing)} never held together"


def _conditions(unmet: Unmet) -> Iterator[Need]:
    for need in unmet:
        yield from _conditions(need.nearest) if isinstance(need, Uncalled) else (need,)


def _some_of(terms: list[str]) -> str:
    more = len(terms) - _MOST_NEEDS_NAMED
    return listed([*terms[:_MOST_NEEDS_NAMED], f"{more} more"] if more > 0 else terms)
