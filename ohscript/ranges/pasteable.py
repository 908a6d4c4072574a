"""A hold'em range as players and solvers write it: `22+, A2s+, KTs+, AJo+, KQo:0.5`."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, groupby

from ohscript.cards import DECK, Card, CardMask, cards_in, cards_text, hand_class, mask_of
from ohscript.ranges.starting_hands import HAND_ROWS
from ohscript.ranges.weights import decimal_text

# Hands that one span can join, best first: the pairs, then each top card with its kickers.
_PAIRS = [HAND_ROWS[i][i] for i in range(13)]
_SUITED = [list(HAND_ROWS[i][i + 1 :]) for i in range(12)]
_OFFSUIT = [[row[i] for row in HAND_ROWS[i + 1 :]] for i in range(12)]


def pasteable_text(
    shares: Mapping[CardMask, float], blocked: Iterable[Card] = (), decimals: int = 4
) -> str:
    """Text for combos that each have a share from 0 to 1. It is empty if none has any.

    A starting hand whose combos differ is written combo by combo. Those that hold a `blocked`
    card do not count, so the text means the same range only on that board. Shares are rounded to
    `decimals` places.

    >>> pasteable_text({mask_of(two): 0.5 for two in combinations(DECK[12::13], 2)})
    'AA:0.5'
    """
    live = sorted(set(DECK) - set(blocked))
    by_hand: dict[str, dict[CardMask, float]] = {}
    for two in combinations(live, 2):
        combo = mask_of(two)
        by_hand.setdefault(hand_class(*two), {})[combo] = round(shares.get(combo, 0), decimals)
    lines = (_PAIRS, *_SUITED, *_OFFSUIT)
    return ", ".join(term for line in lines for term in _terms(line, by_hand))


def _terms(line: list[str], by_hand: Mapping[str, Mapping[CardMask, float]]) -> Iterator[str]:
    def common_share(hand: str) -> float | None:
        shares = set(by_hand[hand].values())
        return shares.pop() if len(shares) == 1 else None

    possible = [hand for hand in line if hand in by_hand]
    for share, group in groupby(possible, common_share):
        run = list(group)
        if share is None:
            for combo, its_share in (item for hand in run for item in by_hand[hand].items()):
                if its_share:
                    yield _weighted(cards_text(cards_in(combo)), its_share)
        elif share and len(run) == 1:
            yield _weighted(run[0], share)
        elif share:
            yield _weighted(
                f"{run[-1]}+" if run[0] == possible[0] else f"{run[0]}-{run[-1]}", share
            )


def _weighted(hands: str, share: float) -> str:
    return hands if share == 1 else f"{hands}:{decimal_text(share)}"
