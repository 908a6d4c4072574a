"""The rule that decided to bet, where another only gave the size."""

import pytest

import ohscript
from ohscript.runtime.chooser import chosen_by

CALLER = "##f$preflop##\nWHEN hand$AK RETURN f$next FORCE\nWHEN Others Fold FORCE\n##f$next##\n"
BY_POT = "WHEN PotSize < 9 RaiseTo 3 FORCE\n"


@pytest.mark.parametrize(
    ("rest", "line"),
    [
        (BY_POT, 2),
        ("WHEN hand$AKsuited RaiseMax FORCE\nWHEN Others RaisePot FORCE", 2),
        ("WHEN IsPreflop RETURN f$size FORCE\n##f$size##\n" + BY_POT, 2),
        ("InButton ? RaisePot : 3", 2),
        ("WHEN InButton RETURN f$size FORCE\nWHEN Others Call FORCE\n##f$size##\n" + BY_POT, 5),
        # These can also decline to bet, so they decide.
        (BY_POT + "WHEN Others Call FORCE", None),
        ("WHEN hand$AKsuited RaiseMax FORCE\nWHEN hand$AA RaisePot FORCE", None),
        ("InButton ? RaisePot : 0", None),
    ],
)
def test_a_function_that_always_bets_only_gives_the_size(rest, line):
    decision = ohscript.loads(CALLER + rest).session().decide("AhKh")
    chooser = chosen_by(decision)
    assert (decision.action, chooser and chooser.line) == ("raise", line)


def test_decide_and_chart_name_both(cli, write):
    words = write("bot.ohf", CALLER + BY_POT), "--spot", "AhKh"
    (row,) = cli("decide", *words, "--format", "json").rows
    (cell,) = cli("chart", *words, "--format", "json", "--hand", "AKs").rows
    for found in (row, cell["plays"][0]):
        assert (found["chosen_by"]["line"], found["rule"]["line"]) == (2, 5)
    for command in ("decide", "chart"):
        chose, _, sized = cli(command, *words).out.partition("sized by")
        assert "bot.ohf:2" in chose
        assert "bot.ohf:5" in sized
