"""Decision diagrams: a form of a condition in which "it can never hold" is plain to see.

A diagram asks "is this subject at most that number?", and goes on to one diagram for yes and one
for no, until it ends at `TRUE` or `FALSE`. Questions come in a fixed order and none is needless, so
equal conditions get the same diagram, and one that can never hold is `FALSE` itself.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple

Diagram = int
FALSE, TRUE = 0, 1
_Three = tuple[Diagram, Diagram, Diagram]


class TooLarge(Exception):
    """The diagram asked for would take too long to make."""


class _Question(NamedTuple):
    subject: int  # a number for it; the lowest is asked about first
    limit: float
    yes: Diagram
    no: Diagram


class Diagrams:
    def __init__(self, most_steps: int, most_at_once: int) -> None:
        """The limits are on the work for all diagrams together, and for any one."""
        self.steps_left, self.most_at_once = most_steps, most_at_once
        self._stop_at = 0
        self._questions = [_Question(sys.maxsize, 0, end, end) for end in (FALSE, TRUE)]
        self._subjects = [0, 0]
        self._numbers: dict[tuple[int, float, Diagram, Diagram], Diagram] = {}
        self._choices: dict[_Three, Diagram] = {}

    def subjects(self, diagram: Diagram) -> int:
        """A bit for each subject that it asks about."""
        return self._subjects[diagram]

    def at_most(self, subject: int, limit: float) -> Diagram:
        return self._asking(subject, limit, TRUE, FALSE)

    def between(self, up_to_low: Diagram, up_to_high: Diagram, *, inside: bool) -> Diagram:
        """From `at_most` of one subject's two limits, or TRUE or FALSE. It takes no steps."""
        within, outside = (TRUE, FALSE) if inside else (FALSE, TRUE)
        if up_to_low == up_to_high:
            return outside
        diagram = outside
        for test, then in ((up_to_high, within), (up_to_low, outside)):
            if test == TRUE:
                diagram = then
            elif test != FALSE:
                diagram = self._asking(*self._questions[test][:2], then, diagram)
        return diagram

    def both(self, first: Diagram, second: Diagram) -> Diagram:
        return self.choice(first, second, FALSE)

    def either(self, first: Diagram, second: Diagram) -> Diagram:
        return self.choice(first, TRUE, second)

    def opposite(self, diagram: Diagram) -> Diagram:
        return self.choice(diagram, FALSE, TRUE)

    def choice(self, test: Diagram, then: Diagram, otherwise: Diagram) -> Diagram:
        """As `test ? then : otherwise`."""
        return self._limited(self._choice, test, then, otherwise)

    def overlap(self, first: Diagram, second: Diagram) -> bool:
        """Whether both can hold. It stops at the first way that it finds."""
        return bool(self._limited(self._overlap, first, second))

    def about(self, subjects: int, diagram: Diagram) -> Diagram:
        """What is left of it if all other subjects may have whichever values make it hold."""
        kept: dict[Diagram, Diagram] = {}

        def shortened(diagram: Diagram) -> Diagram:
            if not self._subjects[diagram] & ~subjects:
                return diagram
            if not self._subjects[diagram] & subjects:
                return TRUE
            if diagram not in kept:
                self._take_step()
                subject, limit, yes, no = self._questions[diagram]
                yes, no = shortened(yes), shortened(no)
                if subjects >> subject & 1:
                    kept[diagram] = self._asking(subject, limit, yes, no)
                else:
                    kept[diagram] = self._choice(yes, TRUE, no)
            return kept[diagram]

        return self._limited(shortened, diagram)

    def _limited(self, work: Callable[..., Diagram], *diagrams: Diagram) -> Diagram:
        self._stop_at = max(0, self.steps_left - self.most_at_once)
        try:
            return work(*diagrams)
        except RecursionError:
            raise TooLarge from None

    def _take_step(self) -> None:
        if self.steps_left <= self._stop_at:
            raise TooLarge
        self.steps_left -= 1

    def _overlap(self, first: Diagram, second: Diagram) -> Diagram:
        key = first, second, FALSE
        if FALSE in key[:2] or self._choices.get(key) == FALSE:
            return FALSE
        if not self._subjects[first] & self._subjects[second]:
            return TRUE
        _, _, yeses, noes = self._split(key)
        if self._overlap(*yeses[:2]) or self._overlap(*noes[:2]):
            return TRUE
        self._choices[key] = FALSE
        return FALSE

    def _choice(self, test: Diagram, then: Diagram, otherwise: Diagram) -> Diagram:
        if test == TRUE or then == otherwise:
            return then
        if test == FALSE:
            return otherwise
        if then == TRUE and otherwise == FALSE:
            return test
        key = test, then, otherwise
        if (made := self._choices.get(key)) is not None:
            return made
        subject, limit, yeses, noes = self._split(key)
        made = self._asking(subject, limit, self._choice(*yeses), self._choice(*noes))
        self._choices[key] = made
        return made

    def _split(self, three: _Three) -> tuple[int, float, list[Diagram], list[Diagram]]:
        """The first question that any of them asks, and what each answer leaves of them."""
        self._take_step()
        questions = self._questions
        subject, limit, _, _ = min(questions[three[0]], questions[three[1]], questions[three[2]])
        yeses, noes = [], []
        for diagram in three:
            about, up_to, yes, no = questions[diagram]
            # At most this limit is also at most any larger one.
            yeses.append(yes if about == subject else diagram)
            noes.append(no if about == subject and up_to == limit else diagram)
        return subject, limit, yeses, noes

    def _asking(self, subject: int, limit: float, yes: Diagram, no: Diagram) -> Diagram:
        following = self._questions[no]
        if yes == no or (following.subject == subject and following.yes == yes):
            return no
        key = subject, limit, yes, no
        if key not in self._numbers:
            self._numbers[key] = len(self._questions)
            self._questions.append(_Question(*key))
            self._subjects.append(1 << subject | self._subjects[yes] | self._subjects[no])
        return self._numbers[key]
