"""The bit tricks against plain enumeration, on deals that favour rare shapes."""

from itertools import combinations, combinations_with_replacement

import pytest

from ohscript.symbols.registry import Unit
from tests.card_symbols import brute_force as slow
from tests.card_symbols.looks import card_symbols, reader

look = reader()
both_games = pytest.mark.parametrize("omaha", [False, True], ids=["holdem", "omaha"])
GRADES = ("", "Second", "Third", "Fourth", "Fifth")


def deals(count, omaha, seed, **options):
    return slow.deals(count, 4 if omaha else 2, seed, **options)


class Comparison:
    """Compares values deal by deal, and in the end demands that each name took several."""

    def __init__(self):
        self.values = {}

    def __call__(self, hole, board, expected):
        seen = look("".join(hole), "".join(board))
        assert {name: seen[name] for name in expected} == expected, (hole, board)
        for name, value in expected.items():
            self.values.setdefault(name, set()).add(value)


@pytest.fixture
def compare():
    comparison = Comparison()
    yield comparison
    assert [name for name, values in comparison.values.items() if len(values) < 2] == []


@both_games
def test_made_hands(compare, omaha):
    tests = "hicard onepair twopair threeofakind straight flush fullhouse fourofakind straightflush"
    for hole, board in deals(800, omaha, 1, board_sizes=(0, 3, 4, 5, 5)):
        made = slow.values(hole, board, omaha)
        kinds = {kind for kind, _ in made}
        before = slow.best(hole, board[:-1] if len(board) > 3 else (), omaha)
        expected = {f"is{name}": max(kinds) == kind for kind, name in enumerate(tests.split())}
        expected |= {
            "pokerval": slow.pokerval(max(made)),
            "ishandup": max(kinds) > before[0],
            "HaveStraight": bool(kinds & {slow.STRAIGHT, slow.STRAIGHT_FLUSH}),
            "HaveFlush": bool(kinds & {slow.FLUSH, slow.STRAIGHT_FLUSH}),
            "HaveStraightFlush": slow.STRAIGHT_FLUSH in kinds,
            "HighCardOfOurStraight": slow.straight_top(hole, board, omaha) or -1,
        }
        if omaha:
            expected |= {
                "HaveFullHouse": slow.FULL_HOUSE in kinds,
                "HaveQuads": slow.QUADS in kinds,
            }
        compare(hole, board, expected)


@both_games
def test_kickers(compare, omaha):
    for hole, board in deals(400, omaha, 2):
        kind, ranks = slow.best(hole, board, omaha)
        if kind in (slow.PAIR, slow.TWO_PAIR, slow.TRIPS, slow.QUADS):
            singles = [rank for rank in ranks if ranks.count(rank) == 1]
            own = [
                rank
                for two in combinations(hole, 2)
                if slow.best(two, board, omaha) == (kind, ranks)
                for rank in ("23456789TJQKA".index(card[0]) + 2 for card in two)
                if ranks.count(rank) < 2
            ]
            kicker = max(*own, min(singles)) if own else max(singles)
            better = len(set(range(kicker + 1, 15)) - set(ranks))
            expected = {f"Have{GRADES[n]}BestKicker": better == n for n in range(3)}
            compare(hole, board, expected | {"MyKicker": kicker, "NumberOfBetterKickers": better})


def full_house_class(value, board, omaha):
    kind, ranks = value
    board_quads = not omaha and [slow.rank(card) for card in board].count(ranks[0]) == 4
    return kind, ranks[: 5 if kind == slow.FULL_HOUSE or board_quads else 4]


@both_games
def test_standing_among_all_holdings(compare, omaha):
    for hole, board in deals(60, omaha, 3):
        ours = slow.best(hole, board, omaha)
        theirs = [slow.best(two, board, omaha) for two in combinations(slow.unseen(hole, board), 2)]
        better, equal = sum(value > ours for value in theirs), theirs.count(ours)
        boats = (slow.FULL_HOUSE, slow.QUADS)
        classes = {full_house_class(v, board, omaha) for v in theirs if v[0] in boats}
        place = 1 + sum(other > full_house_class(ours, board, omaha) for other in classes)
        expected = {
            "nhandshi": better,
            "nhandsti": equal,
            "nhandslo": len(theirs) - better - equal,
            "prwinnow": (len(theirs) - better - equal) / len(theirs),
            "HaveNuts": better == 0,
            "NutFullHouseOrFourOfAKind": place if ours[0] in boats else 999,
        }
        compare(hole, board, expected)


@both_games
def test_straight_flushes(compare, omaha):
    for hole, board in deals(6000, omaha, 4):
        suits = [card[1] for card in board]
        suit = max(suits, key=suits.count)
        mine = [card for card in hole if card[1] == suit]
        if suits.count(suit) < 3 or len(mine) < 2 * omaha:
            continue
        ours = slow.best(hole, board, omaha)
        if ours[0] == slow.STRAIGHT_FLUSH:
            suited = [card for card in slow.unseen(hole, board) if card[1] == suit]
            beaten = any(slow.best(two, board, omaha) > ours for two in combinations(suited, 2))
            expected = {"HigherStraightFlushPossible": beaten, "HaveNutStraightFlush": not beaten}
            compare(hole, board, expected | {"HaveNuts": not beaten})


@both_games
def test_flush_grades(compare, omaha):
    for hole, board in deals(1500, omaha, 5):
        if slow.best(hole, board, omaha)[0] != slow.FLUSH:
            continue
        suits = [card[1] for card in board]
        suit = max(suits, key=suits.count)
        mine = max((slow.rank(card) for card in hole if card[1] == suit), default=0)
        higher = [c for c in slow.unseen(hole, board) if c[1] == suit and slow.rank(c) > mine]
        place = len(higher) if mine else None
        expected = {f"Have{grade}NutFlush": place == n for n, grade in enumerate(GRADES)}
        compare(hole, board, expected | {"ishiflush": place == 0})


def straights_of_all_holdings(board, omaha):
    """The best straight of each pair of ranks. The suit `x` keeps flushes out of it."""
    holdings = combinations_with_replacement([rank + "x" for rank in slow.RANKS], 2)
    return {slow.straight_top(two, board, omaha) for two in holdings if may_deal(two, board)} - {0}


def may_deal(cards, board):
    letters = [card[0] for card in (*cards, *board)]
    return all(letters.count(letter) <= 4 for letter in letters)


@both_games
def test_straight_grades(compare, omaha):
    for hole, board in deals(700, omaha, 6):
        top = slow.straight_top(hole, board, omaha)
        if slow.best(hole, board, omaha)[0] != slow.STRAIGHT:
            continue
        better = sum(other > top for other in straights_of_all_holdings(board, False))
        expected = {"HaveNutStraight": better == 0, "HaveSecondNutStraight": better == 1}
        expected |= {"NumberOfPossibleBetterStraights": better, "ishistraight": better == 0}
        compare(hole, board, expected)


def is_in_nut_straight(letter, hole, board, omaha):
    later = (*board, letter + "y")
    top = slow.straight_top(hole, later, omaha)
    in_it = top - 5 < slow.rank(letter) <= top or (letter, top) == ("A", 5)
    return in_it and top == max(straights_of_all_holdings(later, True))


def test_omaha_straight_outs(compare):
    for hole, board in deals(80, True, 7, board_sizes=(3, 4)):
        now, outs, nut_outs = slow.straight_top(hole, board, True), 0, 0
        for letter in set(slow.RANKS) - {card[0] for card in board}:
            left = 4 - [card[0] for card in hole].count(letter)
            outs += left * (slow.straight_top(hole, (*board, letter + "y"), True) > now)
            nut_outs += left * is_in_nut_straight(letter, hole, board, True)
        expected = {"Omaha_StraightDraw_Outs": outs, "Omaha_NutStraightDraw_Outs": nut_outs}
        compare(hole, board, expected)


def test_holdem_straight_draws(compare):
    for hole, board in deals(150, False, 8, board_sizes=(3, 4)):
        letters = [letter for letter in slow.RANKS if may_deal([letter], hole + board)]
        made = slow.straight_top(hole, board, False)
        nut_ranks = sum(is_in_nut_straight(letter, hole, board, False) for letter in letters)
        outs = [r for r in letters if slow.straight_top(hole, (*board, r + "y"), False) > made == 0]
        held = {card[0] for card in hole + board}
        open_ended = not made and any(set(slow.RANKS[n : n + 4]) <= held for n in range(9))
        expected = {
            "HaveUnDiscountedNutStraightDraw": nut_ranks >= 2,
            "HaveInsideNutStraightDraw": nut_ranks >= 1 and not made,
            "HaveOpenEndedStraightDraw": open_ended,
        }
        if open_ended or len(outs) < 2:  # a double gutshot may be of either kind
            expected |= {"HaveStraightDraw": open_ended, "HaveWeakStraightDraw": len(outs) == 1}
        compare(hole, board, expected)


def low_place(hole, board):
    holdings = combinations([letter + "x" for letter in "A2345678"], 2)
    lows = sorted({slow.low(two, board) for two in holdings} - {None})
    ours = slow.low(hole, board)
    return lows.index(ours) if ours else None


def test_lows(compare):
    for hole, board in deals(200, True, 9, ranks="A2345678K"):
        place = low_place(hole, board)
        expected = {f"Have{grade}NutLow": place == n for n, grade in enumerate(GRADES[:4])}
        backed = place == 0 and all(low_place(hole, (*board, card)) == 0 for card in hole)
        compare(
            hole, board, expected | {"HaveLow": place is not None, "HaveNutLowWithBackup": backed}
        )


@both_games
def test_values_fit_their_units_and_bounds(omaha):
    symbols = [symbol for symbol in card_symbols() if not (omaha and symbol.holdem_only)]
    assert all(symbol.doc.endswith(".") for symbol in symbols)
    for hole, board in deals(300, omaha, 10, board_sizes=(0, 3, 3, 4, 4, 5, 5)):
        seen = look("".join(hole), "".join(board))
        for symbol in symbols:
            value, (least, most) = seen[symbol.name], symbol.bounds
            assert least <= value <= most, (symbol.name, hole, board)
            assert symbol.unit != Unit.TRUTH or value in (0, 1)
