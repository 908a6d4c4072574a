"""Symbols that look back over several hands."""

from datetime import datetime, timedelta

import ohscript
from tests.table_symbols.helpers import expect, hand_of, state_of

NOW = "6max; BTN AhKh"


def new_session(**options):
    return ohscript.loads("##notes##").session(on_warning=lambda _: None, **options)


def test_the_first_hand():
    expect(
        "6max 50bb ante 0.5; BB AhKh; BTN call",
        """handsplayed=0 handsplayed_headsup=0 floppct=0 turnpct=0 riverpct=0 avgbetspf=0 tablepfr=0
        balanceatstartofsession=97 maxbalance=97 maxnplayersdealt=6 StartingChips=100""",
    )


def test_table_statistics_leave_hero_out_of_the_numerator_only():
    session = new_session(player="BB")
    session.observe(hand_of("CO call, BTN call; Qs7d2c: CO bet 2, BTN call; 3c; 4d"))
    session.observe(hand_of("CO raise 2.9, BB call; Qs7d2c: BB bet 9"))
    session.observe(hand_of("BTN raise 4", "3max"))
    expect(
        NOW,
        "handsplayed=3 floppct=3/15 turnpct=2/15 riverpct=2/15 avgbetspf=(1+2+4)/3 tablepfr=2/3",
        session,
    )


def test_table_statistics_cover_fifteen_hands():
    session = new_session(player="BB")
    session.observe(hand_of("CO raise 3"))
    for _ in range(14):
        session.observe(hand_of("UTG fold"))
    expect(NOW, "tablepfr=1/15", session)
    session.observe(hand_of("UTG fold"))
    expect(NOW, "tablepfr=0 handsplayed=16", session)


def test_a_hand_without_hero_is_not_one_played():
    session = new_session(player="Ada")
    session.observe(hand_of("CO raise 3"))
    expect(NOW, "handsplayed=0 tablepfr=1 StartingChips=200 maxbalance=200", session)


def test_stacks_and_table_sizes_over_a_tournament():
    session = new_session()
    for spot in (
        "9max sng 1/2 50bb; SB AhKh",
        "2max sng 2/4 80bb; BTN 2c2d",
        "3max sng 2/4 70bb; BTN 3c3d",
        "2max sng 2/4 60bb; BTN 4c4d",
        "2max sng 2/4 60bb; BTN 5c5d",
    ):
        session.decide(state_of(spot))
    expect(
        "2max sng 5/10 10bb; BTN QhQd",
        """handsplayed=5 handsplayed_headsup=2 maxnplayersdealt=9 balanceatstartofsession=99
        maxbalance=318 StartingChips=100 StartingBigBlindSize=2 StartingStackSize=50
        TableIsFullRing=1 TableIsHeadsup=1 PaidPlaces=3 InTheMoney=1 IsBubble=0""",
        session,
    )


def test_the_clock_comes_from_the_states():
    start = datetime(2024, 5, 1, 23, 59, 0)

    def at(spot, seconds):
        return state_of(spot, time=start + timedelta(seconds=seconds))

    session = new_session()
    expect(at(NOW, 0), "elapsed=0 elapsedhand=0 elapsedauto=0 elapsedtoday=86340", session)
    session.decide(at(NOW, 0))
    expect(at("QhQd", 50), "elapsed=50 elapsedhand=0 elapsedauto=50", session)
    session.decide(at("QhQd", 50))
    session.decide(at("2max; BTN QhQd; BTN call, BB raise 3", 57))
    expect(
        at("2max; BTN QhQd; BTN call, BB raise 3, BTN call; Qs7d2c", 62.9),
        "elapsed=62 elapsedhand=12 elapsedauto=5 elapsedtoday=2",
        session,
    )


def test_hi_keeps_what_was_pinned_at_the_earlier_turn():
    session = new_session()
    session.decide(state_of("AhKh"), given={"nouts": 11})
    expect("AhKh on Qs7d2c", "hi_nouts1=11 hi_balance_userchair_preflop=199 hi_nouts3=0", session)
