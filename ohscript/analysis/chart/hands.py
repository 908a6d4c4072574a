"""The hands that a chart is made of: all of hold'em's, or a seeded sample of Omaha's."""

from functools import cache, lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ohscript.cards import DECK_MASK, CardMask, cards_in, mask_of
from ohscript.errors import Error
from ohscript.game.table import GAME_NAMES, Variant
from ohscript.ranges.weights import FULL_WEIGHT
from ohscript.runtime.range_frame import Combo
from ohscript.runtime.range_step import SAMPLES, Weights

if TYPE_CHECKING:
    from ohscript.ranges.range import Range

Masks = NDArray[np.uint64]

DEALS = 10_000
DEALS_A_FLOP = 200
# Beside the hands asked about, one in this many more is dealt to learn the formula's bet sizes.
_HANDS_TO_A_SCOUT = 4


class ChartOptions(NamedTuple):
    all_hands: bool = False  # whatever the formula would have done at hero's earlier turns
    range: str = ""  # only these hands, by their weights
    samples: int = SAMPLES  # the values that a random draw takes
    deals: int | None = None  # the size of Omaha's sample, for each board


USUAL = ChartOptions()


class ChartedHands(NamedTuple):
    holes: list[Combo]
    masks: Masks
    # How many combos each stands for. Those outside the range asked about stand for none, but are
    # still played: which size is nearest to a line's must not depend on the question.
    combos: Weights
    is_sample: bool = False

    def on(self, board: CardMask) -> Weights:
        """`combos`, less the hands that hold a card of the board."""
        return np.where(self.masks & np.uint64(board), 0, self.combos)


def charted_hands(variant: Variant, text: str, deals: int, seed: tuple[int, ...]) -> ChartedHands:
    """The hands of the range `text`, or all if it is empty."""
    game = GAME_NAMES[variant]
    if variant is Variant.HOLDEM:
        return _holdem(text)
    random = np.random.default_rng([part % 2**64 for part in seed])
    asked = asked_range(text or "*", game)
    if is_sample := asked.count > deals:
        masks, combos = asked.deal(deals, random), np.full(deals, asked.weighted_count / deals)
    else:
        masks, weights = asked.combos()
        combos = weights / FULL_WEIGHT
    if text:
        scouts = asked_range("*", game).deal(deals // _HANDS_TO_A_SCOUT + 1, random)
        masks, combos = np.append(masks, scouts), np.append(combos, np.zeros(len(scouts)))
    return ChartedHands([*map(_combo, masks.tolist())], masks, combos, is_sample)


@lru_cache(maxsize=4)
def asked_range(text: str, game: str) -> "Range":
    from ohscript.ranges.range import Range

    hands = Range(text, game)
    if not hands.count:
        raise Error(f"`{text}` has no hands to chart: {hands.explain_empty()}")
    return hands


def _combo(mask: CardMask) -> Combo:
    cards = []
    while mask:
        cards.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return tuple(sorted(cards, key=lambda card: -(card & 15)))


@cache
def holdem_combos() -> list[Combo]:
    return list(combinations(cards_in(DECK_MASK), 2))


@lru_cache(maxsize=4)
def _holdem(text: str) -> ChartedHands:
    masks = [mask_of(hole) for hole in holdem_combos()]
    combos = np.ones(len(masks))
    if text:
        held, weights = asked_range(text, "holdem").combos()
        weight_of = dict(zip(held.tolist(), weights.tolist(), strict=True))
        combos = np.array([weight_of.get(mask, 0) for mask in masks]) / FULL_WEIGHT
    return ChartedHands(holdem_combos(), np.array(masks, np.uint64), combos)


def margin(share: float, weights: Weights) -> float:
    """Half the 95% interval (Agresti and Coull) of a share of sampled hands with those weights."""
    count = float(weights.sum() ** 2 / (weights**2).sum()) if weights.any() else 0
    middle = (share * count + 2) / (count + 4)
    return float(1.96 * (middle * (1 - middle) / (count + 4)) ** 0.5)
