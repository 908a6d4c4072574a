"""OpenPPL: the betting on this street."""

from ohscript.game.moves import FLOP, PREFLOP, RIVER, STREET_NAMES, TURN
from ohscript.game.table import NO_CHAIR
from ohscript.symbols.actions import Code
from ohscript.symbols.context import Context
from ohscript.symbols.registry import Unit, declare, symbol
from ohscript.symbols.table.chips import chips_to_call
from ohscript.symbols.table.rounds import Button, Round, last_button, opposing_raiser, this_round
from ohscript.symbols.table.seating import (
    CHAIR_OR_NONE,
    NOT_NEGATIVE,
    OPPONENT_COUNT,
    active,
    opponents,
    place_among,
    seating,
)

ANY_ACTION = (Code.MIN_RAISE.value, Code.CHECK.value)
ACTION_CODES = {
    Button.NONE: Code.NONE.value,
    Button.FOLD: Code.FOLD.value,
    Button.CHECK: Code.CHECK.value,
    Button.CALL: Code.CALL.value,
    Button.MIN_RAISE: Code.MIN_RAISE.value,
    Button.BETSIZE: Code.MIN_RAISE.value,
    Button.ALL_IN: Code.ALL_IN.value,
}


def _declare_street(street: int) -> None:
    name = STREET_NAMES[street]
    doc = "No board card is out yet." if street == PREFLOP else f"This is the {name}."
    declare(f"Is{name.title()}", lambda spot: spot.street == street, doc, Unit.TRUTH)


for _street in (PREFLOP, FLOP, TURN, RIVER):
    _declare_street(_street)


@symbol("IsPostflop", Unit.TRUTH)
def is_postflop(spot: Context) -> bool:
    """This is the flop, the turn or the river."""
    return spot.street != PREFLOP


@symbol("Bets", Unit.COUNT, (0, 1))
def bets(spot: Context) -> int:
    """1 if an opponent made this street's first bet. It is 0 preflop, and if you made it."""
    return this_round(spot).bets


@symbol("Raises", Unit.COUNT, NOT_NEGATIVE)
def raises(spot: Context) -> int:
    """Opponents' raises on this street. A blind, a straddle or a first bet is not a raise."""
    return this_round(spot).raises


@symbol("Calls", Unit.COUNT, NOT_NEGATIVE)
def calls(spot: Context) -> int:
    """Opponents' calls on this street, limps and all-in calls for less included."""
    return this_round(spot).calls


@symbol("Checks", Unit.COUNT, OPPONENT_COUNT)
def checks(spot: Context) -> int:
    """Opponents' checks on this street; 0 preflop."""
    return 0 if spot.street == PREFLOP else this_round(spot).checks


@symbol("Folds", Unit.COUNT, OPPONENT_COUNT)
def folds(spot: Context) -> int:
    """Opponents who folded on this street."""
    return (this_round(spot).folded & ~(1 << spot.hero)).bit_count()


@symbol("RaisesSinceLastPlay", Unit.COUNT, OPPONENT_COUNT)
def recent_raises(spot: Context) -> int:
    """Raises since your last action on this street, or since it began."""
    return this_round(spot).recent_raises


@symbol("CallsSinceLastPlay", Unit.COUNT, OPPONENT_COUNT)
def recent_calls(spot: Context) -> int:
    """Calls since your last action on this street; 0 before your first."""
    summary = this_round(spot)
    return len(summary.recent_callers) if summary.buttons else 0


@symbol("CallsSinceLastRaise", Unit.COUNT, OPPONENT_COUNT)
def full_calls(spot: Context) -> int:
    """Opponents who called the latest bet or raise in full. Limps do not count."""
    return this_round(spot).full_calls


def paying_actions(summary: Round) -> int:
    return sum([button >= Button.CALL for button in summary.buttons])


@symbol("BotsActionsOnThisRound", Unit.COUNT, NOT_NEGATIVE)
def heros_actions(spot: Context) -> int:
    """Your calls, bets and raises on this street. Checks do not count."""
    return paying_actions(this_round(spot))


@symbol("BotsActionsOnThisRoundIncludingChecks", Unit.COUNT, NOT_NEGATIVE)
def heros_actions_and_checks(spot: Context) -> float:
    """Your checks, calls, bets and raises on this street."""
    return spot["BotsActionsOnThisRound"] + this_round(spot).buttons.count(Button.CHECK)


@symbol("BotsLastAction", Unit.ACTION, ANY_ACTION)
def last_action(spot: Context) -> int:
    """Your last action in this hand, on any street.

    It is `Check`, `Call`, `Raise` (which equals `Bet`), `RaiseMax` or `Fold`; at first, `None`.
    """
    return ACTION_CODES[last_button(spot)]


@symbol("PrevActionWasAllin", Unit.TRUTH)
def went_all_in(spot: Context) -> bool:
    """`BotsLastAction` is `RaiseMax`."""
    return spot["BotsLastAction"] == Code.ALL_IN


@symbol("BotIsLastRaiser", Unit.TRUTH)
def has_the_lead(spot: Context) -> bool:
    """Your last action was a bet or raise, and you have nothing to call. A check ends it."""
    return spot["BotsLastAction"] == Code.MIN_RAISE and not chips_to_call(spot)


@symbol("AggressorChair", Unit.CHAIR, CHAIR_OR_NONE)
def aggressor(spot: Context) -> int:
    """Your chair if `BotIsLastRaiser`, or else the last opponent to bet or raise; -1 if none."""
    return spot.hero if spot["BotIsLastRaiser"] else opposing_raiser(spot)


@symbol("LastAggressorActsAfterUs", Unit.TRUTH)
def aggressor_is_behind(spot: Context) -> bool:
    """`AggressorChair` is an opponent who holds cards, and acts after you once the flop is out."""
    chair, playing = spot["AggressorChair"], spot.betting.playing
    if chair not in opponents(spot):
        return False
    return place_among(spot, playing, int(chair)) > place_among(spot, playing, spot.hero)


@symbol("NumberOfOpponentsAllin", Unit.COUNT, OPPONENT_COUNT)
def opponents_all_in(spot: Context) -> int:
    """Opponents who are all in, since this street or an earlier one."""
    balances = spot.betting.balances
    return [balances[chair] for chair in opponents(spot)].count(0)


@symbol("OpponentIsAllin", Unit.TRUTH)
def any_opponent_all_in(spot: Context) -> bool:
    """An opponent is all in, since this street or an earlier one."""
    return spot["NumberOfOpponentsAllin"] > 0


def _sits_out(spot: Context, chair: int) -> bool:
    return chair != NO_CHAIR and not active(spot) >> chair & 1


@symbol("SmallBlindSittingOut", Unit.TRUTH)
def small_blind_sits_out(spot: Context) -> bool:
    """There is a small blind, and that player is sitting out."""
    return _sits_out(spot, seating(spot).small_blind)


@symbol("BigBlindSittingOut", Unit.TRUTH)
def big_blind_sits_out(spot: Context) -> bool:
    """The big blind is sitting out."""
    return _sits_out(spot, seating(spot).big_blind)


@symbol("OpponentsLeftSittingOut", Unit.TRUTH)
def all_opponents_sit_out(spot: Context) -> bool:
    """Every opponent who holds cards is sitting out."""
    return all(_sits_out(spot, chair) for chair in opponents(spot))


@symbol("MissingSmallBlind", Unit.TRUTH)
def no_small_blind(spot: Context) -> float:
    """Nobody posted a small blind in this hand."""
    return spot["missingsmallblind"]
