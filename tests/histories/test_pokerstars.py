"""PokerStars' layout, and through it the checks that every format shares."""

import re
from datetime import datetime
from decimal import Decimal

import pytest

from ohscript.errors import HistoryError
from ohscript.histories.money import ONE, amount
from tests.histories.writing import (
    ALL_IN,
    STARS,
    changed,
    everything,
    facts,
    one,
    played,
    posts,
    skip_of,
    won,
)

PLAYED = [
    *("Hero raise to 1.5", "Small fold", "Big call", "Big check", "Hero raise to 2", "Big call"),
    *("Big check", "Hero raise to 5", "Big fold"),
]
RUN_OUT = """\
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Js]
*** RIVER *** [2c 7d 9h Js] [3s]
*** SHOW DOWN ***
Big: shows [Kh Kd] (a pair of Kings)
"""


def test_a_hand_with_cents_and_one_timestamp():
    hand = one(STARS)
    assert (hand.id, hand.hero, hand.pot, won(hand)) == ("101", "Hero", 7.25, {"Hero": 6.9})
    assert played(hand) == PLAYED
    assert [seat and seat.stack for seat in hand.table.seats] == [
        5000,
        6235,
        None,
        4000,
        None,
        None,
    ]
    assert (hand.host.tournament, hand.host.title) == (False, "Example")
    assert hand.host.time == datetime(2024, 3, 9, 20, 4, 11)
    flop = list(hand.turns())[1]
    assert (flop.state.cards, flop.state.board, flop.state.pot) == ("AhKd", "Ks7d2c", 3.25)
    assert flop.action_index == 8  # three deals, three actions, the flop and a check come first


def test_zoom_hands_under_numbered_lines():
    zoom = changed(STARS, "PokerStars Hand", "PokerStars Zoom Hand")
    hands = everything(f"Hand #1:\n{zoom}\nHand #2:\n{zoom.replace('#101', '#102')}")
    assert [(hand.id, hand.line, hand.host.rush) for hand in hands] == [
        ("101", 2, True),
        ("102", 32, True),
    ]


@pytest.mark.parametrize("room", ["PokerBros", "PokerMaster", "PPPoker", "Run It Once Poker"])
def test_an_imitation_under_other_first_words(room):
    assert played(one(changed(STARS, "PokerStars", room))) == PLAYED


def test_an_imitation_that_leaves_the_uncalled_bet_in_the_pot():
    text = changed(
        STARS, "Uncalled bet ($5) returned to Hero\n", "", "$6.90", "$11.90", "$7.25", "$12.25"
    )
    assert (one(text).pot, won(one(text))) == (7.25, {"Hero": 6.9})


def test_a_hand_run_twice_keeps_the_first_board():
    second = re.sub(r"(?m)^\*+", "*** SECOND", RUN_OUT).replace("2c 7d 9h", "Ks 8d 4h")
    text = ALL_IN + re.sub(r"(?m)^\*+", "*** FIRST", RUN_OUT) + "Hero collected $39 from pot\n"
    hand = one(
        f"{text}{second}Big collected $39 from pot\n*** SUMMARY ***\nTotal pot $80 | Rake $2"
    )
    assert facts(hand)["board"] == ["2c", "7d", "9h", "Js", "3s"]
    assert won(hand) == {"Hero": 39, "Big": 39}


def test_betting_on_two_boards_is_another_game():
    flop = "*** FLOP *** [Ks 7d 2c]"
    text = changed(STARS, flop, "*** FIRST FLOP *** [Ks 7d 2c]\n*** SECOND FLOP *** [3s 4d 5c]")
    assert skip_of(text).kind == "other game"


def test_a_player_who_cashes_out_does_not_also_win_the_pot():
    result = """\
Hero cashed out the hand for $62.50 | Cash Out Fee $0.63
*** SUMMARY ***
Total pot $80 | Rake $2
Seat 1: Hero showed [Ah Ad] and won ($78) with a pair (pot not awarded as player cashed out)
"""
    assert won(one(ALL_IN + RUN_OUT + result)) == {"Hero": 62.5}


def test_ggpoker_deals_to_everybody_and_adds_house_money():
    text = changed(
        STARS,
        *("PokerStars Hand #101", "Poker Hand #RC101"),
        *("Dealt to Hero [Ah Kd]", "Dealt to Small \nDealt to Hero [Ah Kd]\nDealt to Big "),
        *("Small: posts", "Cash Drop to Pot : total $5\nSmall: posts"),
        *("$7.25 | Rake $0.35", "$12.25 | Rake $0.25 | Jackpot $0.1 | Bingo $0", "$6.90", "$11.90"),
    )
    hand = one(text)
    assert (hand.id, hand.hero, hand.pot, played(hand)) == ("RC101", "Hero", 12.25, PLAYED)
    assert posts(hand)[0] == ("dead", "house", 5)


def test_ggpoker_bet_and_muck_is_a_bet():
    text = changed(STARS, "bets $5", "Bet & Muck $5", "raises $1 to", "Bet & Muck $1 to")
    assert played(one(text)) == PLAYED


def test_a_repeated_straddle_is_a_total():
    text = changed(
        STARS,
        *("*** HOLE", "Hero: straddle $1\nHero: straddle $1.50\n*** HOLE"),
        *("Hero: raises $1 to $1.50\n", "", "Big: calls $1\n", "Big: calls $1\nHero: checks\n"),
    )
    assert posts(one(text))[2:] == [("straddle", "Hero", 1), ("straddle", "Hero", 0.5)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("small & big blinds $0.75", [("dead", "Hero", 0.25), ("extra_blind", "Hero", 0.5)]),
        ("small blind $0.25", [("dead", "Hero", 0.25)]),
    ],
)
def test_a_returning_players_small_blind_is_dead(line, expected):
    text = changed(
        STARS, "*** HOLE", f"Hero: posts {line}\n*** HOLE", "$7.25", "$7.50", "$6.90", "$7.15"
    )
    assert posts(one(text))[2:] == expected


def test_a_lone_ante_is_paid_for_the_table():
    text = changed(STARS, "Small: posts", "Big: posts the ante $0.50\nSmall: posts")
    hand = one(changed(text, "$7.25", "$7.75", "$6.90", "$7.40"))
    assert (posts(hand)[0], hand.table.ante) == (("table_ante", "Big", 0.5), 50)


def test_a_cap_is_the_most_that_anybody_can_bet():
    hand = one(changed(STARS, "$0.50 USD", "$0.50 - $10 Cap -  USD"))
    assert next(hand.turns()).state.raise_limits == (1, 10)


def test_a_tournament():
    header = "Tournament #9, $10+$1 USD Hold'em No Limit - Level IV (0.25/0.50)"
    hand = one(changed(STARS, " Hold'em No Limit ($0.25/$0.50 USD)", header, "'Example'", "'9 12'"))
    assert (hand.host.tournament, hand.host.mtt, hand.host.buyin) == (True, True, 11)


@pytest.mark.parametrize(
    ("header", "variant", "limit"),
    [
        ("8-Game (Hold'em No Limit, $0.25/$0.50 USD)", "holdem", "nl"),
        ("Mixed NLH/PLO (Hold'em No Limit, $0.25/$0.50 USD)", "holdem", "nl"),
        ("HORSE (Hold'em Limit, $0.50/$1.00 USD)", "holdem", "fl"),
        ("Hold'em Pot Limit ($0.25/$0.50)", "holdem", "pl"),
        ("Mixed Hold'em (Hold'em Limit, $0.50/$1.00 USD)", "holdem", "fl"),
        ("6+ Hold'em No Limit ($0.25/$0.50)", "shortdeck", "nl"),
        ("6 Card Omaha Pot Limit ($0.25/$0.50)", "omaha6", "pl"),
        ("5 Card Omaha Hi/Lo Pot Limit ($0.25/$0.50)", "omaha5_hilo", "pl"),
        ("HORSE (Razz Limit, $0.50/$1.00 USD)", "razz", "fl"),
        ("Mixed Omaha H/L (Courchevel Hi/Lo Pot Limit, $0.25/$0.50)", "courchevel", "pl"),
    ],
)
def test_the_game_is_taken_hand_by_hand(header, variant, limit):
    (hand,) = everything(changed(STARS, "Hold'em No Limit ($0.25/$0.50 USD)", header))
    row = facts(hand)
    assert (row["variant"], row["limit"], row["big_blind"]) == (variant, limit, 0.5)
    assert row["skipped"] == (None if variant == "holdem" else "other game")


@pytest.mark.parametrize(
    "name",
    ["a: b", "Hero: folds", "folds", "Hero 2", "(x) [y]", "1234", 'é"@', "Dealt to", "Seat 1"],
)
def test_any_name(name):
    hand = one(STARS.replace("Big", name))
    assert played(hand) == [play.replace("Big", name) for play in PLAYED]


def test_chat_and_visitors_are_no_actions():
    chatter = 'a: b leaves the table\nSmall said, "Big: calls $9"\nx joins the table at seat #5\n'
    assert played(one(changed(STARS, "Big: calls $1\n", f"{chatter}Big: calls $1\n"))) == PLAYED


def test_seated_is_not_dealt_in():
    hand = one(
        changed(STARS, "Small: posts", "Seat 6: Away ($9 in chips) is sitting out\nSmall: posts")
    )
    assert hand.players == ["Small", "Big", "Hero"]
    assert hand.table.seats[5] == ("Away", 900, False, True)
    assert list(hand.turns("Away")) == []


def test_a_fold_out_of_turn_is_kept():
    hand = one(changed(STARS, "Small: folds\n", "", "Hero: raises", "Small: folds\nHero: raises"))
    assert played(hand)[:2] == ["Small fold", "Hero raise to 1.5"]


def test_without_a_hero_the_players_are_named():
    with pytest.raises(HistoryError, match="name one of Small, Big, Hero"):
        one(changed(STARS, "Dealt to Hero [Ah Kd]\n", "")).turns()


@pytest.mark.parametrize(
    ("old", "new", "kind", "reason"),
    [
        (
            "Total pot $7.25",
            "Total pot $8.25",
            "does not add up",
            "is 7.25, but the text says 8.25",
        ),
        ("collected $6.90", "collected $6", "does not add up", "rake come to 6.35"),
        ("Big: calls $2", "Big: calls $1", "does not add up", "puts in 1 where a call is 2"),
        ("Big: calls $2\n", "", "does not add up", "Big has yet to act before the turn"),
        ("Big: folds\n", "", "does not add up", "Big still faces a bet"),
        ("bet ($5)", "bet ($4)", "does not add up", "uncalled bet is 5, but the text says 4"),
        ("Hero collected", "Big collected", "does not add up", "what Big wins"),
        ("Big ($40 in", "Big ($2 in", "does not add up", "Big puts in 2 where a call is 0.5"),
        ("Seat 2: Small ($62.35 in chips)\n", "", "unreadable", "`Small` plays, but has no seat"),
        ("[Ah Kd]", "[Ah Ks]", "unreadable", "Ks is dealt twice"),
        ("*** TURN *** [Ks 7d 2c] [9h]\n", "", "unreadable", "Hero bets after the betting"),
        ("[Ah Kd]", "[Ah Xd]", "unreadable", "`Xd`"),
        ("Board [Ks 7d", "Board [Qs 7d", "unreadable", "the board differs"),
        ("Hero: bets $2", "Hero: bets $2,0,0", "unreadable", "not an amount"),
        ("*** HOLE CARDS ***", "Hand cancelled", "cancelled", "cancelled"),
    ],
)
def test_a_hand_that_is_wrong_is_skipped_with_the_reason(old, new, kind, reason):
    skip = skip_of("\n\n" + changed(STARS, old, new))
    assert (skip.kind, skip.line, skip.id) == (kind, 3, "101")
    assert reason in skip.message


def test_a_hand_cut_anywhere_is_skipped_and_the_next_is_read():
    for end in range(STARS.index("Hold"), STARS.index("$7.25"), 7):
        cut, after = everything(STARS[:end] + changed(STARS, "#101", "#102"))
        assert (cut.kind, cut.id, after.id, played(after)) == ("cut off", "101", "102", PLAYED)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$1,945.51", "1945.51"),
        ("$0.6", "0.6"),
        ("1 192,65€", "1192.65"),
        ("0,01 $", "0.01"),
        ("3.000 $", "3000"),
        ("0.005", "0.005"),
        ("1.234,5", "1234.5"),
        ("1,234,567", "1234567"),
        ("₹1,00,000", "100000"),
        ("Rs. 12", "12"),
        ("50kr", "50"),
        ("1.200,00 RSD", "1200"),
        ("6.02k", "6020"),
    ],
)
def test_amounts(text, value):
    assert amount(text) == Decimal(value) * ONE
