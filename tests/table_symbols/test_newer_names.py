"""The table symbols of OpenHoldem 14.1, the library's helpers, and our own. Counted by hand."""

import pytest

import ohscript
from tests.support import SHARED, needs_shared
from tests.table_symbols.helpers import expect, state_of


def test_the_preflop_order_counts_those_who_hold_cards():
    spot = "6max; SB AhKh; UTG call, HJ raise 4, BTN call"
    expect(spot, "PreflopBetPosition=4 PreflopBetPositionRaiser=2 PreflopBetPosition_utgchair=1")
    expect(spot, "PreflopBetPosition_cutoffchair=0 PreflopBetPosition_bigblindchair=5")
    between = "PlayerActedAfterTheLastRaiserPreflop"
    expect(spot, f"{between}_dealerchair=1 {between}_utgchair=0 {between}_cutoffchair=0")
    expect(spot, "NumberOfOpponentsLimpingPreflop=1 NumberOfBlindsPlaying=2")
    expect("2max; BTN AhKh", "PreflopBetPosition=1 PreflopBetPositionRaiser=0")
    expect("AhKh on Qs7d2c", "PreflopBetPosition=-1")


def test_a_blind_that_folded_is_not_playing():
    spot = "6max; BB AhKh; BTN raise 3"
    expect(spot, "SmallBlindIsPlaying=0 BigBlindIsPlaying=1 NumberOfBlindsPlaying=1")


def test_a_short_all_in_calls_the_last_raise_only_if_it_came_after_it():
    spot = "6max 100bb, UTG 5bb, BTN 8bb; BB AhKh; UTG allin, CO raise 20, BTN call"
    called = "PlayerRaisingOrColdCallingTheLastRaise"
    expect(spot, f"{called}_utgchair=0 {called}_cutoffchair=1 {called}_dealerchair=1")
    expect(spot, "PlayerIsAllin_utgchair=1 PlayerIsAllin_cutoffchair=0 PlayerIsAllin9=0")
    expect("6max; BB AhKh; UTG call", f"{called}_utgchair=0")


def test_the_host_supplies_its_age_and_tables():
    expect(state_of("AhKh", elapsedstart=90, gamesplayed=3), "elapsedstart=90 gamesplayed=3")


def test_hero_is_the_one_friend_seated():
    expect("6max; BTN AhKh", "nfriendsseated=1")


def test_effective_stack_and_stack_to_pot_ratio():
    start = "6max 100bb, CO 40bb; BTN AhKh; CO raise 3"
    expect(start, "EffectiveStartingStack=100 StackToPotRatio=97/7.5")
    for action in ("CO check", "CO bet 5"):
        spot = f"{start}, BTN call; Qs7d2c: {action}"
        expect(spot, "EffectiveStartingStack=40 StackToPotRatio=37/7.5")


def test_our_own_symbols_are_marked(cli):
    assert "StackToPotRatio  (number, ohscript only)" in cli("symbols", "SPR").out


def test_an_inner_helper_is_explained():
    with pytest.raises(ohscript.Error, match=r"inner helper .* \(the board\).*--library"):
        ohscript.loads("##f$flop##\nWHEN RankBitsCommonFlop Call FORCE\n")


@needs_shared
def test_every_inner_name_works_or_is_explained():
    rows = (SHARED / "vectors" / "openppl-names.tsv").read_text(encoding="utf-8").splitlines()
    messages = []
    for name in (row.split("\t")[0] for row in rows if "\tinternal\t" in row):
        try:
            ohscript.loads(f"##f$test##\n{name}\n")
        except ohscript.Error as error:
            messages.append(str(error))
    assert messages
    assert [message for message in messages if "inner helper" not in message] == []
