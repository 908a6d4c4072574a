"""Changes to a formula's text, as the upgrade, lint's fixes and the language server make them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ohscript.language.formula import SourceFile


class Edit(NamedTuple):
    """Put `text` in the place of what stands between two offsets into the file."""

    start: int
    end: int
    text: str


def edited(text: str, edits: Iterable[Edit]) -> str:
    """`text` after edits that are in order and do not overlap."""
    pieces = []
    done = 0
    for edit in edits:
        assert edit.start >= done
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join(pieces) + text[done:]


def with_saved_line_ends(edits: Iterable[Edit], saved: str, source: SourceFile) -> list[Edit]:
    """Converts edits of the parsed text, whose lines end in LF, to edits of the text as saved."""
    ends = list(re.finditer("\r\n?|\n", saved))
    starts = [int(saved.startswith("\ufeff")), *(end.end() for end in ends)]

    def moved(edit: Edit) -> Edit:
        (first, column), (last, end) = map(source.position, (edit.start, edit.end))
        line_end = ends[min(first, len(ends)) - 1][0] if ends else "\n"
        text = edit.text.replace("\n", line_end)
        return Edit(starts[first - 1] + column - 1, starts[last - 1] + end - 1, text)

    return list(map(moved, edits))
