"""Sets of ranks as bits, and what a few cards look like in those terms.

A set of ranks has bit r for rank r, from 2 to 14. A *window* is one of the ten runs of five ranks,
A-5 up to T-A, and a set of windows has the bit of each one's top rank.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from ohscript.cards import ALL_RANKS, CLUBS, DIAMONDS, HEARTS, SPADES, CardMask
from ohscript.game.table import new_tuple

Ranks = int
Windows = int

ACE, KING, QUEEN = 14, 13, 12
RANKS: Ranks = ALL_RANKS << 2
WINDOWS: Windows = RANKS >> 5 << 5
WHEEL = 5


class Shape(NamedTuple):
    suits: tuple[Ranks, ...]  # by suit number
    ranks: Ranks
    pairs: Ranks  # there twice or more
    trips: Ranks  # three times or more
    quads: Ranks
    suit: int  # the longest
    suited: int  # its length


@lru_cache(256)
def shape(cards: CardMask) -> Shape:
    h, d, c, s = cards << 2 & RANKS, cards >> 14 & RANKS, cards >> 30 & RANKS, cards >> 46 & RANKS
    suit, suited = CLUBS, c.bit_count()
    # Ties are settled in this order.
    if d.bit_count() > suited:
        suit, suited = DIAMONDS, d.bit_count()
    if h.bit_count() > suited:
        suit, suited = HEARTS, h.bit_count()
    if s.bit_count() > suited:
        suit, suited = SPADES, s.bit_count()
    red, black, both_red, both_black = h | d, c | s, h & d, c & s
    pairs, trips = both_red | both_black | red & black, both_red & black | both_black & red
    quads = both_red & both_black
    return new_tuple(Shape, ((h, d, c, s), red | black, pairs, trips, quads, suit, suited))


def largest_group(cards: Shape) -> tuple[int, int]:
    """The size and rank of the largest group of one rank, the higher on a tie."""
    for size, ranks in ((4, cards.quads), (3, cards.trips), (2, cards.pairs), (1, cards.ranks)):
        if ranks:
            return size, highest(ranks)
    return 0, 0


def suit_count(cards: Shape) -> int:
    return 4 - cards.suits.count(0)


def is_double_suited(cards: Shape) -> bool:
    """Whether two suits have two cards each."""
    return [suit.bit_count() for suit in cards.suits].count(2) == 2


def highest(ranks: Ranks, missing: int = 0) -> int:
    return ranks.bit_length() - 1 if ranks else missing


def lowest(ranks: Ranks, missing: int = 0) -> int:
    return (ranks & -ranks).bit_length() - 1 if ranks else missing


def nth_highest(ranks: Ranks, index: int) -> int:
    """The rank with `index` others above it, or -1."""
    while index and ranks:
        ranks ^= 1 << ranks.bit_length() - 1
        index -= 1
    return ranks.bit_length() - 1


def nth_lowest(ranks: Ranks, index: int) -> int:
    """The rank with `index` others below it, or -1."""
    for _ in range(index):
        ranks &= ranks - 1
    return lowest(ranks, -1)


def holds(ranks: Ranks, rank: int) -> bool:
    """A missing rank, 0 or -1, matches nothing."""
    return rank > 0 and ranks >> rank & 1 == 1


def each(ranks: Ranks) -> list[int]:
    """Lowest first."""
    found = []
    while ranks:
        found.append((ranks & -ranks).bit_length() - 1)
        ranks &= ranks - 1
    return found


def above(rank: int) -> Ranks:
    return RANKS >> rank + 1 << rank + 1


def with_low_ace(ranks: Ranks) -> int:
    """The ace as bit 1 too."""
    return ranks | ranks >> 13 & 2


def low_ranks(ranks: Ranks) -> int:
    """The ace (as bit 1) to the eight. Of two such sets of one size, the smaller is the lower."""
    return with_low_ace(ranks) & 0x1FE


def window(top: int) -> Ranks:
    return 31 << top - 4 if top > WHEEL else 1 << ACE | 0b111100


@cache  # there are only 8,192 sets of ranks
def windows(ranks: Ranks) -> tuple[Windows, ...]:
    """Item n is the windows that hold at least n of the ranks, for n up to 5."""
    ranks = with_low_ace(ranks)
    one = two = three = four = five = 0
    for step in range(5):
        there = ranks << step & WINDOWS
        five |= four & there
        four |= three & there
        three |= two & there
        two |= one & there
        one |= there
    return WINDOWS, one, two, three, four, five


def fullest_window(ranks: Ranks) -> int:
    """The most of the ranks that one window holds."""
    return 5 - windows(ranks).count(0)


def longest_run(ranks: Ranks) -> int:
    ranks, length = with_low_ace(ranks), 0
    while ranks:
        ranks &= ranks >> 1
        length += 1
    return length


def live_windows(ranks: Ranks) -> Windows:
    """Straights that two cards can complete, and that the board does not extend upwards."""
    return windows(ranks)[3] & ~(ranks >> 1)


def open_ended_runs(ranks: Ranks) -> Ranks:
    """The lowest rank of each run of four, from 2345 to TJQK."""
    ranks &= ~(1 << ACE)
    ranks &= ranks >> 1
    return ranks & ranks >> 2


def has_shape(ranks: Ranks, *steps: int) -> bool:
    """Whether some rank has others that many steps above it. The ace is high and low."""
    starts = ranks = with_low_ace(ranks)
    for step in steps:
        starts &= ranks >> step
    return starts != 0


def has_double_gutshot(ranks: Ranks) -> bool:
    return has_shape(ranks, 2, 3, 4, 6)


def straights(hole: Ranks, board: Ranks, omaha: bool) -> Windows:
    """The straights that hero can make."""
    made = windows(hole | board)[5]
    return made & windows(hole)[2] & windows(board)[3] if omaha and made else made


def better_cards(hole: Shape, board: Shape, suit: int) -> int:
    """Unseen cards of a suit above hero's best of it."""
    return (above(highest(hole.suits[suit])) & ~board.suits[suit]).bit_count()
