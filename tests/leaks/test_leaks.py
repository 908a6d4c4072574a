from concurrent.futures import ThreadPoolExecutor

import pytest

import ohscript
from ohscript.analysis.estimate import Estimate
from ohscript.analysis.leaks.confirm import Evidence, confirmed
from tests.leaks.push_or_fold import BEST, EQUITY, SHOVER, exact_rate, search

TIGHT = BEST.replace("0.45 Call", "0.72 Call")


@pytest.mark.parametrize("seed", [0, 1])
def test_a_best_response_has_no_leak(seed):
    result = search(ohscript.loads(BEST), seed=seed)
    assert (result.rows(), result.verdict()) == ([], "No leak was confirmed in formula.")


def test_the_figure_is_that_of_the_printed_rule(tmp_path):
    tight = ohscript.loads(TIGHT)
    result = search(tight, 2000, patch=tmp_path / "better.ohf")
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
    value_bettor = ohscript.loads(
        "##f$preflop##\nCall\n##f$river##\nWHEN HaveTopPair AND Bets = 0 BetPot FORCE"
    )
    station = ohscript.loads(
        "##f$preflop##\nCall\n##f$river##\nWHEN Bets > 0 Call FORCE\nWHEN Others Check FORCE"
    )
    result = ohscript.leaks(station, value_bettor, 300, stack=3)
    leak = next(leak for leak in result.leaks if leak.rule and leak.rule.line == 4)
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


def test_workers_change_nothing_even_where_players_remember():
    watchful = ohscript.loads(
        f"##f$preflop##\nWHEN pt_vpip_raischair > f$equity + 0.5 Call FORCE\n{EQUITY}"
    )
    with ThreadPoolExecutor(1) as executor:
        ahead = search(watchful, 500, executor=executor, jobs=2)
    assert ahead.rows() == search(watchful, 500).rows() != []


def test_a_gain_must_be_clearer_among_more_suspects():
    def evidence(mean):
        gains = Estimate()
        for trial in range(10_000):
            gains = gains.plus(mean + (-1) ** trial, 1)
        return Evidence(0, gains)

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
