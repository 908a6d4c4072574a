"""Reads the comments `// ohscript: library lists.ohf`, by which a formula names its other files."""

import re
from collections.abc import Iterable

from ohscript.errors import Diagnostic, nearest
from ohscript.language.formula import COMMENT, LibraryLine
from ohscript.language.headers import Piece

# It must open its comment, so `// // ohscript: library old.ohf` is switched off.
_INSTRUCTION = re.compile(r"(?://+|/\*+)\s*+ohscript\s*+:\s*+([a-z]+)\b:?[^\S\n]*+", re.IGNORECASE)
_END_OF_NAME = re.compile(r"(?<!\S)//|\*/|\n|\Z")
_OTHER_LANGUAGES = ("include", "import", "load", "use", "lib")


def library_lines(
    text: str, pieces: Iterable[Piece], faults: list[Diagnostic]
) -> tuple[LibraryLine, ...]:
    """In the order of the text. A line that seems meant as one, but is not, adds a fault."""
    if "ohscript" not in text.lower():
        return ()
    lines = []
    # A header ends any comment, so each section is searched apart.
    for comment in (c for piece in pieces for c in COMMENT.finditer(text, piece.start, piece.end)):
        if not (instruction := _INSTRUCTION.match(text, *comment.span())):
            continue
        word, start = instruction[1].lower(), instruction.end()
        written = _END_OF_NAME.split(text[start : comment.end()], maxsplit=1)[0].rstrip()
        if word == "library":
            lines.append(LibraryLine(written.strip("\"'"), start, start + len(written)))
        elif word in _OTHER_LANGUAGES or nearest(word[:20], ["library"]):
            message = f"`{instruction[1][:20]}` loads no file"
            advice = "write `// ohscript: library lists.ohf`"
            place = instruction.span(1)
            faults.append(
                Diagnostic.at("library-typo", message, *place, advice, "warning", "library")
            )
    return tuple(lines)
