"""What a replay shows, as data for the terminal, JSON and the page."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from ohscript.analysis.coverage import coverage_fields, rule_coverage
from ohscript.analysis.replay.rows import ReplayedHand, Row
from ohscript.analysis.replay.tally import (
    CARDS_UNKNOWN,
    NO_HERO,
    NOT_DEALT_IN,
    Outcome,
    ReplayTally,
)
from ohscript.errors import Diagnostic
from ohscript.game.moves import STREET_NAMES, Action
from ohscript.game.positions import position_names
from ohscript.game.table import MAX_CHAIRS
from ohscript.runtime.rules import RuleCount
from ohscript.runtime.strategy import Strategy
from ohscript.symbols.statistics.style import style_rates

LIKELY_NAMES = 6

_SMALL, _BIG, *_OTHERS = position_names(MAX_CHAIRS)
_POSITIONS = (*_OTHERS[:-4], f"UTG+{len(_OTHERS) - 4}", *_OTHERS[-4:], _SMALL, _BIG)


class Agreement(NamedTuple):
    name: str  # a street or a position
    decisions: int
    agreed: int
    no_rule: int
    after_disagreement: int
    agreed_after_disagreement: int


class StyleRow(NamedTuple):
    """How many chances at a statistic each side had, and how many it took."""

    name: str
    player_took: int
    player_chances: int
    strategy_took: int
    strategy_chances: int


class Skipped(NamedTuple):
    reason: str
    hands: int
    first: str  # its file and line, and what is wrong


class Report(NamedTuple):
    strategy: str
    hands: int
    hands_decided: int
    total: Agreement
    by_street: list[Agreement]
    by_position: list[Agreement]
    actions: Mapping[str, Mapping[str, int]]  # turns by what was played, then by the decision
    style: list[StyleRow]
    disagreements: list[Row]  # largest pot first, as are the next
    unanswered: list[Row]
    coverage: list[RuleCount]
    skipped: list[Skipped]
    failed: int
    failures: Mapping[str, str]  # each message, and the first hand that gave it
    warnings: list[Diagnostic]
    notes: list[str]  # what else was passed over, in words
    counts: Mapping[str, int]  # the same in figures
    shown: list[ReplayedHand]  # for the viewer

    def fields(self) -> dict[str, Any]:
        """As JSON has it."""
        return {
            "strategy": self.strategy,
            "hands": self.hands,
            "hands_decided": self.hands_decided,
            **{key: value for key, value in self.total._asdict().items() if key != "name"},
            "failed": self.failed,
            **self.counts,
            "by_street": [line._asdict() for line in self.by_street],
            "by_position": [line._asdict() for line in self.by_position],
            "actions": self.actions,
            "style": [line._asdict() for line in self.style],
            "disagreements": [row.fields() for row in self.disagreements],
            "unanswered": [row.fields() for row in self.unanswered],
            "coverage": list(map(coverage_fields, self.coverage)),
            "skipped": [line._asdict() for line in self.skipped],
            "failures": [{"message": text, "first": at} for text, at in self.failures.items()],
            "warnings": list(map(str, self.warnings)),
            "notes": self.notes,
        }


def make_report(strategy: Strategy, tally: ReplayTally, duplicates: int) -> Report:
    outcomes = Counter({Outcome(*key): count for key, count in tally.outcomes.items()})
    counts = {"duplicates": duplicates} | {
        reason.replace(" ", "_"): tally.passed_over[reason]
        for reason in (CARDS_UNKNOWN, NO_HERO, NOT_DEALT_IN)
    }
    return Report(
        strategy=strategy.name,
        hands=tally.hands,
        hands_decided=tally.hands_decided,
        total=_agreement("all", outcomes),
        by_street=_grouped(outcomes, STREET_NAMES.values(), lambda outcome: outcome.street),
        by_position=_grouped(outcomes, _POSITIONS, lambda outcome: outcome.position),
        actions=_actions(outcomes),
        style=_styles(tally),
        disagreements=list(tally.disagreements),
        unanswered=list(tally.unanswered),
        coverage=rule_coverage(strategy.program, tally.turns.firings),
        skipped=[Skipped(kind, tally.skips[kind], at) for kind, at in tally.first_skips.items()],
        failed=tally.turns.failed,
        failures=tally.turns.failures,
        warnings=list(tally.turns.warnings),
        notes=_notes(tally, duplicates),
        counts=counts,
        shown=list(tally.shown),
    )


def likeliest_names(tally: ReplayTally) -> list[tuple[str, int, int]]:
    """With their hands and how many show their cards. A history's owner is in most of them."""
    found = [(name, hands, tally.names_with_cards[name]) for name, hands in tally.names.items()]
    return sorted(found, key=lambda entry: (-entry[1], -entry[2], entry[0]))[:LIKELY_NAMES]


def _agreement(name: str, outcomes: Mapping[Outcome, int]) -> Agreement:
    decisions = agreed = no_rule = after = agreed_after = 0
    for outcome, count in outcomes.items():
        agrees = outcome.played == outcome.decided
        decisions += count
        agreed += count * agrees
        no_rule += count * (not outcome.by_rule)
        after += count * outcome.after_disagreement
        agreed_after += count * (agrees and outcome.after_disagreement)
    return Agreement(name, decisions, agreed, no_rule, after, agreed_after)


def _grouped(
    outcomes: Mapping[Outcome, int], names: Iterable[str], name_of: Callable[[Outcome], str]
) -> list[Agreement]:
    groups = (
        _agreement(name, {key: count for key, count in outcomes.items() if name_of(key) == name})
        for name in names
    )
    return [group for group in groups if group.decisions]


def _actions(outcomes: Mapping[Outcome, int]) -> dict[str, dict[str, int]]:
    table = {played.value: {decided.value: 0 for decided in Action} for played in Action}
    for outcome, count in outcomes.items():
        if outcome.decided:
            table[outcome.played][outcome.decided] += count
    return table


def _styles(tally: ReplayTally) -> list[StyleRow]:
    player, strategy = style_rates(tally.player_style), style_rates(tally.strategy_style)
    return [StyleRow(name, *player[name], *strategy[name]) for name in player]


def _notes(tally: ReplayTally, duplicates: int) -> list[str]:
    names = ", ".join(name for name, _, _ in likeliest_names(tally)[:3])
    passed = tally.passed_over
    notes = (
        (
            passed[CARDS_UNKNOWN],
            "turn",
            "not decided: the history does not show the player's cards",
        ),
        (passed[NO_HERO], "hand", f"without a hero: name one with --hero (likeliest: {names})"),
        (passed[NOT_DEALT_IN], "hand", "without the player"),
        (duplicates, "hand", "seen before, and counted once"),
    )
    return [f"{count:,} {noun}{'s' * (count > 1)} {why}" for count, noun, why in notes if count]
