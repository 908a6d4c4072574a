"""The search: played hands first, then climbs towards each goal that they missed.

A climb edits one thing at a time, chosen for a term that failed, and keeps the edit unless the goal
is then further off. It ends when it stalls, and the next goal has its turn. Every try counts for
every goal, so most rules are found on the way to others. Last, each spot is made plainer.

Effort is a count of tries and all choices follow from the seed, so a result can be repeated.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from ohscript.analysis.find.changes import CONTEST_SYMBOLS, GAME_SYMBOLS, Editor
from ohscript.analysis.find.distance import IMPOSSIBLE, NO_GAP, Gap
from ohscript.analysis.find.finds import Answer, Finds
from ohscript.analysis.find.needs import Unmet
from ohscript.analysis.find.question import Goal, Question
from ohscript.analysis.find.result import FindResult, Miss, why_missed
from ohscript.analysis.find.sketch import Sketch, dealt_sketch
from ohscript.analysis.find.tables import TablePicker
from ohscript.analysis.find.trial import Bench, Trial
from ohscript.errors import Error, LimitError, StateError
from ohscript.runtime.rules import Firing, Rule
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy

USUAL_TRIES, TRIES_A_RULE = 20_000, 150

_DEALING_SHARE, _SIMPLIFYING_SHARE = 0.1, 0.25  # of the tries
_LEAST_PATIENCE, _MOST_PATIENCE = 20, 120  # tries without progress, after which a climb ends
_LEAST_PROGRESS = 0.05
_USUAL_STEP_BACK = 0.04
_MOST_TRIES_TO_SIMPLIFY = 1000
_MOST_TRIES_WITHOUT_NEWS = 8000
_EXAMPLES_A_RULE = 6
_HANDS_A_GOAL = 200


class _Effort:
    """What has been tried for one goal."""

    def __init__(self, goal: Goal) -> None:
        self.goal = goal
        self.nearest: Sketch | None = None
        self.distance = float("inf")  # that of the nearest
        self.unmet: Counter[Unmet] = Counter()  # tries, by what they lacked


class SpotSearch:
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
        usual = TRIES_A_RULE * len(self._efforts) * question.is_for_every_rule
        self.most_tries, self.tries = tries or max(USUAL_TRIES, usual), 0
        # A fold in a game that the formula was not written for is no finding, unless asked for.
        asked = program.reachable(need.terms[0].function for need in question.where_needs)
        asks_for_game = bool(asked.keys() & (GAME_SYMBOLS | CONTEST_SYMBOLS))
        self._tables = TablePicker(
            program, tables, any_game=asks_for_game or not question.is_for_any_rule
        )
        self._draw = Random(f"find {setup.seed}")
        self._editor = Editor(program, self._tables, self._draw)
        self._bench = Bench(strategy, setup)
        self.finds = Finds(question, self._bench, self._tables)
        self._examples: dict[Firing, list[Sketch]] = {}
        self._failures: dict[str, None] = {}
        self._last_news = 0  # the try that found the latest answer
        self._most_without_news = tries or _MOST_TRIES_WITHOUT_NEWS

    def run(self) -> Iterator[None]:
        """Yields often. `result` may be asked for at any time."""
        hands = min(self.most_tries * _DEALING_SHARE, _HANDS_A_GOAL * len(self._efforts))
        while self.tries < hands and self._open():
            self._try(self._dealt(), own_line=self._draw.random() < 0.7)
            yield
        # Few spots come of a condition, so less is kept back for making them plainer.
        kept_back = _SIMPLIFYING_SHARE / (3 if self._question.is_for_any_rule else 1)
        limit, patience = max(1, int(self.most_tries * (1 - kept_back))), _LEAST_PATIENCE
        while self.tries < limit and (efforts := self._open()) and not self._has_stalled():
            for effort in efforts:
                if self.tries < limit and self._takes_its_turn(effort):
                    own_line = not effort.unmet or self._draw.random() < 0.25
                    starts, firing = self._starts(effort), effort.goal.firing
                    yield from self._climb(effort, starts, firing, limit, patience, own_line)
            patience = min(2 * patience, _MOST_PATIENCE)
        answers = list(self.finds)
        for done, answer in enumerate(answers):
            share = (self.most_tries - self.tries) // (len(answers) - done)
            yield from self._simplify(answer, min(share, _MOST_TRIES_TO_SIMPLIFY))

    def _open(self) -> list[_Effort]:
        """Where any rule will do, all goals stay open: more ways to them are more to show."""
        return [effort for effort in self._efforts if effort.goal.firing not in self.finds]

    def _has_stalled(self) -> bool:
        """The rules of a large bot that are still missed by now can seldom fire at all."""
        is_long = self.tries - self._last_news > self._most_without_news
        return is_long and self.most_tries > USUAL_TRIES

    def _takes_its_turn(self, effort: _Effort) -> bool:
        """A rule that has already fired under the conditions leaves most turns to the others."""
        if effort.goal.firing and not effort.distance:
            return effort.goal.firing not in self.finds and self._draw.random() < 0.2
        return effort.goal.firing not in self.finds

    def _dealt(self) -> Sketch | None:
        return dealt_sketch(self._tables.any(self._draw), self._draw)

    def _try(self, sketch: Sketch | None, *, own_line: bool) -> Trial | None:
        self.tries += 1
        if sketch is None:
            return None
        try:
            trial = self._bench.trial(sketch._replace(own_line=own_line or self._only_own_line))
            if trial is None:
                return None
            known = len(self.finds)
            self.finds.offer(trial)
            self._last_news = self.tries if len(self.finds) > known else self._last_news
        except StateError:  # an edit made a table that cannot be
            return None
        except (LimitError, RecursionError) as error:
            self._failures[str(error)] = None
            return None
        replaces_one = self._draw.random() < 0.05
        for firing in trial.gauge.fired:
            examples = self._examples.setdefault(firing, [])
            if len(examples) < _EXAMPLES_A_RULE:
                examples.append(trial.played.sketch)
            elif replaces_one:
                examples[self.tries % _EXAMPLES_A_RULE] = trial.played.sketch
        return trial

    def _gap(self, trial: Trial, effort: _Effort) -> Gap:
        goal, gauge = effort.goal, trial.gauge
        try:
            gap = gauge.gap_to_call(goal.firing[0]) if goal.firing else NO_GAP
            gap = gap.plus(gauge.gap(goal.needs))
        except RecursionError:  # nested too deeply to take apart, so only luck can meet it
            return Gap(IMPOSSIBLE)
        effort.unmet[gap.unmet] += 1
        if gap.distance <= effort.distance:
            effort.distance, effort.nearest = gap.distance, trial.played.sketch
        return gap

    def _starts(self, effort: _Effort) -> list[Sketch | None]:
        """New hands, and earlier ones that fired a rule beside the goal's or came near a goal."""
        draw, near = self._draw, list(self._examples)
        if effort.goal.firing:
            function, index = effort.goal.firing
            near = [firing for firing in near if firing[0] == function] or near
            near = sorted(near, key=lambda firing: abs(firing[1] - index))[: draw.choice((4, 99))]
        starts = [self._dealt(), self._dealt()]
        if near and draw.random() < 0.8:
            starts += [draw.choice(self._examples[draw.choice(near)]) for _ in range(6)]
        if nearest := draw.choice((effort, draw.choice(self._efforts))).nearest:
            starts.append(nearest)
        return starts

    def _climb(
        self,
        effort: _Effort,
        starts: list[Sketch | None],
        answer: Answer | None,
        limit: int,
        patience: int,
        own_line: bool,
    ) -> Iterator[None]:
        """From the best of `starts`, until there is a new spot for `answer` or it stalls."""
        draw, known = self._draw, answer and self.finds.get(answer)
        best: tuple[Gap, Trial] | None = None
        until, record = min(limit, self.tries + patience), float("inf")
        while self.tries < until:
            if starts or best is None:
                sketch = starts.pop() if starts else self._dealt()
            else:
                sketch = self._changed(*best)
            if trial := self._try(sketch, own_line=own_line):
                gap = self._gap(trial, effort)
                # Now and then a step back leads round an obstacle.
                allowance = draw.expovariate(1 / _USUAL_STEP_BACK)
                if best is None or gap.distance <= best[0].distance + allowance:
                    best = gap, trial
                if gap.distance < record - _LEAST_PROGRESS:
                    until, record = min(limit, self.tries + patience), gap.distance
            yield
            if answer and self.finds.get(answer) is not known:
                return
        if best and best[0].distance and not self._question.is_for_any_rule:
            for sketch, firings in self._bench.with_other_hands(best[1]):
                if self.tries < limit and any(each not in self._examples for each in firings):
                    self._try(sketch, own_line=own_line)

    def _changed(self, gap: Gap, trial: Trial) -> Sketch:
        draw = self._draw
        obstacle = draw.choice(gap.obstacles) if gap.obstacles and draw.random() < 0.8 else None
        sketch = self._editor.change(trial.played, trial.frame, obstacle)
        # Some goals lie beyond two edits, neither of which helps alone.
        if draw.random() < 0.25 and (played := self._bench.as_planned(sketch)):
            return self._editor.change(played, trial.frame, None)
        return sketch

    def _simplify(self, answer: Answer, tries: int) -> Iterator[None]:
        finds, until, limit = self.finds, self.tries + tries, self.tries + tries * 2 // 3
        effort = _Effort(self._goal_of(answer))
        while self.tries < limit and finds.is_contrived(finds[answer]):
            sketch = finds[answer].sketch
            plain = sketch._replace(seating=self._tables.in_own_game(sketch.seating), pins={})
            starts = self._starts(effort)
            if self._draw.random() < 0.7:
                starts = [self._draw.choice((sketch, plain))]
            yield from self._climb(effort, starts, answer, limit, _MOST_PATIENCE, True)
        tried: list[Sketch] = []
        for _ in range(min(until - self.tries, _MOST_PATIENCE)):
            find = finds[answer]
            played = self._bench.as_planned(find.sketch)
            if played and (sketch := self._editor.simplify(played)) not in tried:
                tried.append(sketch)
                self._try(sketch, own_line=find.spot.own_line)
        yield

    def _goal_of(self, answer: Answer) -> Goal:
        goals = {goal.firing: goal for goal in self._question.goals}
        trail = reversed(self.finds[answer].spot.decision.turn.trail)
        return next(goals[key] for key in (answer, *trail, None) if key in goals)

    def _unmet(self, effort: _Effort) -> Counter[Unmet]:
        """Where any rule will do, the tries aimed at each rule were aimed at the question too."""
        if not self._question.is_for_any_rule:
            return effort.unmet
        unmet: Counter[Unmet] = Counter()
        for other in self._efforts:
            for needs, count in other.unmet.items():
                unmet[tuple(need for need in needs if need in effort.goal.needs)] += count
        return unmet

    def result(self) -> FindResult:
        question, layers = self._question, [file.file for file in self._program.files]

        def place(rule: Rule | None) -> tuple[int, int]:
            return (layers.index(rule.file), rule.line) if rule else (len(layers), 0)

        finds = sorted(self.finds.values(), key=lambda find: find.oddness)
        if question.is_for_any_rule:
            efforts = [] if finds else self._efforts[:1]
        else:
            efforts = self._open()
            finds.sort(key=lambda find: place(find.spot.rule))
        missed = [Miss(rule, why, is_dead=True) for rule, why in question.unplayed.values()]
        for effort in efforts:
            firing, _, rule = effort.goal
            if firing and (why := question.why_dead(firing)):
                missed.append(Miss(rule, why, is_dead=True))
            else:
                nearest = effort.nearest and self._bench.play(effort.nearest)
                reason = why_missed(question, effort.goal, self._unmet(effort))
                missed.append(Miss(rule, reason, nearest=str(nearest.state) if nearest else None))
        missed.sort(key=lambda miss: place(miss.rule))
        spots = tuple(find.spot for find in finds)
        return FindResult(spots, tuple(missed), self.tries, str(self._tables), (*self._failures,))
