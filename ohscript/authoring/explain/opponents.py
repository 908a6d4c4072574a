"""Against how many opponents `prwin` and its kin were worked out.

In a formula that is one more than are in the hand, unless it says otherwise, so the number alone
would mislead.
"""

from collections.abc import Iterable

from ohscript.runtime.frame import Frame
from ohscript.symbols.cards.handrank import opponents
from ohscript.symbols.prwin import opponents_dealt

_COUNTS = {
    **dict.fromkeys(("prwin", "prtie", "prlos"), opponents_dealt),
    **dict.fromkeys(("prwinnow", "prlosnow"), opponents),
}


def opponents_behind(frame: Frame, names: Iterable[str]) -> int | None:
    """None unless the frame has worked out one of those names, and it is a chance to win."""
    for name in names:
        if name in _COUNTS and name in frame and name not in frame.given:
            symbol = frame.program.meaning(name).symbol  # a formula may define the name anew
            if symbol and frame.hole and not (symbol.holdem_only and frame.omaha):
                return _COUNTS[name](frame)
    return None


def against(frame: Frame, names: Iterable[str]) -> str:
    """Such as "against 2 opponents, with 1 in the hand", or nothing."""
    if (count := opponents_behind(frame, names)) is None:
        return ""
    playing = (frame.betting.playing & ~(1 << frame.hero)).bit_count()
    text = f"against {count} opponent{'s' * (count != 1)}"
    return text if count == playing else f"{text}, with {playing} in the hand"
