"""From the amount that a formula asks for to a raise that is legal, rounded as OpenHoldem does."""

import math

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


def legal_size(frame: Frame, wanted: float, options: Options, changes: list[str]) -> int:
    """The total to raise to, in chips. Says in `changes` why it differs from `wanted` money."""
    table, chips_per_unit = frame.table, frame.chips_per_unit
    bet = frame.betting.bets[frame.hero]
    stack = bet + frame.betting.balances[frame.hero]

    def text(chips: float) -> str:
        return f"{chips / table.big_blind:.6g}bb"

    asked = wanted * chips_per_unit

    ratio = frame[frame.program.key_of(ALL_IN_RATIO)]
    if ratio > 0 and bet < ratio * stack <= asked * (1 + _SLACK):
        changes.append(f"{text(asked)} reaches the stack's share in `{ALL_IN_RATIO}`: all in")
        return options.max_raise
    chips = stack
    if asked < stack * (1 - _SLACK):
        small, big = table.small_blind / chips_per_unit, table.big_blind / chips_per_unit
        chips = int(_to_multiple(_rounded(wanted, small, big) * chips_per_unit, 1))
        if abs(chips - asked) > 1e-6:
            changes.append(f"{text(asked)} is rounded to {text(chips)}")
    elif asked > stack * (1 + _SLACK):
        changes.append(f"{text(asked)} is more than the stack of {text(stack)}")
    if chips < options.min_raise:
        changes.append(f"{text(chips)} is lifted to the minimum, {text(options.min_raise)}")
        chips = options.min_raise
    elif chips > options.max_raise:
        changes.append(f"{text(chips)} is cut to the maximum, {text(options.max_raise)}")
        chips = options.max_raise
    if chips != stack and chips_per_unit > 1 and frame["istournament"]:
        whole = max(options.min_raise, chips - chips % round(chips_per_unit))
        if whole != chips:
            changes.append(f"{text(chips)} is cut to {text(whole)}: tournament chips are whole")
        return whole
    return chips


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
