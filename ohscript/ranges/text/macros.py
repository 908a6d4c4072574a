"""The built-in `$` names."""

from typing import NamedTuple

from ohscript.cards import RANK_LETTERS
from ohscript.ranges.keywords import SHAPES
from ohscript.ranges.text.patterns import downward, slots_of
from ohscript.ranges.tree import LITERAL, Node, Patterns, RankOrSuit, Slot, card_slot


class Macro(NamedTuple):
    kind: str
    """The grammar's terminal: CARD_MACRO, CONSTRAINT or GROUP."""
    meaning: Node | Slot
    family: str = ""
    """The only family of games that has it, if there is one."""
    in_common: bool = False


def _card(ranks: str) -> Macro:
    values = sum(1 << RANK_LETTERS.index(rank) for rank in ranks)
    return Macro("CARD_MACRO", card_slot(RankOrSuit(values, LITERAL)))


def _shape(name: str, *, in_common: bool = True) -> Macro:
    return Macro("CONSTRAINT", SHAPES[name], "omaha", in_common)


def _rundowns(*highest: str) -> Macro:
    patterns = tuple(pattern for word in highest for pattern in downward(slots_of(word)))
    return Macro("GROUP", Patterns(patterns), "omaha")


MACROS = {
    "b": _card("AKQJ"),
    "m": _card("T987"),
    "z": _card("65432"),
    "l": _card("A2345678"),
    "n": _card("KQJT9"),
    "f": _card("KQJ"),
    "r": _card("AKQJT"),
    "w": _card("A2345"),
    "s": Macro("CONSTRAINT", SHAPES["monotone"], "holdem"),
    "o": Macro("CONSTRAINT", SHAPES["rainbow"], "holdem"),
    "ds": _shape("ds"),
    "ss": _shape("ss"),
    "np": _shape("unpaired"),
    "op": _shape("singlepaired"),
    "tp": _shape("doublepaired", in_common=False),
    "nt": _shape("notrips"),
    "0g": _rundowns("AKQJ"),
    "1g": _rundowns("AKQT", "AKJT", "AQJT"),
    "2g": _rundowns("AKQ9", "AKT9", "AJT9"),
}
