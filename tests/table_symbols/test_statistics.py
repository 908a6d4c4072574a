"""`pt_` statistics against counts made by reading each hand. `-` means that no chance came."""

import pickle

import pytest

import ohscript
from ohscript.symbols.statistics.definitions import definitions
from ohscript.symbols.statistics.tally import Statistics
from tests.table_symbols.helpers import expect, hand_of, state_of

F = "Qs7d2c"
THREE_BET = f"CO raise 3, BB raise 10, CO call; {F}"
FOUR_BET = f"BTN raise 3, BB raise 10, BTN raise 22, BB call; {F}"

CASES = {
    "UTG fold": {
        "BB": "hands=1 vpip=- vpip_L=0 pfr=- pfr_L=0 flop_seen=0 wtsd=- cbet_flop_opp=0",
        "UTG": "vpip=0 pfr=0 rfi=0 rfi_ep_6max=0 steal_attempt=- 3bet=- rfi_mp2_9max=-",
        "SB": "rfi_sb_6max=0 steal_attempt=0 sb_fold_to_steal=-",
    },
    "UTG raise 3": {"UTG": "rfi_ep_6max=1 vpip_L=1 pfr_L=1", "BB": "bb_fold_to_steal=- 3bet=0"},
    "HJ raise 3": {"HJ": "rfi_mp_6max=1 steal_attempt=-", "CO": "rfi=- preflop_called_raise=0"},
    "CO raise 3": {
        "CO": "vpip=1 pfr=1 rfi=1 rfi_co_6max=1 steal_attempt=1 4bet_plus_ratio=-",
        "SB": "sb_fold_to_steal=1 3bet_vs_steal=0 sb_3bet_vs_steal=0 bb_fold_to_steal=-",
        "BB": "bb_fold_to_steal=1 bb_3bet_vs_steal=0 preflop_squeeze=-",
    },
    "SB raise 3, BB raise 9": {
        "SB": "rfi_sb_6max=1 fold_to_resteal=1 fold_to_3bet_afterR=1 fold_to_3bet_afterR_opp=1",
        "BB": "3bet=1 bb_3bet_vs_steal=1 3bet_vs_steal=1 bb_fold_to_steal=0",
    },
    "BTN raise 3, SB raise 9, BTN raise 20": {
        "BTN": "rfi_btn_6max=1 4bet=1 4bet_plus_ratio=1 fold_to_3bet=0 fold_to_resteal=0",
        "SB": "sb_3bet_vs_steal=1 fold_to_4bet=1 4bet=0 fold_to_3bet=-",
        "BB": "fold_to_3bet=1 fold_to_3bet_afterR=- bb_fold_to_steal=- 3bet=- 4bet=0",
    },
    "UTG raise 3, HJ call, SB raise 14": {
        "HJ": "preflop_called_raise=1 preflop_squeeze=- fold_to_squeeze_as_caller=1",
        "BTN": "preflop_squeeze=0",
        "SB": "preflop_squeeze=1 preflop_squeeze_opp=1",
        "UTG": """fold_to_pf_squeeze=1 fold_to_squeeze_as_raiser=1 fold_to_squeeze_as_raiser_opp=1
            fold_to_squeeze_as_caller=- fold_to_resteal=-""",
    },
    f"UTG call, BTN raise 4, UTG call; {F}: UTG bet 5": {
        "UTG": """vpip=1 pfr=0 preflop_called_raise=0 3bet=0 flop_donkbet=1 flop_donkbet_opp=1
            flop_af=- flop_afq=1 donk_flop_in_3bet_plus_pot=- flop_seen=1 turn_seen=0""",
        "BTN": "rfi=- steal_attempt=- flop_cbet=- flop_fold_to_cbet=- flop_afq=0",
        "BB": "bb_fold_to_steal=-",
    },
    f"BTN raise 3, SB call, BB call; {F}: BTN bet 5, BB call; 3c: BTN bet 9, BB call; "
    "4d: BTN bet 20": {
        "BTN": "flop_cbet=1 cbet_flop_opp=1 turn_cbet=1 river_bet=1 total_afq=1 wtsd=0 wssd=-",
        "SB": "flop_fold_to_cbet=1 flop_fold_to_cbet__flop_raise_cbet_opp=1 sb_fold_to_steal=0",
        "BB": """bb_fold_to_steal=- flop_fold_to_cbet=0 turn_fold_to_cbet=0 river_fold_to_cbet=1
            turn_checkcall=1 turn_checkraise=0 flop_checkraise=0 flop_donkbet=0 total_af=0
            river_bet=0 turn_seen=1 river_seen=1""",
    },
    f"BTN raise 3, BB call; {F}: BTN bet 4, BB call; 3c: BTN bet 9": {"BB": "turn_fold_to_cbet=1"},
    f"BTN raise 3, BB call; {F}: BTN bet 4, BB raise 12": {
        "BB": "flop_checkraise=1 flop_raise_cbet=1 flop_check_raise_in_3bet_pot=-",
        "BTN": """fold_to_f_check_raise=1 fold_to_f_check_raise_opp=1 postflop_fold_to_3bet=-
            fold_to_f_check_raise_3b_plus_pot=-""",
    },
    f"BTN raise 2, BB call; {F}: BTN bet 1, BB raise 3, BTN raise 5, BB call; "
    "3c: BTN bet 2, BB raise 4, BTN call; 4d: BB bet 2, BTN raise 4, BB raise 6, BTN call": {
        "BTN": """turn_cbet=- flop_af=- turn_af=1 river_af=1 total_af=2 turn_afq=0.5 river_afq=0.5
            postflop_fold_to_3bet=0 wtsd=1 wssd=1""",
        "BB": "flop_af=1 total_af=4 total_afq=0.8 turn_checkraise=1 turn_fold_to_cbet=- wssd=0",
    },
    f"BTN call; {F}: BB bet 1, BTN raise 3, BB raise 9": {
        "BTN": "postflop_fold_to_3bet=1 flop_float=-",
        "BB": "vpip=0 flop_donkbet=-",
    },
    f"CO raise 3, BTN call; {F}: BTN bet 4, CO call; 3c; 4d": {
        "CO": "flop_cbet=0 call_f_float_bet=1 turn_cbet=- call_f_float_bet_in_3b_pot=-",
        "BTN": "flop_float=1 float_flop=1 flop_donkbet=- float_flop_in_3bet_pot=-",
    },
    f"{THREE_BET}: BB bet 9": {
        "BB": "cbet_flop_in_3bet_pot=1 cbet_flop_opp_in_3bet_pot=1",
        "CO": """fold_to_f_cbet_in_3bet_pot=1 fold_to_f_cbet_in_3bet_plus_pot_opp=1
            preflop_called_raise=1 4bet_plus_ratio=0""",
    },
    f"{THREE_BET}: CO bet 9": {
        "BB": """fold_to_f_float_bet_in_3b_pot=1 fold_to_f_float_bet_in_3b_plus_pot=1
            call_f_float_bet=- cbet_flop_in_3bet_pot=0 flop_check_raise_in_3bet_pot=0""",
        "CO": "float_flop_in_3bet_pot=1 flop_float=-",
    },
    f"{THREE_BET}: CO bet 9, BB call; 3c; 4d": {"BB": "call_f_float_bet_in_3b_pot=1"},
    f"{THREE_BET}: CO bet 9, BB raise 30": {
        "BB": "flop_check_raise_in_3bet_pot=1 flop_check_raise_in_3bet_plus_pot=1",
    },
    f"{FOUR_BET}: BB bet 9": {"BB": "donk_flop_in_3bet_plus_pot=1 flop_donkbet=- fold_to_4bet=0"},
    f"{FOUR_BET}: BTN bet 9, BB raise 30": {
        "BTN": "fold_to_f_check_raise_3b_plus_pot=1 cbet_flop_in_3bet_pot=1",
    },
    f"UTG all-in, BTN call; {F}; 3c; 4d": {"BTN": "pfr=- 3bet=- vpip=1 wtsd=1 river_seen=1"},
    "UTG straddle, HJ raise 6": {"HJ": "rfi=1 3bet=-", "UTG": "vpip=0 3bet=0 rfi=-"},
}
NINE_SEATS = dict(
    zip(
        ["UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO", "BTN", "SB"],
        ["ep", "ep1", "mp", "mp1", "mp2", "co", "btn", "sb"],
        strict=True,
    )
)


def recorded(*hands):
    statistics = Statistics()
    for hand in hands:
        statistics.record(hand)
    return statistics


def claims(text):
    pairs = (pair.split("=") for pair in text.split())
    return {name: None if value == "-" else float(value) for name, value in pairs}


@pytest.mark.parametrize("betting", CASES)
def test_one_hand(betting):
    statistics = recorded(hand_of(betting, winners=["BTN"]))
    for player, text in CASES[betting].items():
        assert {name: statistics.value(name, player) for name in claims(text)} == claims(text)


@pytest.mark.parametrize(("player", "seat"), NINE_SEATS.items())
def test_first_in_by_seat_at_a_full_table(player, seat):
    statistics = recorded(hand_of(f"{player} raise 3", "9max"))
    by_seat = {name: statistics.value(name, player) for name in definitions() if "max" in name}
    assert by_seat == dict.fromkeys(by_seat) | {f"rfi_{seat}_9max": 1}


def test_every_statistic_has_a_case_above_zero():
    texts = (text for case in CASES.values() for text in case.values())
    shown = {name for text in texts for name, value in claims(text).items() if value}
    assert set(definitions()) == shown | {f"rfi_{seat}_9max" for seat in NINE_SEATS.values()}


def test_there_is_no_chance_to_raise_where_the_rules_allow_none():
    covered = recorded(hand_of("UTG all-in, BTN call", "6max UTG=10 SB=5 BB=5"))
    assert covered.value("3bet", "CO") == 0
    assert (covered.value("3bet", "BTN"), covered.value("3bet", "SB")) == (None, None)
    capped = recorded(hand_of("UTG raise, HJ raise, CO raise", "6max fl"))
    assert (capped.value("4bet", "BTN"), capped.value("fold_to_4bet", "BTN")) == (None, 1)


def test_there_is_no_donk_bet_into_a_raiser_who_is_all_in():
    hand = hand_of(f"BTN all-in, SB call, BB call; {F}: SB bet 5", "6max BTN=5")
    assert recorded(hand).value("flop_donkbet", "SB") is None


def test_a_showdown_without_a_result_is_neither_won_nor_lost():
    statistics = recorded(hand_of(f"BTN call; {F}; 3c; 4d"))
    assert (statistics.value("wtsd", "BB"), statistics.value("wssd", "BB")) == (1, None)


def test_a_session_reads_only_the_hands_that_it_has_observed():
    session, spot = ohscript.loads("##notes##").session(), "6max; BB AhKh; BTN raise 3"
    expect(spot, "pt_hands5=-1 pt_vpip_raischair=-1 pt_cbet_flop_opp5=-1", session)
    for betting in ("BTN raise 3", "UTG fold", "CO raise 3, BTN call", "BTN raise 3, SB raise 9"):
        session.decide(state_of(spot))
        session.observe(hand_of(betting))
    expect(
        spot,
        """pt_hands5=4 pt_vpip5=3/4 pt_pfr_raischair=2/4 pt_rfi5=2/3 pt_3bet0=1/3 pt_hands0=4
        pt_wtsd0=-1 pt_hands9=-1 pt_vpip_firstcallerchair=0 pt_cbet_flop_opp0=0""",
        session,
    )
    expect("10max; BB AhKh; BTN raise 3", "pt_hands9=4", session)
    expect(state_of(spot, tournament=True), "pt_hands5=-1", session)
    expect("6max; BB AhKhQdJd; BTN raise 3", "pt_hands5=-1", session)


def test_counts_merge_across_processes():
    first, second = recorded(hand_of("BTN raise 3")), recorded(hand_of("CO raise 3"))
    first.merge(pickle.loads(pickle.dumps(second)))
    assert (first.hands, first.value("hands", "BTN"), first.value("pfr", "BTN")) == (2, 2, 1 / 2)
    assert first.value("pfr", "BTN", "CO", "HJ", "nobody") == 2 / 6
    assert second.players == ["BB", "BTN", "CO", "HJ", "SB", "UTG"]
    assert first.value("vpip", "nobody") is None
    with pytest.raises(ohscript.Error, match="did you mean `vpip`"):
        first.value("VPIP", "BTN")
