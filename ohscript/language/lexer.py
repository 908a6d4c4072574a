"""A body's text as the tokens of `formula.lark`. What cannot be a token becomes one of type BAD."""

import math
import re
import sys
from typing import Any, NamedTuple

from ohscript.errors import Diagnostic
from ohscript.language import words
from ohscript.language.dialects import shanky
from ohscript.language.formula import Dialect


class Token(NamedTuple):
    """`value` is a number, a name, an operator as the tree spells it, or a BAD token's fault."""

    type: str
    value: Any
    start: int
    end: int


_WORD = "[A-Za-z0-9_$]"
_SIGN = "|".join(map(re.escape, sorted(words.SIGNS, key=len, reverse=True)))
_CARDS = rf"(?:suited|[2-9TJQKA](?:(?!suited)[cdhs])?)++(?!{_WORD})"
_PIECE = re.compile(
    rf"""[\s\x1a]*+(?:
        (?P<cards>(?ai:hand|board)\s*+==?(?:\s*+(?ai:{_CARDS}))++)
      | (?P<seat>(?ai:in)\s++[A-Za-z]{_WORD}*+)
      | (?P<word>[A-Za-z$]{_WORD}*+)
      | (?P<sign>{_SIGN})
      | (?P<number>(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?(?P<tail>[A-Za-z0-9_$.]*+))
      | (?P<other>(?P<character>.)(?P=character)*+)
      | \Z
    )""",
    re.VERBOSE,
)
_BASES = {"0x": 16, "0o": 8, "0q": 4, "0b": 2}
_SEATS = {name.lower(): name for name in ("BigBlind", "SmallBlind", "Button", "CutOff")}
_LOOKALIKES = {
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("‘’´", "`"),
    "×": "*",
    "÷": "/",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "（": "(",
    "）": ")",
}
_CHARACTER_HELP = {
    ",": "write a decimal point as `.`, and join conditions with AND or OR",
    ";": "nothing ends a line or a rule; remove it",
    "#": "a header such as `##f$name##` starts in the first column; a comment starts with `//`",
    "_": "a name starts with a letter",
    '"': "formulas have no text values; a comment starts with `//`",
    **{wrong: f"type a plain `{right}`" for wrong, right in _LOOKALIKES.items()},
}


def tokenize(
    code: str, dialect: Dialect, start: int = 0, end: int | None = None, *, percent: bool = False
) -> list[Token]:
    """The tokens of text whose comments are blanked. `percent` makes `%` that without a WHEN."""
    lexer = _Lexer(code, dialect, percent)
    readers = {
        "word": lexer.word,
        "sign": lexer.sign,
        "number": lexer.number,
        "cards": lexer.cards,
        "seat": lexer.seat,
        "other": lexer.other,
    }
    for found in _PIECE.finditer(code, start, len(code) if end is None else end):
        if kind := found.lastgroup:
            readers[kind](found[kind], found.start(kind), found.end())
    return lexer.tokens


class _Lexer:
    def __init__(self, code: str, dialect: Dialect, percent: bool) -> None:
        self.code = code
        self.dialect = dialect
        self.percent = percent
        self.any_case = dialect in ("shanky", "2012")
        self.tokens: list[Token] = []
        self.last = ""
        # WHEN while a rule's condition lasts, then the type of its action.
        self.clause = ""

    def add(self, kind: str, value: object, start: int, end: int) -> None:
        if self.any_case and self.last in ("FIXED_ACTION", "DELAY") and self._absorbs(kind):
            return
        self.tokens.append(Token(kind, value, start, end))
        self.last = kind

    def _absorbs(self, kind: str) -> bool:
        """Read Shanky's `raise 3` as RaiseBy, and drop its `delay 3`."""
        last = self.tokens[-1]
        if last.type == "FIXED_ACTION":
            word = self.code[last.start : last.end].lower()
            if word in ("raise", "bet") and kind in words.OPERAND_STARTS:
                self.tokens[-1] = last._replace(type="RAISE_BY")
                self.clause = "RAISE_BY"
            return False
        if kind not in ("NUMBER", "NAME") or [t.type for t in self.tokens[-2:-1]] != ["FORCE"]:
            return False
        self.tokens.pop()
        self.last = "FORCE"
        return True

    def bad(self, code: str, message: str, start: int, end: int, help: str = "") -> None:
        self.add("BAD", Diagnostic.at(code, message, start, end, help), start, end)

    def word(self, text: str, start: int, end: int) -> None:
        if keyword := words.KEYWORDS.get(text.upper()):
            self._keyword(*keyword, start, end)
        elif not (
            self.clause == "WHEN"
            and self.last in words.OPERAND_ENDS
            and self._action(text, start, end)
        ):
            name = self._library_name(text) if self.any_case else text
            self.add("NAME", sys.intern(name), start, end)

    def _library_name(self, text: str) -> str:
        # In 2012 a bare `call` was the amount, except where it is compared with an action.
        if self.dialect == "2012" and text in ("call", "bet"):
            subject = self.tokens[-2].value if self.last == "EQUALITY" and self.tokens[1:] else ""
            if not str(subject).lower().endswith("action"):
                return text
        return shanky.SHADOWED_BUILT_INS.get(text.lower(), text)

    def _keyword(self, kind: str, value: str, start: int, end: int) -> None:
        if kind == "WHEN":
            self.percent = self.percent or not self.tokens
            self.clause = kind
        elif kind in ("RETURN", "SET"):
            self.clause = kind
        elif kind == "FORCE":
            if self.clause == "RAISE_BY" and self.tokens[-1].value == "percent":
                self.tokens[-1] = self.tokens[-1]._replace(type="PERCENT_OF_POT")
            self.clause = ""
        elif kind in ("HAND", "BOARD"):
            word = kind.lower()
            advice = f"write `{word} = AK`, `{word} = A K suited` or `{word}$AK`; a ten is `T`"
            self.bad("syntax", f"`{word}` must be followed by `=` and cards", start, end, advice)
            return
        elif kind == "IN":
            self.bad("syntax", "`In` must be followed by a seat", start, end, "write `InButton`")
            return
        self.add(kind, value, start, end)

    def _action(self, text: str, start: int, end: int) -> bool:
        word = words.ACTION_SPELLINGS.get(text.lower(), text) if self.any_case else text
        if word in words.FIXED_ACTIONS:
            self.clause = "FIXED_ACTION"
            self.add(self.clause, words.FIXED_ACTIONS[word], start, end)
        elif word in words.SIZED_ACTIONS:
            self.clause = words.SIZED_ACTIONS[word]
            self.add(self.clause, word, start, end)
        elif self.any_case and words.is_user_variable(text):
            self.clause = "SET"
            self.add("SET", "SET", start, start)
            self.add("NAME", text, start, end)
        else:
            return False
        return True

    def sign(self, text: str, start: int, end: int) -> None:
        kind, value = words.SIGNS[text]
        if text == "-" and self.last not in words.OPERAND_ENDS:
            kind = "PREFIX"
        elif text == "%" and self.percent:
            value = "percent"
        elif value == "==" and self.dialect == "shanky":
            value = "~~"
        self.add(kind, value, start, end)

    def number(self, text: str, start: int, end: int) -> None:
        try:
            value = _number(text)
        except ValueError:
            self._number_with_letters(text, start, end)
            return
        if value == math.inf:
            self.bad("bad-number", f"{quoted(text)} is too large", start, end)
        elif self.last == "PREFIX" and self.code[start - 1] == "-" and text[0] != ".":
            # The sign is part of the number, so `-2 ** 2` is 4.
            self.add("NUMBER", -value, self.tokens.pop().start, end)
        else:
            self.add("NUMBER", value, start, end)

    def _number_with_letters(self, text: str, start: int, end: int) -> None:
        glued = re.fullmatch(r"([0-9]++\.?[0-9]*+|\.[0-9]++)([A-Za-z]++)", text)
        if glued and (glued[2].upper() in words.KEYWORDS or glued[2] in words.ACTION_SPELLINGS):
            self.number(glued[1], start, start + glued.end(1))
            self.word(glued[2], start + glued.end(1), end)
            return
        advice = ""
        if text[:2] != text[:2].lower() and text[:2].lower() in _BASES:
            advice = f"write the prefix in lower case: `{text[:2].lower()}`"
        elif re.fullmatch(r"(?i)[2-9][2-9TJQKA][so]?", text):
            advice = f"for the hand, write `hand${text[:2]}` or use a list"
        elif glued and glued[2].lower() == "bb":
            advice = f"numbers have no unit: write `{glued[1]}`"
        self.bad("bad-number", f"{quoted(text)} is not a number", start, end, advice)

    def cards(self, text: str, start: int, end: int) -> None:
        subject, _, cards = "".join(text.split()).rpartition("=")
        self.add("NAME", f"{subject.rstrip('=').lower()}${cards}", start, end)

    def seat(self, text: str, start: int, end: int) -> None:
        seat = text.split()[1]
        if seat.upper() in words.KEYWORDS:
            self.word(text[:2], start, start + 2)
            self.word(seat, end - len(seat), end)
        else:
            self.add("NAME", "In" + _SEATS.get(seat.lower(), seat), start, end)

    def other(self, text: str, start: int, end: int) -> None:
        character = text[0]
        shown = f"`{character}`" if character.isprintable() else "an invisible character"
        if not " " < character < "\x7f":
            shown += f" (U+{ord(character):04X})"
        advice = _CHARACTER_HELP.get(character, "")
        self.bad("bad-character", f"{shown} has no meaning in a formula", start, end, advice)


def _number(text: str) -> float:
    if "_" in text or text[2:4].lower() in ("0x", "0o"):
        raise ValueError(text)
    if base := _BASES.get(text[:2]):
        whole = int(text[2:], base)
        return float(whole) if whole.bit_length() < 1024 else math.inf
    return float(text)


def quoted(text: str) -> str:
    """A piece of the author's text, short enough for a message."""
    text = " ".join(text[:200].split())
    return f"`{text}`" if len(text) <= 60 else f"`{text[:57]}...`"
