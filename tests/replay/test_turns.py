import csv
import io

import pytest

from ohscript import GameState, read_hands
from tests.replay.samples import HANDS, TIGHT, phh
from tests.support import SHARED, needs_shared

ANN = ("--hero", "Ann")
JSON = ("--format", "json")
CUT_OFF = "[9]\nvariant = 'NT'\nactions = ['d dh p1\n\n"


def turns(outcome):
    return [(row["hand"], row["action_index"]) for row in outcome.rows]


def test_a_row_sets_the_decision_beside_what_was_played(replay):
    outcome = replay(*ANN, *JSON, "--show", "ispair,call / bblind")
    first = outcome.rows[0]
    assert outcome.status == 0
    assert [*first][:9] == [
        *("hand", "player", "street", "action_index", "spot"),
        *("played", "decision", "rule", "symbols"),
    ]
    assert (first["hand"], first["player"], first["street"]) == ("1", "Ann", "preflop")
    assert first["played"] == {"action": "raise", "amount": 5}
    assert first["decision"] == {"action": "raise", "amount": 6}
    assert (first["rule"]["file"], first["rule"]["line"]) == ("bot.ohf", 2)
    assert first["symbols"] == {"ispair": 1, "call / bblind": 1}
    assert turns(outcome) == [("1", 3), ("2", 3), ("2", 8), ("3", 3)]
    flop = GameState.parse(outcome.rows[2]["spot"])
    assert (flop.cards, flop.board, flop.to_call) == ("7h2h", "KsQs4d", 20)
    assert outcome.rows[2]["rule"] is None
    assert "3 hands, 4 decisions, 25.0% agreement" in outcome.err


def test_turns_after_a_disagreement_are_marked_for_that_player_and_hand(replay):
    rows = replay("--all-players", *JSON).rows
    assert [(row["hand"], row["action_index"]) for row in rows if row["after_disagreement"]] == [
        ("2", 8)
    ]
    assert replay(*ANN, *JSON, "--street", "flop").rows[0]["after_disagreement"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ((*ANN, "--hand", "2"), [("2", 3), ("2", 8)]),
        ((*ANN, "--hand", "#1,3"), [("1", 3), ("3", 3)]),
        ((*ANN, "--hand", "hands.phhs:11"), [("2", 3), ("2", 8)]),
        ((*ANN, "--street", "Flop,river"), [("2", 8)]),
        ((*ANN, "--disagreements"), [("2", 3), ("2", 8), ("3", 3)]),
        (("--all-players", "--position", "sb"), [("1", 4), ("2", 4)]),
        (("--all-players", "--position", "button", "--turn", "8"), [("2", 8)]),
        ((*ANN, "--hero", "Sam", "--hand", "1"), [("1", 3), ("1", 4)]),
    ],
)
def test_filters(replay, words, expected):
    assert turns(replay(*JSON, *words)) == expected


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "does not say who hero is"),
        (("--hero", "ann"), "did you mean `Ann`?"),
        ((*ANN, "--hand", "77"), "no hand has the id 77"),
        ((*ANN, "--street", "flip"), "did you mean `flop`?"),
        ((*ANN, "--position", "bottom"), "is not a position"),
        ((*ANN, "--set", "pokervall=1"), "did you mean `pokerval`?"),
        ((*ANN, "--jobs", "-1"), "write a whole number"),
        ((*ANN, "--summary", "--format", "csv"), "has no CSV"),
    ],
)
def test_mistakes_are_named(replay, words, message):
    outcome = replay(*words)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_a_misspelt_symbol_stops_before_the_run(replay):
    outcome = replay(*ANN, "--show", "pokervall")
    assert outcome.status and not outcome.out
    assert "`pokerval`" in outcome.err


def test_the_likeliest_hero_is_in_most_hands_with_known_cards(replay):
    other = phh(4, "???? ???? AhKd", "p3 f, p1 f", ("Sam", "Zoe", "Ann"))
    listed = replay(hands=[*HANDS, other]).err.splitlines()[2:]
    assert listed[:2] == [
        "  Ann: 4 of 4 hands, cards known in 4",
        "  Sam: 4 of 4 hands, cards known in 2",
    ]


def test_unknown_cards_are_counted_and_not_decided(replay):
    outcome = replay("--all-players", *JSON, "--hand", "3")
    assert [row["player"] for row in outcome.rows] == ["Ann", "Bea"]
    assert "1 turn not decided: the history does not show the player's cards" in outcome.err


def test_a_bad_hand_is_skipped_and_fails_a_strict_run(replay):
    hands = [HANDS[0], CUT_OFF, HANDS[2], HANDS[0]]
    outcome = replay(*ANN, *JSON, hands=hands)
    assert (outcome.status, turns(outcome)) == (0, [("1", 3), ("3", 3)])
    assert "hands.phhs:11: skipped" in outcome.err
    assert "2 hands, 2 decisions, 50.0% agreement, 1 skipped" in outcome.err
    assert "1 hand seen before" in outcome.err
    assert replay(*ANN, *JSON, "--strict", hands=hands) == outcome._replace(status=1)
    assert replay(*ANN, "--strict").status == 0


def test_a_folder_without_hands_is_an_error(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("nothing about poker")
    outcome = cli("replay", "starter", tmp_path)
    assert outcome.status == 2
    assert "no hands were found" in outcome.err


def test_a_failing_decision_does_not_stop_the_run(replay):
    formula = TIGHT.replace("$22", "$72 AND f$loop") + "##f$loop##\nf$loop\n"
    outcome = replay(*ANN, *JSON, formula=formula)
    assert outcome.status == 1
    assert [row["decision"]["action"] for row in outcome.rows] == ["raise", None, None, "raise"]
    assert "calls nest more than 100 deep" in outcome.rows[1]["error"]
    assert "2 turns not decided, as the formula failed" in outcome.err


def test_pins_and_flags_reach_the_formula(replay):
    formula = "##f$preflop##\nWHEN f3 AND rankhiplayer = 3 Call FORCE\n"
    words = ("--flag", 3, "--set", "rankhiplayer=3", "--hand", 1)
    assert replay(*ANN, *JSON, *words, formula=formula).rows[0]["decision"]["action"] == "call"


def test_csv_has_symbols_as_columns_and_no_spreadsheet_formulas(replay):
    hands = [phh(1, "7c2d 8c3d AhAd", "p3 cbr 5, p1 f, p2 f", ("a", "b", "=1+1"))]
    outcome = replay(
        "--all-players", "--format", "csv", "--show", "ispair,pot / 2,pot", hands=hands
    )
    first = next(csv.DictReader(io.StringIO(outcome.out)))
    assert first["player"] == "'=1+1"
    assert (first["played"], first["played_amount"]) == ("raise", "5")
    assert (first["decision"], first["decision_amount"], first["rule"]) == (
        "raise",
        "6",
        "bot.ohf:2",
    )
    assert (first["ispair"], first["pot / 2"], first["pot (symbol)"]) == ("1", "1.5", "3")


@pytest.mark.parametrize("words", [(), ("--step",), ("--summary",)])
def test_names_send_no_escape_codes_to_a_terminal(replay, words):
    hands = [phh(1, "7c2d 8c3d AhAd", "p3 f, p1 f", ("a", "b", "\\u001b[2Jx"))]
    outcome = replay("--all-players", *words, hands=hands)
    assert "\x1b" not in outcome.out + outcome.err
    assert "\\x1b[2Jx" in outcome.out


def test_turns_print_as_spot_tests_that_the_test_command_runs(replay, cli, tmp_path):
    printed = replay(*ANN, "--as-tests").out
    assert [line.split(" => ")[1] for line in printed.splitlines()] == [
        *("raise 3", "fold", "fold", "raise 3")
    ]
    (tmp_path / "bot.spots").write_text(printed)
    assert cli("test", "bot.ohf").status == 0
    played = replay(*ANN, "--played-as-tests", "--hand", 1).out
    assert played.endswith("=> raise 2.5\n")
    (tmp_path / "bot.spots").write_text(played)
    assert cli("test", "bot.ohf").status == 1


def test_step_tells_the_hand_with_the_largest_disagreement(replay):
    lines = [line.strip() for line in replay(*ANN, "--step").out.splitlines()]
    expected = [
        "BTN Ann calls 1bb",
        "strategy DISAGREES: fold",
        "bot.ohf:4: WHEN Others Fold FORCE",
        "SB Sam folds",
        "Flop Ks Qs 4d, pot 2.5bb",
        "BB Bea bets 10bb",
        "strategy DISAGREES: fold (after a disagreement)",
    ]
    assert [line for line in lines if line in expected] == expected
    assert any(line.startswith("no rule: the default bot played") for line in lines)
    assert "BTN Ann has Ah Ad and wins 2.5bb" in replay(*ANN, "--step", "--hand", 1).out


@needs_shared
def test_the_tables_kept_while_reading_are_those_that_the_log_gives():
    def tables(hand):
        found = (turn.state.betting for turn in hand.turns())
        return [[getattr(betting, name) for name in betting.__slots__] for betting in found]

    rooms = [
        path
        for path in (SHARED / "histories").glob("*/")
        if path.is_dir() and path.name not in ("pluribus", "acpc")
    ]
    hands = [hand for hand in read_hands(rooms, on_skip=lambda _: None) if hand.before_turns]
    assert len(hands) > 500
    for hand in hands:
        kept, hand.before_turns = tables(hand), None
        assert kept == tables(hand), hand
