"""What several tools ask about a formula's expressions, names and lists."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ohscript.language import Section, tree
from ohscript.language.lists import list_text

if TYPE_CHECKING:
    from ohscript.ranges.reading import Definition
    from ohscript.runtime.program import Program
    from ohscript.runtime.resolved_name import ResolvedName

RELATIONS = frozenset({"<", "<=", ">", ">="})
EQUALITIES = frozenset({"==", "!=", "~~"})
COMPARISONS = RELATIONS | EQUALITIES
LOGICAL = frozenset({"&&", "||", "^^"})
BITWISE = frozenset({"&", "|", "^"})


def without_nots(node: tree.Expression) -> tree.Expression:
    while isinstance(node, tree.Prefix) and set(node.operators) == {"!"}:
        node = tree.unbracketed(node.operand)
    return node


def meaning_of(program: "Program", key: str) -> "ResolvedName | None":
    """None for a malformed name too, since tools also look at formulas that do not load."""
    return program.names.meaning(key) if program.names.exists(key) else None


def lists_as_ranges(definitions: Mapping[str, Section]) -> dict[str, "Definition"]:
    """For range text to use as `$listName`."""
    from ohscript.ranges.reading import Definition

    return {
        name: Definition(list_text(section), dialect="list")
        for name, section in definitions.items()
        if section.kind == "list"
    }
