"""The list sections of a formula: checked when it loads, and compiled for a game on first use.

Importing this module, and loading and testing classic lists, needs neither numpy nor lark.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ohscript.cards import DECK, Card, CardMask, mask_of
from ohscript.errors import RangeError, Severity
from ohscript.ranges.classic import BARE, CODES, RANK_BITS, classic_words, codes_of

_WORD = re.compile(r"\S+")
_GAMES = {2: "holdem", 4: "plo4", 5: "plo5", 6: "plo6"}
_HI_LO_GAMES = {**_GAMES, 4: "plo8", 5: "bigo"}


class Finding(NamedTuple):
    """A fault or remark. `offset` is into the list's body; `fix` replaces the text there."""

    list_name: str
    offset: int
    length: int
    severity: Severity
    code: str
    message: str
    help: str = ""
    fix: str = ""


def game_for(hole_cards: int, *, hi_lo: bool = False) -> str | None:
    return (_HI_LO_GAMES if hi_lo else _GAMES).get(hole_cards)


class HandList:
    name: str
    dialect: str
    """"classic", or "range" for a list in either range dialect."""
    uses: frozenset[str] = frozenset()
    """The lists that it names with `$`, in lower case."""

    def holds(self, hole: Sequence[Card], board: Sequence[Card] = (), hi_lo: bool = False) -> bool:
        """Whether the hole cards are on the list. Their number tells the game; none is False.

        Raises RangeError if the list is not valid in that game, or needs a board and has none.
        """
        raise NotImplementedError

    @property
    def is_empty(self) -> bool:
        """Whether it holds no hand, in the first game that accepts it."""
        raise NotImplementedError

    def combos(
        self, game: str = "holdem", board: Sequence[Card] = ()
    ) -> list[tuple[CardMask, int]]:
        """Its hands that use no board card, each with its weight from 1 to 100."""
        raise NotImplementedError

    def error_in(self, game: str) -> RangeError | None:
        """Why the list is not valid in a game. The position is an offset into its body."""
        return None


class ClassicList(HandList):
    dialect = "classic"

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

    @property
    def is_empty(self) -> bool:
        return not self._codes

    @property
    def has_repeats(self) -> bool:
        return len(self._codes) < len(self._words)

    def combos(
        self, game: str = "holdem", board: Sequence[Card] = ()
    ) -> list[tuple[CardMask, int]]:
        if game != "holdem":
            from ohscript.ranges.range_lists import listed_combos

            return listed_combos(" ".join(self._words), game, board, {})
        live = [card for card in DECK if card not in board]
        return [(mask_of(hole), 100) for hole in combinations(live, 2) if self.holds(hole)]


def load_lists(
    bodies: Mapping[str, str], old_file: bool = False
) -> tuple[dict[str, HandList], list[Finding]]:
    """Reads a formula's lists, given by section name and with their comments blanked out.

    Returns them by lower-case name. A list with an error is there too, and raises when tested.
    In an `old_file`, one from the WinHoldem era, a list is never a range.
    """
    lists: dict[str, HandList] = {}
    findings: list[Finding] = []
    texts = dict(bodies)
    ranges = []
    for name, body in bodies.items():
        words = classic_words(body)
        if words is None and not old_file:
            ranges.append(name)
            continue
        is_plain = words is not None and BARE.isdisjoint(words)
        if old_file and not is_plain:
            words = [word + "o" * (word in BARE) for word in body.lower().split() if word in CODES]
            texts[name] = " ".join(words)
        lists[name.lower()] = classic = ClassicList(name, words or [])
        if classic.has_repeats or not is_plain:
            findings += _classic_findings(name, body)
    if ranges:
        from ohscript.ranges.range_lists import ListReaders, RangeList

        readers = ListReaders(texts)
        for name in ranges:
            lists[name.lower()] = found = RangeList(name, readers)
            findings += found.findings()
    return lists, findings


def _classic_findings(name: str, body: str) -> Iterator[Finding]:
    def warning(word: re.Match[str], code: str, message: str, help: str, fix: str = "") -> Finding:
        return Finding(name, word.start(), len(word[0]), "warning", code, message, help, fix)

    seen: dict[int, str] = {}
    for match in _WORD.finditer(body):
        word = match[0][:40]
        code = CODES.get(word.lower())
        if code is None:
            meant = _meant(word)
            message = f"`{word}` is not a hand, and is skipped"
            advice = (
                f"write `{meant}`" if meant else "a hand is two ranks and `s` or `o`, as in `AKs`"
            )
            yield warning(match, "bad-hand", message, advice, meant)
        elif code in seen:
            first = "" if seen[code].lower() == word.lower() else f", first as `{seen[code]}`"
            advice = "was a neighbouring hand meant?"
            yield warning(match, "duplicate-hand", f"`{word}` is listed twice{first}", advice)
        else:
            seen[code] = word
            if word.lower() in BARE:
                ranks = word.upper()
                message = f"a bare `{word}` in a hold'em list is offsuit only"
                advice = f"write `{ranks}o`, or `{ranks}s {ranks}o` for both"
                yield warning(match, "bare-hand", message, advice, f"{ranks}o")


def _meant(word: str) -> str:
    """The hand that a misspelled word of a classic list most likely is."""
    plain = word.lower().strip(",;.").replace("10", "t")
    ranks, suffix = plain[:2].replace("o", "q"), plain[2:].replace("0", "o")
    return ranks.upper() + suffix if ranks + suffix in CODES else ""
