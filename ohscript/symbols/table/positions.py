"""Positions."""

from ohscript.game.moves import PREFLOP
from ohscript.game.table import MAX_CHAIRS, NO_CHAIR
from ohscript.symbols.context import Context
from ohscript.symbols.registry import Unit, numbered, symbol
from ohscript.symbols.table.rounds import opposing_raiser
from ohscript.symbols.table.seating import CHAIRS, OPPONENT_COUNT, place_among, seated

# By the number of players, then one digit for each position from the button's left.
_PREFLOP_GROUPS = (
    *("", "", "26", "126", "1256", "12556"),
    *("124556", "1244556", "12344556", "123344556", "1233344556"),
)
_POSTFLOP_GROUPS = (
    *("", "", "15", "145", "1345", "12345"),
    *("123445", "1233445", "12233445", "122333445", "1222333445"),
)


def _group(digits: str, position: int) -> int:
    return int(digits[position - 1]) if 1 <= position <= len(digits) else 0


@symbol("dealposition", Unit.POSITION, (1, MAX_CHAIRS))
def deal_position(spot: Context) -> int:
    """Your place among the players dealt, from 1 at the button's left. The button is last."""
    return spot.betting.order.index(spot.hero) + 1


@symbol("betposition", Unit.POSITION, (0, MAX_CHAIRS))
def bet_position(spot: Context) -> int:
    """Your place among the players who hold cards, from 1 at the button's left, preflop too."""
    return place_among(spot, spot.betting.playing, spot.hero)


@symbol("seatposition", Unit.POSITION, (1, MAX_CHAIRS))
def seat_position(spot: Context) -> int:
    """Your place among the players seated, from 1 at the button's left. A WinHoldem name."""
    return place_among(spot, seated(spot), spot.hero)


@numbered("ac_dealpos", CHAIRS, Unit.POSITION, (0, MAX_CHAIRS))
def deal_position_of(spot: Context, chair: int) -> int:
    """That chair's `dealposition`; 0 if it was not dealt in."""
    order = spot.betting.order
    return order.index(chair) + 1 if chair in order else 0


@numbered("ac_betpos", CHAIRS, Unit.POSITION, (0, MAX_CHAIRS))
def bet_position_of(spot: Context, chair: int) -> int:
    """That chair's `betposition`; 0 if it holds no cards."""
    playing = spot.betting.playing
    return place_among(spot, playing, chair) if playing >> chair & 1 else 0


@symbol("nchairsdealtright", Unit.COUNT, OPPONENT_COUNT)
def dealt_before(spot: Context) -> int:
    """Players dealt before you, from the button's left."""
    return deal_position(spot) - 1


@symbol("nchairsdealtleft", Unit.COUNT, OPPONENT_COUNT)
def dealt_after(spot: Context) -> int:
    """Players dealt after you, through the button."""
    return len(spot.betting.order) - deal_position(spot)


def _raisers_place(spot: Context, chairs: int) -> int:
    raiser = opposing_raiser(spot)
    return chairs.bit_count() if raiser == NO_CHAIR else place_among(spot, chairs, raiser)


@symbol("dealpositionrais", Unit.POSITION, (1, MAX_CHAIRS))
def raisers_deal_position(spot: Context) -> int:
    """The `dealposition` of `raischair`. With no raiser it is the button's, not 0."""
    return _raisers_place(spot, spot.betting.dealt)


@symbol("betpositionrais", Unit.POSITION, (0, MAX_CHAIRS))
def raisers_bet_position(spot: Context) -> int:
    """The `betposition` of `raischair`. With no raiser it is the last player's, not 0."""
    return _raisers_place(spot, spot.betting.playing)


@symbol("callposition", Unit.POSITION, OPPONENT_COUNT)
def place_after_raiser(spot: Context) -> int:
    """How many places you sit after the raiser, among those who hold cards: 1 is next."""
    return (bet_position(spot) - raisers_bet_position(spot)) % spot.betting.playing.bit_count()


@symbol("ac_agchair_after", Unit.TRUTH)
def raiser_is_behind(spot: Context) -> bool:
    """`raischair` still holds cards, and acts after you once the flop is out."""
    raiser = opposing_raiser(spot)
    return raiser != NO_CHAIR and bet_position_of(spot, raiser) > bet_position(spot)


@symbol("ac_first_into_pot", Unit.TRUTH)
def pot_is_unopened(spot: Context) -> bool:
    """Nothing has been bet on this street beyond the two blinds."""
    blinds = spot.table.small_blind + spot.table.big_blind
    return sum(spot.betting.bets) <= (blinds if spot.street == PREFLOP else 0)


@symbol("ac_preflop_pos", Unit.POSITION, (1, 6))
def preflop_group(spot: Context) -> int:
    """Your seat: 1 small blind, 2 big blind, 3 early, 4 middle, 5 late, 6 button."""
    return _group(_PREFLOP_GROUPS[len(spot.betting.order)], deal_position(spot))


@symbol("ac_prefloprais_pos", Unit.POSITION, (1, 6))
def raisers_preflop_group(spot: Context) -> int:
    """The seat of `raischair`, numbered as in `ac_preflop_pos`; 6 with no raiser."""
    return _group(_PREFLOP_GROUPS[len(spot.betting.order)], raisers_deal_position(spot))


@symbol("ac_postflop_pos", Unit.POSITION, (0, 5))
def postflop_group(spot: Context) -> int:
    """Your place among those who hold cards: 1 first, 2 early, 3 middle, 4 late, 5 last."""
    return _group(_POSTFLOP_GROUPS[spot.betting.playing.bit_count()], bet_position(spot))
