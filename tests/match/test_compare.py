import math

import pytest

import ohscript
from benchmarks.forks import EDITS, edited, forked_and_plain
from ohscript.analysis.match import play
from tests.match.players import formula


def test_a_comparison_reports_the_paired_difference():
    result = ohscript.match(["always-fold", "always-raise", "always-fold"], 100, compare=True)
    assert [row["bb_per_100"] for row in result.rows()] == [0, 75, 75]
    assert (result.difference.verdict, result.difference.differing) == ("better", 50)


def test_no_difference_is_said_only_where_it_is_proved():
    same = ohscript.match(["random", "random", "starter"], 100, compare=True, seats=3)
    assert same.standings[0].ci95 > 0
    assert (same.difference.verdict, same.difference.ci95) == ("no difference", 0)
    rare = edited("WHEN HaveStraightFlush Fold FORCE")
    unseen = ohscript.match([edited(""), rare, "always-call"], 100, compare=True)
    assert (unseen.difference.verdict, unseen.difference.differing) == ("too close to call", 0)
    assert "differed in 0 of 100 hands" in repr(unseen)


@pytest.mark.parametrize(
    ("street", "opponent"), [("preflop", "plain"), ("river", "plain"), ("flop", "with memory")]
)
def test_forks_agree_with_two_plain_matches(street, opponent):
    forked, plain = forked_and_plain(street, opponent, 1500)
    assert forked.gain == pytest.approx(plain.gain, abs=math.hypot(forked.ci95, plain.ci95))


def test_the_difference_by_rule_adds_up_and_each_spot_shows_its_rule():
    old, new = edited(""), edited(f"{EDITS['preflop']}\n{EDITS['river']}")
    difference = ohscript.match([old, new, edited("")], 1000, compare=True).difference
    assert {(gain.street, gain.rule.text) for gain in difference.by_rule} == {
        (street, EDITS[street]) for street in ("preflop", "river")
    }
    assert sum(gain.gain for gain in difference.by_rule) == pytest.approx(difference.bb_per_100)
    assert sum(gain.hands for gain in difference.by_rule) == difference.differing
    for gain in difference.by_rule:
        assert new.session().decide(gain.spot).rule == gain.rule


@pytest.mark.parametrize("street", ["preflop", "river"])
@pytest.mark.parametrize("others", [["starter"], ["starter", "six-max"]])
def test_skipping_untouched_hands_changes_no_result(street, others, monkeypatch):
    players = [edited(""), edited(EDITS[street]), *others]
    monkeypatch.setattr(play, "_WHOLE_BLOCKS", 1)
    skipping = ohscript.match(players, 1200, compare=True, seats=4).rows()
    monkeypatch.setattr(play, "rotations_to_play", lambda *_: range(4))
    assert ohscript.match(players, 1200, compare=True, seats=4).rows() == skipping
    assert skipping[-1]["differing"] > 10


def test_the_log_has_whole_hands_and_changes_no_result(tmp_path):
    players, log = [edited(""), edited(EDITS["preflop"]), edited("")], tmp_path / "log.phhs"
    logged = ohscript.match(players, 800, compare=True, log=log)
    hands = list(ohscript.read_hands(log))
    assert logged.standings[0].hands < 800 == len(hands) / 2
    assert all(hand.betting.finished and sum(hand.net.values()) == 0 for hand in hands)
    assert logged.rows() == ohscript.match(players, 800, compare=True).rows()


def test_an_opponent_who_adapts_to_the_edit_is_part_of_its_price():
    """It folds its big blind, until it has seen a thousand hands of a player who steals."""
    wary = formula(
        "WHEN pt_hands_headsupchair > 1000 AND pt_pfr_headsupchair > 0.3 RaiseMax FORCE\n"
        "WHEN Others Fold FORCE"
    )
    stealer = formula("WHEN InButton AND Raises = 0 RaiseTo 3 FORCE\nWHEN Others Fold FORCE")
    result = ohscript.match([formula("Fold"), stealer, wary], 200, compare=True)
    # Folding loses 0.5 and wins 0.5. Stealing loses 3, and then the big blind to a push.
    assert [row.bb_per_100 for row in result.lines] == [0, -200, -200]
