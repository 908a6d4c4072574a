"""Nets, rake, side pots, cash-outs and boards. Expected values are added up by hand."""

import re
import tomllib
from decimal import Decimal
from itertools import islice

import pytest

from ohscript.cards import card_name
from ohscript.game.hand import Hand
from ohscript.histories import Reading, ohh_text, parse, phh_text, read_hands
from ohscript.web.table_view import hand_view
from tests.histories.rooms import IGNITION, ROOMS
from tests.histories.writing import ALL_IN, STARS, changed, facts, one
from tests.support import SHARED, needs_shared, shared_rows

# All in on the turn, for 80 with a rake of 2. Two of the 44 cards to come save the kings.
TURN_ALL_IN = changed(
    ALL_IN,
    "Hero: raises $49.50",
    "Hero: calls $0.25\nBig: checks\n*** FLOP *** [2c 7d 9h]\nBig: checks\nHero: checks\n"
    "*** TURN *** [2c 7d 9h] [3s]\nBig: checks\nHero: bets $49.50",
    " to $50",
    "",
)
SHOWN = "Hero: shows [Ah Ad]\nBig: shows [Kh Kd]\n"
SUMMARY = "*** SUMMARY ***\nTotal pot $80 | Rake $2\n"
RIVER = "*** RIVER *** [2c 7d 9h 3s] [Kc]\n"
BAD_BEAT = f"{TURN_ALL_IN}{RIVER}{SHOWN}Big collected $78 from pot\n{SUMMARY}"
CASHED_OUT = changed(
    BAD_BEAT, "Big collected", "Hero cashed out the hand for $73.50\nBig collected"
)
RUN_TWICE = changed(
    BAD_BEAT,
    RIVER,
    "*** FIRST RIVER *** [2c 7d 9h 3s] [Kc]\n*** SECOND RIVER *** [2c 7d 9h 3s] [4c]\n",
    "Big collected $78",
    "Hero collected $39 from pot\nBig collected $39",
)
SIDE_POT = """\
PokerStars Hand #103:  Hold'em No Limit ($1/$2 USD) - 2024/03/09 20:05:11 ET
Table 'Example' 6-max Seat #1 is the button
Seat 1: Hero ($100 in chips)
Seat 2: Short ($20 in chips)
Seat 3: Big ($50 in chips)
Short: posts small blind $1
Big: posts big blind $2
*** HOLE CARDS ***
Dealt to Hero [Kh Kd]
Hero: raises $98 to $100 and is all-in
Short: calls $19 and is all-in
Big: calls $48 and is all-in
Uncalled bet ($50) returned to Hero
*** RIVER *** [2c 7d 9h 3s] [4c]
Hero collected $60 from side pot
Short collected $57 from main pot
*** SUMMARY ***
Total pot $120 Main pot $57. Side pot $60. | Rake $3
"""


def money(**amounts):
    return {name: Decimal(str(amount)) for name, amount in amounts.items()}


@pytest.mark.parametrize("room", ROOMS)
def test_every_room_gives_the_same_nets(room):
    hand, rake = one(ROOMS[room]), Decimal(0 if "pokernow" in room else "0.35")
    assert list(hand.net.values()) == [Decimal("3.75") - rake, Decimal("-0.25"), Decimal("-3.5")]
    assert (hand.rake, hand.ev_net) == (rake, hand.net)


def test_an_all_in_is_worth_its_equity_in_the_pot_after_rake():
    hand = one(BAD_BEAT)
    assert hand.net == money(Hero=-40, Big=38)
    expected = {"Hero": 78 * 42 / 44 - 40, "Big": 78 * 2 / 44 - 40}
    assert {name: float(net) for name, net in hand.ev_net.items()} == pytest.approx(expected)


def test_an_all_in_against_unknown_cards_keeps_its_result():
    assert one(changed(BAD_BEAT, "Big: shows [Kh Kd]\n", "")).ev_net == money(Hero=-40, Big=38)


def test_a_cash_out_is_the_players_result_whatever_comes():
    hand = one(CASHED_OUT)
    assert (hand.cash_outs, hand.rake) == (money(Hero=73.5), 2)
    assert hand.net["Hero"] == hand.ev_net["Hero"] == Decimal("33.5")


def test_both_boards_of_a_hand_run_twice():
    hand = one(RUN_TWICE)
    boards = ["".join(map(card_name, board)) for board in hand.boards]
    assert (boards, hand.net) == (["2c7d9h3sKc", "2c7d9h3s4c"], money(Hero=-1, Big=-1))
    assert hand.ev_net == one(BAD_BEAT).ev_net


def test_side_pots():
    hand = one(SIDE_POT)
    assert hand.pots == [(60, ["Short", "Big", "Hero"]), (60, ["Big", "Hero"])]
    assert hand.net == money(Hero=10, Short=37, Big=-50)


def test_the_viewer_is_given_the_whole_result():
    twice, side, cashed = (
        hand_view(one(text), [0], {})["steps"][-1] for text in (RUN_TWICE, SIDE_POT, CASHED_OUT)
    )
    assert (twice["other_boards"], twice["rake"]) == ([["2c", "7d", "9h", "3s", "4c"]], 200)
    assert (side["pots"][1]["amount"], cashed["cash_outs"][0]) == (60, 7350)


@pytest.mark.parametrize("write", [phh_text, ohh_text])
@pytest.mark.parametrize("text", [CASHED_OUT, RUN_TWICE, SIDE_POT])
def test_the_money_survives_converting(text, write):
    hand = one(text)
    back = one(write(hand))
    for name in ("net", "ev_net", "rake", "cash_outs", "boards", "pots"):
        assert getattr(back, name) == getattr(hand, name), name


def test_a_result_that_the_text_does_not_give_is_unknown(cli, tmp_path):
    zone = IGNITION.replace("TBL#7 HOLDEM", " Zone Poker ID#7 HOLDEMZonePoker")
    (path := tmp_path / "zone.txt").write_text(zone.partition("*** FLOP")[0] + "*** SUMMARY ***\n")
    assert cli("hands", path).out.split()[-2:] == ["unknown", "unknown"]
    hand = one(path.read_text())
    assert (hand.net, hand.rake) == ({"Small Blind": Decimal("-0.25")}, None)
    assert facts(hand)["hero_net"] is facts(hand)["hero_ev_net"] is None


def test_a_walk_without_a_small_blind_is_no_unknown_result():
    top = changed(STARS.partition("Hero: raises")[0], "Small: posts small blind $0.25\n", "")
    ending = "Hero: folds\nSmall: folds\nUncalled bet ($0.50) returned to Big\n"
    hand = one(f"{top}{ending}*** SUMMARY ***\nTotal pot $0 | Rake $0\n")
    assert (hand.net, hand.rake) == (money(Hero=0, Small=0, Big=0), 0)


def test_an_ante_that_is_partly_returned_is_not_rake():
    hand = one(
        "Bovada Hand #1: HOLDEM Tournament #1 TBL#1, No Limit- Level 9 (20/40) - 2012-11-25 23:56\n"
        "Seat 1: Big Blind [ME] (3 in chips)\nSeat 5: Dealer (997 in chips)\n"
        "Big Blind [ME] : All-in 3\nDealer : Ante chip 5\n"
        "Dealer : Return uncalled portion of bet 2\n*** HOLE CARDS ***\n"
        "Big Blind [ME] : Card dealt to a spot [2h 3h]\nDealer : Card dealt to a spot [Kc Kd]\n"
        "*** RIVER *** [9s 7h Ac Qd] [7c]\nDealer : Hand Result 6\n*** SUMMARY ***\nTotal Pot(6)\n"
    )
    assert (hand.net, hand.rake) == ({"Big Blind [ME]": -3, "Dealer": 3}, 0)


def test_the_listing_has_heros_nets(cli, tmp_path):
    (path := tmp_path / "hands.txt").write_text(BAD_BEAT + STARS[:400])
    played, cut_off = cli("hands", path, "--format", "json").rows
    assert (played["hero_net"], played["hero_ev_net"]) == (-40, pytest.approx(78 * 42 / 44 - 40))
    assert cut_off["hero_net"] is cut_off["hero_ev_net"] is None
    assert cli("hands", path).out.splitlines()[1].split()[-2:] == ["-40.00", "34.45"]
    assert ",-40.00,34.454545," in cli("hands", path, "--format", "csv").out


@needs_shared
def test_the_nets_of_each_sample_hand_sum_to_minus_the_rake():
    """The rake is the text's own figure, where the text has one."""
    checked = 0
    for sample in shared_rows("histories/expected.jsonl"):
        if sample["format"] not in ("pokerstars", "winamax", "wpn") or "plurib" in sample["file"]:
            continue
        reading = Reading([SHARED / "histories" / sample["file"]])
        for raw in islice(reading.raw_hands(), 20):
            hand, fees = parse(raw), re.findall(r"(?m)^(?:Total pot|Pot:).*?(Rake .*)", raw.text)
            if isinstance(hand, Hand) and fees and not hand.side_deals:
                rake = sum(map(Decimal, re.findall(r"\d+(?:\.\d+)?", fees[-1].replace(",", ""))))
                house = sum(move.paid for move in hand.betting.log if move.chair < 0)
                assert sum(hand.net.values()) == hand.table.money(house) - rake, sample["file"]
                assert hand.rake == rake
                checked += 1
    assert checked > 100


@needs_shared
def test_nets_are_the_finishing_stacks_of_pluribus():
    folder = SHARED / "histories" / "pluribus"
    tables = tomllib.loads((folder / "pluribus.phhs").read_text(), parse_float=Decimal).values()
    hands = read_hands(folder / "pluribus.pokerstars.txt", strict=True)
    for table, hand in zip(tables, hands, strict=True):
        gains = (stack - 10_000 for stack in table["finishing_stacks"])
        assert hand.net == dict(zip(table["players"], gains, strict=True))
