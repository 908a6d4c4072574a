"""Values counted from the rules. Typed spots have blinds of 1/2, and the small blind in chair 0."""

import pytest

from tests.table_symbols.helpers import expect, state_of

FLOP = "Qs7d2c"


def test_a_caller_is_not_named_as_the_raiser():
    expect("6max; BB AhKh; BTN raise 3, SB call", "raischair=5 lastcallerchair=0")


def test_quick_folds_do_not_lower_the_dealt_count():
    expect("6max; BTN AhKh", "nplayersdealt=6 dealposition=6 betposition=3 nopponentsfolded=3")


def test_raisers_and_callers_are_counted_since_heros_last_action():
    first = "6max; CO AhKh; UTG call, HJ raise 4"
    expect(first, "nopponentstruelyraising=1 nopponentscalling=1 raischair=3 firstcallerchair=2")
    expect(
        f"{first}, CO call, BTN raise 12, HJ call",
        """nopponentstruelyraising=1 nopponentscalling=1 raischair=5 firstraiserchair=3
        raisbits1=0b101000 callbits1=0b001100 foldbits1=0b000111 firstcallerchair=3
        nopponentsbetting=5 call=16 pot=61 didcall=1 prevaction=1 nbetsround=12""",
    )


def test_hero_counts_as_a_raiser_only_once_the_street_is_over():
    preflop = "6max; CO AhKh; CO raise 3, BTN raise 9"
    expect(preflop, "raisbits1=0b100000 lastraised1=5 firstraiserchair=-1 didbetsize=1")
    expect(
        f"{preflop}, CO raise 15, BTN call; {FLOP}",
        """raisbits1=0b110000 lastraised1=4 raischair=5 ac_agchair_after=1 didrais=0 prevaction=2
        didraisround1=1 didbetsizeround1=1 nplayersround1=6 nplayersround=2 nplayersround4=0""",
    )


def test_without_a_raiser_the_button_stands_in():
    expect(
        "6max; HJ AhKh",
        """raischair=-1 dealpositionrais=6 betpositionrais=5 callposition=3 ac_prefloprais_pos=6
        currentbet_raischair=0 prevaction=-2 ac_first_into_pot=1 ac_preflop_pos=5""",
    )


def test_every_numbered_chair_symbol_at_both_ends():
    expect(
        "10max SB=10 BB=20 BTN=300 UTG=5; CO AhKh; UTG call, UTG+1 call, UTG+2 call, "
        "UTG+3 call, LJ call, HJ call, CO call, BTN raise 4, SB call, BB call, UTG call, "
        "UTG+1 call, UTG+2 call, UTG+3 call, LJ call, HJ call",
        """balance0=12 balance9=592 currentbet0=8 currentbet9=8 stack0=592 stack9=2
        balance_rank0=600 balance_rank9=10 ac_dealpos0=1 ac_dealpos9=10 ac_betpos0=1 ac_betpos9=10
        Stack0=6 Stack9=296 StackSize0=6 StackSize9=296 StartingStackSize0=10
        StartingStackSize9=300 hi_balance01=12 hi_balance91=592 hi_stack01=592 hi_stack91=2
        hi_balance94=0 ep1chair=2 cutoffchair=8 bigstackchair=9 smallstackchair=2""",
    )
    expect("AhKh", "balance9=0 currentbet9=0 stack9=0 balance_rank9=0 ac_betpos9=0 Stack9=0")


def test_every_numbered_street_symbol_at_both_ends():
    expect(
        "3max fl; SB AhKh; BTN call, SB call, BB raise, BTN call, SB call; "
        f"{FLOP}; 3c; 4d: SB check, BB bet, BTN fold, SB raise, BB raise",
        """bet1=2 bet4=4 bet=4 nbetsround1=2 nbetsround4=3 nplayersround1=3 nplayersround4=3
        didcallround1=2 didcallround4=0 didchecround1=0 didchecround4=1 didraisround1=0
        didraisround4=1 didfoldround1=0 didfoldround4=0 didalliround1=0 didalliround4=0
        didbetsizeround1=0 didbetsizeround4=0 lastraised1=1 lastraised4=1 raisbits1=2 raisbits4=2
        callbits1=4 callbits4=0 foldbits1=0 foldbits4=4 hi_balance1=198 hi_balance4=188
        hi_nsuitedcommon1=0 hi_nsuitedcommon4=2 hi_isfiveofakind4=0 myturnbits=11 BetSize=3""",
    )


def test_heros_last_actions_show_after_the_turn():
    expect("2max; BTN AhKh; BTN all-in; ...", "didalli=1 didalliround1=1 prevaction=4 ismyturn=0")
    expect(
        "6max; HJ AhKh; UTG call, HJ fold; ...",
        "didfold=1 didfoldround1=1 prevaction=-1 betposition=3 myturnbits=0 nopponentsfolded=0",
    )


def test_a_straddle_is_a_blind_and_not_a_raise():
    expect(
        "6max; BTN AhKh; UTG straddle, CO call",
        """call=4 ncallbets=2 raischair=-1 nopponentstruelyraising=0 nopponentscalling=1
        raisbits1=0 utgchair=2 bigblindchair=1 nplayersblind=2
        Raises=0 Calls=1 BetSize=2 StillToAct=3 FirstRaiserPosition=-1 FirstCallerPosition=3""",
    )
    expect("6max; UTG AhKh; UTG straddle, CO call", "StillToAct=0 prevaction=-2 myturnbits=29")


def test_a_posted_blind_is_no_call_and_a_dead_one_is_in_the_middle():
    expect(
        "6max; BTN AhKh; CO post, CO dead 0.5",
        """nopponentscalling=0 callbits1=0 potcommon=1 potplayer=5 currentbet4=2 call=2
        Calls=0 Checks=0 CutOffCalling=0 StartingStackSize4=100""",
    )
    expect("6max; CO AhKh; CO post, CO dead 0.5", "TotalInvested=1.5 TotalInvestedThisRound=1.5")


def test_a_missing_small_blind_stays_missing():
    same = "missingsmallblind=1 smallblindchair=-1 bigblindchair=0 utgchair=1 nplayersblind=1"
    expect("6max no-sb; BB AhKh; BTN call", f"{same} dealposition=1 InBigBlind=1 InSmallBlind=0")
    expect(
        f"6max no-sb; UTG AhKh; UTG call; {FLOP}",
        f"""{same} mp1chair=1 InUTG=1 InMiddlePosition1=1 MissingSmallBlind=1
        SmallBlindCurrentBet=-1 SmallBlindSittingOut=0 balance_smallblindchair=0""",
    )


@pytest.mark.parametrize(("rule", "to_call"), [("", 1), ("full-blind", 2)])
def test_a_big_blind_who_is_all_in_for_less(rule, to_call):
    expect(
        f"6max BB=0.25 {rule}; BTN AhKh; UTG call",
        f"""call={to_call} ncallbets={to_call}/2 nbetsround=1 BetSize=1 bigblindchair=1
        nopponentscalling=1 nopponentstruelyraising=0 nopponentsallin=1 playersallinbits=2
        OpponentIsAllin=1 CallsSinceLastRaise=0 BigBlindCurrentBet=0.25""",
    )


def test_a_big_blind_whose_ante_took_every_chip_keeps_the_seat():
    spot = "3max no-posts BB=0.1; BTN AhKh; SB ante 0.1, BB ante 0.1, SB small-blind 0.5"
    expect(spot, "bigblindchair=1 smallblindchair=0 utgchair=2 StillToAct=2")


def test_a_big_blind_ante():
    table = "6max bb-ante 1"
    expect(f"{table}; BTN AhKh", "ante=2 potcommon=2 Ante=1 TotalInvestedThisRound=0")
    expect(f"{table}; BB AhKh; BTN call", "TotalInvestedThisRound=2 StartingStackSize1=100")


def test_a_dead_button_leaves_the_last_player_dealt_in_its_place():
    expect(
        "6max seats 6/1/2/3 button-seat 5; BTN AhKh",
        """dealerchair=4 userchair=2 smallblindchair=5 cutoffchair=1 dealposition=4 betposition=3
        ac_dealpos4=0 balance_dealerchair=0 InButton=1 Position=Last nchairsdealtleft=0""",
    )


def test_players_who_sit_out_or_wait():
    expect(
        "6max seats 1/3/6 out-seat 2=500 waiting-seat 4=10 away=BB; BTN AhKh",
        """playersseatedbits=0b101111 playersactivebits=0b101001 playersdealtbits=0b100101
        nopponentsseated=4 nopponentsactive=2 nopponentsfolded=0 seatposition=5 dealposition=3
        balance_rank0=1000 stack0=200 bigstackchair=0 issittingin=1 issittingout=0
        BigBlindSittingOut=1 SmallBlindSittingOut=0 OpponentsLeftSittingOut=0 OpponentsAtTable=4
        Opponents=2 OpponentsWithHigherStack=1 OpponentsWithLowerStack=1
        MaxOpponentStackSize=100""",
    )
    expect("6max away=BB; SB AhKh", "OpponentsLeftSittingOut=1")
    expect("6max away=SB; SB AhKh", "issittingout=1 issittingin=0")


def test_winholdem_names():
    expect(
        "6max BTN=20; BTN AhKh; UTG raise 3, CO call",
        "callshort=5+4+6 raisshort=15+2*5 nopponentsraising=3 sraimin=6 sraimax=34",
    )


@pytest.mark.parametrize(
    ("spot", "bits"),
    [
        ("AhKh", 27),
        ("AhKh on Qs7d2c", 29),
        ("AhKhQdJd", 11),
        ("2max 3bb; BTN AhKhQdJd", 27),
        ("2max; BB AhKh; BTN all-in", 3),
    ],
)
def test_the_choices_on_offer(spot, bits):
    expect(spot, f"myturnbits={bits}")


def test_players_are_found_by_part_of_their_name():
    expect(
        state_of("6max; BTN AhKh"), "chair$B=0 chair$TN=5 chairbit$TN=32 chair$tn=-1 chairbit$x=0"
    )
