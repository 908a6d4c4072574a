import hashlib
from xml.etree import ElementTree

import pokerkit
import pytest

import ohscript
from tests.match.players import formula


def test_always_fold_loses_exactly_its_blinds():
    folder, raiser = ohscript.match(["always-fold", "always-raise"], 200).standings
    assert (folder.hands, folder.bb_per_100, folder.ci95, folder.verdict) == (200, -75, 0, "loses")
    assert raiser.bb_per_100 == 75
    assert [(at.position, at.bb_per_100) for at in folder.positions] == [("BTN", -50), ("BB", -100)]
    assert (folder.style.vpip, raiser.style.pfr) == (0, 1)


def test_duplicate_deals_cancel_the_cards():
    first, _, _ = ohscript.match(["always-call"] * 3, 90).standings
    assert (first.bb_per_100, first.ci95, first.verdict) == (0, 0, "no difference")
    assert ohscript.match(["always-call"] * 3, 90, duplicate=False).standings[0].ci95 > 0


def test_an_all_in_is_scored_by_its_equity(tmp_path):
    log = tmp_path / "log.phhs"
    result = ohscript.match([formula("RaiseMax"), "always-call"], 1, duplicate=False, log=log)
    (hand,) = ohscript.read_hands(log)
    holes = {turn.player: turn.state.cards for turn in hand.all_turns()}
    share = ohscript.equity([holes["formula"], holes["always-call"]], exact=True).equity[0]
    assert result.standings[0].bb_per_100 == pytest.approx(100 * (200 * share - 100))


@pytest.mark.parametrize(
    "table",
    [
        {"seats": 6},
        {"seats": 3, "limit": "fl", "ante": 0.1},
        {"seats": 4, "game": "omaha", "stack": 20},
        {"seats": 2, "game": "omaha_hilo", "limit": "fl"},
        {"seats": 4, "sng": True, "level_hands": 2},
    ],
    ids=str,
)
def test_pokerkit_replays_the_log_to_the_same_payouts(tmp_path, table):
    log = tmp_path / "log.phhs"
    ohscript.match(
        ["random", "always-call", "random"][: table["seats"]],
        8 if "sng" in table else 36,
        log=log,
        all_in_equity=False,
        **table,
    )
    with log.open("rb") as file:
        histories = list(pokerkit.HandHistory.load_all(file))
    assert len(histories) >= 20
    for history in histories:
        *_, last = history
        assert list(last.stacks) == history.finishing_stacks
        assert sum(history.finishing_stacks) == sum(history.starting_stacks)


def test_a_function_sees_only_its_own_cards(tmp_path):
    seen = []

    def spy(state):
        seen.append(state)
        return ("raise", state.raise_limits[0]) if state.street == "turn" else "call"

    ohscript.match([spy, "always-call"], 20, seats=3, log=tmp_path / "log.phhs")
    hands = {hand.id: hand for hand in ohscript.read_hands(tmp_path / "log.phhs")}
    assert len(seen) == 4 * len(hands) == 84
    for state in seen:
        hand = hands[state.table.hand_id]
        hidden = {
            card for chair, hole in hand.holes.items() if chair != state.hero for card in hole
        }
        hidden |= set(hand.betting.board[len(state.betting.board) :])
        visible = {*state.hole, *(card for move in state.betting.log for card in move.cards)}
        assert len(hidden) >= 4
        assert not hidden & (visible | set(state.betting.board))


@pytest.mark.parametrize(
    ("answer", "cause"), [("jump", "answered 'jump'"), (("raise", 101), "hand 1.*minimum is 200")]
)
def test_a_functions_bad_answer_names_the_spot(answer, cause):
    with pytest.raises(ohscript.Error, match=cause):
        ohscript.match([lambda _: answer, "always-call"], 2)


def test_a_decision_that_fails_is_a_fold_and_a_warning():
    result = ohscript.match([formula("f$loop", "##f$loop##\nf$loop"), "always-raise"], 20)
    assert result.standings[0].bb_per_100 == -75
    assert [warning.code for warning in result.warnings] == ["failed-decision"]
    assert [row["failed"] for row in result.rows()] == [20, 0]


def test_rake_comes_only_from_pots_that_see_a_flop_and_is_capped():
    def cost(players, **rake):
        return sum(row.bb_per_100 for row in ohscript.match(players, 20, **rake).standings)

    assert cost(["always-fold", "always-raise"], rake=5) == 0
    assert cost(["always-call", "always-call"], rake=5) == pytest.approx(-100 * 0.05 * 2)
    all_in = [formula("RaiseMax"), "always-call"]
    assert cost(all_in, rake=5) == pytest.approx(-100 * 0.05 * 200)
    assert cost(all_in, rake=5, rake_cap=3) == pytest.approx(-100 * 3)


def test_mixed_depths_differ_by_seat_and_stay_in_their_range(tmp_path):
    log = tmp_path / "log.phhs"
    ohscript.match(["always-call", "always-fold"], 150, seats=3, stack="20-200", log=log)
    depths = [[seat.stack / 100 for seat in hand.table.seats] for hand in ohscript.read_hands(log)]
    assert 20 <= min(map(min, depths)) < 40 < 180 < max(map(max, depths)) <= 200
    assert all(len(set(stacks)) > 1 for stacks in depths)


def test_a_notebook_gets_the_chart_and_names_stay_text(tmp_path):
    (bot := tmp_path / "a&b.ohf").write_text("##f$preflop##\nWHEN ispair Raise FORCE")
    page = ohscript.match([bot, "random"], 300)._repr_html_()
    assert ElementTree.fromstring(f"<div>{page}</div>").find("table/tr/td").text == "a&b"
    assert page.count("<polygon") == 1


def test_a_match_runs_to_a_precision():
    players = [formula("WHEN random < 0.5 Raise FORCE"), "always-fold"]
    result = ohscript.match(players, until_ci=2.5)
    assert (
        result.standings[0].ci95
        <= 2.5
        < ohscript.match(players, result.hands - 100).standings[0].ci95
    )


def test_a_sit_and_go_pays_by_place():
    result = ohscript.match(
        ["always-raise", "always-fold"], 6, sng=True, seats=3, prizes=[70, 30], level_hands=1
    )
    raiser, folder = result.standings
    assert raiser.tournaments == sum(raiser.places) == sum(folder.places) / 2 == 6
    assert raiser.roi + 2 * folder.roi == pytest.approx(0)
    first, second, _ = raiser.places
    assert raiser.roi == pytest.approx(100 * (3 * (0.7 * first + 0.3 * second) / 6 - 1))


def test_the_six_max_strategy_beats_both_baselines():
    for baseline in ("always-call", "random"):
        assert ohscript.match(["six-max", baseline], 2000, seed=1).standings[0].verdict == "wins"


# Not a shipped strategy, so that improving those leaves the signature alone. It reads each kind of
# value that a match caches or draws: lists, the betting, the cards, samples and random numbers.
SIGNATURE_BOT = """
##listOpen##
common= 22+, A2s+, KTs+, ATo+, T9s-54s@50
##f$preflop##
WHEN listOpen AND Raises = 0 RaiseTo 2.5 + Calls FORCE
WHEN vs$listOpen$prwin > 0.55 RaisePot FORCE
WHEN AmountToCall < 40% PotSize OR (InLatePosition AND randomhand < 0.3) Call FORCE
WHEN Others Fold FORCE
##f$flop##
WHEN prwin > 0.6 OR nhandshi < 20 RaiseTwoThirdPot FORCE
WHEN AmountToCall = 0 AND BotIsLastRaiser AND random < 0.5 BetThirdPot FORCE
WHEN HaveTopPair OR NOuts >= 8 Call FORCE
WHEN Others Fold FORCE
##f$turn##
f$flop
##f$river##
f$flop
"""


def test_signature_of_every_decision_in_a_seeded_match(tmp_path):
    """A pinned signature, not an expected value: a commit that changes it says why."""
    log = tmp_path / "log.phhs"
    bot = ohscript.loads(SIGNATURE_BOT)
    ohscript.match([bot, bot, "random", "always-call"], 400, seed=7, log=log)
    turns = (turn for hand in ohscript.read_hands(log) for turn in hand.all_turns())
    decisions = "\n".join(f"{turn.player} {turn.state.cards} {turn.played}" for turn in turns)
    assert hashlib.sha256(decisions.encode()).hexdigest()[:16] == "00e948c699f6a2aa"
