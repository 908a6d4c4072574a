"""What a replay shows, as data for the terminal, JSON and the page."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from ohscript.analysis.coverage import coverage_fields, rule_coverage
from ohscript.analysis.replay.games import GameKind
from ohscript.analysis.replay.money_report import POSITIONS, Money, money_of
from ohscript.analysis.replay.rows import ReplayedHand, ReplayOptions, Row
from ohscript.analysis.replay.tally import (
    CARDS_UNKNOWN,
    FILTERED_OUT,
    NO_DATE,
    NO_HERO,
    NOT_DEALT_IN,
    ReplayTally,
    TurnOutcome,
    ranked,
)
from ohscript.errors import Diagnostic
from ohscript.game.moves import STREET_NAMES, Action
from ohscript.json_value import json_value
from ohscript.runtime.rules import RuleCount
from ohscript.runtime.strategy import Strategy
from ohscript.symbols.statistics.style import Chances, style_rates

LIKELY_NAMES = 6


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


class Comparison(NamedTuple):
    """The player's turns beside the formula's."""

    total: Agreement
    by_street: list[Agreement]
    by_position: list[Agreement]
    actions: Mapping[str, Mapping[str, int]]  # turns by what was played, then by the decision
    style: list[StyleRow]

    def fields(self) -> dict[str, Any]:
        tables = json_value(self)
        total = tables.pop("total")
        return {**{key: total[key] for key in total if key != "name"}, **tables}


class GameReport(NamedTuple):
    kind: GameKind
    hands: int  # in which a replayed player is dealt in
    comparison: Comparison
    money: Money

    @property
    def summary(self) -> str:
        total, won = self.comparison.total, self.money.winnings
        parts = [f"{self.hands:,} hand{'s' * (self.hands != 1)}"]
        if total.decisions:
            parts.append(f"{total.agreed / total.decisions:.1%} agreement")
        if won:
            interval = " +/- ?" if won.ci95 is None else f" +/- {won.ci95:,.1f}"
            parts.append(f"{won.bb_per_100:+,.1f}{interval} bb/100")
        return ", ".join(parts)

    def fields(self) -> dict[str, Any]:
        parts = self.comparison.fields() | json_value(self.money)
        return {**self.kind.fields(), "hands": self.hands, **parts}


class Report(NamedTuple):
    strategy: str
    hands: int
    hands_decided: int
    comparison: Comparison  # over all games
    games: list[GameReport]  # the most played first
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
    could_show: int  # how many hands those were picked from

    @property
    def total(self) -> Agreement:
        return self.comparison.total

    def fields(self) -> dict[str, Any]:
        """As JSON has it."""
        return {
            "strategy": self.strategy,
            "hands": self.hands,
            "hands_decided": self.hands_decided,
            **self.comparison.fields(),
            "failed": self.failed,
            **self.counts,
            "games": [game.fields() for game in self.games],
            "disagreements": [row.fields() for row in self.disagreements],
            "unanswered": [row.fields() for row in self.unanswered],
            "coverage": list(map(coverage_fields, self.coverage)),
            "skipped": [line._asdict() for line in self.skipped],
            "failures": [{"message": text, "first": at} for text, at in self.failures.items()],
            "warnings": list(map(str, self.warnings)),
            "notes": self.notes,
        }


def make_report(
    strategy: Strategy, options: ReplayOptions, tally: ReplayTally, duplicates: int
) -> Report:
    counts = {"duplicates": duplicates} | {
        reason.replace(" ", "_"): tally.passed_over[reason]
        for reason in (CARDS_UNKNOWN, NO_HERO, NOT_DEALT_IN, FILTERED_OUT, NO_DATE)
    }
    accounts, everybody = tally.accounts.games, options.heroes.everybody
    games = [
        GameReport(
            game,
            accounts[game].hands,
            _compare(tally, game),
            money_of(game, accounts[game], everybody=everybody),
        )
        for game in sorted(accounts, key=lambda game: -accounts[game].hands)
    ]
    return Report(
        strategy=strategy.name,
        hands=tally.hands,
        hands_decided=tally.hands_decided,
        comparison=_compare(tally),
        games=games,
        disagreements=list(tally.disagreements),
        unanswered=list(tally.unanswered),
        coverage=rule_coverage(strategy.program, tally.turns.firings),
        skipped=[Skipped(kind, tally.skips[kind], at) for kind, at in tally.first_skips.items()],
        failed=tally.turns.failed,
        failures=tally.turns.failures,
        warnings=list(tally.turns.warnings),
        notes=_notes(tally, duplicates),
        counts=counts,
        shown=list(ranked([tally.shown, *tally.shown_by_rule.values()])),
        could_show=tally.hands_searched,
    )


def _compare(tally: ReplayTally, game: GameKind | None = None) -> Comparison:
    outcomes = {TurnOutcome(*key): n for key, n in tally.outcomes.items() if game in (None, key[0])}
    played, decided = Counter[Chances](), Counter[Chances]()
    for (kind, players, strategys), hands in tally.styles.items():
        if game in (None, kind):
            played[players] += hands
            decided[strategys] += hands
    player, strategy = style_rates(played), style_rates(decided)
    return Comparison(
        total=_agreement("all", outcomes),
        by_street=_grouped(outcomes, STREET_NAMES.values(), lambda outcome: outcome.street),
        by_position=_grouped(outcomes, POSITIONS, lambda outcome: outcome.position),
        actions=_actions(outcomes),
        style=[StyleRow(name, *player[name], *strategy[name]) for name in player],
    )


def likeliest_names(tally: ReplayTally, most: int = LIKELY_NAMES) -> list[tuple[str, int, int]]:
    """With their hands and how many show their cards. A history's owner is in most of them."""
    found = [(name, hands, tally.names_with_cards[name]) for name, hands in tally.names.items()]
    return sorted(found, key=lambda entry: (-entry[1], -entry[2], entry[0]))[:most]


def _agreement(name: str, outcomes: Mapping[TurnOutcome, int]) -> Agreement:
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
    outcomes: Mapping[TurnOutcome, int], names: Iterable[str], name_of: Callable[[TurnOutcome], str]
) -> list[Agreement]:
    groups = (
        _agreement(name, {key: count for key, count in outcomes.items() if name_of(key) == name})
        for name in names
    )
    return [group for group in groups if group.decisions]


def _actions(outcomes: Mapping[TurnOutcome, int]) -> dict[str, dict[str, int]]:
    table = {played.value: {decided.value: 0 for decided in Action} for played in Action}
    for outcome, count in outcomes.items():
        if outcome.decided:
            table[outcome.played][outcome.decided] += count
    return table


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
        (passed[FILTERED_OUT], "hand", "left out by the filters"),
        (passed[NO_DATE], "hand", "left out for want of a date"),
        (duplicates, "hand", "seen before, and counted once"),
    )
    return [f"{count:,} {noun}{'s' * (count > 1)} {why}" for count, noun, why in notes if count]
