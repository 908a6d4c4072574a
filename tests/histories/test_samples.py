"""The public samples, against values from other parsers."""

from itertools import islice

import pytest

from ohscript.game.hand import Hand
from ohscript.game.state import GameState
from ohscript.histories import Reading, ohh_text, parse_hands, phh_text, read_hands
from tests.histories.writing import everything, facts, whole
from tests.support import SHARED, needs_shared, shared_rows

pytestmark = needs_shared
FOLDER = SHARED / "histories"
EXPECTED = shared_rows("histories/expected.jsonl")
# Its text has a player raise before the deal, and then call less than that raise.
CONTRADICTS_ITSELF = "winamax/cash-plo-5max-eur-1.00-2.00-201407-ante-raise.txt"
each_sample = pytest.mark.parametrize("sample", EXPECTED, ids=[row["file"] for row in EXPECTED])


@each_sample
def test_the_listing_has_the_expected_values(cli, sample):
    rows = cli("hands", FOLDER / sample["file"], "--format", "json").rows
    assert len(rows) == sample["hands"]
    for row, expected in zip(rows, sample["first_hands"], strict=False):
        assert {key: row[key] for key in expected} == expected
    broken = [row for row in rows if row["skipped"] not in (None, "other game")]
    if sample["file"] != CONTRADICTS_ITSELF:
        assert len(broken) == sample.get("incomplete", "cancelled" in sample["tags"])


@each_sample
def test_converted_hands_read_back_the_same(sample):
    for item in islice(Reading([FOLDER / sample["file"]]), 4):
        for write in (phh_text, ohh_text):
            (back,) = everything(write(item))
            assert facts(back) == facts(item)
            assert not isinstance(item, Hand) or whole(back) == whole(item)


@each_sample
def test_turns_are_states_that_can_be_written_down(sample):
    for hand in islice(read_hands(FOLDER / sample["file"], on_skip=lambda skip: None), 1):
        for turn in hand.all_turns():
            state, typed = turn.state, GameState.parse(str(turn.state))
            assert GameState.from_json(state.to_json()) == state
            assert (typed.pot, typed.to_call, str(typed)) == (state.pot, state.to_call, str(state))


def test_the_three_copies_of_pluribus_give_the_same_turns():
    names = ("pluribus.pokerstars.txt", "pluribus.phhs", "pluribus.acpc.log")
    copies = [islice(read_hands(FOLDER / "pluribus" / name, strict=True), 150) for name in names]
    for hands in zip(*copies, strict=True):
        text, *others = (
            (
                hand.table._replace(hand_id=""),
                hand.betting.log,
                hand.winnings,
                [(str(turn.state), turn.played, turn.action_index) for turn in hand.all_turns()],
            )
            for hand in hands
        )
        assert others == [text, text]


def test_action_indexes_are_those_of_the_vectors():
    for row in shared_rows("vectors/hands.jsonl.gz")[1:200]:
        (hand,) = parse_hands(row["phh"], strict=True)
        indexes = [turn.action_index for turn in hand.turns(row["hero"])]
        assert indexes == [decision["action_index"] for decision in row["decisions"]]
