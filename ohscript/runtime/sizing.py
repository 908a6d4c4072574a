"""From the amount that a formula asks for to a raise that is legal, rounded as OpenHoldem does."""

import math
from functools import lru_cache

from ohscript.game.moves import Options
from ohscript.runtime.frame import Frame
from ohscript.runtime.standard import ALL_IN_RATIO

# Doubles miss a half or a whole by far less than this.
_SLACK = 1e-9
_COARSE_STEPS = ((25000, 1000), (2500, 100), (250, 10), (20, 1))


def pot_raise(frame: Frame, share: float) -> float:
    """The total, in money, of a raise by a share of the pot after calling."""
    betting = frame.betting
    to_call = betting.to_call(frame.hero)
    return (
        betting.bets[frame.hero] + to_call + share * (betting.pot + to_call)
    ) / frame.chips_per_unit


def legal_size(frame: Frame, wanted: float, options: Options) -> tuple[int, tuple[str, ...]]:
    """The total to raise to, in chips, and in words why it differs from `wanted` money."""
    table, chips_per_unit = frame.table, frame.chips_per_unit
    bet = frame.betting.bets[frame.hero]
    stack = bet + frame.betting.balances[frame.hero]
    _, least, most = options
    asked, big_blind = wanted * chips_per_unit, table.big_blind
    ratio = frame[frame.program.all_in_ratio_key]
    if ratio > 0 and bet < ratio * stack <= asked * (1 + _SLACK):
        reached = f"reaches the stack's share in `{ALL_IN_RATIO}`: all in"
        return most, (f"{_text(asked, big_blind)} {reached}",)
    changes: tuple[str, ...] = ()
    chips = stack
    if asked < stack * (1 - _SLACK):
        chips, changes = _rounded_chips(wanted, table.small_blind, big_blind, chips_per_unit)
    elif asked > stack * (1 + _SLACK):
        changes = (_change(asked, "is more than the stack of", stack, big_blind),)
    if chips < least:
        changes += (_change(chips, "is lifted to the minimum,", least, big_blind),)
        chips = least
    elif chips > most:
        changes += (_change(chips, "is cut to the maximum,", most, big_blind),)
        chips = most
    if chips != stack and chips_per_unit > 1 and frame["istournament"]:
        whole = max(least, chips - chips % round(chips_per_unit))
        if whole != chips:
            cut = _change(chips, "is cut to", whole, big_blind)
            return whole, (*changes, f"{cut}: tournament chips are whole")
    return chips, changes


def _text(chips: float, big_blind: int) -> str:
    return f"{chips / big_blind:.6g}bb"


def _change(before: float, words: str, after: float, big_blind: int) -> str:
    return f"{_text(before, big_blind)} {words} {_text(after, big_blind)}"


@lru_cache(maxsize=1024)
def _rounded_chips(
    wanted: float, small_blind: int, big_blind: int, chips_per_unit: float
) -> tuple[int, tuple[str, ...]]:
    money = _rounded(wanted, small_blind / chips_per_unit, big_blind / chips_per_unit)
    chips, asked = int(_to_multiple(money * chips_per_unit, 1)), wanted * chips_per_unit
    is_changed = abs(chips - asked) > 1e-6
    return chips, (_change(asked, "is rounded to", chips, big_blind),) if is_changed else ()


def _rounded(amount: float, small_blind: float, big_blind: float) -> float:
    blinds = amount / big_blind
    if blinds >= 2.6 - _SLACK and abs(blinds - round(blinds)) > _SLACK:
        amount = _to_multiple(amount, small_blind if amount < 10 * small_blind else big_blind)
    for threshold, step in _COARSE_STEPS:
        if amount > threshold + _SLACK:
            return _to_multiple(amount, step)
    whole = math.floor(amount + _SLACK)
    return whole if amount > 0.9 and amount - whole < 0.1 - _SLACK else amount


def _to_multiple(amount: float, step: float) -> float:
    return math.floor(amount / step + 0.5 + _SLACK) * step
