"""OpenPPL: position."""

from collections.abc import Iterable

from ohscript.game.moves import PREFLOP
from ohscript.game.table import NO_CHAIR
from ohscript.symbols.context import Context
from ohscript.symbols.registry import Reader, Unit, constant, declare, symbol
from ohscript.symbols.table.rounds import rounds
from ohscript.symbols.table.seating import bit, place_among, seating

_FIRST, _MIDDLE, _LAST = range(3)
# A seat's index is its position number.
_SEATS = {
    "BigBlind": "in the big blind",
    "SmallBlind": "in the small blind",
    "Button": "on the button",
    "CutOff": "in the cutoff",
    "MiddlePosition3": "two seats before the button",
    "MiddlePosition2": "three seats before the button",
    "MiddlePosition1": "four seats before the button",
    "EarlyPosition3": "five seats before the button",
    "EarlyPosition2": "six seats before the button",
    "EarlyPosition1": "seven seats before the button",
}
_SEAT_OR_NONE = (-1, len(_SEATS) - 1)
_REPORTED_SEAT = "1 small blind, 2 button, 3 cutoff, and so on back to 9; -1 if none."
_CALLING = tuple(enumerate(f"{seat}Calling" for seat in _SEATS))[1:]
_RAISING = tuple(enumerate(f"{seat}Raising" for seat in _SEATS))[1:]

constant("First", _FIRST, "The `Position` of the first to act.", Unit.POSITION)
constant("Middle", _MIDDLE, "The `Position` of one who is neither first nor last.", Unit.POSITION)
constant("Last", _LAST, "The `Position` of the last to act.", Unit.POSITION)


def _declare_place(name: str, read: Reader, doc: str) -> None:
    declare(name, read, doc, Unit.TRUTH)
    declare(f"In{name}", lambda spot: spot[name], doc, Unit.TRUTH)


def _declare_seat(number: int, name: str, where: str) -> None:
    def called(spot: Context) -> bool:
        return rounds(spot)[PREFLOP].callers & bit(seating(spot).by_position[number]) != 0

    def raised(spot: Context) -> bool:
        return rounds(spot)[PREFLOP].raisers & bit(seating(spot).by_position[number]) != 0

    not_blind = " and not in a blind" * (number > 2)
    _declare_place(
        name,
        lambda spot: seating(spot).by_position[number] == spot.hero,
        f"You are {where}{not_blind}.",
    )
    declare(f"{name}Calling", called, f"An opponent {where} called preflop.", Unit.TRUTH)
    declare(f"{name}Raising", raised, f"An opponent {where} raised preflop.", Unit.TRUTH)


def _declare_group(name: str, *seats: str) -> None:
    doc = f"You are {' or '.join(f'`In{seat}`' for seat in seats)}."
    members = [f"In{seat}" for seat in seats]
    _declare_place(name, lambda spot: any(map(spot.__getitem__, members)), doc)


for _number, (_name, _where) in enumerate(_SEATS.items()):
    _declare_seat(_number, _name, _where)

_declare_group("TheBlinds", "SmallBlind", "BigBlind")
_declare_group("EarlyPosition", "EarlyPosition1", "EarlyPosition2", "EarlyPosition3")
_declare_group("MiddlePosition", "MiddlePosition1", "MiddlePosition2", "MiddlePosition3")
_declare_group("LatePosition", "CutOff", "Button")
_declare_place(
    "UTG",
    lambda spot: seating(spot).under_the_gun == spot.hero,
    "You sit next after the big blind, which three-handed is the button. Heads-up nobody does.",
)


@symbol("Position", Unit.POSITION, (_FIRST, _LAST))
def position(spot: Context) -> int:
    """`First`, `Middle` or `Last` among those who hold cards, in the flop's order even preflop."""
    playing = spot.betting.playing
    place = place_among(spot, playing, spot.hero)
    return _FIRST if place <= 1 else _LAST if place == playing.bit_count() else _MIDDLE


def _first_true(spot: Context, seats: Iterable[tuple[int, str]]) -> int:
    return next((number for number, name in seats if spot[name]), -1)


def _declare_search(name: str, seats: tuple[tuple[int, str], ...], who: str) -> None:
    doc = f"The seat of {who}, never the big blind: {_REPORTED_SEAT}"
    declare(name, lambda spot: _first_true(spot, seats), doc, Unit.POSITION, _SEAT_OR_NONE)


_declare_search("FirstCallerPosition", _CALLING[::-1], "the earliest opponent who called preflop")
_declare_search("LastCallerPosition", _CALLING, "the latest opponent who called preflop")
_declare_search("FirstRaiserPosition", _RAISING[::-1], "the earliest opponent who raised preflop")


@symbol("LastRaiserPosition", Unit.POSITION, _SEAT_OR_NONE)
def aggressors_seat(spot: Context) -> int:
    """The seat of `AggressorChair`: 0 big blind, 1 small blind, 2 button, back to 9; -1 if none."""
    chair, chairs = spot["AggressorChair"], seating(spot).by_position
    return chairs.index(int(chair)) if chair != NO_CHAIR and chair in chairs else -1
