"""Chips, bets and pots."""

from ohscript.game.table import MAX_CHAIRS
from ohscript.symbols.context import Context, fact
from ohscript.symbols.registry import Unit, numbered, symbol
from ohscript.symbols.table.seating import CHAIRS, NOT_NEGATIVE

_AT_LEAST_ONE = (1, float("inf"))


def chips_at(amounts: list[int], chair: int) -> int:
    """0 for a chair that the table does not have."""
    return amounts[chair] if 0 <= chair < len(amounts) else 0


def chips_to_call(spot: Context) -> int:
    betting, hero = spot.betting, spot.hero
    if betting.balances[hero]:
        return betting.to_call(hero)
    return betting.largest_bet - betting.bets[hero]


def _bet_to_match(spot: Context) -> int:
    """The largest bet, or the full big blind where a short one must be called in full."""
    betting = spot.betting
    if not spot.table.full_blind:
        return betting.largest_bet
    return max(betting.largest_bet, betting.bets[spot.hero] + chips_to_call(spot))


@symbol("balance", Unit.MONEY, NOT_NEGATIVE)
def balance(spot: Context) -> float:
    """Your chips behind, without this street's bet."""
    return spot.betting.balances[spot.hero] / spot.chips_per_unit


@numbered("balance", CHAIRS, Unit.MONEY, NOT_NEGATIVE)
def balance_of(spot: Context, chair: int) -> float:
    """That chair's chips behind."""
    return chips_at(spot.betting.balances, chair) / spot.chips_per_unit


@symbol("currentbet", Unit.MONEY, NOT_NEGATIVE)
def current_bet(spot: Context) -> float:
    """What you have put in on this street. A live blind counts, and an ante does not."""
    return spot.betting.bets[spot.hero] / spot.chips_per_unit


@numbered("currentbet", CHAIRS, Unit.MONEY, NOT_NEGATIVE)
def current_bet_of(spot: Context, chair: int) -> float:
    """What that chair has put in on this street, even if it then folded."""
    return chips_at(spot.betting.bets, chair) / spot.chips_per_unit


@fact
def _playing_balances(spot: Context) -> list[int]:
    balances, playing = spot.betting.balances, spot.betting.playing
    return sorted([balances[c] for c in spot.betting.order if playing >> c & 1], reverse=True)


@numbered("stack", range(MAX_CHAIRS), Unit.MONEY, NOT_NEGATIVE)
def sorted_balance(spot: Context, rank: int) -> float:
    """The chips behind of those who hold cards, sorted: `stack0` is the largest, not chair 0."""
    return chips_at(_playing_balances(spot), rank) / spot.chips_per_unit


@fact
def _all_stacks(spot: Context) -> list[int]:
    pairs = zip(spot.betting.balances, spot.betting.bets, strict=True)
    return sorted([behind + bet for behind, bet in pairs], reverse=True)


@numbered("balance_rank", range(MAX_CHAIRS), Unit.MONEY, NOT_NEGATIVE)
def sorted_stack(spot: Context, rank: int) -> float:
    """Everybody's chips with this street's bets, in the hand or not, sorted from the largest."""
    return chips_at(_all_stacks(spot), rank) / spot.chips_per_unit


@symbol("call", Unit.MONEY, NOT_NEGATIVE)
def to_call(spot: Context) -> float:
    """What a call costs you, at most your `balance`. The action is `Call`, with a capital."""
    return chips_to_call(spot) / spot.chips_per_unit


@symbol("pot", Unit.MONEY, NOT_NEGATIVE)
def pot(spot: Context) -> float:
    """Everything in the middle and in front of the players, even what you cannot cover."""
    return spot.betting.pot / spot.chips_per_unit


@symbol("potcommon", Unit.MONEY, NOT_NEGATIVE)
def collected(spot: Context) -> float:
    """The pot from earlier streets, with the antes and dead blinds."""
    return spot.betting.collected / spot.chips_per_unit


@symbol("potplayer", Unit.MONEY, NOT_NEGATIVE)
def street_bets(spot: Context) -> float:
    """All of this street's bets."""
    return sum(spot.betting.bets) / spot.chips_per_unit


@symbol("nbetstocall", Unit.BETS, NOT_NEGATIVE)
def bets_to_call(spot: Context) -> float:
    """`call` divided by `bet`."""
    return chips_to_call(spot) / spot.table.bet_size(spot.street)


@symbol("nbetstorais", Unit.BETS, _AT_LEAST_ONE)
def bets_to_raise(spot: Context) -> float:
    """`nbetstocall` + 1: what a fixed-limit raise costs you."""
    return bets_to_call(spot) + 1


@symbol("ncurrentbets", Unit.BETS, NOT_NEGATIVE)
def bets_in(spot: Context) -> float:
    """`currentbet` divided by `bet`."""
    return spot.betting.bets[spot.hero] / spot.table.bet_size(spot.street)


@symbol("ncallbets", Unit.BETS, NOT_NEGATIVE)
def bets_after_call(spot: Context) -> float:
    """The bet to match on this street, divided by `bet`, even if you cannot cover it."""
    return _bet_to_match(spot) / spot.table.bet_size(spot.street)


@symbol("nraisbets", Unit.BETS, _AT_LEAST_ONE)
def bets_after_raise(spot: Context) -> float:
    """`ncallbets` + 1: what a fixed-limit raise makes it."""
    return bets_after_call(spot) + 1


def _chips_short(spot: Context) -> int:
    betting, level = spot.betting, _bet_to_match(spot)
    return sum([level - betting.bets[c] for c in betting.order if betting.playing >> c & 1])


@symbol("callshort", Unit.MONEY, NOT_NEGATIVE)
def call_short(spot: Context) -> float:
    """What the pot grows by if everybody who holds cards matches the bet. A WinHoldem name."""
    return _chips_short(spot) / spot.chips_per_unit


@symbol("raisshort", Unit.MONEY, NOT_NEGATIVE)
def raise_short(spot: Context) -> float:
    """What the pot grows by if you raise one `bet` and everybody calls. A WinHoldem name."""
    raised = spot.table.bet_size(spot.street) * spot.betting.playing.bit_count()
    return (_chips_short(spot) + raised) / spot.chips_per_unit


@symbol("sraimin", Unit.MONEY, NOT_NEGATIVE)
def bet_after_call(spot: Context) -> float:
    """`currentbet` + `call`. A WinHoldem name."""
    return (spot.betting.bets[spot.hero] + chips_to_call(spot)) / spot.chips_per_unit


@symbol("sraimax", Unit.MONEY, NOT_NEGATIVE)
def balance_after_call(spot: Context) -> float:
    """Your chips behind after a call. A WinHoldem name."""
    return max(0, spot.betting.balances[spot.hero] - chips_to_call(spot)) / spot.chips_per_unit
