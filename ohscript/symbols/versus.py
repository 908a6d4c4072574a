"""Exact odds against one opponent (vs$)."""

import math
import re
from collections.abc import Callable

from ohscript.native.versus import GROUPS, HoldingGroup
from ohscript.odds.prwin import versus
from ohscript.odds.sources import opponent_hands
from ohscript.symbols.context import Context
from ohscript.symbols.depends import CARDS, FORMULA
from ohscript.symbols.registry import Symbol, Unit, declare, family

# In the order of `HoldingGroup`.
MEASURES = ("nhands", "prwin", "prtie", "prlos")
_VERBS = {"prwin": "win against", "prtie": "tie with", "prlos": "lose to"}
_WHICH = {
    "": "that he can have",
    "hi": "that beat you by the river more often than you beat them",
    "ti": "that beat you by the river exactly as often as you beat them",
    "lo": "that beat you by the river less often than you beat them",
    "hinow": "that beat you on this board (none preflop)",
    "tinow": "that tie with you on this board (none preflop)",
    "lonow": "that you beat on this board (none preflop)",
}
_LIST_NAME = re.compile(r"vs\$([lL]ist\w*)\$(prwin|prtie|prlos)")
_MULTIPLEXED_NAME = re.compile(r"vs\$multiplex\$(.+)\$(prwin|prtie|prlos)")
_NO_HANDS = HoldingGroup(0, 0, 0, 0)


def _declare(measure: str, group: str) -> None:
    field = MEASURES.index(measure)

    def read(spot: Context) -> float:
        return versus(spot.hole_mask, spot.board_mask).group(group)[field] if spot.hole else 0

    holdings = f"one opponent's holdings {_WHICH[group]}"
    if measure == "nhands":
        doc, unit, most = f"The number of {holdings}.", Unit.COUNT, 1225
    else:
        doc, unit, most = f"Your exact chance to {_VERBS[measure]} {holdings}.", Unit.SHARE, 1
    declare(f"vs${measure}{group}", read, doc, unit, (0, most), CARDS, holdem_only=True)


def _against_list(spot: Context, symbol: str, list_name: str) -> HoldingGroup:
    hand_list = spot.hand_list(list_name)
    if hand_list is None:
        spot.warn("no-such-list", f"there is no `##{list_name}##`, so `{symbol}` reads 0")
    if hand_list is None or not spot.hole:
        return _NO_HANDS
    hands = opponent_hands(hand_list, "holdem", spot.board)
    return versus(spot.hole_mask, spot.board_mask).against(hands)


def _list_symbol(name: str, measure: str, list_name: Callable[[Context], str], uses: str) -> Symbol:
    field = MEASURES.index(measure)

    def read(spot: Context) -> float:
        return _against_list(spot, name, list_name(spot))[field]

    return Symbol(
        name, read, "", Unit.SHARE, (0, 1), CARDS | FORMULA, holdem_only=True, uses=(uses,)
    )


@family(
    "vs$multiplex$",
    "vs$multiplex$<function>$prwin",
    lambda: (f"vs$multiplex$f$range${measure}" for measure in _VERBS),
)
def _bind_multiplexed(name: str) -> Symbol | None:
    """As `vs$listN$prwin`, `$prtie` or `$prlos`, where N is a function's value, rounded."""
    found = _MULTIPLEXED_NAME.fullmatch(name)
    if not found:
        return None
    function = found[1]

    def list_name(spot: Context) -> str:
        number = spot[function]
        return f"list{int(number + 0.5) if math.isfinite(number) else number}"

    return _list_symbol(name, found[2], list_name, uses=function)


@family("vs$", "vs$list<name>$prwin", lambda: (f"vs$listX${measure}" for measure in _VERBS))
def _bind_list(name: str) -> Symbol | None:
    """Your exact chance to win, tie (`$prtie`) or lose (`$prlos`) by the river against a hand from
    a list of the formula, by its weights. It is 0 if the list has no hand with free cards."""
    found = _LIST_NAME.fullmatch(name)
    if not found:
        return None
    list_name = "l" + found[1][1:]
    return _list_symbol(name, found[2], lambda _: list_name, uses=list_name)


for _group in GROUPS:
    for _measure in MEASURES:
        _declare(_measure, _group)
