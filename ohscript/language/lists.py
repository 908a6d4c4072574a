"""Hand lists of old files, which know no ranges. `ohscript.ranges` reads the text made here."""

import re
from collections.abc import Iterator

from ohscript.errors import Diagnostic
from ohscript.language.formula import Dialect, Section, blanked
from ohscript.language.lexer import quoted

_HAND = re.compile(r"([2-9TJQKA])([2-9TJQKA])([so]?)", re.IGNORECASE | re.ASCII)


def has_old_lists(dialect: Dialect) -> bool:
    return dialect in ("winholdem", "2012")


def entries(code: str) -> Iterator[tuple[re.Match[str], str | None]]:
    """Each word of a list, with its hand as `AKs`, `AKo` or `AA`; None if it is not a hand."""
    for word in re.finditer(r"[^\s\x1a]+", code):
        if hand := _HAND.fullmatch(word[0]):
            high, low = sorted(word[0][:2].upper(), key="AKQJT98765432".index)
            yield word, high + low + ("" if high == low else hand[3].lower() or "o")
        else:
            yield word, None


def list_text(section: Section) -> str:
    """A list's body as range text, at the same offsets. An old list loses what is not a hand."""
    code = section.code.replace("\x1a", " ")
    if not has_old_lists(section.dialect):
        return code
    return re.sub(
        r"\S+", lambda word: word[0] if _HAND.fullmatch(word[0]) else blanked(word[0]), code
    )


def skipped_words(code: str, dialect: Dialect) -> list[Diagnostic]:
    if not has_old_lists(dialect):
        return []
    faults = []
    for word, hand in entries(code):
        if hand is None:
            meant = word[0].replace("10", "T").replace("O", "Q", 1)
            advice = "a hand is two ranks and `s` or `o`, as in `AKs`, or a pair, as in `77`"
            fix = meant[:2] + meant[2:].lower() if _HAND.fullmatch(meant) else None
            if fix:
                advice = f"did you mean `{fix}`?"
            message = f"{quoted(word[0])} is not a hand, so the list goes without it"
            faults.append(Diagnostic.at("bad-hand", message, *word.span(), advice, "warning", fix))
    return faults
