"""Writes the formats of docs/histories.md from the readers' declarations."""

import textwrap
from pathlib import Path

from ohscript.histories.formats import formats

PAGE = Path(__file__).parent.parent / "docs" / "histories.md"
_START = "<!-- formats: written by scripts/write_format_table.py -->\n"
_END = "<!-- end of formats -->\n"


def with_current_formats(page: str) -> str:
    known = [form for form in formats().values() if form.signs]
    known.sort(key=lambda form: (form.document is not None, form.title.lstrip("[").lower()))
    lines = ["| Format | Hero | Notes |", "|---|---|---|"]
    lines += [f"| {form.title} | {form.hero} | {form.notes} |" for form in known if form.read]
    refused = "; ".join(form.title for form in known if not form.read)
    lines += ["", *textwrap.wrap(f"These are recognised, and refused by name: {refused}.", 100)]
    before, after = page[: page.index(_START)], page[page.index(_END) :]
    return before + _START + "\n".join(lines) + "\n" + after


if __name__ == "__main__":
    text = with_current_formats(PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(text, encoding="utf-8", newline="\n")
