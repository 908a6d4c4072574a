"""Changes to a formula's text, as the upgrade, lint's fixes and the language server make them."""

from collections.abc import Iterable
from typing import NamedTuple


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
