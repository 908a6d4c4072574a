"""OpenPPL's table symbols, counted from their definitions."""

import pytest

import ohscript
from tests.table_symbols.helpers import expect, state_of

TO_THE_FLOP = "6max; CO AhKh; UTG call, CO raise 4, BTN call, BB call, UTG call; Qs7d2c"


def test_the_first_wager_after_the_flop_is_a_bet_and_not_a_raise():
    expect(
        f"{TO_THE_FLOP}: UTG bet 5",
        """Bets=1 Raises=0 Checks=1 Calls=0 Folds=0 BetSize=5 AmountToCall=5 DollarsToCall=10
        PotSize=21.5 StillToAct=1 Position=Middle BotsLastAction=Raise BotIsLastRaiser=0
        AggressorChair=2 LastRaiserPosition=5 NumberOfRaisesBeforeFlop=0 BotRaisedBeforeFlop=1
        OpponentsOnFlop=3 OpponentsOnTurn=-1 IsFlop=1 IsPostflop=1 IsPreflop=0 NoBettingOnFlop=0
        NoBettingOnTurn=1 FirstCallerPosition=5 LastCallerPosition=2 BigBlindCalling=1""",
    )
    expect(
        f"{TO_THE_FLOP}: CO bet 5, BTN raise 15, BB call",
        """Bets=0 Raises=1 RaisesSinceLastPlay=1 CallsSinceLastPlay=1 CallsSinceLastRaise=1
        Checks=2 Folds=1 StillToAct=0 BotsActionsOnThisRound=1 LastAggressorActsAfterUs=1
        RaisesOnFlop=1 TotalInvested=9 TotalInvestedThisRound=5 BigBlindCurrentBet=15""",
    )


def test_the_lead_lasts_until_hero_checks_or_faces_a_bet():
    expect(TO_THE_FLOP, "BotIsLastRaiser=1 AggressorChair=4 LastRaiserPosition=3")
    expect(
        f"{TO_THE_FLOP}: CO bet 5, BTN call; 3c",
        "BotIsLastRaiser=1 OpponentCalledOnFlop=1 OpponentCalledOnTurn=0 HandIsHeadsup=1",
    )
    expect(
        f"{TO_THE_FLOP}; 3c",
        "BotIsLastRaiser=0 AggressorChair=-1 BotsLastFlopAction=Check BotsLastTurnAction=None",
    )


def test_a_bet_that_hero_cannot_cover_is_left_out_of_the_pot():
    expect(
        "6max BB=10 CO=6; BB AhKh; UTG raise 50, CO call",
        """AmountToCall=9 BetSize=50 PotSize=17.5 SidePot=40 SidePotInDollars=80 MyTotalMoney=20
        EffectivePotSizeInDollars=35 Calls=1 CallsSinceLastRaise=0 NumberOfOpponentsAllin=1
        MaxOpponentsLeftStackSize=50 EffectiveMaxStacksizeOfActiveOpponents=9
        MinOpponentStackSize=6 OpponentStacksizeHeadsUp=0""",
    )


def test_heads_up_the_button_is_also_the_small_blind():
    expect("AhKh", "InButton=1 InSmallBlind=1 InLatePosition=1 InTheBlinds=1 InUTG=0 StillToAct=1")
    expect(
        "2max; BB AhKh; BTN call",
        "FirstCallerPosition=2 LastCallerPosition=1 Position=First InCutOff=0 MissingSmallBlind=0",
    )
    expect("2max; BB AhKh; BTN raise 3", "FirstRaiserPosition=2 LastRaiserPosition=1")


def test_seats_are_named_back_from_the_button():
    expect("10max; UTG AhKh", "InEarlyPosition1=1 InEarlyPosition=1 InUTG=1 StillToAct=9")
    expect("6max; UTG AhKh", "InMiddlePosition2=1 InEarlyPosition=0 MiddlePosition=1")
    expect(
        "10max; BB AhKh; UTG raise 3, LJ call, SB raise 9",
        """EarlyPosition1Raising=1 MiddlePosition2Calling=1 SmallBlindRaising=1 ButtonRaising=0
        FirstRaiserPosition=9 LastRaiserPosition=1 Raises=2""",
    )


def test_a_straddler_is_among_the_stacks_still_to_act():
    table = "6max SB=20 BB=30 UTG=200 HJ=5"
    expect(f"{table}; BTN AhKh", "MaxStillToActStackSize=30 MinStillToActStackSize=20")
    expect(f"{table}; BTN AhKh; UTG straddle", "MaxStillToActStackSize=200")
    expect(f"{table}; BB AhKh; BTN call", "MaxStillToActStackSize=0 MinStillToActStackSize=0")


@pytest.mark.parametrize(
    ("table", "host", "expected"),
    [
        ("6max", {}, "PaidPlaces=0 PreBubble=1 IsBubble=0 InTheMoney=0 AverageStackSize=100"),
        ("2max sng", {}, "PaidPlaces=1 IsBubble=1 OnlyTwoPlayersLeftAtTournamentTable=1"),
        ("3max sng", {}, "PaidPlaces=1 TableIsThreeHanded=1 PreBubble=1"),
        ("4max sng", {}, "PaidPlaces=2 TableIsShortHanded=1 PlayersLeftInTournament=4"),
        ("7max sng", {}, "PaidPlaces=3 TableIsFullRing=1 TableIsShortHanded=0"),
        ("4max don", {}, "PaidPlaces=3 IsBubble=1 InTheMoney=0"),
        ("8max don", {}, "PaidPlaces=4"),
        ("10max don", {}, "PaidPlaces=5"),
        (
            "9max mtt",
            {},
            "PaidPlaces=10 PlayersLeftInTournament=999 AverageStackSize=99 TableIsMultiTable=1",
        ),
        (
            "9max mtt",
            {"mtt_paid_places": 27, "mtt_players_remaining": 28, "mtt_average_stack": 4000},
            "PaidPlaces=27 IsBubble=1 PreBubble=0 AverageStackSize=4000",
        ),
        (
            "9max mtt",
            {"final_table": True},
            "IsFinalTable=1 PlayersLeftInTournament=9 InTheMoney=1 AverageStackSize=100",
        ),
    ],
)
def test_tournaments(table, host, expected):
    expect(state_of(f"{table}; BTN AhKh", **host), expected)


@pytest.mark.parametrize(
    ("name", "body", "expected"),
    [
        ("Raises", "7", "NumberOfRaisesBeforeFlop=7 RaisesOnFlop=1 RaisesOnTurn=0"),
        ("NumberOfRaisesOnTurn", "1", "RaisesOnTurn=1"),
        ("BotsLastAction", "RaiseMax", "PrevActionWasAllin=1 BotIsLastRaiser=0"),
        ("AggressorChair", "5", "LastRaiserPosition=2 LastAggressorActsAfterUs=1"),
        ("AggressorChair", "-3.5", "LastRaiserPosition=-1 LastAggressorActsAfterUs=0"),
        ("StackSize", "3", "EffectiveMaxStacksizeOfActiveOpponents=3"),
        ("StackSize", "3", "StackSizeAtBeginningOfCurrentRound=3"),
        ("PotSize", "16", "TotalChipsAtTheTable=16+583.5"),
        ("AmountToCall", "4", "DollarsToCall=8"),
        ("InCutOff", "0", "InLatePosition=0"),
        ("SmallBlind", "1", "InSmallBlind=1 InTheBlinds=1"),
        ("SmallBlindRaising", "1", "FirstRaiserPosition=1"),
        ("PaidPlaces", "5", "IsBubble=1 PreBubble=0"),
        ("StartingBigBlindSize", "0", "StartingStackSize=-1"),
    ],
)
def test_a_redefinition_reaches_the_symbols_that_build_on_it(name, body, expected):
    session = ohscript.loads(f"##{name}##\n{body}").session()
    expect(state_of(TO_THE_FLOP, tournament=True), expected, session)
