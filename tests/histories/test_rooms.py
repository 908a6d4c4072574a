"""Every room gives the same hand; then what is each room's own."""

import pytest

import ohscript
from tests.histories.rooms import (
    IGNITION,
    IPOKER,
    PACIFIC,
    PARTY_NEW,
    PARTY_OLD,
    POKERNOW,
    ROOMS,
    WINAMAX,
    WPN,
    WPN_OLD,
    ohh,
    pokernow,
)
from tests.histories.writing import (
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

each_room = pytest.mark.parametrize("room", ROOMS)


@each_room
def test_every_room_gives_the_same_hand(room):
    hand, stars = one(ROOMS[room]), one(STARS)
    assert hand.betting.log == stars.betting.log
    assert [turn.state.cards for turn in hand.turns()] == ["AhKd"] * 3
    assert hand.table[1:8] == stars.table[1:8]
    assert hand.winnings == {0: 725 if "pokernow" in room else 690}
    assert str(hand.host.time).startswith("2024-03-09 20:0")


@each_room
def test_a_cut_off_hand_is_skipped(room):
    text = ROOMS[room]
    assert skip_of(text[: len(text) * 4 // 5]).kind == "cut off"


@each_room
def test_a_wrong_amount_is_noticed(room):
    text = ROOMS[room].replace("7.25", "9.25").replace("6.90", "8.90").replace("11.90", "14.90")
    assert (
        skip_of(text.replace("6,90", "18,90").replace("8.90 ]", "18.90 ]")).kind
        == "does not add up"
    )


def test_rooms_can_share_a_file():
    texts = [STARS, PARTY_OLD, PACIFIC, WINAMAX, WPN, WPN_OLD, IGNITION, PARTY_NEW]
    sites = [hand.host.sitename for hand in everything("\n".join(texts))]
    assert sites == [
        "PokerStars",
        "PartyPoker",
        "888poker",
        "Winamax",
        "WPN",
        "WPN",
        "Ignition",
        "PartyPoker",
    ]


def test_party_cash_out():
    text = changed(
        PARTY_NEW,
        "Big balance $36.50, lost $3.50 (folded)",
        "Big Cashed out  balance $38, bet $3.50, collected $1.50, net -$2",
    )
    assert (one(text).id, won(one(text))) == ("17abc101", {"Hero": 6.9, "Big": 1.5})


@pytest.mark.parametrize("level", ["Blinds(1/2)", "Blinds-Antes(1/2 -1)"])
def test_party_tournament_blinds_that_are_not_written(level):
    top, _, _ = PARTY_OLD.partition("Small posts")
    text = changed(top, "$50 USD NL Texas Hold'em", "NL Texas Hold'em Trny:5 Level:1 Blinds(5/10)")
    has_antes = "Antes" in level
    hand = one(
        f"{text}{level}\nHero raises [6]\nSmall folds\nBig folds\nHero wins {9 + 3 * has_antes}"
    )
    assert posts(hand)[3 * has_antes :] == [("small_blind", "Small", 1), ("big_blind", "Big", 2)]


def test_party_post_that_is_missing():
    hand = one(changed(PARTY_NEW, "Big posts big blind (0.50)\n", ""))
    assert hand.betting.log == one(STARS).betting.log


def test_party_joiner_without_a_seat_line():
    hand = one(changed(PARTY_OLD, "Seat 4: Big ( $40 USD )\n", ""))
    assert (hand.players, hand.pot) == (["Small", "Big", "Hero"], 7.25)


def test_888_play_money():
    text = changed(
        PACIFIC, "$", "", "( 50 )", "( 1 430 )", "( 40 )", "( 368,55 )", "Ah, Kd", "Dh, Kd"
    )
    hand = one(text)
    assert [seat.stack for seat in hand.table.seats if seat] == [143000, 6235, 36855]
    assert facts(hand)["hero_cards"] == ["Qh", "Kd"]


@pytest.mark.parametrize(
    ("written", "cards"),
    [
        ("APik, 10Kreuz", "AsTc"),
        ("BHerz, DKaro", "JhQd"),
        ("Hh, Vd", "KhQd"),
        ("Es, Knd", "AsJd"),
        ("Òs, Äd", "AsQd"),
        ("Тs, Вd", "AsJd"),
        ("Ap, Jt", "AsJc"),
    ],
)
def test_888_cards_in_other_languages(written, cards):
    assert next(one(changed(PACIFIC, "Ah, Kd", written)).turns()).state.cards == cards


def test_888_refuses_a_card_that_it_does_not_know():
    assert "`Rh` is not a card" in skip_of(changed(PACIFIC, "Ah,", "Rh,")).message


@pytest.mark.parametrize("text", [PACIFIC, WPN_OLD])
def test_a_blank_name(text):
    hand = one(text.replace("Big", ""))
    assert (hand.players, hand.betting.log) == (["Small", "seat 4", "Hero"], one(STARS).betting.log)


def test_winamax_both_blinds_out_of_position():
    lines = (
        "Hero posts small blind 0.75€ out of position\nHero posts big blind 0€ out of position\n"
    )
    hand = one(changed(WINAMAX, "Dealt to", f"{lines}Dealt to", "11.90", "12.15"))
    assert posts(hand)[2:] == [("dead", "Hero", 0.25), ("extra_blind", "Hero", 0.5)]


def test_winamax_big_blinds_raise_written_as_a_bet():
    preflop = "Hero raises 1€ to 1.50€\nSmall folds\nBig calls 1€"
    hand = one(
        changed(WINAMAX, preflop, "Hero calls 0.50€\nSmall folds\nBig bets 1€\nHero calls 1€")
    )
    assert played(hand)[2] == "Big raise to 1.5"


def test_wpn_cancelled_hand():
    top, _, _ = WPN_OLD.partition("Player Big has")
    end = "Player Big sitting out\nUncalled bet (0.25) returned to Small\nPot: 0. Rake 0\n"
    assert skip_of(top + end).kind == "cancelled"


def test_wpn_dead_bet():
    lines = (
        "Player Hero posts (0.25) as a dead bet\nPlayer Hero posts (0.50)\nPlayer Small received"
    )
    hand = one(
        changed(
            WPN_OLD, "Player Small received", lines, "raises (1.50)", "raises (1)", "6.90", "7.15"
        )
    )
    assert posts(hand)[2:] == [("dead", "Hero", 0.25), ("extra_blind", "Hero", 0.5)]


def test_ignition_zone_walk():
    top, _, _ = IGNITION.replace("TBL#7 HOLDEM", " Zone Poker ID#7 HOLDEMZonePoker").partition(
        "Dealer  [ME] : Raises"
    )
    end = "Dealer  [ME] : Leave(Auto)\nSmall Blind : Leave(Auto)\n"
    end += "Dealer  [ME] : Folds\nSmall Blind : Folds\n"
    hand = one(f"{top}{end}Big Blind : Hand result $0.75\n*** SUMMARY ***\nTotal Pot($0.75)\n")
    assert (hand.pot, won(hand), hand.hero, hand.host.rush) == (
        0.5,
        {"Big Blind": 0.5},
        "Dealer [ME]",
        True,
    )


def test_ipoker_expands_no_entities():
    declared = '<!DOCTYPE s [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "other.txt">]>'
    text = changed(IPOKER, "<session ", f"{declared}<session ", '"Big"', '"&b;&c;&amp;&#233; & >"')
    assert one(text).players[1] == "&b;&c;&é & >"


@pytest.mark.parametrize("name", ["he folds", "Name (host)", "a @ b", '"quoted" (1) | #2'])
def test_pokernow_names(name):
    assert one(pokernow(POKERNOW.replace("Big @", f"{name} @"))).players == ["Small", name, "Hero"]


def test_pokernow_two_collect_one_pot():
    ending = POKERNOW[POKERNOW.index('"Big @ c" folds') :]
    split = """\
"Big @ c" calls 5.00
River: K♠, 7♦, 2♣, 9♥ [3♣]
"Big @ c" checks
"Hero @ a" checks
"Hero @ a" collected 8.63 from pot with Pair, K's (combination: K♠, K♦, A♥, 9♥, 7♦)
"Big @ c" collected 8.62 from pot with Pair, K's (combination: K♠, K♣, A♣, 9♥, 7♦)
-- ending hand #1 --
"""
    hand = one(pokernow(changed(POKERNOW, ending, split)))
    assert (hand.pot, won(hand)) == (17.25, {"Hero": 8.63, "Big": 8.62})


def test_pokernow_antes_that_begin_later_and_an_id_that_changes():
    antes = "".join(
        f'"{player}" posts an ante of 0.25\n' for player in ("Hero @ a", "Small @ b", "Big @ c")
    )
    later = changed(
        POKERNOW, "hand #1", "hand #2", "Your hand", f"{antes}Your hand", "7.25", "8.00"
    )
    later = changed(later, '"Hero @ a" shows a A♥.\n', "", "@ a", "@ z")
    hands = everything(pokernow(POKERNOW + later))
    assert [(hand.id, hand.pot, hand.hero) for hand in hands] == [
        ("1", 7.25, "Hero"),
        ("2", 8, "Hero"),
    ]


def test_pokernow_bomb_pot():
    preflop = POKERNOW[POKERNOW.index('"Small @ b" posts') : POKERNOW.index("Flop")]
    bomb = '"Small @ b" posts a bet of 1.00 (bomb pot bet)\n' + "".join(
        f'"{player}" calls 1.00 (bomb pot bet)\n' for player in ("Big @ c", "Hero @ a")
    )
    later = changed(POKERNOW, preflop, bomb, "7.25", "7.00", "2♣]\n", '2♣]\n"Small @ b" folds\n')
    _, hand = everything(pokernow(POKERNOW + later))
    assert (hand.pot, hand.table.big_blind * hand.table.unit) == (7, 0.5)
    assert [turn.state.street for turn in hand.turns()] == ["flop", "turn"]


def test_pokernow_cards_go_to_the_player_that_the_user_names():
    hand = one(pokernow(changed(POKERNOW, '"Hero @ a" shows a A♥.\n', "")))
    assert (hand.hero, next(hand.turns("Hero")).state.cards) == (None, "AhKd")
    assert {turn.state.cards for turn in hand.all_turns()} == {""}


@pytest.mark.parametrize("amount", [1.25, 1.5])
def test_ohh_raise_as_chips_added_or_as_a_total(amount):
    hand = one(ohh(amount))
    assert (played(hand)[0], hand.hero, hand.pot) == ("Hero raise to 1.5", "Hero", 3)
    assert (hand.host.tournament, hand.host.mtt, hand.host.buyin) == (True, True, 11)


def test_ohh_faults():
    assert skip_of(ohh(1.25)[:-40]).kind == "cut off"
    assert skip_of(ohh(2)).kind == "does not add up"
    assert (
        "`players` is not a list"
        in skip_of(changed(ohh(1.25), '"players":', '"players": 1, "x":')).message
    )


def test_acpc_raises_are_totals_for_the_whole_hand():
    hand = one("STATE:7:r300c/cr700f:2c3c|AhKd/Ks7d2d:-300|300:First|Second")
    assert played(hand) == [
        "Second raise to 300",
        "First call",
        "First check",
        "Second raise to 400",
        "First fold",
    ]
    assert (hand.table.big_blind, hand.table.seats[0].stack, won(hand)) == (
        100,
        20000,
        {"Second": 600},
    )


def test_acpc_payoffs_must_fit_the_assumed_game():
    assert skip_of("STATE:7:r300r900f:2c3c|AhKd:3|-3:First|Second").kind == "does not add up"


def acpc_log_with(folder, stacks):
    game = f"GAMEDEF\nnolimit\nnumPlayers = 2\n{stacks}\nblind = 2 1\nEND GAMEDEF"
    (folder / "small.game").write_text(game)
    log = folder / "match.log"
    log.write_text(
        "# name/game/hands/seed m games/small.game 1 0\nSTATE:0:r6f:2c3c|AhKd:-2|2:a|b\n"
    )
    return log


@pytest.mark.parametrize("stacks", ["stack = 200 200", "stack=200 200", "Stack\t=\t200\t200"])
def test_acpc_game_definition_beside_the_log(tmp_path, stacks):
    (hand,) = ohscript.read_hands(acpc_log_with(tmp_path, stacks), strict=True)
    assert (hand.table.big_blind, hand.pot) == (2, 4)
    assert [seat.stack for seat in hand.table.seats] == [200, 200]


def test_acpc_game_definition_that_cannot_be_read_is_refused(tmp_path):
    with pytest.raises(ohscript.Error, match=r"small.game:4: `stack` takes whole numbers"):
        list(ohscript.read_hands(acpc_log_with(tmp_path, "stack = 5,000 5,000")))


@pytest.mark.parametrize(
    ("text", "posted", "all_in"),
    [
        (PARTY_OLD, "Big posts big blind [$0.50 USD].", "Big is all-In  [$0.50 USD]"),
        (WPN_OLD, "Big has big blind (0.50)", "Big allin (0.50)"),
        (IGNITION, "Big Blind : Big blind $0.50", "Big Blind : All-in $0.50"),
        (IPOKER, 'player="Big" type="2"', 'player="Big" type="7"'),
    ],
    ids=["party", "wpn", "ignition", "ipoker"],
)
def test_an_all_in_before_the_deal_is_a_post(text, posted, all_in):
    assert one(changed(text, posted, all_in)).betting.log == one(STARS).betting.log


def test_a_joiners_big_blind_may_be_posted_first():
    joiner = "Hero posts big blind [$0.50]\nSmall posts"
    hand = one(changed(PACIFIC, "Small posts", joiner, "raises [$1.50]", "raises [$1]"))
    assert [post[:2] for post in posts(hand)] == [
        ("extra_blind", "Hero"),
        ("small_blind", "Small"),
        ("big_blind", "Big"),
    ]


def test_wpn_shows_one_card():
    assert list(one(changed(WPN, "*** SUMMARY", "Big shows [- 8s]\n*** SUMMARY")).holes) == [0]
