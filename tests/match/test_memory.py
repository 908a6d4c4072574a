import pytest

import ohscript
from tests.match.players import formula


def waits_for(hands):
    return formula(f"WHEN pt_hands_userchair > {hands} RaiseTo 3 FORCE\nWHEN Others Fold FORCE")


@pytest.mark.parametrize("hands", [50, 1000])
def test_a_formula_plays_as_it_does_once_it_knows_its_table(hands):
    assert ohscript.match([waits_for(hands), "always-fold"], 200).standings[0].bb_per_100 == 75


def test_short_sessions_start_from_nothing():
    result = ohscript.match([waits_for(19), "always-fold"], 400, session_hands=100)
    assert result.standings[0].bb_per_100 == pytest.approx(75 * 80 / 100)


def test_memory_carries_no_cards_between_the_copies_of_a_deal():
    """A player who had held the same board in the other seat would know it again."""
    board = "($$cr0 + 15 * ($$cr1 + 15 * ($$cr2 + 15 * ($$cr3 + 15 * $$cr4))))"
    cheat = ohscript.loads(
        "##f$preflop##\nCall\n##f$flop##\nCall\n##f$turn##\nCall\n##f$river##\n"
        "WHEN me_re_last = f$board RaiseMax FORCE\nWHEN me_st_last_f$board * 0 Fold FORCE\n"
        f"WHEN Others Call FORCE\n##f$board##\n{board}"
    )
    result = ohscript.match([cheat, "always-call"], 400)
    fired = [
        count.fired for count in result.coverage["formula"] if count.rule.function == "f$river"
    ]
    assert fired == [0, 0, 400]
