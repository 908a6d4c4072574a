from concurrent.futures import ThreadPoolExecutor

import pytest

import ohscript
from ohscript.analysis.estimate import Estimate
from ohscript.analysis.leaks.conditions import in_words, vocabulary
from ohscript.analysis.leaks.confirm import Evidence, confirmed, in_doubt
from ohscript.game.moves import RIVER
from tests.leaks.push_or_fold import BEST, EQUITY, SHOVER, exact_rate, search

TIGHT = BEST.replace("0.45 Call", "0.72 Call")


@pytest.mark.parametrize("seed", [0, 1])
def test_a_best_response_has_no_leak(seed):
    result = search(ohscript.loads(BEST), seed=seed)
    assert (result.rows(), result.verdict()) == ([], "No leak was confirmed in formula.")


def test_the_figure_is_that_of_the_printed_rule(tmp_path):
    tight = ohscript.loads(TIGHT)
    result = search(tight, 2000, patch=tmp_path / "better.ohf")
    assert 1000 < result.searched < 4000
    (leak,) = result.leaks
    assert (leak.rule.line, leak.street, leak.instead, leak.was) == (4, "preflop", "call", "fold")
    (place, rule, line), (_, hand_list, _) = leak.paste
    lines = TIGHT.split("\n")
    pasted = ohscript.loads("\n".join([*lines[:3], rule, *lines[3:], hand_list]))
    gain = exact_rate(pasted) - exact_rate(tight)
    assert (place, line) == ("above line 4", 4)
    assert leak.gain == pytest.approx(gain, abs=leak.ci95)
    assert gain > 0.85 * (exact_rate(ohscript.loads(BEST)) - exact_rate(tight))
    assert pasted.session().decide(ohscript.GameState.parse(leak.spot)).action == "call"
    assert exact_rate(ohscript.load(tmp_path / "better.ohf")) == exact_rate(pasted)
    difference = result.comparison.difference
    assert difference.bb_per_100 == pytest.approx(gain, abs=difference.ci95)


def test_calling_the_river_with_nothing_is_named():
    checks = "##f$preflop##\nCall\n##f$flop##\nCheck\n##f$turn##\nCheck\n##f$river##\n"
    value_bettor = ohscript.loads(
        f"{checks}WHEN HaveTopPair AND Bets = 0 BetPot FORCE\nWHEN Others Fold FORCE"
    )
    station = ohscript.loads(f"{checks}WHEN Bets > 0 Call FORCE\nWHEN Others Check FORCE")
    result = ohscript.leaks(station, value_bettor, 300, stack=3)
    leak = next(leak for leak in result.leaks if leak.rule and leak.rule.line == 8)
    assert (leak.street, leak.instead) == ("river", "fold")
    session, spot = (
        result.patched().session(),
        "2max 3bb; SB {}; SB call, BB check; Kh9c2d; 7s; Jd: BB bet 2",
    )
    actions = [
        session.decide(ohscript.GameState.parse(spot.format(hole))).action
        for hole in ("4c3c", "KcKd")
    ]
    assert actions == ["fold", "call"]


def test_a_new_raise_stays_out_of_spots_where_it_would_be_a_call():
    # One rule folds both blinds, and the big blind faces an all-in.
    result = search(ohscript.loads("##f$preflop##\nWHEN Others Fold FORCE"), 3000)
    (push,) = (leak for leak in result.leaks if leak.instead != "call")
    pushing = result.patched([push])
    spots = [f"2max 10bb; SB Ah{rank}d" for rank in "AKQJT98"] + ["2max 10bb; BB AhAd; SB raise 10"]
    actions = [pushing.session().decide(spot).action for spot in spots]
    assert actions == [*["raise"] * 7, "fold"]


def test_two_limits_on_one_measure_are_said_as_a_range():
    by_text = {condition.text: condition for condition in vocabulary(RIVER, False).table}
    texts = ("PotSize <= 30", "Opponents = 1", "PotSize > 8")
    words = ["a pot of over 8 and up to 30bb", "heads-up"]
    assert [*in_words([by_text[text] for text in texts])] == words


def test_workers_change_nothing_even_where_players_remember():
    watchful = ohscript.loads(
        f"##f$preflop##\nWHEN pt_vpip_raischair > f$equity + 0.5 Call FORCE\n"
        f"WHEN Others Fold FORCE\n{EQUITY}"
    )
    with ThreadPoolExecutor(1) as executor:
        ahead = search(watchful, 500, executor=executor, jobs=2)
    assert ahead.rows() == search(watchful, 500).rows() != []


def evidence(mean):
    """Its standard error is 0.01."""
    gains = Estimate()
    for trial in range(10_000):
        gains = gains.plus(mean + (-1) ** trial, 1)
    return Evidence(0, gains)


def test_more_hands_go_to_the_cheap_suspects_that_are_still_in_doubt():
    likely, settled, losing = evidence(0.02), evidence(0.06), evidence(-0.02)
    costly = evidence(0.005)._replace(work=10**8)
    suspects = [settled, losing, costly, *[likely] * 30]
    assert in_doubt(suspects, dealing=300, work_left=10**7) == [*range(3, 33)]


def test_a_gain_must_be_clearer_among_more_suspects():
    fair, nothing = evidence(0.025), evidence(0)  # 2.5 standard errors: 1 chance in 161
    assert confirmed([fair]) == [0]
    assert confirmed([fair, *[nothing] * 9]) == []
    assert confirmed([fair._replace(failed=True)]) == []


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        (lambda _: "call", {}, "the first player is a formula"),
        ("starter", {"sng": True}, "cash games"),
        ("starter", {"hands": 0}, "above 0"),
        (ohscript.loads("##f$alli##\n1\n##f$call##\n1"), {}, "ohscript upgrade"),
    ],
)
def test_refusals(formula, options, message):
    with pytest.raises(ohscript.Error, match=message):
        ohscript.leaks(formula, SHOVER, **options)
