"""OpenPPL: single cards."""

from ohscript.symbols.cards.patterns import rank_at, suit_at
from ohscript.symbols.cards.shapes import highest, holds, lowest, nth_highest
from ohscript.symbols.context import Context
from ohscript.symbols.depends import BOARD, HOLE, SUITS
from ohscript.symbols.openppl_cards.common import (
    RANK_OR_NONE,
    board,
    declare_truth,
    flop,
    truth,
    turn,
)
from ohscript.symbols.registry import Reader, Unit, constant, declare

SUIT_OR_NONE = (-1, 3)
TURN_CARD, RIVER_CARD = 3, 4

for _rank, _name in enumerate(
    ("Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"), start=2
):
    constant(_name, _rank, f"The rank of the {_name.lower()}.", Unit.RANK)


def _declare_hole_card(index: int, name: str) -> None:
    doc = f"of your {name.lower()} hole card, in dealt order; -1 if there is none."
    declare(
        f"RankOf{name}HoleCard",
        lambda spot: rank_at(spot.hole, index),
        f"The rank {doc}",
        Unit.RANK,
        RANK_OR_NONE,
        HOLE | SUITS,
    )
    declare(
        f"{name}HoleCardSuit",
        lambda spot: suit_at(spot.hole, index),
        f"The suit {doc}",
        Unit.SUIT,
        SUIT_OR_NONE,
        HOLE | SUITS,
    )


def _declare_board_card(index: int, name: str, words: str) -> None:
    declare(
        f"RankOf{name}Card {name}Card",
        lambda spot: rank_at(spot.board, index),
        f"The rank of the {words} card; -1 until it is dealt.",
        Unit.RANK,
        RANK_OR_NONE,
        BOARD,
    )
    declare(
        f"SuitOf{name}Card {name}Suit",
        lambda spot: suit_at(spot.board, index),
        f"The suit of the {words} card; -1 until it is dealt.",
        Unit.SUIT,
        SUIT_OR_NONE,
        BOARD,
    )
    declare_truth(
        f"CommonCard{index}Paired",
        lambda spot: holds(board(spot).pairs, rank_at(spot.board, index)),
        f"Another board card has the rank of the {words} card.",
        BOARD,
    )


for _index, _name in enumerate(("First", "Second", "Third", "Fourth")):
    _declare_hole_card(_index, _name)

_declare_board_card(0, "FirstFlop", "first flop")
_declare_board_card(1, "SecondFlop", "second flop")
_declare_board_card(2, "ThirdFlop", "third flop")
_declare_board_card(TURN_CARD, "Turn", "turn")
_declare_board_card(RIVER_CARD, "River", "river")


def _pairs_flop_rank(card: int, index: int) -> Reader:
    return lambda spot: rank_at(spot.board, card) == nth_highest(flop(spot).ranks, index) > 0


for _card, _name in ((TURN_CARD, "Turn"), (RIVER_CARD, "River")):
    declare_truth(
        f"TopFlopCardPairedOn{_name}",
        _pairs_flop_rank(_card, 0),
        f"The {_name.lower()} card has the flop's highest rank.",
        BOARD,
    )
    declare_truth(
        f"SecondTopFlopCardPairedOn{_name}",
        _pairs_flop_rank(_card, 1),
        f"The {_name.lower()} card has the flop's second-highest rank.",
        BOARD,
    )


@truth("LowestFlopCardPairedOnTurn", BOARD)
def turn_pairs_lowest(spot: Context) -> bool:
    """The turn card has the flop's lowest rank."""
    return rank_at(spot.board, TURN_CARD) == lowest(flop(spot).ranks)


@truth("FlopCardPairedOnTurn", BOARD)
def turn_pairs_flop(spot: Context) -> bool:
    """The turn card has the rank of a flop card."""
    return holds(flop(spot).ranks, rank_at(spot.board, TURN_CARD))


@truth("TurnCardPaired", BOARD)
def river_pairs_turn(spot: Context) -> bool:
    """The river card has the turn card's rank."""
    return rank_at(spot.board, RIVER_CARD) == rank_at(spot.board, TURN_CARD) > 0


@truth("TurnCardIsOvercardToBoard", BOARD)
def turn_is_overcard(spot: Context) -> bool:
    """The turn card is higher than every flop card."""
    return rank_at(spot.board, TURN_CARD) > highest(flop(spot).ranks)


@truth("RiverCardIsOvercardToBoard", BOARD)
def river_is_overcard(spot: Context) -> bool:
    """The river card is higher than every earlier board card."""
    return rank_at(spot.board, RIVER_CARD) > highest(turn(spot).ranks)
