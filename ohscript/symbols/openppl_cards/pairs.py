"""OpenPPL: pairs, sets and trips."""

from collections.abc import Callable

from ohscript.cards import rank_of
from ohscript.symbols.cards.patterns import rank_at
from ohscript.symbols.cards.shapes import (
    ACE,
    Ranks,
    Shape,
    highest,
    holds,
    lowest,
    nth_highest,
    nth_lowest,
    shape,
)
from ohscript.symbols.context import Context
from ohscript.symbols.depends import CARDS
from ohscript.symbols.openppl_cards.common import (
    FLOP,
    GRADES,
    RANK_OR_0,
    TURN,
    Part,
    any_of,
    board,
    declare_truth,
    flop,
    hole,
    truth,
)
from ohscript.symbols.registry import Reader, Unit, declare, symbol

HandTest = Callable[[Shape, Shape], bool]  # of hole cards and board


def _declare_test(name: str, test: HandTest, doc: str, *earlier: Part) -> None:
    """Declare `Have<name>`, and `Had<name>OnFlop` or `OnTurn` for earlier parts of the board."""

    def on_part(cards: Callable[[Context], Shape]) -> Reader:
        return lambda spot: test(hole(spot), cards(spot))

    declare_truth(
        f"Have{name}", lambda spot: test(shape(spot.hole_mask), shape(spot.board_mask)), doc
    )
    for part in earlier:
        declare_truth(
            f"Had{name}On{'Flop' if part is FLOP else 'Turn'}",
            on_part(part.cards),
            f"`Have{name}`, judged by {part.words} alone.",
        )


def _hits(index: int) -> HandTest:
    return lambda own, cards: holds(own.ranks, nth_highest(cards.ranks, index))


def _is_set(index: int) -> HandTest:
    return lambda own, cards: holds(own.pairs, nth_highest(cards.ranks, index))


def _pocket_under(index: int) -> HandTest:
    """The higher pocket pair lies between a board rank and the next one down."""

    def test(own: Shape, cards: Shape) -> bool:
        pocket = highest(own.pairs, -1)
        return nth_highest(cards.ranks, index + 1) < pocket < nth_highest(cards.ranks, index)

    return test


def _rank_if_hit(grade: str, index: int) -> Reader:
    name = f"Have{grade}TopPair"
    return lambda spot: max(0, nth_highest(board(spot).ranks, index)) if spot[name] else 0


_declare_test(
    "Pair",
    lambda own, cards: bool(own.pairs or own.ranks & cards.ranks),
    "You have a pocket pair, or a hole card pairs the board. A board pair alone is not enough.",
    FLOP,
    TURN,
)
_declare_test(
    "Set",
    lambda own, cards: own.pairs & cards.ranks != 0,
    "Your pocket pair matches a board card. It stays true with a full house or quads.",
    FLOP,
    TURN,
)

for _index, (_grade, _words) in enumerate(GRADES):
    _declare_test(
        f"{_grade}TopPair",
        _hits(_index),
        f"A hole card has the board's {_words} rank. Sets and trips count.",
        *(FLOP, TURN)[: max(0, 2 - _index)],
    )
    declare(
        f"{_grade}TopPairRank",
        _rank_if_hit(_grade, _index),
        f"The rank of the pair if `Have{_grade}TopPair`; otherwise 0.",
        Unit.RANK,
        (0, ACE - _index),
        CARDS,
    )

for _index, (_grade, _words) in enumerate(GRADES[:4]):
    _declare_test(
        f"{_grade}TopSet", _is_set(_index), f"You have a set of the board's {_words} rank."
    )
    _declare_test(
        f"{GRADES[_index + 1][0]}OverPair",
        _pocket_under(_index),
        f"Your pocket pair is below the board's {_words} rank, and above the next if there is one.",
        *([FLOP] if _index == 0 else []),
    )

_declare_test(
    "BottomPair",
    lambda own, cards: holds(own.ranks, lowest(cards.ranks)),
    "A hole card has the board's lowest rank.",
)
_declare_test(
    "SecondBottomPair",
    lambda own, cards: holds(own.ranks, nth_lowest(cards.ranks, 1)),
    "A hole card has the board's second-lowest rank.",
)
_declare_test(
    "BottomSet",
    lambda own, cards: holds(own.pairs, lowest(cards.ranks)),
    "You have a set of the board's lowest rank.",
)
_declare_test(
    "UnderPair",
    lambda own, cards: 0 < highest(own.pairs) < lowest(cards.ranks),
    "Your pocket pair is below every board card. False preflop.",
)


@truth("HaveTopNonBoardPairedPair")
def top_unpaired_pair(spot: Context) -> bool:
    """A hole card has the highest rank that is on the board just once: a nine on KK95."""
    rank = spot["HighestUnpairedBoardCard"]
    return any(rank_of(card) == rank for card in spot.hole)


@truth("HadSecondOverPairOnTurn")
def second_overpair_on_turn(spot: Context) -> bool:
    """`HadSecondOverPairOnFlop`, and the turn is not above the flop's top card."""
    return bool(spot["HadSecondOverPairOnFlop"]) and (
        rank_at(spot.board, 3) <= highest(flop(spot).ranks)
    )


def _is_over(spot: Context, cards: Shape) -> bool:
    if spot.omaha and not spot.board:
        return False
    return highest(hole(spot).pairs) > highest(cards.ranks)


@truth("HaveOverPair")
def overpair(spot: Context) -> bool:
    """Your pocket pair is above every board card. In hold'em that is any pocket pair preflop."""
    return _is_over(spot, board(spot))


@truth("HadOverPairOnFlop")
def overpair_on_flop(spot: Context) -> bool:
    """`HaveOverPair`, judged by the flop alone."""
    return _is_over(spot, flop(spot))


@truth("HadOverPairOnTurn")
def overpair_on_turn(spot: Context) -> bool:
    """`HaveOverPair`, judged by the board up to the turn alone."""
    return _is_over(spot, TURN.cards(spot))


def _beats_an_overpair(spot: Context) -> bool:
    return any_of(
        spot, "HaveTwoPair", "HaveSet", "HaveTrips", "HaveStraight", "HaveFlush", "HaveFullHouse"
    )


@truth("HaveOverPairOrBetter")
def overpair_or_better(spot: Context) -> bool:
    """You have an overpair, two pair, a set, trips, a straight, a flush or a full house."""
    return bool(spot["HaveOverPair"]) or _beats_an_overpair(spot)


def _declare_overpair(grade: str, rank: int, pair: str) -> None:
    def overpair_rank(spot: Context) -> int:
        return highest(hole(spot).pairs) if spot["HaveOverPair"] else 0

    declare(
        f"Have{grade}BestOverPair",
        lambda spot: overpair_rank(spot) == rank,
        f"You have an overpair of exactly {pair}.",
        Unit.TRUTH,
        depends=CARDS,
    )
    declare(
        f"Have{grade}BestOverPairOrBetter",
        lambda spot: overpair_rank(spot) >= rank or _beats_an_overpair(spot),
        f"You have an overpair of at least {pair}, two pair, a set, trips, a straight, a flush or "
        "a full house.",
        Unit.TRUTH,
        depends=CARDS,
    )


for _index, _pair in enumerate(("aces", "kings", "queens")):
    _declare_overpair(GRADES[_index][0], ACE - _index, _pair)


@symbol("Overcards", Unit.CARDS, (0, 4), CARDS)
def overcards(spot: Context) -> int:
    """Hole cards above every board card. An overpair gives 2, and in hold'em so does any hand
    preflop."""
    if spot.omaha and not spot.board:
        return 0
    top = highest(board(spot).ranks)
    return sum([rank_of(card) > top for card in spot.hole])


def has_two_pair(own: Shape, cards: Shape) -> bool:
    lower = nth_highest(own.ranks & cards.ranks, 1)
    return lower > 0 and highest(cards.pairs) <= lower


_declare_test(
    "TwoPair",
    has_two_pair,
    "Two different hole cards pair the board, and no board pair is above the lower of them. A "
    "pocket pair beside a board pair does not count.",
)
_declare_test(
    "TopTwoPair",
    lambda own, cards: (
        holds(own.ranks, nth_highest(cards.ranks, 1)) and holds(own.ranks, highest(cards.ranks))
    ),
    "Your hole cards pair both of the board's two highest ranks.",
)
_declare_test(
    "BottomTwoPair",
    lambda own, cards: (
        holds(own.ranks, nth_lowest(cards.ranks, 1)) and holds(own.ranks, lowest(cards.ranks))
    ),
    "Your hole cards pair both of the board's two lowest ranks, even if a board pair is higher.",
)


@truth("HadTwoPairOnFlop")
def two_pair_on_flop(spot: Context) -> bool:
    """Two different hole cards paired the flop."""
    return (hole(spot).ranks & flop(spot).ranks).bit_count() > 1


def _trips(spot: Context) -> Ranks:
    own = hole(spot)
    return 0 if own.pairs and not spot.omaha else own.ranks & board(spot).pairs


@truth("HaveTrips")
def trips(spot: Context) -> bool:
    """A hole card matches a pair on the board. In hold'em a pocket pair has a set instead."""
    return _trips(spot) != 0


@symbol("TripsRank", Unit.RANK, RANK_OR_0, CARDS)
def trips_rank(spot: Context) -> int:
    """The rank of your trips, the higher if you have two; 0 without trips."""
    return highest(_trips(spot))


@truth("HaveTopTrips")
def top_trips(spot: Context) -> bool:
    """You have trips of the board's highest pair."""
    return holds(_trips(spot), highest(board(spot).pairs))


_declare_test(
    "BottomTrips",
    lambda own, cards: holds(own.ranks, lowest(cards.pairs)),
    "A hole card matches the board's lowest pair. With one pair there, trips are top and bottom.",
)


@truth("HaveOverTrips")
def over_trips(spot: Context) -> bool:
    """You have trips of the board's highest rank."""
    return bool(spot["HaveTrips"]) and spot["TripsRank"] == highest(board(spot).ranks)


@truth("HaveUnderTrips")
def under_trips(spot: Context) -> bool:
    """You have trips, and there is a higher card on the board."""
    return bool(spot["HaveTrips"]) and spot["TripsRank"] != highest(board(spot).ranks)


def _best_card_beside(spot: Context, rank: int) -> int:
    """The highest hole card once one of `rank` is taken out."""
    own = hole(spot)
    return highest(own.ranks & ~(1 << rank) | own.pairs)


@symbol("TopPairKickerRank", Unit.RANK, RANK_OR_0, depends=CARDS)
def top_pair_kicker(spot: Context) -> int:
    """With top pair, the rank of your other hole card (in Omaha the best other); otherwise 0."""
    return _best_card_beside(spot, highest(board(spot).ranks)) if spot["HaveTopPair"] else 0


@symbol("TripsKickerRank", Unit.RANK, RANK_OR_0, depends=CARDS)
def trips_kicker(spot: Context) -> int:
    """With trips, the rank of your other hole card (in Omaha the best other); otherwise 0."""
    return _best_card_beside(spot, trips_rank(spot)) if spot["HaveTrips"] else 0
