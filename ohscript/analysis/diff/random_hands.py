"""Seeded hands played by no strategy, to put a formula in many kinds of spot."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from ohscript.cards import Card, rank_of, suit_of
from ohscript.game.dealer import Dealer, shuffled
from ohscript.game.hand import Hand
from ohscript.game.moves import CALL, CHECK, FOLD, PREFLOP, RAISE, RIVER, Action
from ohscript.game.spot_table import SpotTable, read_table
from ohscript.game.table import NO_CHAIR

# A table that stands twice gets twice the hands.
TABLES = (
    *("6max 100bb", "2max 100bb", "6max 100bb", "9max 100bb", "6max 100bb"),
    *("2max 100bb", "6max 30bb", "6max FL", "6max 100bb", "6max 12bb 50/100 prizes 50/30/20"),
)


class _Mood(NamedTuple):
    """How one hand's table plays."""

    opens: float  # the chance that a player who enters first raises
    bets: tuple[float, float]  # the chance of a bet before the river, and on it
    sizes: tuple[float, ...]  # in pots; 0 is the minimum


_MOODS = (
    _Mood(0.9, (0.45, 0.45), (0.33, 0.5, 0.66, 0.75, 1)),
    _Mood(0.6, (0.55, 0.55), (0, 0.25, 0.5, 1, 2, 100)),
    _Mood(0.1, (0.1, 0.7), (0, 0, 0.5, 1)),
)
_RAISE_CHANCE = 0.15
_FOLD_CHANCE = 0.25


@cache
def table_of(text: str) -> SpotTable:
    """From the first part of spot text, such as `6max 100bb` or `2max PLO`."""
    return read_table(text, 2)


def random_hand(tables: Sequence[str], seed: int, number: int) -> Hand:
    text = tables[number % len(tables)]
    table, key = table_of(text), f"{seed}-{number + 1}"
    betting = table.betting.copy()
    betting.table = betting.table._replace(hand_id=key)
    cards = 5 + betting.table.variant.hole_size * len(betting.order)
    dealer, draw = Dealer(betting, shuffled(key, cards), table.host), Random(f"play {key}")
    mood = _MOODS[int(draw.random() * len(_MOODS))]
    while betting.actor != NO_CHAIR:
        dealer.act(*_move(dealer, mood, draw))
    hand = dealer.hand()
    hand.file = text
    return hand


def _move(dealer: Dealer, mood: _Mood, draw: Random) -> tuple[Action, int]:
    betting = dealer.betting
    to_call, smallest, largest = betting.options(betting.actor)
    folds, raises = _FOLD_CHANCE, _RAISE_CHANCE if to_call else mood.bets[betting.street == RIVER]
    sizes = mood.sizes
    if betting.street == PREFLOP:
        quality = _quality(dealer.holes[betting.actor])
        crowd = betting.playing.bit_count() - 2
        folds = min(0.97, 0.1 + 0.2 * crowd + 0.25 * betting.raises) * (1 - quality)
        raises = _RAISE_CHANCE + quality**2 / 3 if betting.raises else mood.opens
        sizes = (0.75, 1, 1, 100) if largest < 20 * betting.table.big_blind else (0.5, 0.75, 1, 1)
    if to_call and draw.random() < folds:
        return FOLD, 0
    if not largest or draw.random() >= raises:
        return CALL if to_call else CHECK, 0
    share, step = sizes[int(draw.random() * len(sizes))], betting.table.small_blind or 1
    total = betting.largest_bet + round(share * (betting.pot + to_call) / step) * step
    return RAISE, min(largest, max(smallest, total))


def _quality(hole: Sequence[Card]) -> float:
    """From 0 to 1, and rough: it only makes good hands the ones that play big pots."""
    low, high = sorted(map(rank_of, hole[:2]))
    if low == high:
        return 0.3 + high / 20
    return max(0, (high + low - 18) / 12) + 0.15 * (suit_of(hole[0]) == suit_of(hole[1]))
