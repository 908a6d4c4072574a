"""The words that choose a dialect, and those that the generic and common ones read differently."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lark import Token

from ohscript.errors import RangeError
from ohscript.ranges.games import RangeGame
from ohscript.ranges.keywords import CATEGORIES, KEYWORDS
from ohscript.ranges.text import patterns
from ohscript.ranges.text.common import (
    OMAHA_GLUED,
    OMAHA_OLD_WILDCARDS,
    respelled_holdem,
    respelled_omaha,
)
from ohscript.ranges.text.patterns import RANK, SUIT
from ohscript.ranges.text.syntax import Place, RangeSource, place_of
from ohscript.ranges.tree import ACE, Pattern

_CLASS = re.compile(f"{RANK}{{2}}[so]")
_TWO_RANKS = re.compile(f"({RANK}{SUIT}?){{2}}")
_HOLDEM_TRAP = re.compile(rf"({RANK}[*x]|\*\*)[so]")


class Contest(NamedTuple):
    """A form that both dialects accept, with different meanings."""

    place: Place
    name: str
    generic: str
    common: str
    suggestion: str

    def error(self, source: RangeSource, other_dialect: str = "common") -> RangeError:
        whole = source.quote((0, len(source.text)))
        whole = "..." if whole.endswith("...") or "\n" in source.text.strip() else whole
        message = (
            f"{self.name} can mean {self.generic} (write `generic={whole}`) "
            f"or {self.common} (write `{other_dialect}={whole}`)"
        )
        return source.error("ambiguous", message, self.place, self.suggestion)


def _spread(word: str) -> tuple[int, int]:
    """The lower and higher rank of a two-rank word; zeros for any other word."""
    if not _TWO_RANKS.fullmatch(word.lower()):
        return 0, 0
    low, high = sorted(patterns.named_ranks(patterns.slots_of(word)))
    return low, high


def common_mark(source: RangeSource, game: RangeGame) -> Place | None:
    """The first word that only the common dialect reads as players mean it."""
    for token, plus in source.words():
        word = token.lower()
        start, end = place_of(token)
        if game.family == "omaha":
            if word in KEYWORDS and word != "ss":
                return start, end
        elif word in CATEGORIES or word == "any" or _CLASS.fullmatch(word):
            return start, end
        elif plus and (spread := _spread(word))[1] == ACE and spread[0] < ACE - 1:
            return start, source.text.index("+", end) + 1
    return None


def trap(source: RangeSource, game: RangeGame) -> RangeError | None:
    """The error for a word that the generic dialect accepts, but not as a player means it."""
    for token, _ in source.words():
        word = token.lower()
        if game.family == "holdem" and _HOLDEM_TRAP.fullmatch(word):
            kind = "suited" if word[-1] == "s" else "offsuit"
            meant = f"any {kind} {'hand' if word[0] == '*' else token[0].upper()}"
            return _trap_error(source, token, meant, respelled_holdem(token))
        if game.family == "omaha" and OMAHA_OLD_WILDCARDS.fullmatch(word):
            meant = f"{word.rstrip('x').upper()} with any other cards"
            return _trap_error(source, token, meant, respelled_omaha(token))
        if game.family == "omaha" and (glued := OMAHA_GLUED.fullmatch(word)):
            kinds = {"s": "suited", "o": "offsuit", "ds": "double-suited", "ss": "single-suited"}
            meant = f"{glued[1].upper()} {kinds[glued[2]]}"
            return _trap_error(source, token, meant, respelled_omaha(token))
    return None


def _trap_error(source: RangeSource, token: Token, meant: str, spelling: str) -> RangeError:
    message = (
        f"`{source.quote(token)}` can mean {meant} (write `{spelling}`) "
        f"or {patterns.in_plain_words(token)} (start the range with `generic=`)"
    )
    return source.error("ambiguous", message, token, spelling)


def _listed(found: Iterable[Pattern]) -> str:
    return ", ".join(map(patterns.pattern_text, found))


def contest(source: RangeSource, game: RangeGame, spaces: list[Place]) -> Contest | None:
    """The first contested form. `spaces` are those that the common dialect reads as commas."""
    for token, plus in source.words():
        start, end = place_of(token)
        if game.family == "omaha":
            if token.lower() == "ss":
                return Contest((start, end), "`ss`", "two spades", "single-suited", "singlesuited")
        elif plus and (spread := _spread(token))[1] < ACE and spread[1] - spread[0] >= 2:
            pattern = patterns.slots_of(token)
            kickers = list(patterns.kicker_upward(pattern))
            return Contest(
                (start, source.text.index("+", end) + 1),
                f"`{token}+`",
                _listed(patterns.upward(pattern)),
                _listed(kickers),
                f"{token}-{patterns.pattern_text(kickers[-1])}",
            )
    if spaces:
        return Contest(spaces[0], "a space", "nothing, as within one hand", "a comma", ",")
    return None
