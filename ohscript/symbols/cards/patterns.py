"""Single cards and card patterns."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from ohscript.cards import (
    RANK_LETTERS,
    SUIT_LETTERS,
    SUIT_MASKS,
    Card,
    CardMask,
    make_card,
    mask_of,
    rank_of,
    suit_of,
)
from ohscript.symbols.cards.shapes import Ranks, Shape, shape
from ohscript.symbols.context import Context
from ohscript.symbols.depends import BOARD, HOLE, SUITS, Depends
from ohscript.symbols.registry import (
    BadName,
    Reader,
    Symbol,
    Unit,
    family,
    numbered,
    symbols,
)

NO_CARD = 254
MOST_SUITED_GROUPS = 4
_RANK_OF_LETTER = {letter: rank for rank, letter in enumerate(RANK_LETTERS.lower(), 2)}


def rank_at(cards: tuple[Card, ...], index: int) -> int:
    return rank_of(cards[index]) if index < len(cards) else -1


def suit_at(cards: tuple[Card, ...], index: int) -> int:
    return suit_of(cards[index]) if index < len(cards) else -1


def _number_at(cards: tuple[Card, ...], index: int) -> int:
    return 13 * suit_at(cards, index) + rank_at(cards, index) - 2 if cards[index:] else NO_CARD


@numbered("$$pc", range(4), Unit.NUMBER, (0, NO_CARD), HOLE | SUITS)
def hole_card(spot: Context, index: int) -> int:
    """A hole card in dealt order, as 13 × suit + rank − 2; 254 if there is none."""
    return _number_at(spot.hole, index)


@numbered("$$pr", range(4), Unit.RANK, (-1, 14), HOLE | SUITS)
def hole_rank(spot: Context, index: int) -> int:
    """The rank of a hole card in dealt order; -1 if there is none."""
    return rank_at(spot.hole, index)


@numbered("$$ps", range(4), Unit.SUIT, (-1, 3), HOLE | SUITS)
def hole_suit(spot: Context, index: int) -> int:
    """The suit of a hole card in dealt order; -1 if there is none."""
    return suit_at(spot.hole, index)


@numbered("$$cc", range(5), Unit.NUMBER, (0, NO_CARD), BOARD)
def board_card(spot: Context, index: int) -> int:
    """A board card in dealt order, as 13 × suit + rank − 2; 254 until it is dealt."""
    return _number_at(spot.board, index)


@numbered("$$cr", range(5), Unit.RANK, (-1, 14), BOARD)
def board_rank(spot: Context, index: int) -> int:
    """The rank of a board card in dealt order; -1 until it is dealt."""
    return rank_at(spot.board, index)


@numbered("$$cs", range(5), Unit.SUIT, (-1, 3), BOARD)
def board_suit(spot: Context, index: int) -> int:
    """The suit of a board card in dealt order; -1 until it is dealt."""
    return suit_at(spot.board, index)


def _test(name: str, read: Reader, depends: Depends, *, holdem_only: bool = False) -> Symbol:
    return Symbol(name, read, "", Unit.TRUTH, (0, 1), depends, holdem_only)


def _never(name: str, reason: str) -> Symbol:
    """OpenHoldem accepts such a name, so a bot must load with it, but its author should know."""

    def read(spot: Context) -> bool:
        spot.warn("card-pattern", f"`{name}` is never true: {reason}")
        return False

    return _test(name, read, Depends.NOTHING)


@family("$", "$<ranks>", lambda: ("$AA", "$AKs", "$AKo", "$AX", "$XXs"))
def starting_hand(name: str) -> Symbol | None:
    """Your hole cards match a starting hand, such as `$AKs`, `$T9o` or `$QQ`. X is any rank, so
    `$AX` is any ace and `$XXs` any suited hand."""
    text = name[1:].lower()
    if text.startswith("$"):
        single_card = symbols().get(name.lower())
        return single_card and single_card._replace(name=name)
    if not text:
        return None
    ranks = [_RANK_OF_LETTER[letter] for letter in text if letter in _RANK_OF_LETTER]
    if len(ranks) > 2:
        raise BadName(f"`{name}` names more than two ranks: for Omaha write `hand${name[1:]}`")
    if set(text) - {*_RANK_OF_LETTER, *"xso"}:
        return _never(name, "after `$` come only ranks (T for ten), X, s and o")
    if not ranks and text.count("x") < 2:
        return _never(name, "write `$XX` for any two cards")
    has_ranks = _rank_test(ranks)
    suited = text.rfind("s") > text.rfind("o") if "s" in text or "o" in text else None

    def read(spot: Context) -> bool:
        hole = shape(spot.hole_mask)
        return has_ranks(hole) and hole.ranks != 0 and suited in (None, hole.suited == 2)

    return _test(name, read, HOLE, holdem_only=True)


def _rank_test(ranks: list[int]) -> Callable[[Shape], bool]:
    """Whether some cards include all the ranks, each as often as it is listed."""
    counts = Counter(ranks)
    once, twice, thrice, four_times, too_often = (
        sum(1 << rank for rank, count in counts.items() if count > seen) for seen in range(5)
    )
    if not twice:
        return lambda cards: cards.ranks & once == once
    return lambda cards: (
        not (
            once & ~cards.ranks
            or twice & ~cards.pairs
            or thrice & ~cards.trips
            or four_times & ~cards.quads
            or too_often
        )
    )


class _Cards(NamedTuple):
    """Some of the cards that a pattern names."""

    ranks: list[int]
    exact: CardMask

    @classmethod
    def read(cls, text: str) -> "_Cards":
        ranks, exact = [], 0
        for letter, suit in re.findall("([2-9tjqka])([hdcs]?)", text):
            ranks.append(_RANK_OF_LETTER[letter])
            if suit:
                exact |= 1 << make_card(ranks[-1], SUIT_LETTERS.index(suit))
        return cls(ranks, exact)

    def in_suit(self, suit: int) -> CardMask:
        return self.exact | mask_of(make_card(rank, suit) for rank in self.ranks)


def _read_pattern(name: str) -> tuple[_Cards, list[_Cards]]:
    """All the cards that are named, and the group of them before each `suited`."""
    prefix, _, written = name.partition("$")
    text = written.lower()
    if re.search("[01]", text):
        raise BadName(f"`{name}` has a digit that is no rank: write T for ten and A for an ace")
    if re.search("[2-9tjqka]{2}s$", text):
        raise BadName(
            f"`{name}` could mean suited or spades: write `{prefix}${written[:-1]}suited`, or put "
            f"the spade first, as in `{prefix}${written[-2:]}{written[:-2]}`"
        )
    *groups, _ = parts = text.split("suited")
    if len(groups) > MOST_SUITED_GROUPS:
        raise BadName(f"`{name[:40]}` has `suited` more than {MOST_SUITED_GROUPS} times")
    return _Cards.read(" ".join(parts)), [_Cards.read(group) for group in groups]


def _holds_suited(hole: CardMask, groups: list[_Cards]) -> bool:
    """Whether each group has cards of its own, all of one suit that is held at least twice."""
    suits = [suit for suit in range(4) if (hole & SUIT_MASKS[suit]).bit_count() > 1]
    for chosen in product(suits, repeat=len(groups)):
        free = hole
        for group, suit in zip(groups, chosen, strict=True):
            if group.in_suit(suit) & ~(free & SUIT_MASKS[suit]):
                break
            free ^= group.in_suit(suit)
        else:
            return True
    return False


@family("hand$", "hand$<cards>", lambda: ("hand$AA", "hand$AKsuited", "hand$A", "hand$AhK"))
def hand_pattern(name: str) -> Symbol | None:
    """Your hole cards include these ranks or cards, in any order: `hand$A`, `hand$77`,
    `hand$AhK`. `suited` asks that the cards before it be of one suit, of which you hold two or
    more: in Omaha, `hand$Asuited2` is a suited ace and any deuce."""
    if name == "hand$":
        return None
    (ranks, cards), suited = _read_pattern(name)
    has_ranks = _rank_test(ranks)

    def read(spot: Context) -> bool:
        hole = spot.hole_mask
        if not has_ranks(shape(hole)) or hole & cards != cards:
            return False
        return not suited or _holds_suited(hole, suited)

    return _test(name, read, HOLE | SUITS if cards else HOLE)


@family("board$", "board$<cards>", lambda: ("board$A", "board$KK", "board$AKsuited", "board$Ah"))
def board_pattern(name: str) -> Symbol | None:
    """The board includes these ranks or cards, in any order: `board$A`, `board$77`, `board$AhK`.
    `suited` asks that those before it be of the board's longest suit."""
    if name == "board$":
        return None
    (ranks, cards), suited = _read_pattern(name)
    if suited and cards:
        return _never(name, "give each card's suit or write `suited`, not both")
    has_ranks = _rank_test(ranks)
    in_one_suit: Ranks = mask_of(rank for group in suited for rank in group.ranks)

    def read(spot: Context) -> bool:
        board = shape(spot.board_mask)
        return has_ranks(board) and not (
            cards & ~spot.board_mask or in_one_suit & ~board.suits[board.suit]
        )

    return _test(name, read, BOARD)
