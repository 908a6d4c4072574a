"""The list sections of a formula: checked when it loads, and compiled for a game on first use.

Importing this module, and loading and testing classic lists, needs neither numpy nor lark.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations

from ohscript.cards import DECK, Card, CardMask, mask_of
from ohscript.errors import Diagnostic
from ohscript.ranges.classic import BARE, CODES, RANK_BITS, classic_words, codes_of

_WORD = re.compile(r"\S+")
_GAMES = {2: "holdem", 4: "plo4", 5: "plo5", 6: "plo6"}
_HI_LO_GAMES = {**_GAMES, 4: "plo8", 5: "bigo"}


def game_for(hole_cards: int, *, hi_lo: bool = False) -> str | None:
    return (_HI_LO_GAMES if hi_lo else _GAMES).get(hole_cards)


class HandList(ABC):
    name: str
    uses: frozenset[str] = frozenset()
    """The lists that it names with `$`."""
    is_weighted = False
    """Whether `share` can be between 0 and 1."""

    @cached_property
    def names_no_suit(self) -> bool:
        """Whether its text shows that, in hold'em, all combos of a starting hand get one answer."""
        return True

    @abstractmethod
    def holds(self, hole: Sequence[Card], board: Sequence[Card] = (), hi_lo: bool = False) -> bool:
        """Whether the hole cards are on the list. Their number tells the game; none is False.

        Raises RangeError if the list is not valid in that game, or needs a board and has none.
        """

    @abstractmethod
    def share(self, hole: Sequence[Card], board: Sequence[Card] = (), hi_lo: bool = False) -> float:
        """The weight with which it holds the hole cards, from 0 to 1. Raises as `holds` does."""

    @abstractmethod
    def combos(
        self, game: str = "holdem", board: Sequence[Card] = ()
    ) -> list[tuple[CardMask, float]]:
        """Its hands that use no board card, each with its weight, above 0 and up to 100."""


class ClassicList(HandList):
    def __init__(self, name: str, words: list[str]) -> None:
        self.name = name
        self._words = words
        self._codes = codes_of(words, bare_is_offsuit=True)
        self._omaha_codes: frozenset[int] | None = None

    def holds(self, hole: Sequence[Card], board: Sequence[Card] = (), hi_lo: bool = False) -> bool:
        if len(hole) == 2:
            first, second = hole
            return RANK_BITS[first] | RANK_BITS[second] | (first ^ second < 16) in self._codes
        if self._omaha_codes is None:
            self._omaha_codes = codes_of(self._words, bare_is_offsuit=False)
        for first, second in combinations(hole, 2):
            if RANK_BITS[first] | RANK_BITS[second] | (first ^ second < 16) in self._omaha_codes:
                return True
        return False

    def share(self, hole: Sequence[Card], board: Sequence[Card] = (), hi_lo: bool = False) -> float:
        return float(self.holds(hole))

    @property
    def has_repeats(self) -> bool:
        return len(self._codes) < len(self._words)

    def combos(
        self, game: str = "holdem", board: Sequence[Card] = ()
    ) -> list[tuple[CardMask, float]]:
        if game != "holdem":
            from ohscript.ranges.range_lists import listed_combos

            return listed_combos(" ".join(self._words), game, board, {})
        live = [card for card in DECK if card not in board]
        return [(mask_of(hole), 100) for hole in combinations(live, 2) if self.holds(hole)]


def load_lists(bodies: Mapping[str, str]) -> tuple[dict[str, HandList], list[Diagnostic]]:
    """Reads a formula's lists, given by section name and with their comments blanked out.

    A list with an error is returned too, and raises when it is tested. Each finding has its
    list's name as its `file`, and offsets into that list's body.
    """
    lists: dict[str, HandList] = {}
    findings: list[Diagnostic] = []
    readers = None
    for name, body in bodies.items():
        words = classic_words(body)
        if words is not None:
            lists[name] = classic = ClassicList(name, words)
            if not BARE.isdisjoint(words):
                findings.append(_bare_hands(name, body))
            if classic.has_repeats:
                findings += _repeats(name, body)
        else:
            from ohscript.ranges.range_lists import ListReaders, RangeList

            readers = readers or ListReaders(bodies)
            lists[name] = found = RangeList(name, readers)
            findings += found.findings()
    return lists, findings


def _bare_hands(name: str, body: str) -> Diagnostic:
    """One warning for the whole list: an old bot writes hundreds of its hands this way."""
    first, *others = (word for word in _WORD.finditer(body) if word[0].lower() in BARE)
    ranks = first[0].upper()
    message = f"a bare `{first[0]}` in a hold'em list is offsuit only"
    if others:
        more = "is 1 more hand" if len(others) == 1 else f"are {len(others)} more"
        message += f", as {more} here"
    advice = f"write `{ranks}o`, or `{ranks}s {ranks}o` for both"
    found = Diagnostic.at("bare-hand", message, *first.span(), advice, "warning", f"{ranks}o")
    return found._replace(file=name, group="bare hands")


def _repeats(name: str, body: str) -> Iterator[Diagnostic]:
    seen: dict[int, re.Match[str]] = {}
    for word in _WORD.finditer(body):
        first = seen.setdefault(CODES[word[0].lower()], word)
        if first is not word:
            spelled = "" if first[0].lower() == word[0].lower() else f", first as `{first[0]}`"
            message = f"`{word[0]}` is listed twice{spelled}"
            advice = "was a similar hand meant?"
            found = Diagnostic.at("duplicate-hand", message, *word.span(), advice, "warning")
            yield found._replace(file=name)
