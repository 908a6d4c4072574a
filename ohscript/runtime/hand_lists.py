"""A formula's list sections as hand lists, with their faults placed in the formula's file."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ohscript.errors import Diagnostic
from ohscript.language import Section, tree
from ohscript.language.lists import list_text
from ohscript.ranges.lists import HandList, load_lists
from ohscript.runtime.meaning import Read

if TYPE_CHECKING:
    from ohscript.runtime.frame import Frame


def load_hand_lists(
    sections: Mapping[str, Section],
) -> tuple[dict[str, HandList], dict[str, list[Diagnostic]]]:
    """The lists, and the findings about each, by name."""
    lists, findings = load_lists({name: list_text(section) for name, section in sections.items()})
    placed: dict[str, list[Diagnostic]] = {}
    for found in findings:
        span = tree.Number(0, found.offset, found.offset + found.length)
        diagnostic = sections[found.list_name].diagnostic(
            span, found.code, found.message, found.severity, found.help
        )
        placed.setdefault(found.list_name, []).append(diagnostic)
    return {name: lists[name.lower()] for name in sections}, placed


def list_test(section: Section, hands: HandList) -> Read:
    def read(frame: "Frame") -> float:
        return bool(frame.hole) and hands.holds(frame.hole, frame.board)

    return read
