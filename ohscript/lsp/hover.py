"""What a name means, as Markdown."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lsprotocol import types

from ohscript.authoring import symbol_reference
from ohscript.authoring.formula_parts import meaning_of
from ohscript.authoring.highlighting import tokens_of
from ohscript.cards import cards_in, hand_class
from ohscript.errors import RangeError
from ohscript.language import Section
from ohscript.lsp.document import OpenFormula
from ohscript.lsp.mentions import Mention, mentions_at
from ohscript.ranges.starting_hands import HAND_ROWS
from ohscript.ranges.weights import combos_text
from ohscript.runtime import standard
from ohscript.runtime.program import Program

SHOWN_LINES = 14
ALL_COMBOS = 1326

_VARIABLE = "A user variable: false until `SET` makes it true, and again in the next hand."
_MEMORY = "A memory symbol: a number that starts at 0 and lasts for the session."
KEYWORD_DOCS = {
    "WHEN": "Starts a rule. With no action it opens a block, which lasts up to the next such WHEN.",
    "RETURN": "`RETURN x FORCE` ends the function with the value x.",
    "FORCE": "Ends an action, and with it the function.",
    "SET": "`SET user_name` makes a variable true for this hand, and goes on with the next rule.",
    "RAISE_TO": "`RaiseTo 3 FORCE` raises to 3 big blinds in all.",
    "RAISE_BY": "`RaiseBy 3 FORCE` adds 3 big blinds to the call; `RaiseBy 50%` half the pot.",
}


def hover(document: OpenFormula, offset: int) -> types.Hover | None:
    for start, end, text in _descriptions(document, offset):
        if text:
            content = types.MarkupContent(types.MarkupKind.Markdown, text)
            return types.Hover(content, document.range(start, end))
    return None


def _descriptions(document: OpenFormula, offset: int) -> Iterator[tuple[int, int, str]]:
    for mention in mentions_at(document, offset):
        yield mention.start, mention.end, _of_mention(document.program, mention)
    section = document.file.section_at(offset)
    if section is None or section.offset is None:
        return
    if section.kind == "list":
        yield offset, offset, describe(document.program, section.name)
    for kind, value, start, end in tokens_of(section):
        if start <= offset - section.offset <= end:
            is_action = kind == "FIXED_ACTION"
            text = describe(document.program, value) if is_action else KEYWORD_DOCS.get(kind, "")
            yield section.offset + start, section.offset + end, text


def _of_mention(program: Program, mention: Mention) -> str:
    if mention.kind in ("variable", "memory"):
        return _VARIABLE if mention.kind == "variable" else _MEMORY
    return describe(program, mention.target)


def describe(program: Program, name: str) -> str:
    """Nothing for an unknown name."""
    if section := program.definitions.get(name):
        if section.kind == "list":
            return _of_list(program, section)
        return f"`{name}`, line {section.line}\n\n{_excerpt(section)}"
    if entry := symbol_reference.exact(name):
        return f"`{name}`: {entry.value}\n\n{entry.doc}"
    meaning = meaning_of(program, name)
    if name in standard.DEFAULTS:
        return f"`{name}`: a standard function. This formula leaves it at its default."
    if meaning is None or meaning.kind != "old":
        return ""
    if meaning.caution or len(meaning.uses) != 1:
        return f"`{name}` {meaning.caution or 'is an old name'}."
    return f"`{name}` is an old name for {describe(program, meaning.uses[0])}"


def _excerpt(section: Section) -> str:
    lines = [line[:120].rstrip() for line in section.body.strip("\n").rstrip().split("\n")]
    return _fenced(
        "\n".join(lines[:SHOWN_LINES] + ["..."] * (len(lines) > SHOWN_LINES)), "ohscript"
    )


def _fenced(text: str, language: str) -> str:
    """A code block that no run of backticks in the text can end."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def _of_list(program: Program, section: Section) -> str:
    try:
        combos = None if section.name in program.broken else program.lists[section.name].combos()
    except RangeError:
        combos = None
    if combos is None:
        return f"`{section.name}`, line {section.line}\n\n{_excerpt(section)}"
    weights: defaultdict[str, float] = defaultdict(float)
    for mask, weight in combos:
        weights[hand_class(*cards_in(mask))] += weight
    rows = (" ".join(_cell(hand, weights[hand]) for hand in row) for row in HAND_ROWS)
    grid = "\n".join(map(str.rstrip, rows))
    share = sum(weights.values()) / ALL_COMBOS
    legend = "\n\n`*` marks a hand that is only partly on the list." * ("*" in grid)
    count = combos_text(sum(weights.values()) / 100)
    heading = f"`{section.name}`: {count} combos, {share:.1f}% of hands"
    return f"{heading}\n\n{_fenced(grid, 'text')}{legend}"


def _cell(hand: str, weight: float) -> str:
    full = 100 * {"s": 4, "o": 12}.get(hand[-1], 6)
    return ("." if not weight else hand + "*" * (weight < full)).ljust(4)
