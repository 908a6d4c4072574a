"""A formula's list sections as hand lists, with their faults placed in the formula's file.

A list with `A5s@40` holds for 40% of the times that A5s is dealt, and keeps its answer for the
hand. The lists that a decision is the first to read take successive parts of one draw from 0 to 1:
a raise list at 25 takes 0 to 0.25, and a call list at 60 then 0.25 to 0.85. Parts wrap round at 1.
"""

from collections.abc import Callable, Mapping, Sequence

from ohscript.cards import Card
from ohscript.errors import Diagnostic, RangeError
from ohscript.game.table import Variant
from ohscript.language import Section, tree
from ohscript.language.lists import has_old_lists, list_text
from ohscript.ranges.lists import HandList, load_lists
from ohscript.runtime.resolved_name import Read, ResolvedName, Scope
from ohscript.symbols.depends import CARDS, CHANCE

# Before a weighted list's name, it means the weight of hero's cards in it, from 0 to 1.
SHARE_PREFIX = "share of "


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


def list_meaning(section: Section, hands: HandList) -> ResolvedName:
    if not hands.is_weighted:
        return ResolvedName("list", _test(section, hands.holds), True, (), section, depends=CARDS)
    name, share_key = section.name, SHARE_PREFIX + section.name

    def read(frame: Scope) -> float:
        share = float(frame[share_key])
        if not 0 < share < 1:
            return share
        # Among the user variables, under names that no formula can write. A list that reads the
        # board may give the hand another weight on a later street, and then draws again.
        held, missed = f"{name} held at {share}", f"{name} missed at {share}"
        if held not in frame.variables and missed not in frame.variables:
            frame.switch_on(held if frame.draw_for_list(name, share) else missed)
        return held in frame.variables

    return ResolvedName("list", read, True, (share_key,), section, depends=CHANCE)


def share_meaning(section: Section, hands: HandList) -> ResolvedName:
    return ResolvedName("list", _test(section, hands.share), True, (section.name,), depends=CARDS)


def _test(section: Section, ask: Callable[[Sequence[Card], Sequence[Card], bool], float]) -> Read:
    hi_lo = Variant.OMAHA_HILO

    def read(frame: Scope) -> float:
        try:
            return ask(frame.hole, frame.board, frame.table.variant is hi_lo)
        except RangeError as error:
            span = tree.Number(0, error.position, error.position + error.length)
            message = f"{error.message}; it reads 0 here"
            frame.report(section.diagnostic(span, error.kind, message, "warning"))
            return 0

    return read
