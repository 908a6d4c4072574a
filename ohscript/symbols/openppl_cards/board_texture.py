"""OpenPPL: the straights and flushes that the board allows."""

from ohscript.cards import suit_of
from ohscript.symbols.cards.shapes import (
    ACE,
    WHEEL,
    Shape,
    Windows,
    has_double_gutshot,
    highest,
    holds,
    is_double_suited,
    live_windows,
    longest_run,
    nth_highest,
    open_ended_runs,
    suit_count,
    windows,
)
from ohscript.symbols.context import Context
from ohscript.symbols.depends import BOARD
from ohscript.symbols.openppl_cards.common import (
    FLOP,
    RANK_OR_NONE,
    TURN,
    WHOLE_BOARD,
    any_of,
    board,
    board_test,
    flop,
    hole,
    truth,
    turn,
)
from ohscript.symbols.registry import Reader, Unit, declare, symbol

# Flops whose only open-ended draws are double gutshots that use the ace.
_DOUBLE_GUTSHOT_FLOPS = (1 << ACE | 1 << 12 | 1 << 8, 1 << ACE | 1 << 7 | 1 << 3)


def _suits_on(cards: int) -> Reader:
    return lambda spot: len({*map(suit_of, spot.board[:cards])}) if len(spot.board) >= cards else 0


@symbol("SuitsOnBoard", Unit.COUNT, (0, 4), BOARD)
def suits_on_board(spot: Context) -> int:
    """How many different suits are on the board."""
    return suit_count(board(spot))


for _size, _street in enumerate(("flop", "turn", "river"), 3):
    declare(
        f"SuitsOn{_street.title()}",
        _suits_on(_size),
        f"How many different suits were on the board at the {_street}; 0 until then.",
        Unit.COUNT,
        (0, min(4, _size)),
        BOARD,
    )


@truth("FlushDrawPossible", BOARD)
def flush_draw_possible(spot: Context) -> bool:
    """Two or more board cards share a suit. In Omaha, some suit is there exactly twice."""
    cards = board(spot)
    return 2 in map(int.bit_count, cards.suits) if spot.omaha else cards.suited >= 2


board_test(
    lambda cards: cards.suited >= 2,
    "Two or more cards on {} share a suit.",
    TwoOfOneSuitPresentOnFlop=FLOP,
)
board_test(
    lambda cards: cards.suited >= 3,
    "Three or more cards on {} share a suit.",
    FlushPossible=WHOLE_BOARD,
    FlushPossibleOnFlop=FLOP,
    FlushPossibleOnTurn=TURN,
)
board_test(
    lambda cards: cards.suited >= 4,
    "Four cards on {} share a suit.",
    OneCardFlushPossible=WHOLE_BOARD,
    FourOfOneSuitOnTurn=TURN,
)
board_test(lambda cards: cards.suited == 5, "There is a flush on {}.", FlushOnBoard=WHOLE_BOARD)
board_test(
    is_double_suited,
    "There are two cards each of two suits on {}.",
    DoubleFlushDrawPossible=TURN,
)


def ends_in_suit(spot: Context, suit: int) -> bool:
    """Whether the turn and the river are both of a suit."""
    return len(spot.board) == 5 and suit_of(spot.board[3]) == suit_of(spot.board[4]) == suit


@truth("RunnerRunnerFlushPossibleAtRiver", BOARD)
def runner_runner_flush_possible(spot: Context) -> bool:
    """Exactly three board cards share a suit, and the turn and river are two of them."""
    cards = board(spot)
    return cards.suited == 3 and ends_in_suit(spot, cards.suit)


board_test(
    lambda cards: windows(cards.ranks)[3],
    "Two hole cards could make a straight with {}.",
    StraightPossible=WHOLE_BOARD,
    StraightPossibleOnFlop=FLOP,
    StraightPossibleOnTurn=TURN,
)
board_test(
    lambda cards: windows(cards.ranks)[4],
    "Four or five cards of some straight are on {}.",
    OneCardStraightPossible=WHOLE_BOARD,
    OneCardStraightPossibleOnTurn=TURN,
)
board_test(
    lambda cards: windows(cards.ranks)[5], "There is a straight on {}.", StraightOnBoard=WHOLE_BOARD
)
board_test(
    lambda cards: holds(windows(cards.ranks)[3], WHEEL),
    "Three or more ranks from ace to five are on {}.",
    WheelPossible=WHOLE_BOARD,
)
board_test(
    lambda cards: holds(windows(cards.ranks)[4], WHEEL),
    "Four or more ranks from ace to five are on {}.",
    FourCardsToWheelOnBoard=WHOLE_BOARD,
)
board_test(
    lambda cards: longest_run(cards.ranks) >= 3,
    "Three ranks in a row are on {}. A23 and QKA count.",
    ThreeCardStraightOnBoard=WHOLE_BOARD,
)
board_test(
    lambda cards: windows(cards.ranks)[3].bit_count() == 1,
    "Exactly one straight can be made with {}.",
    ExactlyOneStraightPossibleOnFlop=FLOP,
)
board_test(
    lambda cards: windows(cards.ranks)[3].bit_count() > 1,
    "Several straights can be made with {}.",
    MoreThanOneStraightPossibleOnFlop=FLOP,
)
board_test(
    lambda cards: open_ended_runs(cards.ranks),
    "Four ranks in a row, from 2345 to TJQK, are on {}.",
    OpenEndedStraightDrawOnBoard=WHOLE_BOARD,
)
board_test(
    lambda cards: has_double_gutshot(cards.ranks),
    "The ranks on {} are spaced like 5-789-J, so that either of two ranks makes a straight.",
    DoubleGutShotOnBoard=WHOLE_BOARD,
)


@symbol("NumberOfStraightsPossibleOnTurn", Unit.COUNT, (0, 3), BOARD)
def straights_on_turn(spot: Context) -> int:
    """How many different straights a player could have had with the board up to the turn."""
    return live_windows(turn(spot).ranks).bit_count()


@symbol("NumberOfStraightsPossibleOnRiver", Unit.COUNT, (0, 3), BOARD)
def straights_on_board(spot: Context) -> int:
    """How many different straights a player could have with the board as it is now."""
    return live_windows(board(spot).ranks).bit_count()


@truth("MoreThanOneStraightPossibleOnTurn", BOARD)
def several_straights_on_turn(spot: Context) -> bool:
    """The board up to the turn allows several straights."""
    return spot["NumberOfStraightsPossibleOnTurn"] > 1


@truth("MoreThanOneStraightPossibleOnRiver", BOARD)
def several_straights_on_river(spot: Context) -> bool:
    """The river is dealt, and the board allows several straights."""
    return len(spot.board) == 5 and spot["NumberOfStraightsPossibleOnRiver"] > 1


@truth("OnlyOneStraightPossible", BOARD)
def only_one_straight(spot: Context) -> bool:
    """A straight is possible, and no street so far has allowed several."""
    return bool(spot["StraightPossible"]) and not any_of(
        spot,
        "MoreThanOneStraightPossibleOnFlop",
        "MoreThanOneStraightPossibleOnTurn",
        "MoreThanOneStraightPossibleOnRiver",
    )


@truth("MoreThanOneOneCardStraightPossible", BOARD)
def several_one_card_straights(spot: Context) -> bool:
    """The board is open-ended or a double gutshot: either of two ranks makes a straight."""
    return any_of(spot, "OpenEndedStraightDrawOnBoard", "DoubleGutShotOnBoard")


@truth("Only1OneCardStraightPossible", BOARD)
def only_one_one_card_straight(spot: Context) -> bool:
    """One card makes a straight, and the board is neither open-ended nor a double gutshot."""
    return bool(spot["OneCardStraightPossible"]) and not several_one_card_straights(spot)


@truth("OpenEndedStraightDrawPossibleOnFlop", BOARD)
def open_ended_draw_possible(spot: Context) -> bool:
    """The flop allows an eight-out straight draw: two ranks below the ace are at most three
    apart, or it is AQ8 or A73."""
    ranks = flop(spot).ranks
    low = ranks & ~(1 << ACE)
    return bool(low & (low >> 1 | low >> 2 | low >> 3)) or ranks in _DOUBLE_GUTSHOT_FLOPS


@truth("UncoordinatedFlop", BOARD)
def dry_flop(spot: Context) -> bool:
    """The flop is rainbow and unpaired, and allows no straight and no open-ended draw."""
    cards = flop(spot)
    return cards.suited == 1 and not (
        cards.pairs or windows(cards.ranks)[3] or spot["OpenEndedStraightDrawPossibleOnFlop"]
    )


@symbol("HighCardOfCommonStraight", Unit.RANK, RANK_OR_NONE, BOARD)
def board_straight_top(spot: Context) -> int:
    """The top rank of a straight on the board, 5 for the wheel; -1 if there is none."""
    return highest(windows(board(spot).ranks)[5], -1)


@symbol("HighCardOfBestPossibleStraight", Unit.RANK, RANK_OR_NONE, BOARD)
def best_straight_top(spot: Context) -> int:
    """The top rank of the highest straight that the board allows; -1 if there is none."""
    return highest(windows(board(spot).ranks)[3], -1)


@symbol("HighCardOfSecondBestPossibleStraight", Unit.RANK, (-1, 13), BOARD)
def second_straight_top(spot: Context) -> int:
    """The top rank of the second-highest straight that the board allows; -1 if there is none."""
    return nth_highest(windows(board(spot).ranks)[3], 1)


def _straight_flushes(cards: Shape, on_board: int) -> Windows:
    return windows(cards.suits[cards.suit])[on_board]


board_test(
    lambda cards: _straight_flushes(cards, 3),
    "Two hole cards could make a straight flush with {}.",
    StraightFlushPossible=WHOLE_BOARD,
)
board_test(
    lambda cards: _straight_flushes(cards, 4),
    "Four or five cards of some straight flush are on {}.",
    OneCardStraightFlushPossible=WHOLE_BOARD,
)
board_test(
    lambda cards: _straight_flushes(cards, 5),
    "There is a straight flush on {}.",
    StraightFlushOnBoard=WHOLE_BOARD,
)


def unblocked_straight_flushes(spot: Context) -> Windows:
    cards = board(spot)
    return _straight_flushes(cards, 3) & ~windows(hole(spot).suits[cards.suit])[1]


@truth("StraightFlushPossibleByOthers")
def straight_flush_possible_by_others(spot: Context) -> bool:
    """The board allows a straight flush of which you hold no card."""
    return unblocked_straight_flushes(spot) != 0
