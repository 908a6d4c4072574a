"""The hand's log, summed up street by street from hero's point of view."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from ohscript.game.moves import BOARD, CALL, CHECK, FOLD, PREFLOP, RAISE, RIVER, Move
from ohscript.game.table import NO_CHAIR, Limit, new_tuple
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
_MIN_RAISE, _BETSIZE, _ALL_IN = Button.MIN_RAISE, Button.BETSIZE, Button.ALL_IN


class Round(NamedTuple):
    """One street."""

    players: int = 0  # chairs that held cards as it began
    largest_bet: int = 0
    last_raiser: int = NO_CHAIR  # hero included
    folded: int = 0  # chairs, hero included

    # Hero.
    buttons: tuple[Button, ...] = ()
    hero_bet: bool = False  # made the street's first wager
    hero_raised: bool = False  # bet or raised

    # Opponents. A street's first wager after the flop is a bet, and not one of the `raises`.
    bets: int = 0
    raises: int = 0
    calls: int = 0
    checks: int = 0
    raisers: int = 0  # chairs; a bettor is a raiser
    callers: int = 0  # chairs
    first_raiser: int = NO_CHAIR  # before hero's first action
    last_opposing_raiser: int = NO_CHAIR
    full_calls: int = 0  # of the latest bet or raise

    # Opponents since hero's last action.
    recent_bets: int = 0
    recent_raises: int = 0
    recent_callers: tuple[int, ...] = ()


_NOT_BEGUN = Round()


@fact
def rounds(spot: Context) -> list[Round]:
    """Indexed by street, preflop being 1. Later streets are empty."""
    betting, before = spot.betting, spot.turn_before
    summaries: list[Round]
    if before is not None and rounds in before.facts:
        summaries, street = before.facts[rounds].copy(), before.street
        moves, so_far = iter(betting.log[len(before.betting.log) :]), summaries[street]
    else:
        summaries, street, moves = [_NOT_BEGUN] * (RIVER + 1), PREFLOP, iter(betting.log)
        # The big blind is the first bet even if that player is all in for less.
        so_far = _begun(betting.dealt, spot.table.big_blind)
    hero, fixed_limit = spot.hero, spot.table.limit is _FIXED_LIMIT
    last = summaries[street] = _continued(so_far, moves, hero, fixed_limit)
    while street < spot.street:
        so_far, street = _begun(last.players & ~last.folded, 0), street + 1
        last = summaries[street] = _continued(so_far, moves, hero, fixed_limit)
    return summaries


_begun = lru_cache(maxsize=1024)(Round)


def _continued(so_far: Round, moves: Iterator[Move], hero: int, fixed_limit: bool) -> Round:
    """Takes moves to the street's end. Nearly every decision comes here, so it counts in locals."""
    (
        players, largest, last_raiser, folded, buttons, hero_bet, hero_raised, bets, raises, calls,
        checks, raisers, callers, first_raiser, last_opposing, full_calls, recent_bets,
        recent_raises, recent_callers,
    ) = so_far  # fmt: skip
    for kind, street, chair, _, total, faced, balance, min_raise, _, _ in moves:
        if total > largest:
            largest = total
        if kind is FOLD:
            folded |= 1 << chair
        elif kind is RAISE:
            last_raiser, full_calls = chair, 0
        elif kind is BOARD:
            break
        if chair == hero:
            if kind is RAISE:
                hero_bet, hero_raised = hero_bet or not faced, True
                is_small = fixed_limit or (min_raise and balance)
                buttons += (_MIN_RAISE if is_small else _BETSIZE if balance else _ALL_IN,)
            elif kind in _PASSIVE:
                buttons += (_PASSIVE[kind],)
            recent_bets, recent_raises, recent_callers = 0, 0, ()
        elif kind is CALL:
            calls, callers = calls + 1, callers | 1 << chair
            recent_callers += (chair,)
            full_calls += last_raiser != NO_CHAIR and total >= faced
        elif kind is CHECK:
            checks += 1
        elif kind is RAISE:
            if faced or street == PREFLOP:
                raises, recent_raises = raises + 1, recent_raises + 1
            else:
                bets = recent_bets = 1
            if not (raisers or buttons):
                first_raiser = chair
            raisers, last_opposing = raisers | 1 << chair, chair
    fields = (
        players, largest, last_raiser, folded, buttons, hero_bet, hero_raised, bets, raises, calls,
        checks, raisers, callers, first_raiser, last_opposing, full_calls, recent_bets,
        recent_raises, recent_callers,
    )  # fmt: skip
    return new_tuple(Round, fields)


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
