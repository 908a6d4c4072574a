"""OpenHoldem's own hand lists: words such as `AA`, `AKs` and `72o`, with white space between.

A starting hand is a small integer, its code: a bit for each of its ranks, and bit 0 if suited.
Nearly every list of a real bot is classic, so nothing here needs more than a dictionary.
"""

from ohscript.cards import RANK_LETTERS

SUITED = 1
RANK_BITS = tuple(2 << (card & 15) for card in range(64))

CODES = {
    first + second + suffix: 2 << i | 2 << j | (suffix == "s" and i != j)
    for i, first in enumerate(RANK_LETTERS.lower())
    for j, second in enumerate(RANK_LETTERS.lower())
    for suffix in ("", "s", "o")
}
"""By lower-case word. A bare `ak` has the code of `ako`."""

BARE = frozenset(word for word in CODES if len(word) == 2 and word[0] != word[1])


def classic_words(text: str) -> list[str] | None:
    """The words of `text` in lower case, if every one of them is a starting hand."""
    words = text.lower().split()
    return words if all(map(CODES.__contains__, words)) else None


def codes_of(words: list[str], *, bare_is_offsuit: bool) -> frozenset[int]:
    codes = frozenset(map(CODES.__getitem__, words))
    if bare_is_offsuit:
        return codes
    return codes | {CODES[word] | SUITED for word in BARE.intersection(words)}


def generic_text(code: int) -> str:
    """A starting hand as a pattern of the generic dialect."""
    high, low = code.bit_length() - 2, (code >> 1 & -(code >> 1)).bit_length() - 1
    if high == low:
        return RANK_LETTERS[high] * 2
    return f"{RANK_LETTERS[high]}x{RANK_LETTERS[low]}{'x' if code & SUITED else 'y'}"
