"""OpenPPL actions and constants."""

from enum import IntEnum

from ohscript.symbols.registry import Unit, constant


class Code(IntEnum):
    """The numbers by which formulas name actions."""

    CHECK = 0
    BEEP = -1000000
    FOLD = -1000001
    FOURTH_POT = -1000003
    THIRD_POT = -1000004
    HALF_POT = -1000005
    TWO_THIRD_POT = -1000006
    THREE_FOURTH_POT = -1000007
    POT = -1000008
    ALL_IN = -1000009
    CALL = -1000010
    NONE = -1000011
    MIN_RAISE = -1000012


ACTION_NAMES: dict[float, str] = {}

for _code, _names, _doc in (
    (Code.CHECK, "Check", "Check if that is free, and otherwise fold."),
    (Code.BEEP, "Beep", "Play nothing."),
    (Code.FOLD, "Fold SitOut", "Fold, or check if that is free."),
    (Code.FOURTH_POT, "RaiseFourthPot BetFourthPot", "Bet or raise a quarter of the pot."),
    (Code.THIRD_POT, "RaiseThirdPot BetThirdPot", "Bet or raise a third of the pot."),
    (Code.HALF_POT, "RaiseHalfPot BetHalfPot", "Bet or raise half the pot."),
    (Code.TWO_THIRD_POT, "RaiseTwoThirdPot BetTwoThirdPot", "Bet or raise 2/3 of the pot."),
    (
        Code.THREE_FOURTH_POT,
        "RaiseThreeFourthPot BetThreeFourthPot",
        "Bet or raise 3/4 of the pot.",
    ),
    (Code.POT, "RaisePot BetPot", "Bet or raise the pot."),
    (Code.ALL_IN, "RaiseMax BetMax Allin", "Go all in, or raise as much as the limit allows."),
    (Code.CALL, "Call Play", "Call, or check if there is no bet."),
    (Code.NONE, "None", "No action yet, as `BotsLastAction` reads before the first."),
    (Code.MIN_RAISE, "Raise Bet RaiseMin BetMin", "Bet or raise the minimum."),
):
    constant(_names, _code.value, _doc, Unit.ACTION)
    ACTION_NAMES[_code.value] = _names.split()[0]

constant("Others AlwaysTrue", 1, "Always true: `WHEN Others` catches what is left.", Unit.TRUTH)
constant("true", 1, "The value of a true condition.", Unit.TRUTH)
constant("false", 0, "The value of a false condition.", Unit.TRUTH)
