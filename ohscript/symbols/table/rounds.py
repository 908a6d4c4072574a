"""The hand's log, summed up street by street from hero's point of view."""

from enum import IntEnum

from ohscript.game.moves import BOARD, CALL, CHECK, FOLD, PREFLOP, RAISE, RIVER, Move, Post
from ohscript.game.table import NO_CHAIR, Limit
from ohscript.symbols.context import Context, fact

STREETS = range(PREFLOP, RIVER + 1)
_FIXED_LIMIT = Limit.FIXED_LIMIT


class Button(IntEnum):
    """What hero pressed, by the numbers of `prevaction`."""

    NONE = -2
    FOLD = -1
    CHECK = 0
    CALL = 1
    MIN_RAISE = 2
    BETSIZE = 3
    ALL_IN = 4


_PASSIVE: dict[object, Button] = {FOLD: Button.FOLD, CHECK: Button.CHECK, CALL: Button.CALL}


class Round:
    """One street. Defaults stand on the class, so that making one costs next to nothing."""

    players = 0  # chairs that held cards as it began
    largest_bet = 0
    last_raiser = NO_CHAIR  # hero included
    folded = 0  # chairs, hero included

    # Hero.
    buttons: tuple[Button, ...] = ()
    hero_bet = False  # made the street's first wager
    hero_raised = False  # bet or raised

    # Opponents. A street's first wager after the flop is a bet, and not one of the `raises`.
    bets = raises = calls = checks = 0
    raisers = callers = 0  # chairs; a bettor is a raiser
    first_raiser = NO_CHAIR  # before hero's first action
    last_opposing_raiser = NO_CHAIR
    full_calls = 0  # of the latest bet or raise

    # Opponents since hero's last action.
    recent_bets = recent_raises = 0
    recent_callers: tuple[int, ...] = ()

    def add_hero(self, move: Move, fixed_limit: bool) -> None:
        if move.kind is not RAISE:
            button = _PASSIVE[move.kind]
        elif move.balance == 0 and not fixed_limit:
            button = Button.ALL_IN
        else:
            button = Button.MIN_RAISE if fixed_limit or move.min_raise else Button.BETSIZE
        self.buttons += (button,)
        self.recent_bets = self.recent_raises = 0
        self.recent_callers = ()
        if move.kind is RAISE:
            self.hero_bet |= not move.faced
            self.hero_raised = True

    def add_opponent(self, move: Move) -> None:
        kind, chair = move.kind, move.chair
        if kind is CALL:
            self.calls += 1
            self.callers |= 1 << chair
            self.recent_callers += (chair,)
            self.full_calls += self.last_raiser != NO_CHAIR and move.total >= move.faced
        elif kind is CHECK:
            self.checks += 1
        elif kind is RAISE:
            if move.faced or move.street == PREFLOP:
                self.raises += 1
                self.recent_raises += 1
            else:
                self.bets = self.recent_bets = 1
            if not self.raisers and not self.buttons:
                self.first_raiser = chair
            self.raisers |= 1 << chair
            self.last_opposing_raiser = chair


_NOT_BEGUN = Round()


@fact
def rounds(spot: Context) -> list[Round]:
    """Indexed by street, preflop being 1. Later streets are empty."""
    hero, this = spot.hero, Round()
    this.players = spot.betting.dealt
    this.largest_bet = spot.table.big_blind  # even if that blind is all in for less
    summaries = [_NOT_BEGUN, this]
    for move in spot.betting.log:
        kind, _, chair, _, total, _, _, _, _, _ = move
        if total > this.largest_bet:
            this.largest_bet = total
        if kind is BOARD:
            players, this = this.players & ~this.folded, Round()
            this.players = players
            summaries.append(this)
        elif type(kind) is not Post:
            if chair == hero:
                this.add_hero(move, spot.table.limit is _FIXED_LIMIT)
            elif kind is not FOLD:
                this.add_opponent(move)
            if kind is FOLD:
                this.folded |= 1 << chair
            elif kind is RAISE:
                this.last_raiser, this.full_calls = chair, 0
    summaries += [_NOT_BEGUN] * (RIVER - spot.street)
    return summaries


def this_round(spot: Context) -> Round:
    return rounds(spot)[spot.street]


def last_button(spot: Context) -> Button:
    """Hero's latest action in the hand."""
    for summary in reversed(rounds(spot)):
        if summary.buttons:
            return summary.buttons[-1]
    return Button.NONE


def opposing_raiser(spot: Context) -> int:
    """The latest opponent to bet or raise in the hand."""
    for summary in reversed(rounds(spot)):
        if summary.raisers:
            return summary.last_opposing_raiser
    return NO_CHAIR
