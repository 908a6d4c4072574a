"""A line that is not understood is never dropped if the hand may depend on it."""

import pytest

from tests.histories.rooms import IPOKER, PARTY_OLD, ROOMS
from tests.histories.writing import ALL_IN, STARS, changed, one, skip_of, whole


def with_line(line):
    return changed(STARS, "*** TURN", f"{line}\n*** TURN")


@pytest.mark.parametrize(
    "line",
    [
        "Big: SHOVE $36.50",
        "Big: FOLDS",
        "Big puts in 5",
        "Hero: swaps [Ah]",
        "Big is all-in",
        "Dealt to Big (Qh, Qs)",
    ],
)
def test_it_is_the_reason_for_the_skip(line):
    skip = skip_of(with_line(line))
    assert (skip.kind, skip.message) == ("unreadable", f"this line is not understood: `{line}`")


@pytest.mark.parametrize(
    "line",
    [
        'Big said, "I raise $100 and fold"',
        "Big has timed out",
        "Big activated time-bank (20 seconds)",
        "Small leaves the table",
        "Small re-buys and receives 1500 chips for $5",
        "Hero wins the $2 bounty for eliminating Call Me",
        "Stranger joins the table at seat #5",
    ],
)
def test_other_lines_are_passed_over(line):
    assert whole(one(with_line(line))) == whole(one(STARS))


@pytest.mark.parametrize(
    "room", [name for name in ROOMS if "pokernow" not in name and name != "ipoker"]
)
def test_in_every_room(room):
    last_check = max(ROOMS[room].rfind(word) for word in ("checks", "Check"))
    text = ROOMS[room][:last_check] + "Shoves 9 " + ROOMS[room][last_check:]
    assert "Shoves 9" in skip_of(text).message


def test_a_note_that_the_amounts_bear_out_is_passed_over():
    ending = "*** RIVER *** [2c 7d 9h 3s] [4c]\nHero collected $80 from pot\n"
    hand = one(f"{ALL_IN}Big is all-in\n{ending}*** SUMMARY ***\nTotal pot $80 | Rake $0\n")
    assert hand.pot == 80


def test_chat_that_looks_like_play():
    assert one(changed(PARTY_OLD, "Small: Big folds", "Small: raises 500")).pot == 7.25


@pytest.mark.parametrize("written", ['type="99"', 'type=""', "type=4"])
def test_an_xml_action_that_is_not_understood(written):
    assert written in skip_of(changed(IPOKER, 'type="4"', written)).message
