"""The flops of a board range, without those that differ only in suits, and their textures."""

import re
from collections.abc import Collection, Sequence
from itertools import permutations
from random import Random
from typing import NamedTuple

import numpy as np

from ohscript.analysis.chart.hands import ChartedHands, Masks
from ohscript.cards import ALL_RANKS, RANK_LETTERS, Card, cards_in, rank_of, suit_of
from ohscript.errors import Error, RangeError, StateError
from ohscript.ranges.weights import FULL_WEIGHT

TEXTURES = {
    "pairing": ("unpaired", "paired", "trips"),
    "suits": ("rainbow", "two-tone", "monotone"),
    "connection": ("connected", "disconnected"),
    "high_card": tuple(f"{letter} high" for letter in reversed(RANK_LETTERS)),
}

_ONE_OR_TWO_CARDS = re.compile(r"(?:[2-9TJQKA*][cdhs]?){1,2}", re.IGNORECASE)


class Flop(NamedTuple):
    cards: tuple[Card, ...]
    weight: float  # how many of the range's flops it stands for


def textures_of(flop: Sequence[Card]) -> dict[str, str]:
    """A flop is connected if two hole cards can make a straight with it."""
    ranks = {rank_of(card) for card in flop}
    with_low_ace = {1 if rank == 14 else rank for rank in ranks}
    is_connected = len(ranks) == 3 and any(max(r) - min(r) <= 4 for r in (ranks, with_low_ace))
    places = (3 - len(ranks), 3 - len({*map(suit_of, flop)}), not is_connected, 14 - max(ranks))
    return {title: TEXTURES[title][place] for title, place in zip(TEXTURES, places, strict=True)}


def flops_in(text: str, later: Collection[Card], hands: ChartedHands | None) -> list[Flop]:
    """The highest first. `later` are the turn and the river.

    Flops are alike if renaming the suits turns one into the other, and changes neither the later
    cards nor the `hands`. One is picked at random, so that a rule which names a suit counts for
    its due share over many flops.
    """
    from ohscript.ranges.range import Range

    # A range would fill in the missing cards, and so turn a slip of the finger into many flops.
    if _ONE_OR_TWO_CARDS.fullmatch(text):
        raise StateError(f"in the board `{text}`: the flop is 3 cards; write `*` for any card")
    try:
        boards = Range(text, "board", dead=tuple(later))
    except RangeError as error:
        raise StateError(f"in the board `{text}`: {error.message}") from None
    if boards.size != 3:
        cause = (
            f"it has {boards.size} cards; write the flop's three, and each later card after a `;`"
        )
        raise StateError(f"in the board `{text}`: {cause}")
    if not boards.count:
        raise Error(f"the board `{text}` has no flops: {boards.explain_empty()}")
    masks, weights = boards.combos()
    renamings = [suits for suits in permutations(range(4)) if _keeps(suits, later, hands)]
    keys = np.min([_renamed(masks, suits) for suits in renamings], axis=0)
    alike: dict[int, dict[int, float]] = {}
    for key, mask, weight in zip(keys.tolist(), masks.tolist(), weights.tolist(), strict=True):
        alike.setdefault(key, {})[mask] = weight / FULL_WEIGHT
    random = Random(0)
    flops = [
        Flop(tuple(cards_in(sorted(group)[int(random.random() * len(group))])), sum(group.values()))
        for _, group in sorted(alike.items())
    ]
    return sorted(flops, key=lambda flop: [-rank_of(card) for card in flop.cards])


def _renamed(masks: Masks, suits: Sequence[int]) -> Masks:
    moved = [(masks >> 16 * old & ALL_RANKS) << 16 * new for old, new in enumerate(suits)]
    renamed: Masks = np.bitwise_or.reduce(moved)
    return renamed


def _keeps(suits: Sequence[int], later: Collection[Card], hands: ChartedHands | None) -> bool:
    if any(suits[suit_of(card)] != suit_of(card) for card in later):
        return False
    if hands is None:
        return True
    before, after = np.argsort(hands.masks), np.argsort(_renamed(hands.masks, suits))
    return bool(np.array_equal(hands.combos[before], hands.combos[after]))
