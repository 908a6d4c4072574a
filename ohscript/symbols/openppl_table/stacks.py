"""OpenPPL: bets, pots and stacks."""

from ohscript.game.moves import DEAD_POSTS, PREFLOP, Post
from ohscript.game.table import NO_CHAIR
from ohscript.symbols.context import Context, fact
from ohscript.symbols.depends import SESSION
from ohscript.symbols.registry import Unit, numbered, symbol
from ohscript.symbols.table.chips import chips_at, chips_to_call
from ohscript.symbols.table.rounds import this_round
from ohscript.symbols.table.seating import (
    CHAIRS,
    NOT_NEGATIVE,
    behind_preflop,
    opponents,
    seating,
    starting_chips,
)

_UNKNOWN_AVERAGE_STACK = 99
_OR_NOBODY = (-1, float("inf"))


@fact
def _dead_money(spot: Context) -> list[int]:
    """The antes and dead blinds that each chair paid."""
    paid = [0] * len(spot.table.seats)
    for move in spot.betting.log:
        if type(move.kind) is not Post:
            break
        if move.kind in DEAD_POSTS and move.chair != NO_CHAIR:
            paid[move.chair] += move.paid
    return paid


@symbol("AmountToCall", Unit.BIG_BLINDS, NOT_NEGATIVE)
def amount_to_call(spot: Context) -> float:
    """What a call costs you, at most your stack."""
    return min(chips_to_call(spot), spot.betting.balances[spot.hero]) / spot.table.big_blind


@symbol("DollarsToCall", Unit.MONEY, NOT_NEGATIVE)
def money_to_call(spot: Context) -> float:
    """`AmountToCall` in money."""
    return _in_money(spot, spot["AmountToCall"])


def _in_money(spot: Context, big_blinds: float) -> float:
    # Rounding undoes the division, so that 7 chips read exactly as `call` does.
    return round(big_blinds * spot.table.big_blind, 6) / spot.chips_per_unit


@symbol("BetSize", Unit.BETS, NOT_NEGATIVE)
def bet_size(spot: Context) -> float:
    """The largest total bet of this street in big blinds, not the last increase; 1 in a limped pot.

    On a fixed-limit turn and river it counts big bets.
    """
    return this_round(spot).largest_bet / spot.table.bet_size(spot.street)


@symbol("BigBlindSize", Unit.MONEY, NOT_NEGATIVE)
def big_blind(spot: Context) -> float:
    """The big blind."""
    return spot["bblind"]


@symbol("Ante", Unit.BIG_BLINDS, NOT_NEGATIVE)
def ante(spot: Context) -> float:
    """One player's ante. Where the big blind pays for everybody, the whole of that ante."""
    return spot.table.ante / spot.table.big_blind


@symbol("MyTotalMoney MaximumPossibleBetsizeInDollars", Unit.MONEY, NOT_NEGATIVE)
def total_money(spot: Context) -> float:
    """Your chips behind and your bet on this street: the most that you can raise to."""
    return (spot.betting.balances[spot.hero] + spot.betting.bets[spot.hero]) / spot.chips_per_unit


def _uncovered_chips(spot: Context) -> float:
    cap = spot["MyTotalMoney"] * spot.chips_per_unit
    if spot.betting.largest_bet <= cap:
        return 0
    cap = round(cap, 6)
    return sum([bet - cap for bet in spot.betting.bets if bet > cap])


@symbol("PotSize EffectivePotSize", Unit.BIG_BLINDS, NOT_NEGATIVE)
def pot_size(spot: Context) -> float:
    """The pot that you can win: it leaves out the part of any bet that you cannot cover."""
    return (spot.betting.pot - _uncovered_chips(spot)) / spot.table.big_blind


@symbol("EffectivePotSizeInDollars", Unit.MONEY, NOT_NEGATIVE)
def pot_in_money(spot: Context) -> float:
    """`EffectivePotSize` in money."""
    return _in_money(spot, spot["EffectivePotSize"])


@symbol("SidePot", Unit.BIG_BLINDS, NOT_NEGATIVE)
def side_pot(spot: Context) -> float:
    """The part of this street's bets that you cannot cover, and so cannot win."""
    return _uncovered_chips(spot) / spot.table.big_blind


@symbol("SidePotInDollars", Unit.MONEY, NOT_NEGATIVE)
def side_pot_in_money(spot: Context) -> float:
    """`SidePot` in money."""
    return _in_money(spot, spot["SidePot"])


@symbol("StackSize", Unit.BIG_BLINDS, NOT_NEGATIVE)
def stack_size(spot: Context) -> float:
    """Your chips behind, without this street's bet."""
    return spot.betting.balances[spot.hero] / spot.table.big_blind


@symbol("StackUnknown", Unit.TRUTH)
def stack_unknown(spot: Context) -> bool:
    """It is your turn and `StackSize` is 0, which only a misread table gives."""
    return spot.betting.actor == spot.hero and spot["StackSize"] <= 0


@symbol("TotalInvestedThisRound", Unit.BIG_BLINDS, NOT_NEGATIVE)
def invested_on_street(spot: Context) -> float:
    """What you have put in on this street. Preflop that includes your blind and your ante."""
    dead = _dead_money(spot)[spot.hero] if spot.street == PREFLOP else 0
    return (spot.betting.bets[spot.hero] + dead) / spot.table.big_blind


@symbol("TotalInvested", Unit.BIG_BLINDS, NOT_NEGATIVE)
def invested(spot: Context) -> float:
    """What you have put in during this hand, blind and ante included."""
    chips = starting_chips(spot, spot.hero) - spot.betting.balances[spot.hero]
    return chips / spot.table.big_blind


@symbol("StackSizeAtBeginningOfCurrentRound", Unit.BIG_BLINDS, NOT_NEGATIVE)
def stack_at_start_of_street(spot: Context) -> float:
    """`StackSize` + `TotalInvestedThisRound`."""
    return spot["StackSize"] + spot["TotalInvestedThisRound"]


@numbered("Stack StackSize", CHAIRS, Unit.BIG_BLINDS, NOT_NEGATIVE)
def stack_of(spot: Context, chair: int) -> float:
    """That chair's chips behind. A chair's name works too: `StackSize_bigblindchair`."""
    return chips_at(spot.betting.balances, chair) / spot.table.big_blind


@numbered("StartingStackSize", CHAIRS, Unit.BIG_BLINDS, NOT_NEGATIVE)
def starting_stack_of(spot: Context, chair: int) -> float:
    """That chair's chips behind, bet and ante: preflop, the stack with which it began the hand."""
    parts = (spot.betting.balances, spot.betting.bets, _dead_money(spot))
    return sum([chips_at(amounts, chair) for amounts in parts]) / spot.table.big_blind


@symbol("SmallBlindCurrentBet", Unit.BIG_BLINDS, _OR_NOBODY)
def small_blinds_bet(spot: Context) -> float:
    """What the small blind has put in on this street; -1 if there is no small blind."""
    chair = seating(spot).small_blind
    return -1 if chair == NO_CHAIR else spot.betting.bets[chair] / spot.table.big_blind


@symbol("BigBlindCurrentBet", Unit.BIG_BLINDS, NOT_NEGATIVE)
def big_blinds_bet(spot: Context) -> float:
    """What the big blind has put in on this street."""
    return spot.betting.bets[seating(spot).big_blind] / spot.table.big_blind


@symbol("MaxStacksizeOfActiveOpponents MaxOpponentsLeftStackSize", Unit.BIG_BLINDS, NOT_NEGATIVE)
def deepest_opponent(spot: Context) -> float:
    """The most chips behind of any opponent who holds cards. One who is all in has 0."""
    balances = spot.betting.balances
    return max([balances[chair] for chair in opponents(spot)], default=0) / spot.table.big_blind


@symbol("EffectiveMaxStacksizeOfActiveOpponents", Unit.BIG_BLINDS, NOT_NEGATIVE)
def effective_stack(spot: Context) -> float:
    """The lesser of `MaxStacksizeOfActiveOpponents` and `StackSize`."""
    return min(spot["MaxStacksizeOfActiveOpponents"], spot["StackSize"])


@symbol("OpponentStacksizeHeadsUp", Unit.BIG_BLINDS, NOT_NEGATIVE)
def only_opponents_stack(spot: Context) -> float:
    """The chips behind of the only opponent who holds cards; 0 if there are several."""
    return deepest_opponent(spot) if len(opponents(spot)) == 1 else 0


def _opposing_stacks(spot: Context) -> list[int]:
    dead = _dead_money(spot)
    return [starting_chips(spot, c) - dead[c] for c in spot.betting.order if c != spot.hero]


@symbol("MaxOpponentStackSize", Unit.BIG_BLINDS, NOT_NEGATIVE)
def largest_opposing_stack(spot: Context) -> float:
    """The largest opposing stack as the hand began, after antes. Folded players count."""
    return max(_opposing_stacks(spot)) / spot.table.big_blind


@symbol("MinOpponentStackSize", Unit.BIG_BLINDS, NOT_NEGATIVE)
def smallest_opposing_stack(spot: Context) -> float:
    """The smallest opposing stack as the hand began, after antes. Folded players count."""
    return min(_opposing_stacks(spot)) / spot.table.big_blind


def _stacks_behind(spot: Context) -> list[int]:
    return [starting_chips(spot, chair) for chair in behind_preflop(spot)] or [0]


@symbol("MaxStillToActStackSize", Unit.BIG_BLINDS, NOT_NEGATIVE)
def largest_stack_behind(spot: Context) -> float:
    """The largest starting stack among the seats after yours preflop; 0 if you are last."""
    return max(_stacks_behind(spot)) / spot.table.big_blind


@symbol("MinStillToActStackSize", Unit.BIG_BLINDS, NOT_NEGATIVE)
def smallest_stack_behind(spot: Context) -> float:
    """The smallest starting stack among the seats after yours preflop; 0 if you are last."""
    return min(_stacks_behind(spot)) / spot.table.big_blind


@symbol("StartingChips", Unit.MONEY, NOT_NEGATIVE, depends=SESSION)
def session_chips(spot: Context) -> float:
    """Your stack as the session began, not this hand."""
    return spot.history.start(spot.betting, spot.hero)[0]


@symbol("StartingBigBlindSize", Unit.MONEY, NOT_NEGATIVE, depends=SESSION)
def starting_big_blind(spot: Context) -> float:
    """The big blind as the session began."""
    return spot.history.start(spot.betting, spot.hero)[1]


@symbol("StartingStackSize", Unit.BIG_BLINDS, _OR_NOBODY, depends=SESSION)
def starting_stack(spot: Context) -> float:
    """Your stack as the session began, not this hand: `StartingChips` in its big blinds."""
    big_blind = spot["StartingBigBlindSize"]
    return spot["StartingChips"] / big_blind if big_blind > 0 else -1


@symbol("TotalChipsAtTheTable", Unit.BIG_BLINDS, NOT_NEGATIVE)
def all_chips(spot: Context) -> float:
    """`PotSize` and everybody's chips behind."""
    return spot["PotSize"] + sum(spot.betting.balances) / spot.table.big_blind


@symbol("AverageStackSize", Unit.BIG_BLINDS, NOT_NEGATIVE)
def average_stack(spot: Context) -> float:
    """`TotalChipsAtTheTable` for each player dealt.

    While `TableIsMultiTable` it is `mtt_average_stack` as the host gives it, or 99 without that.
    """
    if spot["TableIsMultiTable"]:
        return spot["mtt_average_stack"] or _UNKNOWN_AVERAGE_STACK
    return spot["TotalChipsAtTheTable"] / len(spot.betting.order)
