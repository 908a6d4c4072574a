"""OpenPPL: players."""

from ohscript.game.moves import PREFLOP
from ohscript.game.table import MAX_CHAIRS
from ohscript.symbols.context import Context
from ohscript.symbols.openppl_table.history import each_street
from ohscript.symbols.registry import Unit, symbol
from ohscript.symbols.table.rounds import rounds, this_round
from ohscript.symbols.table.seating import (
    OPPONENT_COUNT,
    behind_preflop,
    place_among,
    seated,
)


@symbol("Opponents OpponentsLeft", Unit.COUNT, OPPONENT_COUNT)
def opponents_left(spot: Context) -> float:
    """Opponents who hold cards, all in or not."""
    return spot["nopponentsplaying"]


@symbol("OpponentsAtTable", Unit.COUNT, (1, MAX_CHAIRS - 1))
def opponents_seated(spot: Context) -> float:
    """Opponents at the table, dealt in or not."""
    return spot["nopponentsseated"]


@each_street("Opponents{}", "OnFlop OnTurn OnRiver", Unit.COUNT, (-1, MAX_CHAIRS - 1))
def opponents_on(spot: Context, street: int) -> int:
    """Opponents who held cards before the first action {when}; -1 before that street."""
    if street > spot.street:
        return -1
    return (rounds(spot)[street].players & ~(1 << spot.hero)).bit_count()


@symbol("PlayersAtStartOfThisRound", Unit.COUNT, (2, MAX_CHAIRS))
def players_at_start(spot: Context) -> float:
    """Players who held cards as this street began, you included."""
    return spot["nplayersround"]


def _leads_over_hero(spot: Context) -> list[int]:
    balances, bets = spot.betting.balances, spot.betting.bets
    own = balances[spot.hero] + bets[spot.hero]
    return [balances[c] + bets[c] - own for c, seat in enumerate(spot.table.seats) if seat]


@symbol("OpponentsWithHigherStack", Unit.COUNT, OPPONENT_COUNT)
def deeper_opponents(spot: Context) -> int:
    """Opponents at the table with more chips than you, this street's bets included."""
    return sum([lead > 0 for lead in _leads_over_hero(spot)])


@symbol("OpponentsWithLowerStack", Unit.COUNT, OPPONENT_COUNT)
def shorter_opponents(spot: Context) -> int:
    """Opponents at the table with fewer chips than you, this street's bets included."""
    return sum([lead < 0 for lead in _leads_over_hero(spot)])


@symbol("HandIsHeadsup", Unit.TRUTH)
def hand_is_headsup(spot: Context) -> bool:
    """Exactly two players hold cards."""
    return spot["nplayersplaying"] == 2


@symbol("TableIsHeadsup", Unit.TRUTH)
def table_is_headsup(spot: Context) -> bool:
    """Two players were dealt in or, in a tournament, two are seated."""
    chairs = seated(spot) if spot["istournament"] else spot.betting.dealt
    return chairs.bit_count() == 2


@symbol("StillToAct", Unit.COUNT, OPPONENT_COUNT)
def still_to_act(spot: Context) -> int:
    """Players after you who hold cards; 0 once you have acted on this street.

    Preflop it counts through the big blind or a straddler, and later through the button.
    """
    playing = spot.betting.playing
    if this_round(spot).buttons:
        return 0
    if spot.street == PREFLOP:
        return sum([playing >> chair & 1 for chair in behind_preflop(spot)])
    return playing.bit_count() - place_among(spot, playing, spot.hero)
