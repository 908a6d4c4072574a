"""The opponents' hands in OpenHoldem's weighted `prwin`."""

from functools import lru_cache
from itertools import combinations

from ohscript.cards import DECK, hand_class, mask_of
from ohscript.native.hands import Hands

MOST_OPPONENTS = 13

# By Sklansky-Chubukov number, best first.
ORDER = """
    AA KK AKs QQ AKo JJ AQs TT AQo 99 AJs 88 ATs AJo 77 66 ATo A9s 55 A8s KQs 44 A9o A7s KJs
    A5s A8o A6s A4s 33 KTs A7o A3s KQo A2s A5o A6o A4o KJo QJs A3o 22 K9s A2o KTo QTs K8s
    K7s JTs K9o K6s QJo Q9s K5s K8o K4s QTo K7o K3s K2s Q8s K6o J9s K5o Q9o JTo K4o Q7s T9s
    Q6s K3o J8s Q5s K2o Q8o Q4s J9o Q3s T8s J7s Q7o Q2s Q6o 98s Q5o J8o T9o J6s T7s J5s Q4o
    J4s J7o Q3o 97s T8o J3s T6s Q2o J2s 87s J6o 98o T7o 96s J5o T5s T4s 86s J4o T6o 97o T3s
    76s 95s J3o T2s 87o 85s 96o T5o J2o 75s 94s T4o 65s 86o 93s 84s 95o T3o 76o 92s 74s 54s
    T2o 85o 64s 83s 94o 75o 82s 73s 93o 65o 53s 63s 84o 92o 43s 74o 72s 54o 64o 52s 62s 83o
    42s 82o 73o 53o 63o 32s 43o 72o 52o 62o 42o 32o
"""


@lru_cache(maxsize=256)
def weighted_hands(
    opponents: int, willplay: int, wontplay: int, topclip: int, mustplay: int
) -> Hands:
    """Hands are played for sure down to rank `willplay`, then ever less often until `wontplay`."""
    always = max(willplay, 2 * opponents + 1)
    never = max(wontplay, always)
    fade = never - always
    weights = {}
    for rank, name in enumerate(ORDER.split()[: never - 1], start=1):
        is_sure = rank <= max(always, mustplay, topclip) or fade < 3
        weights[name] = max(fade, 1) if is_sure else never - 1 - rank
    holdings = ((mask_of(two), weights.get(hand_class(*two), 0)) for two in combinations(DECK, 2))
    return Hands.of(2, (holding for holding in holdings if holding[1]))
