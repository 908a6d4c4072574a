"""Which names are special cases of others, so that a general rule above a special one is found."""

import re
from collections.abc import Mapping

from ohscript.language import Section, lists
from ohscript.ranges.starting_hands import HANDS

_GRADES = ("Nut", "SecondNut", "ThirdNut", "FourthNut", "FifthNut")

# Each general symbol, with those that are true only when it is.
SPECIAL_CASES = {
    "HaveFlushDraw": {f"Have{grade}FlushDraw" for grade in _GRADES},
    "HaveFlush": {f"Have{grade}Flush" for grade in _GRADES},
    "HaveStraight": {"HaveUnderStraight"},
    "HaveStraightFlush": {"HaveNutStraightFlush"},
    "HaveSet": {"HaveTopSet", "HaveBottomSet"},
    "InTheBlinds": {"InSmallBlind", "InBigBlind"},
    "InEarlyPosition": {f"InEarlyPosition{number}" for number in (1, 2, 3)},
    "InMiddlePosition": {f"InMiddlePosition{number}" for number in (1, 2, 3)},
}


class SpecialCases:
    def __init__(self, definitions: Mapping[str, Section]) -> None:
        self._definitions = definitions
        self._hands: dict[str, frozenset[str]] = {}

    def entails(self, special: str, general: str) -> bool:
        if special in SPECIAL_CASES.get(general, ()):
            return special not in self._definitions and general not in self._definitions
        wide = self.hands(general)
        return bool(wide) and bool(narrow := self.hands(special)) and narrow <= wide

    def hands(self, name: str) -> frozenset[str]:
        """The starting hands that a plain list or pattern stands for; none for any other name."""
        if name not in self._hands:
            self._hands[name] = self._read_hands(name)
        return self._hands[name]

    def _read_hands(self, name: str) -> frozenset[str]:
        section = self._definitions.get(name)
        if section and section.kind == "list":
            hands = [hand for _, hand in lists.entries(lists.list_text(section))]
            return frozenset(filter(None, hands) if all(hands) else ())
        pattern = re.fullmatch(r"hand\$(?i:([2-9TJQKA]{1,2})(suited)?)", name)
        if pattern is None:
            return frozenset()
        ranks = pattern[1].upper()
        return frozenset(
            hand
            for hand in HANDS
            if all(hand[:2].count(rank) >= ranks.count(rank) for rank in ranks)
            and (hand.endswith("s") or not pattern[2])
        )
