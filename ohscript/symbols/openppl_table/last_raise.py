"""OpenPPL: the blinds, the preflop order and the last raise."""

from ohscript.game.moves import CALL, PREFLOP, RAISE
from ohscript.game.table import MAX_CHAIRS
from ohscript.symbols.context import Context, fact
from ohscript.symbols.registry import Unit, numbered, symbol
from ohscript.symbols.table.rounds import opposing_raiser
from ohscript.symbols.table.seating import CHAIRS, OPPONENT_COUNT, bit, preflop_order, seating

_NOT_PREFLOP = -1
_PLACE = (_NOT_PREFLOP, MAX_CHAIRS)


@symbol("SmallBlindIsPlaying", Unit.TRUTH)
def small_blind_plays(spot: Context) -> bool:
    """There is a small blind, and that player has not folded."""
    return spot.betting.playing & bit(seating(spot).small_blind) != 0


@symbol("BigBlindIsPlaying", Unit.TRUTH)
def big_blind_plays(spot: Context) -> bool:
    """The big blind has not folded."""
    return spot.betting.playing & bit(seating(spot).big_blind) != 0


@symbol("NumberOfBlindsPlaying", Unit.COUNT, (0, 2))
def blinds_playing(spot: Context) -> float:
    """`SmallBlindIsPlaying` + `BigBlindIsPlaying`."""
    return spot["SmallBlindIsPlaying"] + spot["BigBlindIsPlaying"]


@symbol("NumberOfOpponentsLimpingPreflop", Unit.COUNT, OPPONENT_COUNT)
def limpers(spot: Context) -> int:
    """Opponents, other than the big blind, whose bet is exactly one big blind. Use it preflop."""
    others = set(spot.betting.order) - {spot.hero, seating(spot).big_blind}
    return sum([spot.betting.bets[chair] == spot.table.big_blind for chair in others])


@numbered("PlayerIsAllin", CHAIRS, Unit.TRUTH)
def is_all_in(spot: Context, chair: int) -> bool:
    """That chair holds cards and has no chips behind."""
    return bool(spot.betting.playing >> chair & 1) and not spot.betting.balances[chair]


@numbered("PreflopBetPosition", CHAIRS, Unit.POSITION, _PLACE)
def preflop_place(spot: Context, chair: int) -> int:
    """That chair's place in the preflop order of those who hold cards, from 1; 0 if it holds none,
    and -1 after the flop."""
    if spot.street != PREFLOP:
        return _NOT_PREFLOP
    playing = [other for other in preflop_order(spot) if spot.betting.playing >> other & 1]
    return playing.index(chair) + 1 if chair in playing else 0


@symbol("PreflopBetPosition", Unit.POSITION, _PLACE)
def own_preflop_place(spot: Context) -> int:
    """Your place in the preflop order of those who hold cards, from 1; -1 after the flop."""
    return preflop_place(spot, spot.hero)


@symbol("PreflopBetPositionRaiser", Unit.POSITION, _PLACE)
def raisers_preflop_place(spot: Context) -> int:
    """The `PreflopBetPosition` of the last opponent to raise; 0 if there is none."""
    return preflop_place(spot, opposing_raiser(spot))


@numbered("PlayerActedAfterTheLastRaiserPreflop", CHAIRS, Unit.TRUTH)
def is_between_raiser_and_hero(spot: Context, chair: int) -> bool:
    """Preflop, that chair holds cards and lies after the last raiser and before you in order."""
    return 0 < raisers_preflop_place(spot) < preflop_place(spot, chair) < own_preflop_place(spot)


@fact
def _in_for_last_raise(spot: Context) -> int:
    chairs = 0
    for move in spot.betting.log:
        if move.street == spot.street and move.kind is RAISE:
            chairs = 1 << move.chair
        elif move.kind is CALL and chairs:
            chairs |= 1 << move.chair
    return chairs


@numbered("PlayerRaisingOrColdCallingTheLastRaise", CHAIRS, Unit.TRUTH)
def made_or_called_last_raise(spot: Context, chair: int) -> bool:
    """That chair made this street's last bet or raise, or has called it, even all in for less."""
    return bool(_in_for_last_raise(spot) >> chair & 1)
