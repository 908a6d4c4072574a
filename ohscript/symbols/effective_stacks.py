"""Effective stacks."""

from ohscript.game.moves import PREFLOP
from ohscript.symbols.context import Context
from ohscript.symbols.registry import Unit, mark_as_ours, symbol
from ohscript.symbols.table.chips import chips_to_call
from ohscript.symbols.table.seating import NOT_NEGATIVE, opponents, starting_chips


@symbol("EffectiveStartingStack", Unit.BIG_BLINDS, NOT_NEGATIVE)
def effective_starting_stack(spot: Context) -> float:
    """The effective stack as this hand began, before blinds and antes: yours, or that of the
    deepest opponent who still holds cards if that is less."""
    deepest = max([starting_chips(spot, chair) for chair in opponents(spot)], default=0)
    return min(starting_chips(spot, spot.hero), deepest) / spot.table.big_blind


@symbol("StackToPotRatio", Unit.NUMBER, NOT_NEGATIVE)
def stack_to_pot_ratio(spot: Context) -> float:
    """The SPR: the effective stack divided by the pot, both as this street began, against the
    deepest opponent who still holds cards. Preflop it is the SPR after you call, if nobody else
    puts more in."""
    betting, hero = spot.betting, spot.hero
    stacks = [behind + bet for behind, bet in zip(betting.balances, betting.bets, strict=True)]
    stack = min(stacks[hero], max([stacks[chair] for chair in opponents(spot)], default=0))
    pot = betting.collected
    if spot.street == PREFLOP:
        call = chips_to_call(spot)
        stack, pot = max(0, stack - betting.bets[hero] - call), betting.pot + call
    return stack / pot if pot else 0


mark_as_ours("EffectiveStartingStack", "StackToPotRatio")
