"""Spot tests and their outcomes, as rows and as text."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ohscript.json_value import json_value
from ohscript.runtime.decision import DEFAULT_BOT, Decision
from ohscript.runtime.wording import no_rule_text, short_place, shortened

ARROW = "=>"
COLUMNS = ("file", "line", "status", "spot", "expected", "found", "rule", "default_bot")


class SpotTest(NamedTuple):
    file: str
    line: int
    text: str

    @property
    def spot(self) -> str:
        return self.text.partition(ARROW)[0].strip()

    @property
    def expected(self) -> str:
        return self.text.partition(ARROW)[2].strip()


class Outcome(NamedTuple):
    test: SpotTest
    status: Literal["passed", "failed", "error"]
    found: str  # the action or value; for an error, what is wrong with the test
    decision: Decision | None = None


class SpotTestResults(list[Outcome]):
    @property
    def passed(self) -> bool:
        """Whether there are tests, and all of them passed."""
        return {outcome.status for outcome in self} == {"passed"}

    def records(self) -> Iterator[dict[str, object]]:
        """As `rows`, but with each rule as a `Rule`, which a table shows by its place."""
        for test, status, found, decision in self:
            by = (decision.rule, decision.default_bot) if decision else (None, None)
            values = test.file, test.line, status, test.spot, test.expected, found, *by
            yield dict(zip(COLUMNS, values, strict=True))

    def rows(self) -> list[dict[str, object]]:
        """As `ohscript test --format json` prints them."""
        return [json_value(record) for record in self.records()]

    def fault_lines(self) -> Iterator[str]:
        """Nothing for a test that passed."""
        for test, status, found, decision in self:
            if status == "error":
                yield f"{test.file}:{test.line}: error: {found}"
                yield f"  {shortened(test.text, 200)}"
            elif status == "failed":
                yield f"{test.file}:{test.line}: failed: {test.spot}"
                yield f"  expected {test.expected}, got {found}"
                if decision is not None:
                    rule, unanswered = decision.rule, no_rule_text(decision.default_bot)
                    words = f"{short_place(rule)}: {rule.text}" if rule else unanswered
                    for line in (words, *decision.adjustments):
                        yield f"  {shortened(line, 150)}"

    def totals(self) -> str:
        counts = Counter(outcome.status for outcome in self)
        totals = [f"{counts['passed']:,} passed"]
        if counts["failed"]:
            totals.append(f"{counts['failed']:,} failed")
        if counts["error"]:
            totals.append(f"{counts['error']:,} could not be run")
        text = f"{len(self):,} spot test{'s' * (len(self) != 1)}: {', '.join(totals)}"
        left_open = sum(bool(each.decision and each.decision.default_bot) for each in self)
        return f"{text}; {DEFAULT_BOT} {left_open:,}" if left_open else text

    def __repr__(self) -> str:
        return "\n".join((*self.fault_lines(), self.totals()))
