"""The outcomes of spot tests, as `test` and `watch` print them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ohscript.authoring.spot_tests.run import Outcome
from ohscript.cli.output import Row, counted
from ohscript.runtime.wording import no_rule_text, short_place, shortened

COLUMNS = ("file", "line", "status", "spot", "expected", "found", "rule")


def outcome_fields(outcome: Outcome) -> Row:
    test, rule = outcome.test, outcome.decision and outcome.decision.rule
    values = (test.file, test.line, outcome.status, test.spot, test.expected, outcome.found)
    return dict(zip(COLUMNS, (*values, rule), strict=True))


def outcome_lines(outcomes: Iterable[Outcome]) -> Iterator[str]:
    """Nothing for a test that passed."""
    for test, status, found, decision in outcomes:
        if status == "error":
            yield f"{test.file}:{test.line}: error: {found}"
            yield f"  {shortened(test.text, 200)}"
        elif status == "failed":
            yield f"{test.file}:{test.line}: failed: {test.spot}"
            yield f"  expected {test.expected}, got {found}"
            if decision is not None:
                rule = decision.rule
                words = (
                    f"{short_place(rule)}: {rule.text}"
                    if rule
                    else no_rule_text(decision.default_bot)
                )
                yield from (f"  {shortened(line, 150)}" for line in (words, *decision.adjustments))


def outcome_totals(outcomes: Sequence[Outcome]) -> str:
    counts = Counter(outcome.status for outcome in outcomes)
    totals = [f"{counts['passed']:,} passed"]
    if counts["failed"]:
        totals.append(f"{counts['failed']:,} failed")
    if counts["error"]:
        totals.append(f"{counts['error']:,} could not be run")
    return f"{counted(len(outcomes), 'spot test')}: {', '.join(totals)}"
