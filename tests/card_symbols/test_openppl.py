"""Worked examples of the OpenPPL card symbols."""

import pytest

from tests.card_symbols import brute_force as slow
from tests.card_symbols.looks import quiet_session, reader, state_of
from tests.support import needs_shared, shared_rows

look = reader()

# Hole cards, the board, and values: a bare name is true, and one after `!` is false.
HOLDEM = """
AsKd -          BestBoardCard=0 SecondBestBoardCard=-1 TopFlopCard=-1 Overcards=2 !PairOnBoard
4s4d -          HaveOverPair !HaveUnderPair !HaveNuts !TurnCardPaired !LowestFlopCardPairedOnTurn
AsAd -          HaveNuts HaveBestOverPair !NutsOnBoard
AsQd KcKh5d     SecondTopFlopCard=5 !TurnCardPaired !SecondTopFlopCardPairedOnTurn SuitsOnTurn=0
AsQd Kc5h2d9c9d TurnCardPaired CommonCard4Paired !CommonCard0Paired !PairOnTurn
AsQd KcKhKd5c5d FullHouseOnBoard HaveFullHouse !HaveTwoPair
2s2d AcQh8d     OpenEndedStraightDrawPossibleOnFlop !UncoordinatedFlop
2s2d Kc8h3d     UncoordinatedFlop HaveUnderPair HaveFourthOverPair
2s2d 5c7h8d9sJc DoubleGutShotOnBoard MoreThanOneOneCardStraightPossible
KsKd Ah2h4h     StraightFlushPossible WheelPossible StraightFlushPossibleByOthers
3hKd Ah2h4h     !StraightFlushPossibleByOthers
Ks7d KcKh7c     HaveTopPair HaveSecondTopPair !HaveTwoPair HaveTopTwoPair HaveNutFullHouse
Ks2d AcKh7c     !HaveBestKicker MyKicker=2 SecondTopPairRank=13 TopPairRank=0 PairRank=13
KsQd AcKh7c     HaveBestKicker MyKicker=12 BestNonPairedHoleCardRank=12 HoldEm_HaveBestKicker
Ks2d AcKh7c9dJs MyKicker=9 NumberOfBetterKickers=2 BestNonPairedHoleCardRank=2
7dKs -          BestHoleCardRank=13 SecondBestHoleCardRank=7 PairRank=0 BestNonPairedHoleCardRank=13
9s9d Kc7h2d     MyKicker=13 PairRank=0 SecondBestHoleCardRank=9
AsKd 9c5h2c     MyKicker=0 NumberOfBetterKickers=8 !HaveBestKicker !HaveNothing
8s3d KcQh5c     HaveNothing
9sAd 9c9hKc     HaveTrips TripsRank=9 TripsKickerRank=14 HaveUnderTrips HaveTopTrips HaveBottomTrips
9s8d 9c8hKcKd   !HaveTwoPair HadTwoPairOnFlop HaveBottomTwoPair
6s5d 7c8h9c     HaveUnderStraight NumberOfPossibleBetterStraights=2 HighCardOfOurStraight=9
5h6h 7h8h9h     HaveStraightFlush !HaveNutStraightFlush HigherStraightFlushPossible !HaveNuts
6hTh 7h8h9h     HaveNutStraightFlush HaveNuts HaveNutFlush HaveNutStraight
KhJh Ah6d5h4h   HaveNutFlush !HaveNuts HigherStraightFlushPossible=-1
7s4s JcQsAc     HaveBackdoorFlushDraw !HaveFlushDraw NumberOfUnknownSuitedOvercards=6
7s4s JcQcAc     !HaveNutFlushCard NumberOfUnknownSuitedOvercards=13
9s7d JcTh6d5s   NumberOfInsideStraightDraws=1 !HaveDoubleGutshotDraw !HaveStraightDraw
9s7d Jc8h5d     HaveDoubleGutshotDraw HaveStraightDraw
9s8s Ts7s2d3cKd HaveFlushDraw HaveOpenEndedStraightDraw NOuts=0
2s3d AhKhQhJhTh NutsOnBoard HaveNuts HaveFlush StraightFlushOnBoard
Ks9d KcKh9c9s9h HaveQuads HaveNutQuads
Ks2d 9d9c9s9h   !HaveQuads !HaveNutQuads NutFullHouseOrFourOfAKind=2
Ks2d 9d5c4s     NutFullHouseOrFourOfAKind=999 NutFullHouseOrFourOfAKind_ShankyCompatible=0
"""

OMAHA = """
AsAdKsKd -          !HaveOverPair Overcards=0 Double_Suited TwoPairInHand RankOfBottomPairInHand=13
5s7d8c9h -          FourCardsWithOneBottomGapInHand FourCardsWithOneGapInHand Omaha_Rainbow_Cards
AhKsQd2c Th9h8h3h   !HaveFlush !HaveFlushDraw !HaveNutFlushCard OneCardFlushPossible
AhKh5s4s Th9s8h3s   HaveTwoFlushDraw HaveNutFlushDraw NumberOfUnknownSuitedOvercards=0
Ah2h5s4s Th9c8d3hKh HaveRunnerRunnerFlushAtRiver HaveNutFlushCard
Ah2h5s4s Th9h8d3hKh !HaveRunnerRunnerFlushAtRiver HaveNutFlush
QsJd8c7h Tc9h2d     Omaha_StraightDraw_Outs=20 Omaha_NutStraightDraw_Outs=14 Have16OutStraightDraw
AsKd3c3h QcJh7d     NumberOfInsideStraightDraws HaveInsideNutStraightDraw
9s8d2c2h TcKh4d     HaveBackdoorStraightDraw HaveWeakBackdoorStraightDraw
KsKd2c2h 9c8h7d     !HaveBackdoorStraightDraw
KsQd4c3h KcAh7d     MyKicker=12 HaveBestKicker Omaha_HaveBestKicker
Ks5d4c3h KcAh7d     MyKicker=5 !HaveBestKicker
AsAd7c3h Kc7h2d     MyKicker=13
9d6cAsKs -          hand$AKsuited hand$Asuited hand$Ksuited9 hand$AsKsuited !hand$9suited
AsKd9d6s -          !hand$AKsuited hand$A6suitedK9suited !hand$AdKsuited hand$suited
AsAd9s6c -          hand$AAsuited !hand$AsuitedAsuited !hand$Asuited2 !hand$6suitedA
KsQd4c3h Kc9h7d     MyKicker=12 NumberOfBetterKickers TopPairKickerRank=12 HaveSecondBestKicker
9sAdKc3h 9c9h7d     TripsKickerRank=14 MyKicker=14 HaveTrips
9sAdKc3h 9c9h9d7c7d FullHouseOnBoard RankOfSetOnBoard=9 !HaveFullHouse HaveQuads
Ks9c3d2h Kd9d9s     NutFullHouseOrFourOfAKind=2
As2d3cKh 4c7h8d     HaveNutLow HaveNutLowWithBackup !HaveNutLowDraw LowPossibleOnFlop
As2dKcKh 4c7h8d     HaveNutLow !HaveNutLowWithBackup
As3dKcKh 4c7h8d     HaveSecondNutLow !HaveNutLow
As2dKcKh 2c7h8d     !HaveLow LowPossible
As2d3cKh Kc7h8d     HaveNutLowDraw HaveNutLowDrawWithBackup !HaveLow !LowPossible
As2d4cKh Kc7h8d     HaveNutLowDraw !HaveNutLowDrawWithBackup
As3dQcKh Kc7h8d     HaveSecondNutLowDraw
2s3dQcKh Kc7h8d     HaveThirdNutLowDraw
As4dQcKh Kc7h8dJd   HaveFourthNutLowDraw
2s3dQcKh KcAh8d     HaveNutLowDraw
As2dQcKh Kc7h8dJdJc !HaveNutLowDraw
As2dQcKh Kc7hJd     HaveNutLowBackdoorDraw !HaveNutLowDraw
As2dQcKh Kc7hJdTd   !HaveNutLowBackdoorDraw
As2dQcKh Kc7h8d3dJc HaveNutLow LowPossibleOnTurn !LowPossibleOnFlop
"""

# Pins of our own estimates. They record the chosen scale, and no outside source confirms them.
ESTIMATES = """
8s2s KsQs5d3c   NOuts=9 NOutsTurn=9 mh_nouts=9
9s8d Tc7h2d     NOuts=8 NOutsFlop=8 NOutsTurn=0
9s8d Jc7h2d     NOuts=4
9s8s Ts7s2d     NOuts=15
7s7d Kc7h2d     NOuts=10
Ks7d Kc7h2d     NOuts=4
AsKd 9c6h2d     NOuts=4
As3s Kc9s8d     NOuts=3.5
8s2s KsQsQd3c   NOuts=6
8s3d KcQh5d     NOuts=0
AsKs -          NOuts=0 mh_nouts=0 mh_str_onepair=0
9s8d Tc7h2dKsKd NOuts=0 NOutsFlop=8 mh_nouts=0
Ts2d 3c4h5dKs   mh_bottomsd
Ts6d 3c4h5dKs   !mh_bottomsd
Qs2d As7s5s     mh_nsuitedbetter=1
AsKd Kc7h2d     mh_str_onepair=5 mh_str_twopair=0
AsKd Kc7c2c     mh_str_onepair=4
AsQd KcKh2d     mh_str_onepair=1
Ks7d Kc7h2d     mh_str_twopair=5 mh_str_onepair=0
As3d KcKh7d7c   mh_str_twopair=1
KsKd Kc7h2d     mh_str_trips=5
KsKd Kc9cTcJc   mh_str_trips=2
JsTd 9c8h7d     mh_str_straight=5
2s2d 9c8h7d6s5s mh_str_straight=1
As2s Ks9s4s     mh_str_flush=5
As2s Ks9s4s4d   mh_str_flush=4
KsKd Kc7h7d     mh_str_fullhouse=5
7s7c Kc7h7d     mh_str_quads=5
5h6h 7h8h9h     mh_str_strflush=4
"""


@pytest.mark.parametrize(
    "line", [line for line in (HOLDEM + OMAHA + ESTIMATES).split("\n") if line]
)
def test_worked_example(line):
    hand, board, *claims = line.split()
    expected = {}
    for claim in claims:
        name, _, number = claim.lstrip("!").partition("=")
        expected[name] = float(number or not claim.startswith("!"))
    seen = look(hand, board.strip("-"))
    assert {name: seen[name] for name in expected} == expected


@pytest.mark.parametrize(("card", "most"), [("Ah", 9), ("Kh", 3), ("Qh", 2), ("Th", 1), ("9h", 0)])
def test_a_one_card_flush_draw_must_be_better_against_more_opponents(card, most):
    session, state = quiet_session(), state_of(f"{card}2d", "8h5h3h")
    draws = [
        session.evaluate("HaveFlushDraw", state, {"nopponentsplaying": n}) for n in range(1, 10)
    ]
    assert draws == [1] * most + [0] * (9 - most)


def test_naming_the_best_kicker_or_better_widens_the_other_two():
    names = ("HaveSecondBestKickerOrBetter", "HaveThirdBestKickerOrBetter")
    narrow = look("9s2d", "9c5h3d")
    wide = reader("##f$unused##\nHaveBestKickerOrBetter\n")("9s2d", "9c5h3d")
    assert [(narrow[name], wide[name]) for name in names] == [(0, 1), (0, 1)]


@pytest.mark.parametrize(
    ("redefined", "reached"),
    [
        ("HaveTwoPair", "HaveOverPairOrBetter"),
        ("HaveSet", "HaveNothing"),
        ("HaveNutFlushDraw", "HaveFlushDraw"),
        ("HaveOpenEndedStraightDraw", "HaveStraightDraw"),
        ("HaveQuads", "HaveFullHouse"),
        ("NOutsFlop", "NOuts"),
    ],
)
def test_a_redefinition_reaches_the_symbols_built_on_it(redefined, reached):
    cards = ("8s3d", "KcQh5d")
    assert reader(f"##{redefined}##\n1\n")(*cards)[reached] == 1 - look(*cards)[reached]


@pytest.mark.parametrize(
    ("hand", "board"),
    [("8s2s", "KsQs5d3c"), ("9s8d", "Tc7h2d"), ("9s8d", "Jc7h2d"), ("9s8s", "Ts7s2d")],
)
def test_a_clean_draw_has_as_many_outs_as_cards_that_complete_it(hand, board):
    hole, shown = ([text[at : at + 2] for at in range(0, len(text), 2)] for text in (hand, board))
    unseen = {rank + suit for rank in "23456789TJQKA" for suit in "shdc"} - {*hole, *shown}
    outs = sum(slow.best(hole, [*shown, card], False)[0] >= slow.STRAIGHT for card in unseen)
    assert look(hand, board)["NOuts"] == outs


@needs_shared
def test_recorded_kickers():
    rows = shared_rows("cases/kickers.jsonl")
    names = ("MyKicker", "NumberOfBetterKickers")
    seen = [[look(row["hand"], row["board"])[name] for name in names] for row in rows]
    assert seen == [[row[name] for name in names] for row in rows]


def test_a_redefinition_can_build_on_its_twin():
    stricter = reader("##HaveTopPair##\nHoldEm_HaveTopPair AND HaveBestKicker\n")
    assert [stricter(hand, "Kh7c3d")["HaveTopPair"] for hand in ("AsKs", "Ks2s")] == [1, 0]
