"""Writes the table of rules in docs/lint.md from their declarations. Run it after changing one."""

import re
from pathlib import Path

from ohscript.authoring.lint import lint_rules

PAGE = Path(__file__).parent.parent / "docs" / "lint.md"

_HEADING = "| Code | Fault | Example |\n|---|---|---|\n"


def with_current_table(page: str) -> str:
    rows = []
    for rule in lint_rules().values():
        summary = f"*Note.* {rule.summary}" if rule.severity == "note" else rule.summary
        cells = (cell.replace("|", r"\|") for cell in (f"`{rule.code}`", summary, rule.example))
        rows.append(f"| {' | '.join(cells)} |\n")
    before, after = re.split(re.escape(_HEADING) + r"(?:\|.*\n)*", page)
    return f"{before}{_HEADING}{''.join(rows)}{after}"


if __name__ == "__main__":
    text = with_current_table(PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(text, encoding="utf-8", newline="\n")
