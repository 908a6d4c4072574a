"""Range text to tokens, and tokens to a parse tree."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedToken

from ohscript.errors import RangeError
from ohscript.ranges.games import RangeGame
from ohscript.ranges.keywords import is_keyword

MAX_NESTING = 100
QUOTED = 60
"""The most characters of the user's text that a message repeats."""
DIALECT_TAG = re.compile(r"[\s\ufeff]*(generic|common|solver)\s*=", re.IGNORECASE)

Branch = Tree[Token]
Place = tuple[int, int]

_OPENERS = {"OPEN": "CLOSE", "OPEN_BRACKET": "CLOSE_BRACKET", "OPEN_BRACE": "CLOSE_BRACE"}
_CLOSERS = frozenset(_OPENERS.values())
_OPERATORS = frozenset({"COMMA", "AND", "NOT", "PIPE"})
_AWAITS_MORE = _OPERATORS | _OPENERS.keys()
_CONTINUES = _OPERATORS | _CLOSERS | {"WEIGHT"}
_STARTS_TERM = frozenset({"WORD", "KEYWORD", "PERCENT", "GROUP", "CARD_MACRO", *_OPENERS})
_CLOSING_MARKS = {"(": ")", "[": "]", "{": "}"}
_LOOK_ALIKES = {
    "&": ":",
    ";": ",",
    "，": ",",
    "–": "-",
    "—": "-",
    "−": "-",
    "?": "*",
    **dict(zip("♥♦♣♠♡♢♧♤", "hdcshdcs", strict=True)),
}


@cache
def _lark() -> Lark:
    return Lark.open_from_package(
        __package__, "grammar.lark", parser="lalr", lexer="basic", start=["range", "lexed"]
    )


def lexed(text: str) -> Iterator[Token]:
    # `Lark.lex` would build its lexer anew for each text.
    parser = _lark().parse_interactive(text, start="lexed")
    return parser.lexer_thread.lex(parser.parser_state)  # type: ignore[no-any-return,no-untyped-call]


def place_of(item: Token | Branch) -> Place:
    first = last = item
    while isinstance(first, Tree):
        first = first.children[0]
    while isinstance(last, Tree):
        last = last.children[-1]
    return first.start_pos or 0, last.end_pos or 0


def _made_token(kind: str, start: int, end: int) -> Token:
    return Token(kind, "", start_pos=start, end_pos=end)


class ParsedRange(NamedTuple):
    tree: Branch
    spaces: list[Place]
    """The spaces within a line that were read as commas."""


class RangeSource:
    """One piece of range text. The first `skip` characters are its tag."""

    def __init__(self, text: str, skip: int = 0, tokens: Iterable[Token] | None = None) -> None:
        self.text = text
        self.tokens: list[Token] = []
        self.nesting = depth = 0
        for token in lexed(" " * skip + text[skip:]) if tokens is None else tokens:
            self.tokens.append(token)
            depth += (token.type == "OPEN") - (token.type == "CLOSE")
            self.nesting = max(self.nesting, depth)
            if depth > MAX_NESTING:
                raise self.too_deep(token)

    def too_deep(self, token: Token) -> RangeError:
        message = f"parentheses and names nest deeper than the limit of {MAX_NESTING}"
        return self.error("too-many", message, token)

    def error(
        self, kind: str, message: str, where: Token | Branch | Place, suggestion: str = ""
    ) -> RangeError:
        """`suggestion` is what to write in place of the text at `where`."""
        start, end = where if isinstance(where, tuple) else place_of(where)
        # A suggestion made from a shortened quotation would lose text.
        if "..." in suggestion:
            suggestion = ""
        return RangeError(kind, message, self.text, start, max(1, end - start), suggestion)

    def quote(self, where: Token | Branch | Place) -> str:
        start, end = where if isinstance(where, tuple) else place_of(where)
        text = " ".join(self.text[start : min(end, start + QUOTED)].split())
        return text if end - start <= QUOTED else f"{text}..."

    def words(self) -> Iterator[tuple[Token, bool]]:
        """The words outside brackets and braces, and whether a `+` follows each."""
        depth = 0
        for token, following in zip(self.tokens, [*self.tokens[1:], None], strict=False):
            if token.type == "WORD":
                if depth <= 0:
                    yield token, following == "+"
            else:
                depth += (token in ("[", "{")) - (token in ("]", "}"))

    def parse(
        self,
        game: RangeGame,
        kind_of: Callable[[Token], str],
        *,
        common: bool,
        constraint: bool = False,
    ) -> ParsedRange:
        """`kind_of` tells which kind of macro a name is. A `constraint` starts with `:` or `!`."""
        parser = _lark().parse_interactive(start="range")
        spaces: list[Place] = []
        unclosed: list[Token] = []
        previous = _made_token("EVERYTHING", 0, 0) if constraint else None
        if previous is not None:
            parser.feed_token(previous)
        try:
            for token in self.tokens:
                in_slot = bool(unclosed) and unclosed[-1].type != "OPEN"
                if token.type == "NAME":
                    token = token.update(type=kind_of(token))
                elif common and not in_slot and is_keyword(token):
                    token = token.update(type="KEYWORD")
                if gap := self._gap_as_comma(previous, token, any_blank=common and not in_slot):
                    if not self._breaks_line(gap):
                        if game.family != "holdem":
                            message = "a space ends a pattern; separate terms with a comma"
                            raise self.error("syntax", message, gap, ",")
                        spaces.append(gap)
                    parser.feed_token(_made_token("COMMA", *gap))
                parser.feed_token(token)
                if token.type in _OPENERS:
                    unclosed.append(token)
                elif token.type in _CLOSERS:
                    unclosed.pop()
                previous = token
            return ParsedRange(parser.feed_token(_made_token("$END", 0, 0)), spaces)
        except UnexpectedToken as error:
            raise self._unexpected(error.token, previous, unclosed) from None

    def _gap_as_comma(self, previous: Token | None, token: Token, any_blank: bool) -> Place | None:
        """The white space between two tokens, if it separates two terms."""
        if previous is None or previous.type in _AWAITS_MORE or previous.end_pos == token.start_pos:
            return None
        gap = (previous.end_pos or 0, token.start_pos or 0)
        if self._breaks_line(gap):
            return None if token.type in _CONTINUES else gap
        return gap if any_blank and token.type in _STARTS_TERM else None

    def _breaks_line(self, gap: Place) -> bool:
        blank = self.text[gap[0] : gap[1]]
        return "\n" in blank or "\r" in blank

    def _unexpected(
        self, token: Token, previous: Token | None, unclosed: list[Token]
    ) -> RangeError:
        if token.type == "OTHER":
            return self._stray(token, previous)
        if token.type == "$END":
            if previous is None:
                message = "the range is empty; `*` is any hand"
                return self.error("syntax", message, (len(self.text), len(self.text)), "*")
            if previous.type in _OPERATORS:
                message = f"nothing follows the last `{previous}`; remove it"
                return self.error("syntax", message, previous)
            rest = (place_of(unclosed[-1])[0], place_of(previous)[1])
            closed = self.quote(rest) + _CLOSING_MARKS[unclosed[-1]]
            fixed = "" if previous is unclosed[-1] else closed
            return self.error("syntax", f"this `{unclosed[-1]}` is never closed", rest, fixed)
        wants_operand = previous is None or previous.type in _AWAITS_MORE
        if wants_operand and token.type in ("AND", "NOT"):
            message = f"`{token}` needs a range on its left"
            return self.error("syntax", message, token, f"*{token}")
        if wants_operand and re.match(r"-[0-9.]+%", self.text[place_of(token)[0] :]):
            return self.error("bad-percent", "a percent is from 0% to 100%", token)
        if token.type == "PIPE" and unclosed:
            return self.error("syntax", f"`|` cannot be inside `{unclosed[-1]}`", token)
        if token.type == "OPEN_BRACE" and "{" in unclosed:
            return self.error("syntax", "braces do not nest", token)
        if token.type in _CLOSERS and not unclosed:
            return self.error("syntax", f"this `{token}` closes nothing; remove it", token)
        if token.type == "SUIT_COUNTS":
            message = f"suit counts such as `{token}` are part of the common dialect of Omaha"
            return self.error("syntax", message, token)
        if not token:
            return self.error("syntax", "a line cannot end here", token)
        if previous is None:
            return self.error("syntax", f"a range cannot start with `{token}`", token)
        shown = self.quote(token)
        if token.type in _STARTS_TERM and not wants_operand and not {"[", "{"} & set(unclosed):
            message = f"`,` (or), `:` (and) or `!` (but not) is missing before `{shown}`"
            return self.error("syntax", message, token, f",{shown}")
        return self.error("syntax", f"`{shown}` cannot follow `{self.quote(previous)}`", token)

    def _stray(self, token: Token, previous: Token | None) -> RangeError:
        if token == "%" and previous is not None:
            return self.error("bad-percent", "`%` must follow a number from 0 to 100", token)
        message = f"`{token}` has no meaning in a range"
        return self.error("syntax", message, token, _LOOK_ALIKES.get(token, ""))
