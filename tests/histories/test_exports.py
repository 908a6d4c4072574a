"""What other programs need of our exports, and that the first release's exports still open."""

import json
import tomllib
from datetime import time
from pathlib import Path

import pytest
from pokerkit import HandHistory

from ohscript.histories import ohh_text, phh_text
from tests.histories.writing import STARS, changed, everything, facts, one, whole

# hands.phhs and hands.ohh are hands.txt as the first release converted it. Never write them anew.
FIRST_EXPORTS = Path(__file__).with_name("first_exports")
ORIGINALS = (FIRST_EXPORTS / "hands.txt").read_text("utf-8")
CASH, TOURNAMENT, _ = ORIGINALS.split("\n\n\n")
NO_ZONE = changed(STARS, " ET\n", "\n")


def as_ohh(text):
    return json.loads(ohh_text(one(text)))["ohh"]


def as_phh(text):
    return tomllib.loads(phh_text(one(text)))


@pytest.mark.parametrize("name", ["hands.phhs", "hands.ohh"])
def test_exports_of_the_first_release_open_whole(name):
    *hands, skip = everything((FIRST_EXPORTS / name).read_text("utf-8"))
    *originals, cut_off = everything(ORIGINALS)
    assert list(map(whole, hands)) == list(map(whole, originals))
    assert facts(skip) == facts(cut_off)
    # They hold the player's own clock, which must not pass for UTC.
    assert json.loads(ohh_text(hands[0]))["ohh"]["start_date_utc"] is None


def test_every_ohh_action_is_whole():
    text = changed(CASH, "Small: posts", "Cash Drop to Pot : total $1\nSmall: posts")
    hand = as_ohh(changed(text, "$3.80", "$4.80", "pot $4", "pot $5"))
    actions = [action for round_ in hand["rounds"] for action in round_["actions"]]
    assert {"Added To Pot", "Dealt Cards"} < {action["action"] for action in actions}
    for action in actions:
        assert {"action_number", "player_id", "action", "amount", "is_allin"} <= set(action)


def test_an_ohh_showdown():
    preflop, *_, showdown = as_ohh(TOURNAMENT)["rounds"]
    shown = [(a["action"], a["player_id"], a["cards"]) for a in showdown["actions"]]
    assert showdown["street"] == "Showdown"
    assert shown == [("Shows Cards", 2, ["Qc", "Qd"]), ("Shows Cards", 0, ["Ah", "Ad"])]
    assert [a["player_id"] for a in preflop["actions"] if a["action"] == "Dealt Cards"] == [0]
    assert as_ohh(CASH)["rounds"][-1]["street"] == "Flop"


def test_an_ohh_tournament():
    assert as_ohh(TOURNAMENT)["tournament_info"] == {
        "tournament_number": "77",
        "name": "77 3",
        "start_date_utc": None,
        "currency": "USD",
        "buyin_amount": 10,
        "fee_amount": 1,
        "bounty_fee_amount": 0,
        "initial_stack": 0,
        "type": "MTT",
        "flags": [],
        "speed": {"type": "Normal", "round_time": 0},
    }


@pytest.mark.parametrize(("sign", "code"), [("$", "USD"), ("€", "EUR"), ("", "XXX")])
def test_the_currency(sign, code):
    text = changed(STARS, " USD", "", "$", sign)
    assert as_ohh(text)["currency"] == as_phh(text).get("currency", "XXX") == code


@pytest.mark.parametrize(
    ("text", "utc"),
    [
        (CASH, "2024-07-09T18:04:11Z"),
        (TOURNAMENT, "2024-01-10T01:05:11Z"),
        (NO_ZONE, None),
        (changed(STARS, "03/09 20:04", "11/03 1:30"), None),  # New York had it twice
    ],
    ids=["summer", "winter", "no zone", "twice"],
)
def test_an_ohh_date_is_true_or_absent(text, utc):
    assert as_ohh(text)["start_date_utc"] == as_ohh(phh_text(one(text)))["start_date_utc"] == utc
    assert one(ohh_text(one(text))).host.time == one(text).host.time


def test_a_phh_time_has_its_zone():
    assert (as_phh(CASH)["time"], as_phh(CASH)["time_zone"]) == (
        time(14, 4, 11),
        "America/New_York",
    )
    assert ("time" in as_phh(NO_ZONE), as_phh(NO_ZONE)["day"]) == (False, 9)


NO_RAKE = changed(CASH, "$3.80", "$4", "Rake $0.20", "Rake $0")
UNUSUAL = {
    "a new player who plays on": NO_RAKE,
    "a new player who folds": changed(
        NO_RAKE[: NO_RAKE.index("Under: folds")]
        + "Under: raises $1 to $1.50\nNewcomer: folds\nHero: folds\nSmall: folds\nZoë: folds\n"
        "Uncalled bet ($1) returned to Under\nUnder collected $2 from pot\n"
        "*** SUMMARY ***\nTotal pot $2 | Rake $0\n"
    ),
    "a fold out of turn": changed(
        NO_RAKE, "Small: folds\n", "", "Under: folds", "Small: folds\nUnder: folds"
    ),
    "a winner whose cards are not given": changed(
        TOURNAMENT, "Big: shows [Qc Qd] (a pair of Queens)\n", "", "Hero collected", "Big collected"
    ),
    "the same, after betting on the river": changed(
        NO_RAKE,
        "Hero: bets $2\nNewcomer: folds\nUncalled bet ($2) returned to Hero\nHero collected",
        "Hero: checks\n*** TURN *** [Ks 7d 2c] [9h]\nNewcomer: checks\nHero: checks\n"
        "*** RIVER *** [Ks 7d 2c 9h] [3s]\nNewcomer: checks\nHero: checks\nNewcomer collected",
    ),
    "a raise that nobody can call": changed(
        TOURNAMENT,
        "Hero: raises 2890 to 2990 and is all-in\nSmall: folds\nBig: calls 690 and is all-in",
        "Hero: calls 100\nSmall: folds\nBig: raises 690 to 790 and is all-in\n"
        "Hero: raises 2200 to 2990 and is all-in",
    ),
    "a raise cut down to the other's stack": changed(
        TOURNAMENT,
        "Hero: raises 2890 to 2990 and is all-in\nSmall: folds\nBig: calls 690",
        "Hero: calls 100\nSmall: folds\nBig: raises 600 to 700\n"
        "Hero: raises 90 to 790\nBig: calls 90",
        "Uncalled bet (2200) returned to Hero\n",
        "",
    ),
}


@pytest.mark.parametrize("case", UNUSUAL)
def test_pokerkit_ends_on_the_same_stacks(case):
    hand = one(UNUSUAL[case])
    history = HandHistory.loads(phh_text(hand))
    *_, end = history
    assert (end.status, end.stacks) == (False, history.finishing_stacks)
    assert min(history.blinds_or_straddles) == 0
    assert whole(one(phh_text(hand))) == whole(hand)
