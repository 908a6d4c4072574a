"""Keeps the plainest spot for each answer to a question, once its text has confirmed it."""

from collections.abc import Iterator
from typing import NamedTuple

from ohscript.analysis.find.question import Question
from ohscript.analysis.find.result import FoundSpot
from ohscript.analysis.find.sketch import Sketch
from ohscript.analysis.find.tables import TablePicker
from ohscript.analysis.find.trial import Bench, Trial
from ohscript.game.moves import FOLD, RAISE
from ohscript.runtime.rules import Firing, Rule

# The rule that was asked for; where any will do, the one that decided and its street.
Answer = Firing | tuple[Rule | None, int]

_ODDNESS_OF_A_PIN, _ODDNESS_OF_ANOTHER_GAME, _ODDNESS_OF_ANOTHER_LINE = 30, 20, 15


class Find(NamedTuple):
    oddness: float  # larger for a spot that is harder to read, or less likely to come up
    sketch: Sketch
    spot: FoundSpot


class Finds(dict[Answer, Find]):
    def __init__(self, question: Question, bench: Bench, tables: TablePicker) -> None:
        self._question, self._bench, self._tables = question, bench, tables
        self._rules = {goal.firing: goal.rule for goal in question.goals}

    def offer(self, trial: Trial) -> None:
        sketch, of_the_spot, confirmed = trial.played.sketch, None, None
        for answer, rule in self._answers(trial):
            oddness = of_the_spot = of_the_spot or self._oddness(trial)
            if rule and rule not in trial.decision.rules:
                # It shows best where it decides, or at least makes its function true.
                oddness += 2 if trial.frame.get(rule.function) else 4
            if answer not in self or oddness < self[answer].oddness:
                spot, answers = confirmed = confirmed or self._confirmed(trial)
                if spot and answer in answers:
                    self[answer] = Find(oddness, sketch, spot._replace(rule=rule))

    def is_contrived(self, find: Find) -> bool:
        """Whether it rests on a pin, another game, or moves that the formula would not make."""
        return bool(find.spot.given) or not find.spot.own_line or self._is_other_game(find.sketch)

    def _answers(self, trial: Trial) -> Iterator[tuple[Answer, Rule | None]]:
        question, gauge = self._question, trial.gauge
        if question.is_for_every_rule:
            yield from ((each, self._rules[each]) for each in gauge.fired if each in self._rules)
        elif question.is_played_in(trial.decision):
            firing, needs, rule = question.goals[0]
            if firing is None:
                if not gauge.gap(question.where_needs, 0).distance:
                    yield (trial.decision.rule, trial.frame.street), trial.decision.rule
            elif firing in gauge.fired and not gauge.gap(needs, 0).distance:
                yield firing, rule

    def _confirmed(self, trial: Trial) -> tuple[FoundSpot | None, set[Answer]]:
        """The spot as its text decides, and the answers that it then gives."""
        played, sketch, targets = trial.played, trial.played.sketch, trial.frame.targets
        # `pt_vpip_raischair` says more to a player than the `pt_vpip3` that it came to.
        given = {key: value for key, value in sketch.pins.items() if key not in targets.values()}
        given |= {name: sketch.pins[key] for name, key in targets.items() if key in sketch.pins}
        again = self._bench.from_text(played, given)
        if again is None:
            return None, set()
        own = played if sketch.own_line else self._bench.play(sketch._replace(own_line=True))
        is_own = own is not None and own.state == played.state
        spot = FoundSpot(str(played.state), again.decision, None, given, is_own)
        return spot, {answer for answer, _ in self._answers(again)}

    def _is_other_game(self, sketch: Sketch) -> bool:
        return sketch.seating != self._tables.in_own_game(sketch.seating)

    def _oddness(self, trial: Trial) -> float:
        sketch, state, turns = trial.played
        seating, usual = sketch.seating, self._tables.usual(sketch.seating)
        has_acted = any(turn.seat == sketch.stop.seat for turn in turns)
        others = (sketch.plan.get(turn) for turn in turns if turn.seat != sketch.stop.seat)
        sizes = [intent.pots for intent in others if intent and intent.action is RAISE]
        return (
            sum(_ODDNESS_OF_A_PIN + len(f"{value:g}".strip("0.")) for value in sketch.pins.values())
            + _ODDNESS_OF_ANOTHER_GAME * self._is_other_game(sketch)
            + _ODDNESS_OF_ANOTHER_LINE * (has_acted and not sketch.own_line)
            + sum(mine != plain for mine, plain in zip(seating, usual, strict=True))
            + len(seating.stacks) + len(seating.flags) + len(seating.away) + bool(seating.depth % 5)
            + 2 * bool(trial.decision.adjustments)
            + 0.3 * sum(move.kind is not FOLD for move in state.betting.log)
            + sum(0.5 if 0.25 <= pots <= 1.1 else 1.5 for pots in sizes)
        )  # fmt: skip
