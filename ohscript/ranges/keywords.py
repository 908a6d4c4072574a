"""The words of the common dialect, and the tests that its shape qualifiers stand for."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from ohscript.ranges.tree import RankTest, SuitTest

MADE_HANDS = (
    *("highcard", "pair", "twopair", "threeofakind", "straight"),
    *("flush", "fullhouse", "quads", "straightflush"),
)
PAIR_KINDS = ("topset", "set", "trips", "overpair", "toppair", "middlepair", "bottompair")
DRAWS = ("nutflushdraw", "flushdraw", "straightdraw", "wrap", "oesd", "gutshot")
CATEGORIES = frozenset(MADE_HANDS + PAIR_KINDS + DRAWS)
TAKES_PLUS = frozenset((*MADE_HANDS, "set", "overpair", "toppair"))

_SUIT_COUNTS = re.compile(r"[0-9]+(/[0-9]+)+")


def _suited(suits: int) -> Callable[[Sequence[int]], bool]:
    return lambda counts: sum(count >= 2 for count in counts) == suits


def _most_of_a_rank(ranks: Sequence[int]) -> int:
    return max(map(ranks.count, ranks))


def _pairs(number: int) -> RankTest:
    return RankTest(
        lambda ranks: len(ranks) - len(set(ranks)) == number and max(Counter(ranks).values()) <= 2
    )


def _gap(missing: int) -> RankTest:
    return RankTest(
        lambda ranks: ranks[0] - ranks[-1] + 1 - missing == len(ranks) == len(set(ranks))
    )


_SINGLE_SUITED = SuitTest(lambda counts: _suited(1)(counts) and counts.count(0) <= 1)

SHAPES: dict[str, RankTest | SuitTest] = {
    "rainbow": SuitTest(_suited(0)),
    "monotone": SuitTest(lambda counts: counts.count(0) == 3),
    "ss": _SINGLE_SUITED,
    "singlesuited": _SINGLE_SUITED,
    "ds": SuitTest(_suited(2)),
    "doublesuited": SuitTest(_suited(2)),
    "triplesuited": SuitTest(_suited(3)),
    "unpaired": _pairs(0),
    "paired": RankTest(lambda ranks: len(set(ranks)) < len(ranks)),
    "singlepaired": _pairs(1),
    "doublepaired": _pairs(2),
    "triplepaired": _pairs(3),
    "hastrips": RankTest(lambda ranks: _most_of_a_rank(ranks) >= 3),
    "notrips": RankTest(lambda ranks: _most_of_a_rank(ranks) < 3),
    "rundown": _gap(0),
    **{f"gap{missing}": _gap(missing) for missing in range(10)},
}

KEYWORDS = CATEGORIES | SHAPES.keys() | {"any"}


def is_keyword(word: str) -> bool:
    return word.lower() in KEYWORDS or bool(_SUIT_COUNTS.fullmatch(word))


def suit_counts(word: str, hand_size: int) -> SuitTest | None:
    """The test for a word such as `2/1/1`, if a hand of this size can be so described."""
    if not re.fullmatch(r"[0-9](/[0-9]){1,3}", word):
        return None
    wanted = [int(number) for number in word.split("/")]
    if sum(wanted) != hand_size or wanted != sorted(wanted, reverse=True):
        return None
    wanted += [0] * (4 - len(wanted))
    return SuitTest(lambda counts: sorted(counts, reverse=True) == wanted)
