"""OpenPPL: the board's ranks and pairs."""

from ohscript.cards import rank_of
from ohscript.symbols.cards.shapes import (
    ACE,
    KING,
    QUEEN,
    above,
    highest,
    largest_group,
    low_ranks,
    lowest,
    nth_highest,
    nth_lowest,
)
from ohscript.symbols.context import Context
from ohscript.symbols.depends import BOARD, CARDS
from ohscript.symbols.openppl_cards.common import (
    FLOP,
    GRADES,
    RANK_OR_0,
    RANK_OR_NONE,
    TURN,
    WHOLE_BOARD,
    board,
    board_test,
    flop,
    hole,
    truth,
    turn,
)
from ohscript.symbols.registry import Reader, Unit, declare, symbol


@symbol("BestBoardCard", Unit.RANK, RANK_OR_0, BOARD)
def top_rank(spot: Context) -> int:
    """The highest rank on the board; 0 preflop."""
    return highest(board(spot).ranks)


def _board_rank(index: int) -> Reader:
    return lambda spot: nth_highest(board(spot).ranks, index)


for _index, (_grade, _words) in enumerate(GRADES[1:], 1):
    declare(
        f"{_grade}BestBoardCard",
        _board_rank(_index),
        f"The {_words} of the board's different ranks; -1 if there is none.",
        Unit.RANK,
        (-1, ACE - _index),
        BOARD,
    )


@symbol("LowestBoardCard", Unit.RANK, RANK_OR_0, BOARD)
def bottom_rank(spot: Context) -> int:
    """The lowest rank on the board, with the ace high; 0 preflop."""
    return lowest(board(spot).ranks)


@symbol("SecondLowestBoardCard", Unit.RANK, RANK_OR_NONE, BOARD)
def second_bottom_rank(spot: Context) -> int:
    """The second-lowest of the board's different ranks; -1 if there is none."""
    return nth_lowest(board(spot).ranks, 1)


@symbol("TopFlopCard HighestRankOnFlop", Unit.RANK, RANK_OR_NONE, BOARD)
def top_flop_rank(spot: Context) -> int:
    """The highest rank on the flop; -1 preflop."""
    return highest(flop(spot).ranks, -1)


@symbol("HighestRankOnTurn", Unit.RANK, RANK_OR_NONE, BOARD)
def top_turn_rank(spot: Context) -> int:
    """The highest rank on the board up to the turn; -1 preflop."""
    return highest(turn(spot).ranks, -1)


@symbol("SecondTopFlopCard", Unit.RANK, (-1, KING), BOARD)
def second_flop_rank(spot: Context) -> int:
    """The second-highest of the flop's different ranks, so 5 on KK5; -1 if there is none."""
    return nth_highest(flop(spot).ranks, 1)


@symbol("LowestFlopCard", Unit.RANK, RANK_OR_NONE, BOARD)
def bottom_flop_rank(spot: Context) -> int:
    """The lowest rank on the flop; -1 preflop."""
    return lowest(flop(spot).ranks, -1)


@symbol("HighestUnpairedBoardCard", Unit.RANK, RANK_OR_0, BOARD)
def top_unpaired_rank(spot: Context) -> int:
    """The highest rank that is on the board just once; 0 if there is none."""
    cards = board(spot)
    return highest(cards.ranks & ~cards.pairs)


@symbol("RankOfTopPairOnBoard", Unit.RANK, RANK_OR_NONE, BOARD)
def top_paired_rank(spot: Context) -> int:
    """The highest rank that is on the board twice or more; -1 if there is none."""
    return highest(board(spot).pairs, -1)


@symbol("RankOfBottomPairOnBoard", Unit.RANK, RANK_OR_NONE, BOARD)
def bottom_paired_rank(spot: Context) -> int:
    """The lowest rank that is on the board twice or more; -1 if there is none."""
    return lowest(board(spot).pairs, -1)


@symbol("RankTripsOnBoard", Unit.RANK, RANK_OR_0, BOARD)
def trips_rank(spot: Context) -> int:
    """The rank that is on the board three times or more; 0 if there is none."""
    return highest(board(spot).trips)


@symbol("RankOfSetOnBoard", Unit.RANK, RANK_OR_0, BOARD)
def most_frequent_rank(spot: Context) -> int:
    """The board's most frequent rank, the higher on a tie, even if it is no set; 0 preflop."""
    return largest_group(board(spot))[1]


@symbol("LowCardsOnBoard", Unit.COUNT, (0, 5), BOARD)
def low_rank_count(spot: Context) -> int:
    """How many different ranks from ace to eight are on the board."""
    return low_ranks(board(spot).ranks).bit_count()


@symbol("OvercardsOnBoard", Unit.CARDS, (0, 5), CARDS)
def overcards(spot: Context) -> int:
    """Board cards above your highest hole card."""
    best = highest(hole(spot).ranks)
    return sum([rank_of(card) > best for card in spot.board])


@symbol("IndividualOvercardsOnBoard", Unit.COUNT, (0, 5), CARDS)
def overcard_ranks(spot: Context) -> int:
    """Different board ranks above your highest hole card."""
    return (board(spot).ranks & above(highest(hole(spot).ranks))).bit_count()


board_test(
    lambda cards: cards.ranks >> ACE,
    "There is an ace on {}.",
    AcePresentOnFlop=FLOP,
    AcePresentOnTurn=TURN,
)
board_test(lambda cards: cards.ranks >> KING & 1, "There is a king on {}.", KingPresentOnFlop=FLOP)
board_test(
    lambda cards: cards.ranks >> QUEEN & 1, "There is a queen on {}.", QueenPresentOnFlop=FLOP
)
board_test(
    lambda cards: cards.pairs,
    "Some rank is on {} twice or more.",
    PairOnBoard=WHOLE_BOARD,
    PairOnFlop=FLOP,
    PairOnTurn=TURN,
)
board_test(
    lambda cards: cards.pairs.bit_count() > 1,
    "Two ranks are each on {} twice or more.",
    TwoPairOnBoard=WHOLE_BOARD,
    TwoPairOnBoardOnTurn=TURN,
)
board_test(
    lambda cards: cards.trips,
    "Some rank is on {} three times or more.",
    TripsOnBoard=WHOLE_BOARD,
    TripsOnBoardOnFlop=FLOP,
    TripsOnBoardOnTurn=TURN,
)
board_test(
    lambda cards: cards.trips and cards.pairs != cards.trips,
    "There is a full house on {}.",
    FullHouseOnBoard=WHOLE_BOARD,
)
board_test(lambda cards: cards.quads, "There is four of a kind on {}.", QuadsOnBoard=WHOLE_BOARD)


@truth("QuadsPossibleByOthers")
def quads_possible(spot: Context) -> bool:
    """The board is paired, and your hole cards do not block every paired rank. In hold'em a
    pocket pair does not count as a blocker."""
    own, paired = hole(spot), board(spot).pairs
    return bool(paired if own.pairs and not spot.omaha else paired & ~own.ranks)
