"""A formula's list sections as hand lists, with their faults placed in the formula's file."""

from collections.abc import Mapping

from ohscript.errors import Diagnostic, RangeError
from ohscript.game.table import Variant
from ohscript.language import Section, tree
from ohscript.language.lists import has_old_lists, list_text
from ohscript.ranges.lists import HandList, load_lists
from ohscript.runtime.meaning import Read, Scope


def load_hand_lists(
    sections: Mapping[str, Section],
) -> tuple[dict[str, HandList], dict[str, list[Diagnostic]]]:
    """The lists, and the findings about each, by name."""
    lists, findings = load_lists({name: list_text(section) for name, section in sections.items()})
    placed: dict[str, list[Diagnostic]] = {}
    for found in findings:
        section = sections[found.file]
        if found.code == "bare-hand" and has_old_lists(section.dialect):
            continue  # the file's one note on its dialect covers these
        placed.setdefault(section.name, []).append(section.locate(found))
    return lists, placed


def list_test(section: Section, hands: HandList) -> Read:
    hi_lo = Variant.OMAHA_HILO

    def read(frame: Scope) -> float:
        try:
            return hands.holds(frame.hole, frame.board, frame.table.variant is hi_lo)
        except RangeError as error:
            span = tree.Number(0, error.position, error.position + error.length)
            message = f"{error.message}; it reads 0 here"
            frame.report(section.diagnostic(span, error.kind, message, "warning"))
            return 0

    return read
