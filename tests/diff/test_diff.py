from pathlib import Path

import pytest

from ohscript.analysis.diff.random_hands import TABLES, random_hand
from ohscript.cards import hand_class
from ohscript.histories import phh_text
from tests.support import OPENHOLDEM, needs_openholdem

HANDS = 60
OLD = """
    ##listOpen##
    common= 22+
    ##f$size##
    3
    ##f$preflop##
    WHEN listOpen AND Raises = 0 RaiseTo f$size FORCE
    WHEN issuited Call FORCE
    WHEN Others Fold FORCE
    ##f$flop##
    WHEN Random < 50 AND prwin > 0.4 RaisePot FORCE
"""


@pytest.fixture
def diff(cli, write):
    def run(before, after, *words, old=OLD):
        assert before in old
        names = write("old.ohf", old), write("new.ohf", old.replace(before, after))
        return cli("diff", *names, *(words or ("--hands", HANDS)), "--format", "json")

    return run


def place(rule):
    return f"{rule['file']}:{rule['line']}"


def dealt():
    return [random_hand(TABLES, 0, number) for number in range(HANDS)]


def test_a_file_differs_from_itself_nowhere(diff):
    result = diff("##f$flop##", "// moved down\n    ##f$flop##", "--hands", 200, "--exit-code")
    assert (result.status, result.out) == (0, "")
    assert "none of" in result.err


def test_the_count_is_that_of_the_turns_that_the_edit_bears_on(diff, cli):
    (group,) = diff("WHEN Others", "WHEN hand$A Call FORCE\n    WHEN Others").rows
    turns = [turn.state for hand in dealt() for turn in hand.all_turns()]
    offsuit_aces = [s for s in turns if hand_class(*s.hole)[0] == "A" and s.cards[1] != s.cards[3]]
    bearing = [s for s in offsuit_aces if s.street == "preflop" and s.to_call]
    opened = [s for s in bearing if hand_class(*s.hole) == "AA" and not s.betting.raises]
    assert group["turns"] == len(bearing) - len(opened) > 0
    assert group["moves"] == [{"old": "fold", "new": "call", "turns": group["turns"]}]
    for name in ("old", "new"):
        shown = cli("decide", f"{name}.ohf", "--spot", group["spot"], "--format", "json").rows[0]
        assert shown["action"] == group[name]


@pytest.mark.parametrize(
    ("before", "after", "blame"),
    [
        ("WHEN issuited", "WHEN hand$K Call FORCE\n    WHEN issuited", ("fires", "new.ohf:7", [])),
        ("WHEN issuited Call FORCE", "", ("stops", "old.ohf:7", [])),
        ("issuited Call", "issuited AND hand$A Call", ("stops", "old.ohf:7", [])),
        ("issuited Call", "issuited OR hand$A Call", ("fires", "new.ohf:7", [])),
        ("Others Fold", "Others Call", ("differs", "new.ohf:8", [])),
        ("22+", "22+, A*", ("fires", "new.ohf:6", ["listOpen"])),
        ("22+", "AA", ("stops", "old.ohf:6", ["listOpen"])),
        ("    3\n", "    4\n", ("differs", "new.ohf:6", ["f$size"])),
    ],
)
def test_the_rule_responsible(diff, before, after, blame):
    (group,) = diff(before, after).rows
    assert (group["effect"], place(group["rule"]), group["through"]) == blame


def test_in_oh_script_a_raise_that_is_dropped_is_to_blame(diff):
    (group,) = diff("ispair", "0", old="##f$raise##\nispair\n##f$call##\n1").rows
    assert (group["effect"], place(group["rule"])) == ("stops", "old.ohf:2")


def test_a_version_that_fails_is_a_change_and_a_fault(diff):
    result = diff("    3\n", "    f$size\n")
    assert result.status == 1
    assert "calls itself" in result.rows[0]["new"]


def test_an_edit_that_no_turn_used_is_pointed_out(diff):
    result = diff("##f$flop##", "##f$spare##\n    1\n    ##f$flop##")
    assert "no decision used the edit to f$spare" in result.err


def test_a_history_gives_the_same_as_its_hands_with_any_number_of_jobs(diff):
    text = "\n".join(phh_text(hand, number) for number, hand in enumerate(dealt(), 1))
    for name in ("hands.phhs", "copy.phhs"):
        Path(name).write_text(text, encoding="utf-8")
    edit = "Random < 50", "Random < 80"
    alone = diff(*edit, "hands.phhs", "copy.phhs")
    assert alone == diff(*edit, "hands.phhs", "copy.phhs", "--jobs", 2)
    assert f"in {HANDS} hands" in alone.err
    assert [group["turns"] for group in alone.rows] == [
        group["turns"] for group in diff(*edit).rows
    ]
    assert diff(*edit, "hands.phhs", "--hero", "Nobody").status == 2


def test_dealt_hands_give_the_same_with_any_number_of_jobs(diff):
    edit = "Random < 50", "Random < 80", "--hands", 250
    assert diff(*edit).rows == diff(*edit, "--jobs", 2).rows != []


def test_a_formula_with_a_memory_runs_in_sequence(diff):
    old = "##f$preflop##\nWHEN 1 SET me_inc_n\nWHEN me_re_n > 3 Call FORCE"
    result = diff("> 3", "> 4", "--hands", 20, "--table", "2max", "--jobs", 2, old=old)
    assert "in sequence" in result.err
    assert [group["spot_suffices"] for group in result.rows] == [False]


@needs_openholdem
def test_mending_geckos_dead_river_rule(cli, write):
    folder = next(OPENHOLDEM.glob("*/bot_logic/DefaultBot"))
    gecko, library = folder / "Gecko_NL_6Max_FR_BSS.ohf", ("--library", folder / "DefaultBot.ohf")
    assert ":737:1: warning[misleading-indent]" in cli("check", gecko, *library).out
    lines = gecko.read_text(encoding="latin-1").split("\n")
    lines.insert(736, "WHEN Others")
    fixed = write("fixed.ohf", "\n".join(lines))
    hands = "--hands", 200, "--table", "2max"
    (group,) = cli("diff", gecko, fixed, *hands, *library, "--format", "json").rows
    assert (group["effect"], place(group["rule"])) == ("fires", "fixed.ohf:738")
