"""Suits, ranks and runs."""

from collections.abc import Callable

from ohscript.symbols.cards.shapes import (
    Shape,
    fullest_window,
    largest_group,
    longest_run,
    shape,
)
from ohscript.symbols.depends import BOARD, CARDS, EXACT_CARDS
from ohscript.symbols.registry import Bounds, Unit, constant, declare

Measure = Callable[[Shape], int]


def _count(name: str, measure: Measure, doc: str, unit: Unit, most: tuple[int, int]) -> None:
    """Declare a measure of hero's cards with the board, and its twin for the board alone."""
    # OpenHoldem's runs are 1 long when there is no card at all, except on the board.
    least = int(name in ("nstraight", "nstraightflush"))
    bounds: Bounds = (least, most[0])
    declare(
        name,
        lambda spot: measure(shape(spot.hole_mask | spot.board_mask)) or least,
        doc.format("your hole cards and the board"),
        unit,
        bounds,
        EXACT_CARDS if unit is Unit.SUIT else CARDS,
        holdem_only=True,
    )
    declare(
        f"{name}common",
        lambda spot: measure(shape(spot.board_mask)),
        doc.format("the board"),
        unit,
        (0, most[1]),
        BOARD,
    )


_count("nsuited", lambda cards: cards.suited, "Most cards of one suit in {}.", Unit.CARDS, (7, 5))
_count(
    "tsuit",
    lambda cards: cards.suit,
    "The longest suit in {}. Ties go to clubs, then diamonds, hearts and spades.",
    Unit.SUIT,
    (3, 3),
)
_count(
    "nranked",
    lambda cards: largest_group(cards)[0],
    "Most cards of one rank in {}.",
    Unit.CARDS,
    (4, 4),
)
_count(
    "trank",
    lambda cards: largest_group(cards)[1],
    "The most frequent rank in {}, the higher on a tie; 0 without cards.",
    Unit.RANK,
    (14, 14),
)
_count(
    "nstraight",
    lambda cards: min(5, longest_run(cards.ranks)),
    "The longest run of ranks in {}, up to 5. The ace is high and low.",
    Unit.CARDS,
    (5, 5),
)
_count(
    "nstraightfill",
    lambda cards: 5 - fullest_window(cards.ranks),
    "How many cards are missing from a straight in {}.",
    Unit.CARDS,
    (5, 5),
)
_count(
    "nstraightflush",
    lambda cards: min(5, max(map(longest_run, cards.suits))),
    "The longest run of one suit in {}, up to 5.",
    Unit.CARDS,
    (5, 5),
)
_count(
    "nstraightflushfill",
    lambda cards: 5 - max(map(fullest_window, cards.suits)),
    "How many cards are missing from a straight flush in {}.",
    Unit.CARDS,
    (5, 5),
)

for _rank, _name in enumerate(("ten", "jack", "queen", "king", "ace"), 10):
    constant(_name, _rank, f"The rank of the {_name}.", Unit.RANK)

for _suit, _name in enumerate(("hearts", "diamonds", "clubs", "spades")):
    constant(
        _name, _suit, f"The number of {_name}, also as in `suitbitscommon_{_name}`.", Unit.SUIT
    )
