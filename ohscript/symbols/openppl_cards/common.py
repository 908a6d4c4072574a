"""What the OpenPPL card symbols share: ways to declare them, and the parts of the board."""

from collections.abc import Callable
from typing import NamedTuple

from ohscript.cards import mask_of
from ohscript.symbols.cards.shapes import Shape, shape
from ohscript.symbols.context import Context, fact
from ohscript.symbols.depends import BOARD, CARDS, Depends
from ohscript.symbols.registry import Bounds, R, Reader, Unit, declare, symbol

RANK_OR_0: Bounds = (0, 14)
RANK_OR_NONE: Bounds = (-1, 14)

# The start of a graded name, and the same in words.
GRADES = (
    ("", "highest"),
    ("Second", "second-highest"),
    ("Third", "third-highest"),
    ("Fourth", "fourth-highest"),
    ("Fifth", "fifth-highest"),
)


def truth(names: str, depends: Depends = CARDS) -> Callable[[R], R]:
    """Declare a test. Unless `depends` says otherwise, the cards alone decide it."""
    return symbol(names, Unit.TRUTH, depends=depends)


def declare_truth(names: str, read: Reader, doc: str, depends: Depends = CARDS) -> None:
    declare(names, read, doc, Unit.TRUTH, depends=depends)


def any_of(spot: Context, *names: str) -> bool:
    return any(map(spot.__getitem__, names))


def equals(name: str, value: int) -> Reader:
    return lambda spot: spot[name] == value


def hole(spot: Context) -> Shape:
    return shape(spot.hole_mask)


def board(spot: Context) -> Shape:
    return shape(spot.board_mask)


def held(spot: Context) -> Shape:
    """Hole cards and board together."""
    return shape(spot.hole_mask | spot.board_mask)


@fact
def flop(spot: Context) -> Shape:
    return shape(mask_of(spot.board[:3]))


@fact
def turn(spot: Context) -> Shape:
    """The first four board cards, or as many as are dealt."""
    return shape(mask_of(spot.board[:4]))


class Part(NamedTuple):
    """Some of the board."""

    cards: Callable[[Context], Shape]
    words: str


WHOLE_BOARD = Part(board, "the board")
FLOP = Part(flop, "the flop")
TURN = Part(turn, "the board up to the turn")


def board_test(test: Callable[[Shape], object], doc: str, **names: Part) -> None:
    """Declare a test under a name for each part of the board. `{}` in `doc` names the part."""

    def reader(cards: Callable[[Context], Shape]) -> Reader:
        return lambda spot: bool(test(cards(spot)))

    for name, part in names.items():
        declare_truth(name, reader(part.cards), doc.format(part.words), BOARD)
