"""What players call things, for a search among symbols that OpenHoldem named otherwise."""

import re

POT_ODDS = "AmountToCall / (PotSize + AmountToCall)"
# Figures that no one symbol holds, each with what it means.
EXPRESSIONS = {
    POT_ODDS: "Pot odds: the equity that a call needs to break even. There is no one symbol.",
    "prwin + prtie / 2": "Equity: your chance to win, with a tie counted as half.",
}
_NAMES_BY_WORDS = {
    "equity, win chance, chance to win, hand strength": (
        *("prwin", "prtie", "prwin + prtie / 2", "vs$prwin", "prwinnow"),
    ),
    "pot odds, odds, price, required equity": (POT_ODDS, "AmountToCall", "PotSize"),
    "spr, stack to pot": ("StackToPotRatio",),
    "effective stack, depth, stack depth": ("EffectiveStartingStack", "StackSize"),
    "in position, out of position, ip, oop": ("Position", "LastAggressorActsAfterUs"),
    "limp, limper, limped": ("NumberOfOpponentsLimpingPreflop", "Calls"),
    "3bet, three bet, 4bet, four bet, reraise": ("Raises", "NumberOfRaisesBeforeFlop"),
    "cbet, continuation bet, initiative": ("BotRaisedBeforeFlop", "BotIsLastRaiser"),
    "shove, jam, push, all in": ("Allin", "OpponentIsAllin", "NumberOfOpponentsAllin"),
    "multiway, heads up": ("Opponents", "HandIsHeadsup"),
    "oesd, open ender": ("HaveOpenEndedStraightDraw",),
    "gutshot, gutter": ("HaveInsideStraightDraw", "HaveDoubleGutshotDraw"),
    "tptk": ("HaveTopPair", "HaveBestKicker"),
    "boat": ("HaveFullHouse",),
    "set": ("HaveSet", "HaveTopSet"),
    "air": ("HaveNothing",),
    "suited connector": ("issuited", "isconnector"),
    "blocker, nut blocker": ("HaveNutFlushCard",),
    "monotone, two tone, rainbow": ("SuitsOnFlop", "SuitsOnBoard"),
    "paired board": ("PairOnBoard",),
    "wet, dry, texture, board texture, wet board, dry board": (
        *("UncoordinatedFlop", "FlushDrawPossible", "FlushPossible", "StraightPossible"),
    ),
}


def _key(words: str) -> str:
    """The same for `3-bets`, `3 bet` and `3Bet`."""
    return re.sub(r"[\s-]", "", words.lower()).removesuffix("s")


NAMES = {_key(term): names for terms, names in _NAMES_BY_WORDS.items() for term in terms.split(",")}


def names_for(words: str) -> tuple[str, ...]:
    """Symbols and `EXPRESSIONS`, the most useful first."""
    return NAMES.get(_key(words), ())
