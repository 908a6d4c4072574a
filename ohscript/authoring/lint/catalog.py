"""Every finding of `ohscript check` that is not an error: its code, weight and meaning."""

from typing import NamedTuple

from ohscript.errors import Severity


class LintRule(NamedTuple):
    severity: Severity
    summary: str


def _rules(severity: Severity, summaries: dict[str, str]) -> dict[str, LintRule]:
    return {code: LintRule(severity, summary) for code, summary in summaries.items()}


RULES = _rules(
    "warning",
    {
        "shadowed-rule": "An earlier rule always wins, so this one never fires",
        "misleading-indent": "The indentation shows a block that the language does not have",
        "repeated-condition": "An arm of `?:` has the condition of an earlier arm",
        "contradiction": "Conditions that must all hold exclude each other",
        "duplicate-operand": "The same term appears twice",
        "not-precedence": "`NOT a > b` is `(NOT a) > b`",
        "bitwise-precedence": "`a & 4 = 4` compares first and masks afterwards",
        "or-of-numbers": "`x = (14 OR 13)` compares x with 1",
        "chained-comparison": "`a < b < c` compares a truth value with c",
        "percent-or-modulo": "`%` is percent in WHEN rules and the remainder elsewhere",
        "division-by-zero": "The divisor is 0",
        "wide-mask": "A mask has bits above the 32 that bit operators keep",
        "out-of-range": "A symbol never reaches the number that it is compared with",
        "mixed-units": "Money meets big blinds, or an amount meets an action",
        "exact-amount": "A stack or pot is tested for one exact size",
        "hand-pattern": "`hand$AKo` is true for AKs too",
        "duplicate-hand": "A list has a hand twice, which likely hides a missing one",
        "bad-hand": "A word in an old file's list is not a hand",
        "bare-hand": "`AK` in a plain list is offsuit only",
        "duplicate-definition": "Two sections have one name, so the first is ignored",
        "undefined-name": "A list test, a watch or a memory command names what does not exist",
        "never-set": "A variable is read, but nothing sets it",
        "recursion": "A function needs its own value",
        "old-symbol": "A name that no longer exists reads a fixed value",
        "two-modes": "`f$call` has a body, so the street functions are not played",
        "bad-ignore": "An `ohscript: ignore` comment names no known code",
    },
) | _rules(
    "note",
    {
        "unused": "Nothing that plays reads this function or list",
        "no-final-rule": "A street's rules can run out without an answer",
        "old-dialect": "The file is translated as it loads",
    },
)
