"""From the standard functions to one legal action."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ohscript.game.moves import CALL, CHECK, FOLD, RAISE, Action, Options
from ohscript.game.table import Limit, new_tuple
from ohscript.runtime.frame import Frame
from ohscript.runtime.sizing import legal_size, pot_raise
from ohscript.runtime.standard import ACTION_FUNCTIONS, POT_SHARES
from ohscript.symbols.actions import Code

_ASKED_BY_CODE: dict[float, str] = {
    Code.CHECK: "f$check",
    Code.FOLD: "f$fold",
    Code.FOURTH_POT: "f$betpot_1_4",
    Code.THIRD_POT: "f$betpot_1_3",
    Code.HALF_POT: "f$betpot_1_2",
    Code.TWO_THIRD_POT: "f$betpot_2_3",
    Code.THREE_FOURTH_POT: "f$betpot_3_4",
    Code.POT: "f$betpot_1_1",
    Code.ALL_IN: "f$allin",
    Code.CALL: "f$call",
    Code.MIN_RAISE: "f$raise",
    Code.BEEP: "f$beep",
}
# What OpenPPL tries next. Twice the pot has no back-up.
_CHAIN = [name for name in ACTION_FUNCTIONS if name not in ("f$betpot_2_1", "f$betsize")]
_BACK_UPS = {**dict(pairwise(_CHAIN)), "f$betsize": "f$raise"}
_ACTING = frozenset(ACTION_FUNCTIONS)
_LARGEST_POT_SHARE = 1000

_CANNOT_CHECK = "there is a bet, so hero cannot check"
_FREE_CHECK = "checking is free, so the fold is a check"
_NOTHING_TO_CALL = "there is nothing to call"
# What each becomes a check with, when there is no bet.
_PASSIVE = {"f$fold": (_FREE_CHECK,), "f$check": (), "f$call": (_NOTHING_TO_CALL,)}
_ACTIONS = {"f$fold": FOLD, "f$check": CHECK, "f$call": CALL}
_NO_CHANGES: tuple[str, ...] = ()
_FIXED_LIMIT = Limit.FIXED_LIMIT


class Choice(NamedTuple):
    action: Action | None
    total: int  # of a raise, in chips
    source: str | None  # the function whose value asked for it; None if only a default did
    changes: tuple[str, ...]  # why it is not what was asked, in words


def choose(frame: Frame) -> Choice:
    program = frame.program
    if program.is_oh_script:
        return _first_possible(frame, None, "", 0)
    source = program.street_keys[frame.street]
    value = float(frame[source])
    asked, size = _ASKED_BY_CODE.get(value), 0.0
    if asked is None:
        asked, size = _sized(frame, value)
    # Most decisions are what the street's function asked for, with nothing to rival it.
    if not program.action_functions:
        if asked in _PASSIVE:
            return _passive(asked, source, frame.betting.to_call(frame.hero) > 0)
        options = frame.betting.options(frame.hero)
        if asked in _ACTING and not _obstacle(frame, asked, options):
            return _play(frame, asked, size or 1, options, source)
    return _first_possible(frame, source, asked, size)


def _first_possible(frame: Frame, street_function: str | None, asked: str, size: float) -> Choice:
    program = frame.program
    # All that the formula defines run, in order, since they may store values.
    values = {
        role: float(frame[key]) if role == "f$betsize" else bool(frame[key])
        for role, key in program.action_functions
        if role != asked
    }
    sources = {role: key for role, key in program.action_functions if values.get(role)}
    options = frame.betting.options(frame.hero)
    values.setdefault("f$check", not options.to_call)
    values.setdefault("f$fold", 1)
    if asked and street_function:
        values[asked] = size or 1
        sources[asked] = street_function
    if asked == "f$check":
        values["f$fold"] = 1
    elif asked == "f$beep":
        values["f$check"] = values["f$fold"] = 0

    changes: list[str] = []
    for role in ACTION_FUNCTIONS:
        value = values.get(role)
        if not value or (role == "f$betsize" and not value > 0):
            continue
        obstacle = _obstacle(frame, role, options)
        if not obstacle:
            # Credit a default check or fold to the street function.
            source = sources.get(role, street_function)
            action, total, _, resized = _play(frame, role, value, options, source)
            if action is CHECK and asked == "f$fold":
                changes.append(_FREE_CHECK)
            return Choice(action, total, source, (*changes, *resized))
        if role in sources and obstacle not in changes:
            changes.append(obstacle)
        if street_function and role in _BACK_UPS:
            values[_BACK_UPS[role]] = 1
            if role in sources:
                sources.setdefault(_BACK_UPS[role], sources[role])
    return Choice(None, 0, street_function, tuple(changes))


@lru_cache(maxsize=256)
def _passive(asked: str, source: str, faces_bet: bool) -> Choice:
    if faces_bet:
        changes = (_CANNOT_CHECK,) if asked == "f$check" else ()
        return Choice(CALL if asked == "f$call" else FOLD, 0, source, changes)
    return Choice(CHECK, 0, source, _PASSIVE[asked])


def _sized(frame: Frame, value: float) -> tuple[str, float]:
    """What a street's value that names no action asks for: `f$betsize` and its amount."""
    if value > 0:
        return "f$betsize", value * frame.table.big_blind / frame.chips_per_unit
    if value >= -_LARGEST_POT_SHARE:
        return "f$betsize", pot_raise(frame, -value)
    if value != Code.NONE:
        frame.warn("not-an-action", f"{value:.10g} is no action or size, so hero checks or folds")
    return "", 0


def _obstacle(frame: Frame, role: str, options: Options) -> str:
    """Why the action cannot be played now, or nothing."""
    if role == "f$fold":
        return ""
    if role == "f$check":
        return _CANNOT_CHECK if options.to_call else ""
    if role == "f$call":
        return "" if options.to_call else _NOTHING_TO_CALL
    if not options.max_raise:
        return f"hero cannot raise: {frame.betting.why_no_raise(frame.hero, options.to_call)}"
    if role != "f$raise" and frame.table.limit is _FIXED_LIMIT:
        return "in fixed limit a raise has only one size"
    return ""


def _play(frame: Frame, role: str, value: float, options: Options, source: str | None) -> Choice:
    total, changes = 0, _NO_CHANGES
    if role == "f$raise":
        total = options.min_raise
    elif role == "f$allin":
        total = options.max_raise
    elif role not in _PASSIVE:
        wanted = value if role == "f$betsize" else pot_raise(frame, POT_SHARES[role])
        total, changes = legal_size(frame, wanted, options)
    return new_tuple(Choice, (_ACTIONS.get(role, RAISE), total, source, changes))
