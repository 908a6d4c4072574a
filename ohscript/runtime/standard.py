"""The functions that have a part in every decision, and their values when a formula omits them."""

from ohscript.game.host import MAX_PRIZES
from ohscript.game.moves import STREET_NAMES
from ohscript.runtime.resolved_name import Read, Scope

# Before a standard function's name, it means the default, whatever the formula defines.
DEFAULT_PREFIX = "default "

STREET_FUNCTIONS = {street: f"f${name}" for street, name in STREET_NAMES.items()}
FALLBACKS = {f"f${name}": f"Default{name.title()}" for name in STREET_NAMES.values()}

POT_SHARES = {
    "f$betpot_2_1": 2.0,
    "f$betpot_1_1": 1.0,
    "f$betpot_3_4": 0.75,
    "f$betpot_2_3": 0.667,
    "f$betpot_1_2": 0.5,
    "f$betpot_1_3": 0.333,
    "f$betpot_1_4": 0.25,
}
# In the order of choice: the first that is wanted and possible is played.
ACTION_FUNCTIONS = ("f$allin", *POT_SHARES, "f$betsize", "f$raise", "f$call", "f$check", "f$fold")
ALL_IN_RATIO = "f$allin_on_betsize_balance_ratio"
SELECT_FORMULA = "f$select_formula_file"

ON_STARTUP, ON_CONNECTION, ON_HAND, ON_ROUND, ON_TURN, ON_HEARTBEAT = (
    f"f$ini_function_on_{event}"
    for event in ("startup", "connection", "handreset", "new_round", "my_turn", "heartbeat")
)
LIBRARY_ON_HAND = "UpdateMemorySymbolsOnHandReset"
LIBRARY_ON_ROUND = "UpdateMemorySymbolsOnNewRound"
AFTER_ACTION = "UpdateMemorySymbolsAfterAutoplayerAction"
# In the order in which they run.
EVENTS = (
    *(ON_STARTUP, ON_CONNECTION, ON_HAND, ON_ROUND, ON_TURN, ON_HEARTBEAT),
    *(LIBRARY_ON_HAND, LIBRARY_ON_ROUND),
)
DECIDING = (
    *(*STREET_FUNCTIONS.values(), *ACTION_FUNCTIONS, *EVENTS),
    *("f$beep", ALL_IN_RATIO, SELECT_FORMULA, AFTER_ACTION),
)
# These control a live table: they load, and are never acted on.
TABLE_CONTROLS = tuple(
    f"f${name}"
    for name in (
        *("sitin", "sitout", "leave", "close", "rematch", "autopost", "rebuy", "chat", "delay"),
        *("shoot_replay_frame", "prefold"),
    )
)


def _prize(place: int) -> Read:
    def read(frame: Scope) -> float:
        prizes = frame.host.prizes or (1.0,)
        return prizes[place] if place < len(prizes) else 0

    return read


def _street(fallback: str) -> Read:
    return lambda frame: frame[fallback] if frame.defines(fallback) else 0


def _opponents(frame: Scope) -> float:
    # OpenHoldem counts one too many, and formulas are tuned to that.
    return frame["nopponentsplaying"] + frame.has_formula


_ZERO = (
    *ACTION_FUNCTIONS,
    *TABLE_CONTROLS,
    *(event for event in EVENTS if event.startswith("f$")),
    *(f"f$prwin_{name}" for name in ("topclip", "mustplay", "willplay", "wontplay")),
    *("f$beep", ALL_IN_RATIO, SELECT_FORMULA),
)
DEFAULTS: dict[str, Read] = {
    **dict.fromkeys(_ZERO, lambda _: 0),
    **{name: _street(fallback) for name, fallback in FALLBACKS.items()},
    **{f"f$icm_prize{place + 1}": _prize(place) for place in range(MAX_PRIZES)},
    "f$check": lambda frame: frame["call"] == 0,
    "f$fold": lambda _: 1,
    "f$prwin_number_of_opponents": _opponents,
    "f$prwin_number_of_iterations": lambda _: 1000,
}
