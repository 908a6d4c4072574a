"""What CoinPoker, Unibet, Betclic, BetOnline and iPoker's text each do in their own way."""

import re
from decimal import Decimal

import pytest

from tests.histories.rooms import (
    BETCLIC,
    BETONLINE,
    COINPOKER,
    IGNITION,
    IGNITION_2012,
    IPOKER_TEXT,
    UNIBET,
)
from tests.histories.test_money import BAD_BEAT
from tests.histories.writing import STARS, changed, one, played, posts, skip_of, whole, won


@pytest.mark.parametrize("total", ["1", "1.50"])
def test_coinpoker_raise_with_or_without_the_blind_paid_to_join(total):
    joined = f"Hero: AUTOBB ₮0.50\nHero: raises ₮0.50 to ₮{total}"
    hand = one(changed(COINPOKER, "Hero: raises ₮1 to ₮1.50", joined))
    assert (posts(hand)[2], played(hand)[0]) == (("extra_blind", "Hero", 0.5), "Hero raise to 1.5")


def test_coinpoker_tournament_of_2026():
    text = changed(COINPOKER, "Table 'Example'", "Tournament '₮11 Daily' '89453'")
    host = one(text).host
    assert (host.tournament, host.buyin, host.title) == (True, 11, "₮11 Daily")


def test_coinpoker_splash_is_neither_won_nor_rake():
    hand = one(
        changed(COINPOKER, "Small: posts", "SPLASH dropped ₮1\nSmall: posts", "7.25", "8.25")
    )
    assert (hand.pot, hand.rake) == (Decimal("8.25"), Decimal("0.35"))
    assert sum(hand.net.values()) == -hand.rake


def test_coinpoker_cash_out_is_written_as_a_win():
    text = changed(
        BAD_BEAT, "PokerStars", "CoinPoker", "Big coll", "Hero collected $73 from pot\nBig coll"
    )
    assert (one(text).net, one(text).rake) == ({"Hero": 33, "Big": 38}, 2)
    assert skip_of(changed(COINPOKER, "6.90", "5.90")).kind == "does not add up"


def test_coinpoker_cancelled_hand():
    assert (
        skip_of(changed(COINPOKER, "*** SUM", "*** HAND CANCELLED ***\n*** SUM")).kind
        == "cancelled"
    )


def test_unibet_hero_among_players_whose_cards_are_listed():
    hand = one(changed(UNIBET, "Dealt in Big", "Dealt to Big [Qh Qs]"))
    assert (hand.hero, len(hand.holes)) == ("Hero", 2)


def test_unibet_tournament_and_the_old_header():
    event = "#101, Tournament #5, €0.23 + €0.02 - 0.25/0.50 - No Limit Hold'Em - Total prize €1"
    assert one(changed(UNIBET, "#101 - 0.25/0.50 - No Limit Hold'Em", event)).host.buyin == 0.25
    old = changed(UNIBET, "Unibet Hand #101", "Game #101: Table €50 NL", "[Unibet_00ab]", "")
    assert (one(old).hero, one(old).betting.log) == ("Hero", one(STARS).betting.log)


@pytest.mark.parametrize(("mode", "mtt"), [("Spin", False), ("Tournament", True)])
def test_betclic_tournaments(mode, mtt):
    text = changed(BETCLIC, "Cash Game", f"{mode}\nBuy In: 2.00€", "(€40.00)", "(40, €0.50 bounty)")
    hand = one(text + "Hero wins €0.10 for eliminating Big (x0.4)\nBig finished 3rd\n")
    assert (hand.host.tournament, hand.host.mtt, hand.host.buyin) == (True, mtt, 2)


def test_betonline_leaving_is_a_fold():
    hand = one(changed(BETONLINE, "Small: folds", "Small has left the table"))
    assert hand.betting.log == one(STARS).betting.log


def test_betonline_dead_post_has_an_unwritten_small_blind():
    text = changed(BETONLINE, "*** HOLE", "Hero: post dead 0.50\n*** HOLE", "6.90", "7.15")
    assert posts(one(text))[2:] == [("dead", "Hero", 0.25), ("extra_blind", "Hero", 0.5)]


def test_betonline_lists_only_the_last_pot_that_a_player_wins():
    text = changed(
        BETONLINE, "6.90", "4.90", "*** SUMMARY", "Total pot 2.00 | Rake 0.35\n*** SUMMARY"
    )
    assert won(one(text)) == {"Hero": 6.9}


def test_betonline_omaha_headed_holdem_and_a_rake_written_as_0():
    hand = one(changed(BETONLINE, "[Ah Kd]", "[Ah Kd 10c 9c]", "Rake 0.35", "Rake 0.00"))
    assert (hand.table.variant, hand.rake) == ("omaha", Decimal("0.35"))


def test_ipoker_text_of_the_old_client():
    text = changed(
        IPOKER_TEXT, "Post ", "", " DEALER", "", "Raise (NF)", "Raise to", "6.90", "11.90"
    )
    assert (played(one(text)), won(one(text))) == (played(one(STARS)), {"Hero": 6.9})


def test_ignition_lines_written_several_times():
    repeated = "".join(line * (3 if " : " in line else 1) for line in IGNITION.splitlines(True))
    assert whole(one(repeated)) == whole(one(IGNITION))


def test_ignition_of_2012_where_one_player_checks_twice_in_a_row():
    top = IGNITION_2012[: re.search(r"(?m)^Dealer.* : Raises", IGNITION_2012).start()]
    play = (
        "Dealer [ME] : Calls $0.50\nSmall Blind : Folds\nBig Blind : Checks\nBig Blind : Checks\n"
    )
    play += "Dealer [ME] : Bets $1\nBig Blind : Folds\nDealer [ME] : Hand result $2.25\n"
    hand = one(f"{top}{play}*** SUMMARY ***\nTotal Pot($2.25)\nBoard [Ks 7d 2c]\n")
    assert [turn.state.street for turn in hand.turns("Big Blind")] == ["preflop", "flop", "flop"]
