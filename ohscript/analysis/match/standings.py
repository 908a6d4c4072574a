"""A match's result so far."""

from collections import Counter
from typing import Any, NamedTuple

from ohscript.analysis.coverage import rule_coverage
from ohscript.analysis.match.partings import Partings
from ohscript.analysis.match.plan import Plan
from ohscript.analysis.match.series import Series
from ohscript.analysis.match.tables import Block, MatchCounts
from ohscript.errors import Diagnostic
from ohscript.game.positions import position_names
from ohscript.play.records import failure_warning
from ohscript.runtime.rules import Rule, RuleCount
from ohscript.symbols.statistics.style import Chances, Style, style_of

TOO_CLOSE, NO_DIFFERENCE = "too close to call", "no difference"


class PositionResult(NamedTuple):
    position: str
    hands: int
    bb_per_100: float
    style: Style


class RuleGain(NamedTuple):
    """What the new version gains where one rule makes the versions part. Gains add up."""

    rule: Rule | None
    street: str
    opponent: str  # empty unless it was an opponent who acted otherwise
    hands: int
    gain: float  # over all hands, in the unit of the difference
    ci95: float | None
    spot: str
    old: str  # what each version does in that spot
    new: str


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
    failed: int = 0  # decisions, in all its seats
    no_rule: int = 0  # turns that none of its rules answered
    differing: int | None = None  # of a difference: the hands, or tournaments, played differently
    by_rule: tuple[RuleGain, ...] = ()  # the same, the largest gain or loss first

    @property
    def score(self) -> float:
        """What `ci95` and `verdict` speak of."""
        return self.bb_per_100 if self.roi is None else self.roi

    def to_dict(self) -> dict[str, Any]:
        """As JSON has it."""
        fields = self._asdict() | self.style._asdict()
        fields["positions"] = [
            {"position": position, "hands": hands, "bb_per_100": won, **style._asdict()}
            for position, hands, won, style in self.positions
        ]
        fields["places"] = list(self.places)
        fields["by_rule"] = [
            gain._asdict() | {"rule": gain.rule and gain.rule._asdict()} for gain in self.by_rule
        ]
        unused = ["style", *("roi", "tournaments", "places") * (self.roi is None)]
        unused += ["differing", "by_rule"] * (self.differing is None)
        return {name: value for name, value in fields.items() if name not in unused}


class MatchResult:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.trials = 0  # hands, or tournaments, for each lineup
        # A comparison reports the two versions, and then their difference.
        self.series = [Series(plan) for _ in range(3 if plan.is_comparison else len(plan.entrants))]
        self._seen, self._partings = MatchCounts(), Partings()

    def add(self, block: Block) -> None:
        columns: list[Any] = list(zip(*block.scores, strict=True)) or [(), ()]
        if self.plan.is_comparison:
            columns = [*columns[:2], block.differences]
        for series, scores in zip(self.series, columns, strict=True):
            series.add(scores)
        self._seen.merge(block.counts)
        self._partings.merge(block.partings)
        self.trials = self.series[-1].trials

    @property
    def hands(self) -> int:
        """For each lineup."""
        return self._hands(0).total() if self.plan.level_hands else self.trials

    @property
    def widest_interval(self) -> float | None:
        """Of the difference in a comparison, and otherwise of any strategy."""
        if self.plan.is_comparison and self.plan.is_proved_even:
            return 0
        watched = self.series[-1:] if self.plan.is_comparison else self.series
        return max(
            (width for series in watched if (width := series.ci95) is not None), default=None
        )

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
        row = self._scored(f"{new.name} - {old.name}", self.series[2], ("better", "worse"))
        row = row._replace(differing=self._partings.differing, by_rule=self._by_rule())
        row = row._replace(hands=self.hands, failed=self.failed, no_rule=old.no_rule + new.no_rule)
        if self.plan.is_proved_even:
            row = row._replace(ci95=0.0, verdict=NO_DIFFERENCE, to_settle=None)
        return row._replace(bb_per_100=new.bb_per_100 - old.bb_per_100) if row.tournaments else row

    @property
    def lines(self) -> list[Standing]:
        """The standings, and then any difference."""
        return [*self.standings, *filter(None, [self.difference])]

    def rows(self) -> list[dict[str, Any]]:
        """As the command's JSON Lines."""
        return [line.to_dict() for line in self.lines]

    @property
    def failed(self) -> int:
        """Decisions, of all players."""
        return sum(turns.failed for turns in self._seen.turns.values())

    @property
    def failures(self) -> dict[str, int]:
        """The failed decisions of each player that has any."""
        turns = sorted(self._seen.turns.items())
        return {self.plan.entrants[index].name: own.failed for index, own in turns if own.failed}

    @property
    def warnings(self) -> list[Diagnostic]:
        found: list[Diagnostic] = []
        for _, turns in sorted(self._seen.turns.items()):
            found += [*turns.warnings, *map(failure_warning, turns.failures)]
        return list(dict.fromkeys(found))

    @property
    def coverage(self) -> dict[str, list[RuleCount]]:
        """By name, for each formula that has a standing."""
        return {
            entrant.name: rule_coverage(entrant.program, self._seen.turns[index].firings)
            for index, entrant in enumerate(self.plan.entrants[: len(self.standings)])
            if entrant.program and not entrant.is_baseline
        }

    def __repr__(self) -> str:
        from ohscript.analysis.match.summary import verdict

        return f"<MatchResult: {verdict(self)}>"

    def _repr_html_(self) -> str:
        from ohscript.analysis.match.notebook import match_html

        return match_html(self)

    def _by_rule(self) -> tuple[RuleGain, ...]:
        series, gains = self.series[2], []
        for (street, rule, opponent), tally in self._partings.by_cause.items():
            # All other deals gained nothing by this rule.
            whole = series.over_deals._replace(
                s=tally.gains.s, ns=tally.gains.ns, ss=tally.gains.ss
            )
            figures = tally.hands, series.scaled(whole.mean), series.width_of(whole)
            gains.append(RuleGain(rule, street, opponent, *figures, *tally[2:]))
        return tuple(sorted(gains, key=lambda gain: -abs(gain.gain)))

    def _scored(self, name: str, series: Series, words: tuple[str, str]) -> Standing:
        estimate, largest = series.estimate, self.plan.largest_score
        score, verdict = series.scaled(estimate.mean), TOO_CLOSE
        if estimate.is_clear(largest):
            verdict = words[score < 0]
        settle = estimate.trials_to_settle(largest)
        row = Standing(name, series.trials, score, series.ci95, verdict, settle)
        if (
            not largest
            and series.trials
            and series.ci95 is not None
            and series.ci95 + abs(score) < 1e-9
        ):
            row, score = Standing(name, series.trials, 0.0, 0.0, NO_DIFFERENCE, None), 0.0
        return row._replace(roi=score, tournaments=self.trials) if self.plan.level_hands else row

    def _standing(self, entrant: int) -> Standing:
        plan, seen = self.plan, self._seen
        row = self._scored(plan.entrants[entrant].name, self.series[entrant], ("wins", "loses"))
        # In preflop order. A shrinking tournament table only ever loses names.
        order = dict.fromkeys((*position_names(plan.seats)[2:], "BTN", "SB", "BB"))
        by_position = tuple(
            PositionResult(
                at, own.total(), 100 * seen.won[entrant, at] / own.total(), style_of(own)
            )
            for at in order
            if (own := self._hands(entrant, at))
        )
        hands, turns = self._hands(entrant), seen.turns[entrant]
        row = row._replace(style=style_of(hands), positions=by_position)
        row = row._replace(failed=turns.failed, no_rule=turns.no_rule)
        if not plan.level_hands:
            return row
        return row._replace(
            hands=hands.total(),
            bb_per_100=100 * sum(seen.won[entrant, at] for at in order) / (hands.total() or 1),
            places=tuple(seen.places[entrant, place + 1] for place in range(plan.seats)),
        )

    def _hands(self, entrant: int, position: str | None = None) -> Counter[Chances]:
        hands = Counter[Chances]()
        for (whose, where, chances), count in self._seen.hands.items():
            if whose == entrant and position in (None, where):
                hands[chances] += count
        return hands
