"""The tests that a suggested rule is made of. All are symbols, so they read only what hero sees."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ohscript.game.moves import PREFLOP, RIVER


class Condition(NamedTuple):
    """It holds if its measure is above `level`; or, if not `is_above`, at most that."""

    measure: str  # an expression
    level: float
    is_above: bool
    text: str  # in OpenPPL
    words: str  # with a gap for "more than 3" or "3 to 6", if it has an amount
    amount: str = ""


class Vocabulary(NamedTuple):
    table: tuple[Condition, ...]  # these read the betting alone
    cards: tuple[Condition, ...]


def measures(conditions: Iterable[Condition]) -> list[str]:
    return list(dict.fromkeys(condition.measure for condition in conditions))


def in_words(conditions: Sequence[Condition]) -> Iterator[str]:
    """An upper and a lower limit on one measure are said as a range."""
    for measure in measures(conditions):
        own = [condition for condition in conditions if condition.measure == measure]
        limits = sorted((each for each in own if each.amount), key=lambda each: each.level)
        yield from (each.words for each in own if not each.amount)
        low = [each.amount for each in limits if each.is_above]
        high = [each.amount for each in limits if not each.is_above]
        if low and high:
            yield limits[0].words.format(f"over {low[-1]} and up to {high[0]}")
        elif limits:
            yield limits[0].words.format(f"more than {low[-1]}" if low else f"at most {high[0]}")


def _truth(symbol: str, yes: str, no: str) -> tuple[Condition, ...]:
    compared = symbol.replace(" = ", " != ").replace(" > ", " <= ")
    opposite = f"NOT {symbol}" if compared == symbol else compared
    return Condition(symbol, 0, True, symbol, yes), Condition(symbol, 0, False, opposite, no)


def _levels(
    symbol: str, levels: Iterable[float], words: str, share_of: str = ""
) -> tuple[Condition, ...]:
    measure, factor = (f"{symbol} / {share_of}", f" * {share_of}") if share_of else (symbol, "")
    return tuple(
        Condition(
            measure,
            level,
            is_above,
            f"{symbol} {sign} {level:g}{factor}",
            words,
            f"{100 * level:g}%" if share_of else f"{level:g}",
        )
        for level in levels
        for is_above, sign in ((True, ">"), (False, "<="))
    )


def _seat(symbol: str, where: str) -> tuple[Condition, ...]:
    return _truth(symbol, where, f"not {where}")


_ALL_IN = _truth("OpponentIsAllin", "an opponent is all in", "nobody is all in")
_COVERED = _truth("StackSize > AmountToCall", "with chips left to raise", "a call is all in")
# Where a raise is not possible, a rule that asks for one calls instead. These keep it out of there.
ROOM_TO_RAISE = (_ALL_IN[1], _COVERED[0])
_ANY_STREET = (
    *_truth("Raises = 0", "nobody has raised", "facing a raise"),
    *_truth("Calls = 0", "nobody has called", "after a caller"),
    *_truth("BotRaisedBeforeFlop", "you raised preflop", "you have not raised preflop"),
    *_seat("InTheBlinds", "in the blinds"),
    *_ALL_IN,
    *_COVERED,
    *_levels("EffectiveMaxStacksizeOfActiveOpponents", (6, 10, 15, 25, 50, 80), "{}bb behind"),
)
_EARLY_RAISE = "a raise from before the cutoff"
_PREFLOP = (
    *_seat("InBigBlind", "in the big blind"),
    *_seat("InSmallBlind", "in the small blind"),
    *_seat("InButton", "on the button"),
    *_seat("InCutOff", "in the cutoff"),
    *_seat("InMiddlePosition3", "in the hijack"),
    *_levels("StillToAct", (1, 2, 3, 4, 6), "{} still to act"),
    *_levels("Raises", (1,), "facing {} raise"),
    *_levels("AmountToCall", (1, 2, 3.5, 6, 12, 25, 50), "{}bb to call"),
    *_truth("LastRaiserPosition > 3", f"facing {_EARLY_RAISE}", f"not facing {_EARLY_RAISE}"),
)
_POSTFLOP = (
    *_truth("Opponents = 1", "heads-up", "multiway"),
    *_truth("Position = Last", "in position", "out of position"),
    *_truth("BotsActionsOnThisRound = 0", "no chips in on this street", "you have bet or called"),
    *_levels("PotSize", (4, 8, 15, 30, 60), "a pot of {}bb"),
    *_levels("AmountToCall", (0.22, 0.3, 0.37, 0.45, 0.55), "a call of {} of the pot", "PotSize"),
)
STRENGTH = "nhandshi / nhands"
_MADE_HANDS = (
    Condition(STRENGTH, 0, True, "nhandshi > 0", "without the nuts"),
    Condition(STRENGTH, 0, False, "nhandshi = 0", "with the nuts"),
    *_truth("HavePair", "with a pair", "without a pair"),
    *_truth("HaveTopPair", "with top pair", "without top pair"),
    *_truth("HaveOverPair", "with an overpair", "without an overpair"),
    *_levels(
        "nhandshi",
        (0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.75),
        "{} of hands beat yours",
        "nhands",
    ),
    *_truth("PairOnBoard", "on a paired board", "on an unpaired board"),
    *_truth("FlushPossible", "a flush is possible", "no flush is possible"),
    *_truth("StraightPossible", "a straight is possible", "no straight is possible"),
)
_DRAWS = (
    *_truth("HaveFlushDraw", "with a flush draw", "without a flush draw"),
    *_truth("HaveStraightDraw", "with a straight draw", "without a straight draw"),
    *_truth("Overcards = 0", "without an overcard", "with an overcard"),
)
# Omaha's starting hands are too many for a list.
_OMAHA_HANDS = _levels("prwin", [n / 20 for n in range(2, 14)], "prwin is {}")


@cache
def vocabulary(street: int, is_omaha: bool) -> Vocabulary:
    """Preflop, hold'em's cards are told apart by a hand list instead."""
    if street == PREFLOP:
        return Vocabulary((*_PREFLOP, *_ANY_STREET), _OMAHA_HANDS if is_omaha else ())
    return Vocabulary((*_POSTFLOP, *_ANY_STREET), _MADE_HANDS + _DRAWS * (street < RIVER))
