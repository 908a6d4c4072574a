"""Chances at the showdown (prwin)."""

import math
from collections.abc import Sequence

from ohscript.cards import CardMask
from ohscript.game.table import GAME_NAMES
from ohscript.native.against_any import Chances
from ohscript.native.hands import Hands
from ohscript.odds import weighted
from ohscript.odds.prwin import Odds, against_any_cards, each_against_any_cards, showdown_odds
from ohscript.odds.sources import opponent_hands
from ohscript.ranges.starting_hands import class_of, ignores_suits, one_combo_of
from ohscript.symbols.cards.handrank import OPPONENTS, opponents
from ohscript.symbols.context import Context, fact
from ohscript.symbols.depends import BETTING, CARDS, FORMULA, SEED
from ohscript.symbols.registry import Unit, declare, for_many_hands

ITERATIONS = "f$prwin_number_of_iterations"
WEIGHTING = tuple(f"f$prwin_{name}" for name in ("willplay", "wontplay", "topclip", "mustplay"))
OPPONENT_LIST = "listPrwinOpponents"
USES = (OPPONENTS, ITERATIONS, *WEIGHTING, OPPONENT_LIST)
DEPENDS = CARDS | BETTING | SEED | FORMULA
# The deck has no cards for more.
MOST_OMAHA_OPPONENTS = 10
_MOST_TRIALS = 10**15


def _whole(number: float, most: int) -> int:
    if -most <= number <= most:
        return int(number)
    return 0 if math.isnan(number) else most if number > 0 else -most


def _by_chair(spot: Context, hole: CardMask, trials: int) -> Odds:
    game, playing = GAME_NAMES[spot.table.variant], spot.betting.playing & ~(1 << spot.hero)
    chairs = [chair for chair in range(playing.bit_length()) if playing >> chair & 1]
    given = map(spot.opponent_ranges.get, chairs)
    ranges = [None if one is None else opponent_hands(one, game, spot.board) for one in given]
    odds = showdown_odds(hole, spot.board_mask, ranges, trials, spot.seed)
    if odds.starved is None:
        return odds
    chair = chairs[odds.starved]
    code = -chair if chair else -10  # as in OpenHoldem, since -0 would not show
    spot.warn(
        "no-free-hand",
        f"the range of chair {chair} had no hand with free cards, so `prwin`, `prtie` and `prlos` "
        f"read {code}",
    )
    return Odds(code, code, code)


def _common_range(spot: Context, count: int) -> Hands | None:
    if (hand_list := spot.hand_list(OPPONENT_LIST)) is not None:
        return opponent_hands(hand_list, GAME_NAMES[spot.table.variant], spot.board)
    if not _whole(spot[WEIGHTING[0]], 1) or count > weighted.MOST_OPPONENTS:
        return None
    if spot.omaha:
        spot.warn(
            "holdem-only",
            f"`{WEIGHTING[0]}` is for hold'em only; in Omaha, give `{OPPONENT_LIST}` a range",
        )
        return None
    return weighted.weighted_hands(count, *(_whole(spot[name], 10**9) for name in WEIGHTING))


def _against_range(spot: Context, hole: CardMask, ranges: list[Hands | None], trials: int) -> Odds:
    hand_list = spot.hand_list(OPPONENT_LIST)
    if not (spot.board or spot.omaha) and (hand_list is None or ignores_suits(hand_list)):
        hole = one_combo_of(class_of(hole))  # so that all of a starting hand's combos agree
    odds = showdown_odds(hole, spot.board_mask, ranges, trials, spot.seed)
    if odds.starved is not None:
        spot.warn(
            "no-free-hand",
            "the opponents' range in `prwin` is too narrow for them all: "
            "one who found no hand with free cards was dealt any cards",
        )
    return odds


def opponents_dealt(spot: Context) -> int:
    if spot.opponent_ranges:
        return (spot.betting.playing & ~(1 << spot.hero)).bit_count()
    return min(opponents(spot), MOST_OMAHA_OPPONENTS) if spot.omaha else opponents(spot)


def _chances(spot: Context, holes: Sequence[CardMask]) -> Sequence[Chances]:
    trials = _whole(spot[ITERATIONS], _MOST_TRIALS)
    if trials <= 0 or not holes[0]:
        return [(0, 0, 0)] * len(holes)
    spot.spend_trials(trials)
    if spot.opponent_ranges:
        return [_by_chair(spot, hole, trials)[:3] for hole in holes]
    count = opponents_dealt(spot) if spot.omaha else opponents(spot)
    if (hands := _common_range(spot, count)) is not None:
        return [_against_range(spot, hole, [hands] * count, trials)[:3] for hole in holes]
    if len(holes) == 1:
        return (against_any_cards(holes[0], spot.board_mask, count, trials, spot.seed),)
    return each_against_any_cards(holes, spot.board_mask, count, trials, spot.seed)


@fact
def _own_chances(spot: Context) -> Chances:
    return _chances(spot, (spot.hole_mask,))[0]


def _declare(name: str, place: int, doc: str) -> None:
    declare(name, lambda spot: _own_chances(spot)[place], doc, Unit.SHARE, None, DEPENDS, uses=USES)
    for_many_hands(name, lambda spot, holes: [odds[place] for odds in _chances(spot, holes)])


_declare(
    "prwin",
    0,
    """Your chance to beat all of `f$prwin_number_of_opponents` players by the river.

    They hold any cards, or hands of `listPrwinOpponents`, or those that `f$prwin_willplay` picks.
    It is sampled `f$prwin_number_of_iterations` times, or exact where that costs no more.
    """,
)
_declare("prtie", 1, "Your chance to share the best hand, in the same deals as `prwin`.")
_declare("prlos", 2, "Your chance to be beaten, in the same deals as `prwin`.")
