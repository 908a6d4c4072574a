"""Shanky-style profiles, and the OpenPPL layout of 2012 that grew out of them.

Both open a street with its bare name and write names in any case. The 2012 layout adds
`NEW LIST` and `NEW SYMBOL` blocks.
"""

import re
from collections.abc import Mapping

from ohscript.errors import Diagnostic
from ohscript.language.formula import Dialect, blank_comments, unclosed_comment
from ohscript.language.headers import Piece

# Built-in names that mean the library's symbol here. The lexer replaces them.
SHADOWED_BUILT_INS = {
    "bet": "Bet",
    "call": "Call",
    "random": "Random",
    "isfinaltable": "IsFinalTable",
    "nutfullhouseorfourofakind": "NutFullHouseOrFourOfAKind_ShankyCompatible",
}
_RENAMED = {
    "calledonflop": "botcalledonflop",
    "calledonturn": "botcalledonturn",
    "fourof1suitonturn": "fourofonesuitonturn",
    "maxcurrentopponentstacksize": "maxopponentsleftstacksize",
    "doublesuited": "double_suited",
    "sitout": "fold",
}
_RESPELT = {
    "2nd": "second",
    "3rd": "third",
    "4th": "fourth",
    "5th": "fifth",
    "with1": "withone",
}

_BLANKS = r"[^\S\n]*+"
_STREET = "preflop|flop|turn|river"
_STREET_LINE = (
    rf"^(?P<street>(?:{_STREET})(?![A-Za-z0-9]))(?P<rest>.*)"
    rf"|^{_BLANKS}(?P<lone_street>(?i:{_STREET})){_BLANKS}$"
)
_BLOCK_WORDS = (
    rf"^{_BLANKS}(?i:new[^\S\n]++(?P<block>list|symbol))[^\S\n]++(?P<name>[A-Za-z0-9_$]+)"
    rf"|\b(?P<end>(?i:end[^\S\n]++(?:list|symbol)))\b"
    rf"|^{_BLANKS}(?P<title>(?i:lists|symbols)){_BLANKS}$"
)
CUSTOM_LINE = rf"(?mi)^{_BLANKS}(custom){_BLANKS}$"
OPTION_LINE = rf"(?m)^{_BLANKS}([^=\s][^=\n]*+=.*)"


def library_name(name: str, by_lower_case: Mapping[str, str]) -> str | None:
    """The name that a profile means, given each name that it may spell freely, by lower case."""
    lower = name.lower()
    respelt = re.sub("|".join(_RESPELT), lambda found: _RESPELT[found[0]], lower)
    return by_lower_case.get(lower) or by_lower_case.get(_RENAMED.get(lower, respelt))


def has_street_line(text: str) -> bool:
    return bool(re.search(_STREET_LINE, text, re.MULTILINE))


def dialect_of(preamble: str, faults: list[Diagnostic]) -> Dialect:
    """The dialect, by the text before the first `##` header."""
    code = blank_comments(preamble)
    if not code.strip():
        return "current"
    streets = list(re.finditer(_STREET_LINE, code, re.MULTILINE))
    blocks = re.finditer(_BLOCK_WORDS, code, re.MULTILINE)
    if any(found["end"] for found in blocks):
        return "2012"
    settings = code[: streets[0].start()] if streets else code
    option = re.search(OPTION_LINE, settings)
    if streets and not option and all((found["lone_street"] or "").isupper() for found in streets):
        return "2012"
    if re.search(CUSTOM_LINE, settings):
        blocks = re.finditer(_BLOCK_WORDS, settings, re.MULTILINE)
        return "2012" if any(found["block"] for found in blocks) else "shanky"
    if option is None:
        return "current"
    message = "this option line makes the file Shanky-style, but it has no `custom` line"
    fix = "add `custom` after the options, or start the line with `//` if it is only a remark"
    faults.append(Diagnostic.at("no-custom", message, *option.span(1), fix, "warning"))
    return "shanky"


def cut_at_words(
    text: str, pieces: list[Piece], dialect: Dialect, faults: list[Diagnostic]
) -> list[Piece]:
    """`pieces`, cut again wherever a street or a block starts or ends."""
    marks = re.compile(_STREET_LINE + ("|" + _BLOCK_WORDS) * (dialect == "2012"), re.MULTILINE)
    cut: list[Piece] = []
    for piece in pieces:
        offset, end = piece.start, piece.end
        code = blank_comments(text[offset:end])
        closer = ""
        for mark in marks.finditer(code):
            piece = piece._replace(end=offset + mark.start())
            ending = " ".join((mark.groupdict().get("end") or "").upper().split())
            cut.append(_checked(piece, closer, ending, text))
            if ending and not closer:
                span = (offset + mark.start(), offset + mark.end())
                faults.append(Diagnostic.at("syntax", f"this {ending} ends no block", *span))
            piece, closer = _opened(mark, offset, end, faults)
        cut.append(_checked(piece, closer, "", text))
    return [
        cut[0],
        *(piece for piece in cut[1:] if piece.name or piece.kind is None or piece.fault),
    ]


def _opened(
    mark: re.Match[str], offset: int, end: int, faults: list[Diagnostic]
) -> tuple[Piece, str]:
    """The piece that starts at a mark, and the words that must end it."""
    group = mark.lastgroup or ""
    start = offset + mark.end()
    if group == "rest":
        group = "street"
        if re.search(r"\w", mark["rest"]):
            message = f"the text after `{mark[group]}` on its line is dropped"
            span = (offset + mark.start("rest"), start)
            faults.append(
                Diagnostic.at("bad-header", message, *span, "move it down a line", "warning")
            )
    header = (offset + mark.start(group), offset + mark.end(group))
    if group in ("end", "title"):
        return Piece("", "text", header, header[1], end), ""
    if group != "name":
        start = start if mark["rest"] and mark["rest"].strip() else header[1]
        return Piece(f"f${mark[group].lower()}", "function", header, start, end), ""
    if mark["block"].lower() == "list":
        return Piece(f"list{mark['name']}", "list", header, start, end), "END LIST"
    return Piece(mark["name"], "function", header, start, end), "END SYMBOL"


def _checked(piece: Piece, closer: str, ending: str, text: str) -> Piece:
    if closer and closer != ending:
        fault = Diagnostic.at("syntax", f"this block has no {closer}", *piece.header)
        return piece._replace(fault=fault)
    if piece.name or piece.kind != "text":
        return piece
    body = text[piece.start : piece.end]
    faults = unclosed_comment(body)
    # Before the first block anything may stand; after it, text would be lost unseen.
    if piece.start and (stray := re.search(r"[^\s\x1a]+", blank_comments(body))):
        fix = "rules belong to a street, or between NEW SYMBOL and END SYMBOL"
        faults = [Diagnostic.at("syntax", "this text is in no block", *stray.span(), fix)]
    return piece._replace(fault=faults[0].moved(piece.start)) if faults else piece
