"""The search: played hands first, then a climb towards each goal that they missed.

A climb edits one thing at a time, chosen for a term that failed, and keeps the edit unless the goal
is then further off. The goals take turns, and a climb ends when it stalls. Every try counts for
every goal, so most rules are found on the way to others. Last, each spot is made plainer.

Effort is a count of tries and all choices follow from the seed, so a result can be repeated.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from ohscript.analysis.find.changes import CONTEST_SYMBOLS, GAME_SYMBOLS, Editor
from ohscript.analysis.find.distance import IMPOSSIBLE, NO_GAP, Gap, Obstacle
from ohscript.analysis.find.needs import Need
from ohscript.analysis.find.question import Goal, Question
from ohscript.analysis.find.result import FindResult, FoundSpot, Miss, why_missed
from ohscript.analysis.find.sketch import BOARD_CARDS, Sketch, dealt_sketch
from ohscript.analysis.find.tables import Tables
from ohscript.analysis.find.trial import Bench, Trial
from ohscript.cards import DECK, cards_in
from ohscript.errors import Error, LimitError, StateError
from ohscript.game.moves import FOLD, PREFLOP, RAISE
from ohscript.ranges.starting_hands import HANDS, one_combo_of
from ohscript.runtime.range_step import RangePlayer
from ohscript.runtime.rules import Firing, Rule
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy
from ohscript.runtime.wording import error_line

USUAL_TRIES, TRIES_A_RULE = 20_000, 150

_SEARCHING_SHARE = 0.75  # of the tries; the rest make the spots plainer
_DEALING_SHARE = 0.1
_LEAST_PATIENCE, _MOST_PATIENCE = 20, 120  # tries without progress, after which a climb ends
_LEAST_PROGRESS = 0.05
_STARTS = 8
_MOST_TRIES_TO_SIMPLIFY = 400
_EXAMPLES_A_RULE = 6
_SWEEP_CHANCE = 0.04
_STARTING_HANDS = [tuple(cards_in(one_combo_of(hand))) for hand in HANDS]
_UNMEASURED = Gap(float("inf"))
_CAUTION = 25  # a step back by one part in this many is taken about a third of the time
_TOO_DEEP = "a condition nests too deeply to be taken apart"


class _Find(NamedTuple):
    oddness: float
    sketch: Sketch
    spot: FoundSpot


@dataclass
class _Effort:
    """What has been tried for one goal."""

    goal: Goal
    gap: Gap = _UNMEASURED  # the smallest so far
    nearest: Sketch | None = None
    unmet: Counter[tuple[Need, ...]] = field(default_factory=Counter)  # tries, by what they lacked


class Search:
    def __init__(
        self,
        strategy: Strategy,
        setup: Setup,
        question: Question,
        tables: Sequence[str] = (),
        tries: int | None = None,
        *,
        own_line: bool = False,
    ) -> None:
        if tries is not None and tries < 1:
            raise Error("the number of tries must be above 0")
        program = self._program = strategy.program
        self._question, self._only_own_line = question, own_line
        self._efforts = [_Effort(goal) for goal in question.goals]
        self._by_firing = {effort.goal.firing: effort.goal for effort in self._efforts}
        usual = TRIES_A_RULE * len(self._efforts) * question.is_for_every_rule
        self.most_tries = tries or max(USUAL_TRIES, usual)
        self.tries = 0
        # A fold in a game that the formula was not written for is no finding, unless asked for.
        asked = program.reachable(need.terms[0].function for need in question.where_needs)
        asks_for_game = bool(asked.keys() & (GAME_SYMBOLS | CONTEST_SYMBOLS))
        self._tables = Tables(
            program, tables, any_game=asks_for_game or not question.is_for_any_rule
        )
        self._draw = Random(f"find {setup.seed}")
        self._editor = Editor(program, self._tables, self._draw)
        self._bench = Bench(strategy, setup)
        self._finds: dict[Hashable, _Find] = {}
        self._examples: dict[Firing, list[Sketch]] = {}
        self._failures: dict[str, None] = {}

    @property
    def found(self) -> int:
        return len(self._finds)

    def run(self) -> Iterator[None]:
        """Yields often. `result` may be asked for at any time."""
        searching = max(1, int(self.most_tries * _SEARCHING_SHARE))
        while self.tries < self.most_tries * _DEALING_SHARE and self._open():
            for _ in range(min(_LEAST_PATIENCE, searching - self.tries)):
                self._try(self._dealt(own_line=self._draw.random() < 0.7))
            yield
        patience = _LEAST_PATIENCE
        while self.tries < searching and (efforts := self._open()):
            for effort in efforts:
                own_line = not effort.unmet or self._draw.random() < 0.2
                yield from self._climb(effort, searching, patience, own_line=own_line)
            patience = min(2 * patience, _MOST_PATIENCE)
        keys = list(self._finds)
        for done, key in enumerate(keys):
            share = (self.most_tries - self.tries) // (len(keys) - done)
            yield from self._simplify(key, min(share, _MOST_TRIES_TO_SIMPLIFY))
            yield

    def _open(self) -> list[_Effort]:
        """Where any rule will do, a goal stays open: more ways to it are more to show."""
        if self._question.is_for_any_rule:
            return self._efforts
        return [effort for effort in self._efforts if effort.goal.firing not in self._finds]

    def _dealt(self, *, own_line: bool) -> Sketch | None:
        return dealt_sketch(self._tables.any(self._draw), self._draw, own_line=own_line)

    def _try(self, sketch: Sketch | None) -> Trial | None:
        self.tries += 1
        if sketch is None:
            return None
        try:
            trial = self._bench.trial(
                sketch._replace(own_line=sketch.own_line or self._only_own_line)
            )
            if trial is not None:
                self._keep_examples(trial)
                self._keep_finds(trial)
        except StateError:  # an edit made a table that cannot be
            return None
        except (LimitError, RecursionError) as error:
            self._failures[error_line(error) if isinstance(error, Error) else _TOO_DEEP] = None
            return None
        return trial

    def _keep_examples(self, trial: Trial) -> None:
        is_kept = self._draw.random() < 0.05
        for firing in trial.gauge.fired:
            examples = self._examples.setdefault(firing, [])
            if len(examples) < _EXAMPLES_A_RULE:
                examples.append(trial.played.sketch)
            elif is_kept:
                examples[self.tries % _EXAMPLES_A_RULE] = trial.played.sketch

    # What counts as found

    def _answers(self, trial: Trial) -> Iterator[tuple[Hashable, Rule | None]]:
        """Each answer that a trial gives, by a key under which only the plainest is kept."""
        question, gauge = self._question, trial.gauge
        if question.is_for_every_rule:
            for firing in gauge.fired:
                if goal := self._by_firing.get(firing):
                    yield firing, goal.rule
        elif question.is_played_in(trial.decision):
            goal = question.goals[0]
            if goal.firing is None and not gauge.gap(question.where_needs, 0).distance:
                yield (trial.decision.rule, trial.frame.street), trial.decision.rule
            elif goal.firing in gauge.fired and not gauge.gap(goal.needs, 0).distance:
                yield goal.firing, goal.rule

    def _keep_finds(self, trial: Trial) -> None:
        sketch, plain, confirmed = trial.played.sketch, None, None
        for key, rule in self._answers(trial):
            oddness = plain = self._oddness(trial) if plain is None else plain
            if rule and rule not in trial.decision.rules:
                oddness += 2 if trial.frame.get(rule.function) else 4
            if key not in self._finds or oddness < self._finds[key].oddness:
                spot, keys = confirmed = confirmed or self._confirmed(trial)
                if spot and key in keys:
                    self._finds[key] = _Find(oddness, sketch, spot._replace(rule=rule))

    def _confirmed(self, trial: Trial) -> tuple[FoundSpot | None, set[Hashable]]:
        """The spot as its text decides, and the keys of the answers that it then gives."""
        played, pins = trial.played, trial.played.sketch.pins
        # `pt_vpip_raischair` says more to a player than the `pt_vpip3` that it came to.
        spelled = {name: pins[key] for name, key in trial.frame.targets.items() if key in pins}
        given = {k: v for k, v in pins.items() if k not in trial.frame.targets.values()} | spelled
        again = self._bench.from_text(played, given)
        if again is None:
            return None, set()
        own = played if played.sketch.own_line else self._bench.play(_as_own(played.sketch))
        is_own = own is not None and own.state == played.state
        spot = FoundSpot(str(played.state), again.decision, None, given, is_own)
        return spot, {key for key, _ in self._answers(again)}

    def _oddness(self, trial: Trial) -> float:
        """Larger for a spot that is harder to read, or less likely to come up."""
        sketch, state, turns = trial.played
        seating, usual = sketch.seating, self._tables.usual(sketch.seating)
        oddness = 30 * len(sketch.pins) + 20 * (seating[:4] != usual[:4])
        oddness += 15 * (not sketch.own_line and any(t.seat == sketch.stop.seat for t in turns))
        oddness += (
            len(seating.stacks)
            + len(seating.flags)
            + 5 * len(seating.away)
            + bool(seating.depth % 5)
        )
        oddness += sum(mine != plain for mine, plain in zip(seating, usual, strict=True))
        oddness += 2 * bool(trial.decision.adjustments)
        moves = sum(move.kind is not FOLD for move in state.betting.log)
        intents = (sketch.plan.get(turn) for turn in turns if turn.seat != sketch.stop.seat)
        sizes = [intent.pots for intent in intents if intent and intent.action is RAISE]
        return oddness + 0.3 * moves + sum(0.5 + (not 0.25 <= pots <= 1.1) for pots in sizes)

    # Steering

    def _gap(self, trial: Trial, effort: _Effort) -> Gap:
        goal, gauge = effort.goal, trial.gauge
        try:
            gap = gauge.gap_to_call(goal.firing[0]) if goal.firing else NO_GAP
            gap = gap.plus(gauge.gap(goal.needs))
        except RecursionError:
            gap = Gap(IMPOSSIBLE)
        effort.unmet[gap.unmet] += 1
        if gap.distance < effort.gap.distance:
            effort.gap, effort.nearest = gap, trial.played.sketch
        return gap

    def _starts(self, effort: _Effort) -> list[Sketch | None]:
        """New hands, and earlier ones that fired rules near the goal's, or any rule."""
        draw, examples = self._draw, self._examples
        near = list(examples)
        if effort.goal.firing:
            function, index = effort.goal.firing
            near = [firing for firing in examples if firing[0] == function] or near
            near = sorted(near, key=lambda firing: abs(firing[1] - index))[: draw.choice((4, 99))]
        starts = [self._dealt(own_line=False) for _ in range(2)]
        if near and draw.random() < 0.8:
            starts += [draw.choice(examples[draw.choice(near)]) for _ in range(_STARTS - 2)]
        return [*starts, *([effort.nearest] if effort.nearest and draw.random() < 0.3 else [])]

    def _climb(
        self,
        effort: _Effort,
        limit: int,
        patience: int,
        *,
        own_line: bool,
        start: Sketch | None = None,
    ) -> Iterator[None]:
        draw, known = self._draw, self._finds.get(effort.goal.firing)
        if self.tries >= limit or (known and not start):
            return
        pending = [start] if start else self._starts(effort)
        best: tuple[Gap, Trial] | None = None
        until, record = min(limit, self.tries + patience), _UNMEASURED.distance
        while self.tries < until and self._finds.get(effort.goal.firing) is known:
            if pending or best is None:
                sketch = pending.pop() if pending else self._dealt(own_line=own_line)
            else:
                gap, trial = best
                is_aimed = gap.obstacles and draw.random() < 0.8
                obstacle = draw.choice(gap.obstacles) if is_aimed else None
                if draw.random() < _SWEEP_CHANCE and not start:
                    pending = self._other_hands(trial)
                sketch = self._changed(trial, obstacle)
            if tried := self._try(sketch and sketch._replace(own_line=own_line)):
                gap = self._gap(tried, effort)
                # Now and then a step back leads round an obstacle.
                if best is None or gap.distance <= best[0].distance + draw.expovariate(_CAUTION):
                    best = gap, tried
                if gap.distance < record - _LEAST_PROGRESS:
                    until, record = min(limit, self.tries + patience), gap.distance
            yield

    def _changed(self, trial: Trial, obstacle: Obstacle | None) -> Sketch:
        sketch = self._editor.change(trial.played, trial.frame, obstacle)
        # Some goals lie beyond two edits, neither of which helps alone.
        if self._draw.random() < 0.25:
            try:
                played = self._bench.play(sketch._replace(own_line=False))
            except StateError:
                return sketch
            if played is not None:
                return self._editor.change(played, trial.frame, None)
        return sketch

    def _other_hands(self, trial: Trial) -> list[Sketch | None]:
        """Before the flop in hold'em, a starting hand for each way through the rules."""
        sketch, state, _ = trial.played
        if state.betting.street != PREFLOP or trial.frame.omaha:
            return []
        player = RangePlayer(self._bench.session, state, _STARTING_HANDS, samples=1)
        try:
            branches = player.decide(state, player.all_hands(state), self._bench.given(sketch.pins))
        except LimitError:
            return []
        others: list[Sketch | None] = []
        for branch in branches:
            if any(firing not in self._examples for firing in branch.decision.turn.trail):
                hole = branch.decision.state.hole
                spare = [card for card in (*sketch.cards, *DECK) if card not in hole]
                spare = list(dict.fromkeys(spare))
                cards = (*spare[:BOARD_CARDS], *hole, *spare[BOARD_CARDS:])[: len(sketch.cards)]
                others.append(sketch._replace(cards=cards))
        return others

    def _simplify(self, key: Hashable, tries: int) -> Iterator[None]:
        until, sketch = self.tries + tries, self._finds[key].sketch
        if tries and not sketch.own_line:
            self._try(_as_own(sketch))
            if not self._finds[key].spot.own_line:
                effort = _Effort(self._goal_of(key))
                yield from self._climb(
                    effort, self.tries + tries // 2, tries, own_line=True, start=sketch
                )
        tried: list[Sketch] = []
        for _ in range(until - self.tries):
            played = self._bench.play(self._finds[key].sketch._replace(own_line=False))
            assert played is not None
            sketch = self._editor.simplify(played)
            if sketch not in tried:
                tried.append(sketch)
                self._try(sketch._replace(own_line=self._finds[key].sketch.own_line))

    def _goal_of(self, key: Hashable) -> Goal:
        if not self._question.is_for_any_rule:
            return self._by_firing[key]  # type: ignore[index]
        trail = reversed(self._finds[key].spot.decision.turn.trail)
        return self._by_firing[next((f for f in trail if f in self._by_firing), None)]

    # The result

    def result(self) -> FindResult:
        question, layers = self._question, [file.file for file in self._program.files]

        def place(rule: Rule | None) -> tuple[int, int]:
            return (layers.index(rule.file), rule.line) if rule else (len(layers), 0)

        finds = sorted(self._finds.values(), key=lambda find: find.oddness)
        if not question.is_for_any_rule:
            finds.sort(key=lambda find: place(find.spot.rule))
        efforts = self._efforts[: not finds] if question.is_for_any_rule else self._open()
        dead = question.dead_lines() if efforts and not question.is_for_any_rule else {}
        missed = [Miss(rule, why, is_dead=True) for rule, why in question.unplayed.items()]
        for effort in efforts:
            rule = effort.goal.rule
            if rule and rule.file == layers[-1] and rule.line in dead:
                missed.append(Miss(rule, dead[rule.line], is_dead=True))
            else:
                nearest = effort.nearest and self._bench.play(effort.nearest)
                spot = str(nearest.state) if nearest else None
                missed.append(
                    Miss(rule, why_missed(question, effort.goal, effort.unmet), nearest=spot)
                )
        missed.sort(key=lambda miss: place(miss.rule))
        spots = tuple(find.spot for find in finds)
        return FindResult(spots, tuple(missed), self.tries, str(self._tables), (*self._failures,))


def _as_own(sketch: Sketch) -> Sketch:
    return sketch._replace(own_line=True)
